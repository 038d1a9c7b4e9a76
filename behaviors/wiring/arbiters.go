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
func (a Arbiter) Decide(w *Wish, wishes []*Wish) Top {
	if a.Rule == Together || a.Rule == Also {
		return w.unite(a.Rule, wishes)
	}
	// Ranks are not negative, so their bits rise with them. As integers they need no branches, which could not be predicted.
	var lead, first, second int64
	for i, wish := range wishes {
		level := wish.Activation
		if Choice(i+1) == a.Last || a.Rule == Priority {
			level = a.Rank(Choice(i+1), level)
		}
		rank := int64(math.Float64bits(level)) & math.MaxInt64
		lead ^= (lead ^ int64(i+1)) & ((first - rank) >> 63)
		first, second = max(first, rank), max(second, min(first, rank))
	}
	top := Top{Choice(lead), math.Float64frombits(uint64(first))}
	if lead == 0 {
		*w = Wish{}
		return top
	}
	w.take(wishes[lead-1])
	if a.Rule == Blend && math.Float64frombits(uint64(second))-a.floor(top) > lowestRank {
		if mean, total, voices, cancelled := a.mean(top, wishes); total > 0 && !cancelled {
			w.Vector, w.Voices = mean, w.Voices|voices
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
		_, total, _, cancelled := a.mean(top, wishes)
		return total > 0 && !cancelled && a.weight(top, member, wishes[member-1]) > 0
	}
	return (a.Rule == Together || a.Rule == Also) && wishes[member-1].Activation > 0
}

// Shares returns the weight of each wish's vector in the active wish that Decide made, given what that returned.
// It also tells whether the wishes of a blend cancelled.
func (a Arbiter) Shares(top Top, wishes []*Wish) (shares []float64, cancelled bool) {
	var total float64
	if a.Rule == Blend {
		_, total, _, cancelled = a.mean(top, wishes)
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

// floor is the rank above which a member of a blend has a say.
func (a Arbiter) floor(top Top) float64 { return max(0, top.Level-a.Margin) }

// weight is how far a member of a blend is above the floor.
func (a Arbiter) weight(top Top, member Choice, wish *Wish) float64 {
	if weight := a.Rank(member, wish.Activation) - a.floor(top); weight > lowestRank {
		return weight
	}
	return 0
}

// mean returns the weighted mean of a blend's vectors, the sum of the weights, which is 0 unless two have a say, and their voices.
func (a Arbiter) mean(top Top, wishes []*Wish) (mean geom.Vec, total float64, voices uint32, cancelled bool) {
	count := 0
	for i, wish := range wishes {
		if weight := a.weight(top, Choice(i+1), wish); weight > 0 {
			mean, total, voices, count = mean.Add(wish.Vector.Scale(weight)), total+weight, voices|wish.Voices, count+1
		}
	}
	if count < 2 {
		return geom.Vec{}, 0, 0, false
	}
	// A mean under a quarter of the leader's length means that the wishes cancel.
	mean = mean.Div(total)
	return mean, total, voices, !mean.Finite() || 16*mean.Len2() < wishes[top.Lead-1].Vector.Len2()
}

// take copies field by field. A wide copy of fields that were just written one at a time would stall the CPU.
func (w *Wish) take(from *Wish) {
	w.Vector, w.Face, w.Activation, w.Action, w.Leader = from.Vector, from.Face, from.Activation, from.Action, from.Leader
	w.Voices = from.Voices
}

// unite gives w the actions of all active wishes, the face of the most active that has one, and the vector that the rule says.
func (w *Wish) unite(rule Rule, wishes []*Wish) (top Top) {
	var vector, face geom.Vec
	var action uint64
	var voices uint32
	facing, leader := 0.0, 0
	for i, wish := range wishes {
		level := wish.Activation
		if !(level > 0) {
			continue
		}
		if action, voices = action|wish.Action, voices|wish.Voices; level > facing && wish.Face != (geom.Vec{}) {
			face, facing = wish.Face, level
		}
		if level > top.Level {
			top, leader = Top{Choice(i + 1), level}, wish.Leader
		}
		if rule == Together {
			vector = vector.Add(wish.Vector.Scale(level))
		} else if i == 0 {
			vector = wish.Vector
		}
	}
	w.Vector, w.Face, w.Activation, w.Action, w.Leader, w.Voices = vector, face, top.Level, action, leader, voices
	if rule == Together && !vector.Finite() {
		*w = Wish{}
	}
	return top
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
func (w *Wish) Together(wishes ...*Wish) { w.unite(Together, wishes) }

// Also makes w by the rule of that name.
func (w *Wish) Also(wishes ...*Wish) { w.unite(Also, wishes) }
