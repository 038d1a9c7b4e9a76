// Package guard is a watchman for stealth games. It walks its round, turns to a glimpse, goes to look, fights, searches
// and goes back.
//
// The network is guard.grl; the Go that runs is generated from it.
package guard

import (
	_ "embed" // for the source

	"github.com/skulk-go/skulk/perception"
)

//go:generate go run github.com/skulk-go/skulk/cmd/grlc build guard.grl

// New returns the brain of one guard, with its parameters at their defaults. Until it is given a Route, it keeps to
// the place where it first stands.
func New() *Guard { return NewGuard(nil) }

// Senses returns the settings for the guard's sensor: gradual sight, and a memory that outlasts its Patience.
func (g *Guard) Senses() perception.Config {
	const notice, onEdge = 1.5, 30 // seconds; seconds after a search in which it would still know the intruder at once
	return perception.Config{Needs: g.Needs(), Notice: notice, Memory: g.Patience + onEdge}
}

//go:embed guard.grl
var source string

// Source returns the network's file, from which a grl.Witness explains its decisions.
func (*Guard) Source() (name, text string) { return "guard.grl", source }
