// Package navigator holds a robot that drives to a goal and touches nothing, with a map or without one.
package navigator

import _ "embed" // for the source

//go:generate go run github.com/skulk-go/skulk/cmd/grlc build navigator.grl

//go:embed navigator.grl
var source string

// Source returns the network's file, from which a grl.Witness explains its decisions.
func (*Navigator) Source() (name, text string) { return "navigator.grl", source }
