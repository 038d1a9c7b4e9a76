// Package soldier is a member of a squad. Soldiers call out what they see, take turns to fire from cover, and send
// one of their number round the enemy's flank.
//
// There is no leader and no shared plan: each reads the roles and spots that its allies hold from their bodies.
// The network is soldier.grl; the Go that runs is generated from it.
package soldier

import _ "embed" // for the source

//go:generate go run github.com/skulk-go/skulk/cmd/grlc build soldier.grl

// New returns the brain of one soldier, with its parameters at their defaults.
func New() *Soldier { return NewSoldier() }

//go:embed soldier.grl
var source string

// Source returns the network's file, from which a grl.Witness explains its decisions.
func (*Soldier) Source() (name, text string) { return "soldier.grl", source }
