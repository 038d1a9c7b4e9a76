package wiring

import "github.com/skulk-go/skulk/perception/geom"

// DefaultMargin is the margin of a blend that does not give one.
const DefaultMargin = 0.2

// Choice is an arbiter's memory of which wish led on the last tick, counting from 1. It is 0 if none did.
type Choice int32

// ranking finds the leader among settled wishes, giving a bonus to the one at the index favorite.
type ranking struct {
	favorite int
	bonus    float64
}

func newRanking(stick float64, last *Choice) ranking {
	if last == nil || !geom.Finite(stick) {
		return ranking{favorite: -1}
	}
	return ranking{int(*last) - 1, stick}
}

func (r ranking) rank(i int, activation float64) float64 {
	if i == r.favorite {
		return activation + r.bonus
	}
	return activation
}

// leader returns the index and the rank of the best active wish, the first on ties, or -1.
func (r ranking) leader(wishes []*Wish) (lead int, top float64) {
	lead = -1
	for i, w := range wishes {
		if w.Activation > 0 {
			if rank := r.rank(i, w.Activation); rank > top || lead < 0 {
				lead, top = i, rank
			}
		}
	}
	return lead, top
}

// Highest makes w the most active wish. The one that led last time counts as stick higher; last may be nil.
func (w *Wish) Highest(stick float64, last *Choice, wishes ...*Wish) {
	lead, _ := newRanking(stick, last).leader(wishes)
	w.choose(lead, last, wishes)
}

func (w *Wish) choose(lead int, last *Choice, wishes []*Wish) {
	if last != nil {
		*last = Choice(lead + 1)
	}
	if lead < 0 {
		*w = Wish{}
	} else {
		w.take(wishes[lead])
	}
}

// take copies field by field. A wide copy of fields that were just written one at a time would stall the CPU.
func (w *Wish) take(from *Wish) {
	w.Vector, w.Face, w.Activation, w.Action, w.Leader = from.Vector, from.Face, from.Activation, from.Action, from.Leader
}

// Blend is like Highest, but the vector is a weighted mean of those within margin of the top.
func (w *Wish) Blend(margin, stick float64, last *Choice, wishes ...*Wish) {
	r := newRanking(stick, last)
	lead, top := r.leader(wishes)
	w.choose(lead, last, wishes)
	floor := top - margin
	if floor < 0 {
		floor = 0
	}
	var sum geom.Vec
	total, voices := 0.0, 0
	for i, wish := range wishes {
		if weight := r.rank(i, wish.Activation) - floor; weight > 0 && wish.Activation > 0 {
			sum, total, voices = sum.Add(wish.Vector.Scale(weight)), total+weight, voices+1
		}
	}
	if voices < 2 {
		return
	}
	// A mean under a quarter of the leader's length means that the wishes cancel.
	if mean := sum.Div(total); 16*mean.Len2() >= w.Vector.Len2() && mean.Finite() {
		w.Vector = mean
	}
}

// Priority makes w the first active wish.
func (w *Wish) Priority(wishes ...*Wish) {
	for _, wish := range wishes {
		if wish.Activation > 0 {
			w.take(wish)
			return
		}
	}
	*w = Wish{}
}

// Together gives w the actions of all active wishes, and the sum of their vectors times their activations.
func (w *Wish) Together(wishes ...*Wish) {
	w.unite(wishes)
	for _, wish := range wishes {
		if wish.Activation > 0 {
			w.Vector = w.Vector.Add(wish.Vector.Scale(wish.Activation))
		}
	}
	if !w.Vector.Finite() {
		*w = Wish{}
	}
}

// Also gives w the actions of all active wishes, and the vector of the first wish if that is active.
func (w *Wish) Also(wishes ...*Wish) {
	w.unite(wishes)
	if wishes[0].Activation > 0 {
		w.Vector = wishes[0].Vector
	}
}

// unite sets all but the vector. The face is that of the most active wish that has one.
func (w *Wish) unite(wishes []*Wish) {
	*w = Wish{}
	facing := 0.0
	for _, wish := range wishes {
		if wish.Activation <= 0 {
			continue
		}
		w.Action |= wish.Action
		if wish.Activation > w.Activation {
			w.Activation, w.Leader = wish.Activation, wish.Leader
		}
		if wish.Activation > facing && wish.Face != (geom.Vec{}) {
			facing, w.Face = wish.Activation, wish.Face
		}
	}
}
