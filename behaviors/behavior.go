// Package behaviors defines what a behavior is, and holds the stock ones.
//
// Every behavior of an agent runs on every tick and makes a [Proposal]. Package arbiter combines proposals.
//
// The stock behaviors are compiled from the files in behaviors/std, so they are the same in Go and in the behavior
// language. Make each with its constructor, which fills in the defaults, and give each agent its own.
package behaviors

//go:generate go run ../grl/internal/stockgen

import (
	"encoding"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
)

// Proposal is what a behavior wants the body to do, and how much. The zero Proposal is idle.
type Proposal struct {
	Vector     mgl64.Vec2 // wanted velocity as a fraction of top speed; the body limits it to length 1
	Action     Action
	Activation float64    // 0 (no opinion) to 1
	Face       mgl64.Vec2 // where to look and shoot; zero means along Vector
}

// Behavior decides from what an agent knows. Call Propose once on every tick.
type Behavior interface {
	Propose(*perception.Percept) Proposal
}

// Explainer is a Behavior that can tell how it came to its last proposal.
type Explainer interface {
	// Explain overwrites e, reusing its memory.
	Explain(e *Explanation)
}

// Needer is a Behavior that knows which parts of a percept it reads. Any other is taken to read them all.
type Needer interface {
	Needs() perception.Needs
}

// Overruler is a Behavior that holds a plan, which starts over or pauses when it has had no say. Arbiters tell it so.
type Overruler interface {
	// Overrule says that the last proposal was not carried out. Call it before the next Propose.
	Overrule()
}

// Saver is a Behavior whose state can be saved between any two ticks. Equal states give equal bytes, and
// UnmarshalBinary changes nothing if it fails. Parameters and inputs are not state.
type Saver interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
	// Reset returns to the state before the first tick.
	Reset()
}
