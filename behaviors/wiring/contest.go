package wiring

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// Where only one behavior can win, generated code ranks bare activations and then works out the winner's wish
// alone.

// Level clamps an activation to 0..1. It returns NaN for NaN or infinity.
func Level(activation float64) float64 {
	switch {
	case 0 <= activation && activation <= 1:
		return activation + 0 // which is never minus zero
	case 0*activation != 0:
		return math.NaN()
	case activation > 1:
		return 1
	}
	return 0
}

// Disqualify marks the leader as faulty and returns the top of the rest, given the level of each choice from 1 on.
func (t Top) Disqualify(levels []float64) (next Top) {
	levels[t.Lead] = math.NaN()
	for i, level := range levels[1:] {
		next = next.Or(Choice(i+1), level)
	}
	return next
}

// Finite reports whether a wish's vector and face hold neither NaN nor infinity.
func Finite(vector, face geom.Vec) bool {
	return 0*vector.X*vector.Y == 0*face.X*face.Y // zero times anything else is NaN, which equals nothing
}

// StickyTop chooses for a highest.
func StickyTop(stick float64, last Choice, levels ...float64) Choice {
	return Arbiter{Rule: Highest, Last: last, Stick: stick}.Choose(levels...)
}

// First chooses for a priority.
func First(levels ...float64) Choice { return Arbiter{Rule: Priority}.Choose(levels...) }

// Want copies the vector, action and face of another wish.
func (w *Wish) Want(from *Wish) { w.Vector, w.Action, w.Face = from.Vector, from.Action, from.Face }

// Win finishes the wish of a chosen behavior, given its number and its level. If the wish holds NaN or infinity,
// it becomes idle, the level becomes NaN, and Win returns false.
func (w *Wish) Win(number int, level *float64) bool {
	if !Finite(w.Vector, w.Face) {
		*w, *level = Wish{}, math.NaN()
		return false
	}
	w.Activation, w.Leader = *level, number
	return true
}
