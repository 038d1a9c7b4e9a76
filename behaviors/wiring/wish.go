// Package wiring is what the Go written by grlc stands on: proposals as they travel inside a network, the rules
// of the arbiters, and the format of a save. Package arbiter, the interpreter and witnesses use the same code, so
// they cannot disagree.
//
// A game has no need to import it.
package wiring

import (
	"cmp"
	"math"
	"reflect"
	"strconv"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// The bits of the built-in actions.
const (
	Shoot = 1 << iota
	Crouch
)

// Wish is a proposal that knows which behavior it came from. The zero Wish is idle.
type Wish struct {
	Vector     geom.Vec
	Face       geom.Vec
	Activation float64
	Action     uint64
	Leader     int    // the number of a behavior, or 0 if the wish is not active
	Voices     uint32 // a bit for each plan that has a say in it, and for each behavior that may hold one
}

// Settle finishes the wish of the behavior with the given number, and returns its activation, clamped to 0..1.
// A wish that holds NaN or infinity becomes idle, and the result is NaN.
func (w *Wish) Settle(number int) float64 {
	// Zero times a number is zero, unless that number is NaN or infinite.
	if fault := 0 * w.Activation * w.Vector.X * w.Vector.Y * w.Face.X * w.Face.Y; fault != 0 {
		*w = Wish{}
		return fault
	}
	if w.Activation <= 0 {
		w.Activation = 0
		return 0
	}
	if w.Activation > 1 {
		w.Activation = 1
	}
	w.Leader = number
	return w.Activation
}

// Follow hands an active wish to the leader of the most active of the wishes that it was made from.
// It returns which that is.
func (w *Wish) Follow(sources ...*Wish) Choice {
	var top Top
	for i, source := range sources {
		top = top.Or(Choice(i+1), source.Activation)
		w.Speak(source.Voices)
	}
	if top.Lead != 0 && w.Activation > 0 {
		w.Leader = sources[top.Lead-1].Leader
	}
	return top.Lead
}

// Speak adds voices to a wish, if it is active.
func (w *Wish) Speak(voices uint32) {
	if w.Activation > 0 {
		w.Voices |= voices
	}
}

// Overrule tells a behavior that its last proposal had no say, if it cares.
func Overrule(behavior any) {
	if b, ok := behavior.(interface{ Overrule() }); ok {
		b.Overrule()
	}
}

// Faulty reports whether Settle found NaN or infinity, given its result.
func Faulty(level float64) bool { return math.IsNaN(level) }

// RoundTime rounds seconds to the microsecond.
func RoundTime(t float64) float64 { return math.Floor(float64(t*1e6)+0.5) / 1e6 }

// Clamp has the bits of min(max(x, low), high), if low is below high and neither is minus zero. It is quicker.
func Clamp(x, low, high float64) float64 {
	switch {
	case x <= low:
		return low
	case x > high:
		return high
	}
	return x
}

// At returns list[i], with i rounded down, or zero if there is no such element.
func At[T any](list []T, i float64) (element T) {
	if i >= 0 && i < float64(len(list)) {
		return list[int(i)]
	}
	return element
}

// Ask returns a behavior's proposal. A nil behavior is idle.
func Ask[Proposal any](behavior interface {
	Propose(*perception.Percept) Proposal
}, p *perception.Percept) (idle Proposal) {
	if behavior == nil {
		return idle
	}
	return behavior.Propose(p)
}

// NeedsOf returns the parts of a percept that a behavior reads: all of them, unless it says otherwise.
func NeedsOf(behavior any) perception.Needs {
	if behavior == nil {
		return perception.NeedSelf
	}
	if b, ok := behavior.(interface{ Needs() perception.Needs }); ok {
		return cmp.Or(b.Needs(), perception.NeedAll)
	}
	return perception.NeedAll
}

// NameOf returns the result of a behavior's Name method, or else the name of its type.
func NameOf(behavior any) string {
	if b, ok := behavior.(interface{ Name() string }); ok {
		return b.Name()
	}
	t := reflect.TypeOf(behavior)
	if t == nil {
		return "idle"
	}
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if t.Name() == "" {
		return "behavior"
	}
	return t.Name()
}

// Reset resets a behavior, if it can be.
func Reset(behavior any) {
	if b, ok := behavior.(interface{ Reset() }); ok {
		b.Reset()
	}
}

// Default sets a parameter that is zero.
func Default[T comparable](parameter *T, value T) { *parameter = cmp.Or(*parameter, value) }

// EnumName returns the name of one of an enum's values.
func EnumName(value int, names []string) string {
	if uint(value) < uint(len(names)) {
		return names[value]
	}
	return strconv.Itoa(value)
}

// Has reports whether a set holds every one of some actions.
func Has(set, actions uint64) bool { return set&actions == actions }
