package arbiter

import (
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/perception"
)

// Func makes a behavior of a function. Explanations call it by the given name.
func Func(name string, propose func(*perception.Percept) behaviors.Proposal) behaviors.Behavior {
	if propose == nil {
		return Named(name, nil)
	}
	return &function{name, propose}
}

type function struct {
	name    string
	propose func(*perception.Percept) behaviors.Proposal
}

func (f *function) Name() string                                     { return f.name }
func (f *function) Propose(p *perception.Percept) behaviors.Proposal { return f.propose(p) }

// Named makes explanations show b as one behavior with the given name, whatever it is made of.
// Needs and saving pass through to b.
func Named(name string, b behaviors.Behavior) behaviors.Behavior { return &named{b, name} }

type named struct {
	behaviors.Behavior
	name string
}

func (n *named) Propose(p *perception.Percept) behaviors.Proposal { return wiring.Ask(n.Behavior, p) }

func (n *named) Name() string                   { return n.name }
func (n *named) Needs() perception.Needs        { return wiring.NeedsOf(n.Behavior) }
func (n *named) Overrule()                      { wiring.Overrule(n.Behavior) }
func (n *named) Reset()                         { wiring.Reset(n.Behavior) }
func (n *named) MarshalBinary() ([]byte, error) { return wiring.Save(n.name, n.fields()) }
func (n *named) fields() []wiring.Field         { return []wiring.Field{{Value: n.Behavior}} }

func (n *named) UnmarshalBinary(data []byte) error {
	return wiring.Load(n.name, data, n.fields(), n.Reset)
}
