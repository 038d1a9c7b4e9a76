// Package behaviors defines what a behavior is, and holds the stock ones.
//
// Every behavior of an agent runs on every tick and makes a [Proposal]. Package arbiter combines proposals.
package behaviors

import (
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

// Explanation tells how active each behavior of a network was on one tick.
type Explanation struct {
	Leader string  // the innermost leading behavior; empty if none was active
	Levels []Level // in the same order on every tick
}

// Level is the activation of one behavior.
type Level struct {
	Name       string // a behavior used twice is "name" and "name#2"
	Activation float64
	Faulty     bool // it proposed NaN or infinity, and so counted as idle
}
