package network

import "github.com/skulk-go/skulk/grl/internal/syntax"

// The arguments of a Plan node.
const (
	PlanStep   = iota // the number of the present step, from 1, or 0 for none
	PlanBegins        // whether that begins on this tick
	PlanClock         // the seconds that it has had, this tick included
	PlanFirst         // the proposal of the first step, which those of the rest follow
)

// MaxVoices is how many plans a network may have: one for each bit of a wish's Voices.
const MaxVoices = 32

// Schedule is what a Plan node knows beyond its arguments.
type Schedule struct {
	Steps   []*Step
	Resumes bool
	Node    *Node // in the flat network

	// Heard tells whether the plan had a say in the last tick's result. No Store sets it: when a tick ends, a back end
	// sets it to whether the result has the plan's Voice.
	Heard *Slot
	Voice uint32
}

// Step is a part of a network that runs only while a plan is at it. When it begins, its Slots take their first values.
type Step struct {
	Schedule      *Schedule
	Number        int   // from 1
	Within        *Step // of another plan, or nil
	Slots         []*Slot
	Doing, Ending string // as the author wrote them
	Doc           string
	Pos           syntax.Pos
}

// Encloses reports whether another step, which may be nil, is s or lies inside it.
func (s *Step) Encloses(other *Step) bool {
	for other != nil && other != s {
		other = other.Within
	}
	return other == s
}
