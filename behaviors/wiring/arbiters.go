package wiring

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// DefaultMargin is the margin of a blend that does not give one.
const DefaultMargin = 0.2

// Rule is a way to combine wishes.
type Rule uint8

// The rules, which docs/language.md describes.
const (
	Blend Rule = iota
	Highest
	Priority
	Together
	Also
)

// String returns the name of the rule in the language.
func (r Rule) String() string {
	return [...]string{"blend", "highest", "priority", "together", "also"}[r]
}

// Choice is one of an arbiter's members, counting from 1, or 0 for none.
type Choice int32

// Top is the highest rank so far, and whose it is. It is passed by value so that it stays in registers.
type Top struct {
	Lead  Choice
	Level float64
}

// Or returns the given choice if its rank is higher, and otherwise t. Every leader is found by it, so the first wins
// a tie, and a rank of 0 or NaN never leads.
func (t Top) Or(choice Choice, rank float64) Top {
	if rank > t.Level {
		return Top{choice, rank}
	}
	return t
}

// Arbiter is a rule with its settings for one tick.
type Arbiter struct {
	Rule          Rule
	Last          Choice // which led on the last tick
	Margin, Stick float64
}

// lowestRank lets an active member lead when it is alone, whatever a negative stick has taken off. It has no weight.
const lowestRank = math.SmallestNonzeroFloat64

// Rank is what a member's activation counts for. With no stick, that of a highest is the activation itself.
func (a Arbiter) Rank(member Choice, activation float64) float64 {
	switch {
	case !(activation > 0):
		return 0
	case a.Rule == Priority:
		return 1
	case member == a.Last && geom.Finite(a.Stick):
		return max(activation+a.Stick, lowestRank)
	}
	return activation
}

// Choose returns the leader, given only the activations.
func (a Arbiter) Choose(levels ...float64) Choice {
	var top Top
	for i, level := range levels {
		top = top.Or(Choice(i+1), a.Rank(Choice(i+1), level))
	}
	return top.Lead
}

// Decide makes w of settled wishes, and returns the leader and its rank.
func (a Arbiter) Decide(w *Wish, wishes []*Wish) (top Top) {
	for i, wish := range wishes {
		top = top.Or(Choice(i+1), a.Rank(Choice(i+1), wish.Activation))
	}
	if top.Lead == 0 {
		*w = Wish{}
		return top
	}
	w.take(wishes[top.Lead-1])
	switch a.Rule {
	case Blend:
		if mean, total, cancelled := a.mean(top, wishes); total > 0 && !cancelled {
			w.Vector = mean
		}
	case Together:
		w.unite(wishes)
		for _, wish := range wishes {
			if wish.Activation > 0 {
				w.Vector = w.Vector.Add(wish.Vector.Scale(wish.Activation))
			}
		}
		if !w.Vector.Finite() {
			*w = Wish{}
		}
	case Also:
		if w.unite(wishes); wishes[0].Activation > 0 {
			w.Vector = wishes[0].Vector
		}
	default:
	}
	for i, wish := range wishes {
		if wish.Voices != 0 && a.Hears(top, Choice(i+1), wishes) {
			w.Speak(wish.Voices)
		}
	}
	return top
}

// Hears reports whether a member has a say in the active wish that Decide made, given what that returned.
func (a Arbiter) Hears(top Top, member Choice, wishes []*Wish) bool {
	switch {
	case member == top.Lead:
		return true
	case a.Rule == Blend:
		_, total, cancelled := a.mean(top, wishes)
		return total > 0 && !cancelled && a.weight(top, member, wishes[member-1]) > 0
	}
	return (a.Rule == Together || a.Rule == Also) && wishes[member-1].Activation > 0
}

// Shares returns the weight of each wish's vector in the active wish that Decide made, given what that returned.
// It also tells whether the wishes of a blend cancelled.
func (a Arbiter) Shares(top Top, wishes []*Wish) (shares []float64, cancelled bool) {
	var total float64
	if a.Rule == Blend {
		_, total, cancelled = a.mean(top, wishes)
	}
	shares = make([]float64, len(wishes))
	for i, wish := range wishes {
		switch member := Choice(i + 1); {
		case a.Rule == Together:
			shares[i] = wish.Activation
		case total > 0 && !cancelled:
			shares[i] = a.weight(top, member, wish) / total
		case a.Rule == Also && i == 0 && wish.Activation > 0, a.Rule != Also && member == top.Lead:
			shares[i] = 1
		}
	}
	return shares, cancelled
}

// weight is how far a member of a blend is above the leader's rank less the margin.
func (a Arbiter) weight(top Top, member Choice, wish *Wish) float64 {
	if weight := a.Rank(member, wish.Activation) - max(0, top.Level-a.Margin); weight > lowestRank {
		return weight
	}
	return 0
}

// mean returns the weighted mean of a blend's vectors and the sum of the weights, which is 0 unless two have a say.
func (a Arbiter) mean(top Top, wishes []*Wish) (mean geom.Vec, total float64, cancelled bool) {
	voices := 0
	for i, wish := range wishes {
		if weight := a.weight(top, Choice(i+1), wish); weight > 0 {
			mean, total, voices = mean.Add(wish.Vector.Scale(weight)), total+weight, voices+1
		}
	}
	if voices < 2 {
		return geom.Vec{}, 0, false
	}
	// A mean under a quarter of the leader's length means that the wishes cancel.
	mean = mean.Div(total)
	return mean, total, !mean.Finite() || 16*mean.Len2() < wishes[top.Lead-1].Vector.Len2()
}

// take copies field by field. A wide copy of fields that were just written one at a time would stall the CPU.
func (w *Wish) take(from *Wish) {
	w.Vector, w.Face, w.Activation, w.Action, w.Leader = from.Vector, from.Face, from.Activation, from.Action, from.Leader
	w.Voices = from.Voices
}

// unite gives w no vector, the actions of all active wishes, and the face of the most active that has one.
func (w *Wish) unite(wishes []*Wish) {
	var facing Top
	for i, wish := range wishes {
		if wish.Activation > 0 {
			w.Action |= wish.Action
		}
		if wish.Face != (geom.Vec{}) {
			facing = facing.Or(Choice(i+1), wish.Activation)
		}
	}
	if w.Vector, w.Face = (geom.Vec{}), (geom.Vec{}); facing.Lead != 0 {
		w.Face = wishes[facing.Lead-1].Face
	}
}

// Generated code spells each rule as a method. One that sticks keeps its leader in last, which is otherwise nil.

// Blend makes w by the rule of that name.
func (w *Wish) Blend(margin, stick float64, last *Choice, wishes ...*Wish) {
	w.stick(Arbiter{Rule: Blend, Margin: margin, Stick: stick}, last, wishes)
}

// Highest makes w by the rule of that name.
func (w *Wish) Highest(stick float64, last *Choice, wishes ...*Wish) {
	w.stick(Arbiter{Rule: Highest, Stick: stick}, last, wishes)
}

func (w *Wish) stick(a Arbiter, last *Choice, wishes []*Wish) {
	if last == nil {
		last = new(Choice)
	}
	a.Last = *last
	*last = a.Decide(w, wishes).Lead
}

// Priority makes w by the rule of that name.
func (w *Wish) Priority(wishes ...*Wish) { Arbiter{Rule: Priority}.Decide(w, wishes) }

// Together makes w by the rule of that name.
func (w *Wish) Together(wishes ...*Wish) { Arbiter{Rule: Together}.Decide(w, wishes) }

// Also makes w by the rule of that name.
func (w *Wish) Also(wishes ...*Wish) { Arbiter{Rule: Also}.Decide(w, wishes) }
