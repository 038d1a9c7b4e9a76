// Package sparring holds simple opponents, to try an agent against and to compare it with.
package sparring

import _ "embed" // for the source

//go:generate go run github.com/skulk-go/skulk/cmd/grlc build sparring.grl

const file = "sparring.grl"

//go:embed sparring.grl
var source string

// Source returns the network's file, from which a grl.Witness explains its decisions.
func (*Sentry) Source() (name, text string) { return file, source }

// Source returns the network's file, from which a grl.Witness explains its decisions.
func (*Patrol) Source() (name, text string) { return file, source }

// Source returns the network's file, from which a grl.Witness explains its decisions.
func (*Rusher) Source() (name, text string) { return file, source }

// Source returns the network's file, from which a grl.Witness explains its decisions.
func (*Explorer) Source() (name, text string) { return file, source }
