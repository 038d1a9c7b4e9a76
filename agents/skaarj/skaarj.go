// Package skaarj is a monster that fights from cover, after Robert Zubek's AlphaSkaarj.
//
// It has no state machine. Its behaviors all run on every tick, and the most active one moves the body.
// The network is skaarj.grl; the Go that runs is generated from it.
package skaarj

import _ "embed" // for the source

//go:generate go run github.com/skulk-go/skulk/cmd/grlc build skaarj.grl

// New returns the brain of one skaarj, with its parameters at their defaults.
func New() *Skaarj { return NewSkaarj() }

//go:embed skaarj.grl
var source string

// Source returns the network's file, from which a grl.Witness explains its decisions.
func (*Skaarj) Source() (name, text string) { return "skaarj.grl", source }
