package network

import (
	"math"
	"slices"
)

// Span holds every value that a signal can have, with both ends included. A bool is 0 or 1, a proposal stands for its
// activation, and other types can be anything. Rounding keeps order, so doing an operation on the ends of spans
// bounds its results exactly. NaN is left out of account.
type Span struct{ Low, High float64 }

// The commonest spans.
var (
	Anything    = Span{math.Inf(-1), math.Inf(1)}
	NotNegative = Span{0, math.Inf(1)}
	Fraction    = Span{0, 1}
)

// Around returns the narrowest span that holds the values.
func Around(values ...float64) Span {
	s := Span{slices.Min(values), slices.Max(values)}
	if math.IsNaN(s.Low) {
		return Anything
	}
	return s
}

// Join returns the narrowest span that holds both.
func (s Span) Join(t Span) Span { return Span{min(s.Low, t.Low), max(s.High, t.High)} }

// Times bounds a product.
func (s Span) Times(t Span) Span {
	times := func(x, y float64) float64 {
		if x == 0 || y == 0 { // an infinite end stands for very large numbers
			return 0
		}
		return float64(x * y)
	}
	return Around(times(s.Low, t.Low), times(s.Low, t.High), times(s.High, t.Low), times(s.High, t.High))
}

// The rest serve as the Range of rows.

func within(s Span) func(_, _, _ Span) Span { return func(_, _, _ Span) Span { return s } }

func rising(f func(float64) float64) func(a, _, _ Span) Span {
	return func(a, _, _ Span) Span { return Span{f(a.Low), f(a.High)} }
}

func lesser(a, b, _ Span) Span  { return Span{min(a.Low, b.Low), min(a.High, b.High)} }
func greater(a, b, _ Span) Span { return Span{max(a.Low, b.Low), max(a.High, b.High)} }

func quotient(a, b, _ Span) Span {
	if b.Low <= 0 && 0 <= b.High { // only the signs are known
		return a.Times(b.Times(NotNegative))
	}
	return Around(a.Low/b.Low, a.Low/b.High, a.High/b.Low, a.High/b.High)
}

func power(a, _, _ Span) Span {
	if a.High <= 0 {
		return Fraction
	}
	return NotNegative
}

func truth(always, ever bool) Span {
	switch {
	case always:
		return Span{1, 1}
	case ever:
		return Fraction
	}
	return Span{}
}
