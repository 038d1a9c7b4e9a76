// Package samples holds compiled programs, so that tests can run generated Go without building it.
// Two files share the package, a used file and an action.
package samples

//go:generate go run ../../../cmd/grlc build guard.grl
//go:generate go run ../../../cmd/grlc build loader.grl
