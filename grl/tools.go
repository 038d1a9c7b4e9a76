package grl

import (
	"fmt"

	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/flatten"
	"github.com/skulk-go/skulk/grl/internal/format"
	"github.com/skulk-go/skulk/grl/internal/graph"
	"github.com/skulk-go/skulk/grl/internal/syntax"
	"github.com/skulk-go/skulk/grl/internal/warn"
)

// Format returns a source in the standard layout. Mistakes of syntax come back as [Errors], which cite the name.
func Format(name string, source []byte) ([]byte, error) {
	text, problems := format.Source(syntax.NewSource(name, source))
	if problems != nil {
		return nil, newErrors(problems)
	}
	return text, nil
}

// Warnings lists, in reading order, up to 20 things in the file itself that compile but have no effect: a behavior
// that is never active or can never lead or have a say, and a signal or an input that is never used.
func (p *Program) Warnings() []*Error {
	warnings := newErrors(warn.Program(p.checked, flatten.Public(p.checked)))
	for _, w := range warnings {
		w.Warning = true
	}
	return warnings
}

// GraphOptions says what [Program.Graph] draws.
type GraphOptions struct {
	Behavior string // one that the file declares; by default, each that no other calls
	Stock    bool   // show the signals inside stock behaviors too
}

// Graph returns the network of a behavior in Graphviz's format.
func (p *Program) Graph(options GraphOptions) ([]byte, error) {
	names := []string{options.Behavior}
	if options.Behavior == "" {
		if names = p.uncalled(); names == nil {
			return nil, fmt.Errorf("%s: there is no behavior to draw; declare one whose name does not start with _", p.path)
		}
	}
	var fns []*check.Func
	for _, name := range names {
		fn, err := p.find(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.path, err)
		}
		fns = append(fns, fn)
	}
	return graph.Behaviors(fns, options.Stock), nil
}
