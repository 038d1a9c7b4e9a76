// Package sparring holds simple opponents, to try an agent against and to compare it with.
package sparring

//go:generate go run github.com/skulk-go/skulk/cmd/grlc build sparring.grl
