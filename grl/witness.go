package grl

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"sync"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/witness"
	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/perception"
)

// Witness tells why a brain decided as it did. It runs an interpreted twin beside the brain and only reads the brain
// itself, so it changes no result. One tick is enough for an account. The longer it has watched, the more it can tell
// of what set a latch or a timer.
type Witness struct {
	brain        behaviors.Behavior
	twin         *witness.Twin   // nil if there is no source to read
	ports        []reflect.Value // the brain's parameters, and then its inputs
	planned      bool            // it has plans
	real, copied behaviors.Explanation
}

// sourced is a compiled brain that carries its file.
type sourced interface{ Source() (name, text string) }

// NewWitness begins to watch a brain, between two ticks. It finds the source of an [Instance], and of a generated
// type that has the method Source() (name, text string), as the ready-made agents do. For another generated type use
// [Program.NewWitness].
//
// Of a brain that is written in Go, or has a Go behavior for a parameter, it can tell only the activations.
func NewWitness(brain behaviors.Behavior) (*Witness, error) {
	switch b := brain.(type) {
	case *Instance:
		var ports []reflect.Value
		for i := range len(b.network.params) + len(b.network.inputs) {
			ports = append(ports, b.machine.Param(i))
		}
		return b.network.witness(brain, ports)
	case sourced:
		program, err := embedded(b.Source())
		if err != nil {
			return nil, err
		}
		return program.NewWitness(brain)
	}
	return &Witness{brain: brain}, nil
}

// carried holds each source that brains carry, by its name and text, so that a crowd has it checked once.
var carried sync.Map

func embedded(name, text string) (*Program, error) {
	program, ok := carried.Load([2]string{name, text})
	if !ok {
		loaded, err := LoadWith(name, func(path string) ([]byte, error) {
			if path != name {
				return nil, fs.ErrNotExist
			}
			return []byte(text), nil
		})
		if err != nil {
			return nil, err
		}
		program, _ = carried.LoadOrStore([2]string{name, text}, loaded)
	}
	return program.(*Program), nil
}

// NewWitness is like the function [NewWitness], for a brain whose type grlc generated from this program.
func (p *Program) NewWitness(brain behaviors.Behavior) (*Witness, error) {
	if _, interpreted := brain.(*Instance); interpreted {
		return NewWitness(brain)
	}
	saver, saves := brain.(behaviors.Saver)
	if fields := reflect.Indirect(reflect.ValueOf(brain)); saves && fields.Kind() == reflect.Struct {
		save, err := saver.MarshalBinary()
		if err != nil {
			return nil, err
		}
		for _, name := range p.Behaviors() {
			if wiring.Load(name, save, nil, func() {}) != nil { // a save names its behavior
				continue
			}
			n, err := p.sharedNetwork(name)
			if err != nil {
				return nil, err
			}
			return n.witness(brain, generatedPorts(fields))
		}
	}
	return nil, fmt.Errorf("%s: a %T was not generated from this file; load the file that it came from", p.path, brain)
}

func (p *Program) sharedNetwork(name string) (*Network, error) {
	prepare, _ := p.networks.LoadOrStore(name, sync.OnceValues(func() (*Network, error) { return p.Network(name) }))
	return prepare.(func() (*Network, error))()
}

// generatedPorts lists the exported fields of a generated type, and in place of In, the fields of that.
func generatedPorts(fields reflect.Value) (ports []reflect.Value) {
	for field, value := range fields.Fields() {
		if field.Name == "In" {
			ports = append(ports, generatedPorts(value)...)
		} else if field.IsExported() {
			ports = append(ports, value)
		}
	}
	return ports
}

func (n *Network) witness(brain behaviors.Behavior, ports []reflect.Value) (*Witness, error) {
	if slices.ContainsFunc(n.flat.Params, func(port *network.Port) bool { return port.Type == network.Proposal }) {
		return &Witness{brain: brain}, nil // to run it twice would change the result
	}
	subject, err := n.subject()
	if err != nil {
		return nil, err
	}
	w := &Witness{brain: brain, twin: subject.NewTwin(), ports: ports, planned: len(n.flat.Plans) > 0}
	fits := len(ports) == len(n.params)+len(n.inputs)
	for i := 0; fits && i < len(ports); i++ {
		ports[i], fits = viewAs(ports[i], w.twin.Param(i).Type())
	}
	if !fits {
		return nil, fmt.Errorf("the parameters and inputs of %s are not those of a %T; run grlc build again", n.Name(), brain)
	}
	return w, w.catchUp()
}

func (w *Witness) catchUp() error {
	save, err := w.brain.(behaviors.Saver).MarshalBinary()
	if err != nil {
		return err
	}
	return w.twin.Load(save)
}

// agrees reports whether the twin has the brain's state.
func (w *Witness) agrees() bool {
	reached, _ := w.brain.(behaviors.Saver).MarshalBinary()
	copied, _ := w.twin.MarshalBinary()
	return bytes.Equal(reached, copied)
}

// Observe follows one tick. Call it after each Propose of the brain, and any Overrule, with the same percept and before
// the inputs change. It fails if the twin comes to other activations than the brain did, and then starts afresh.
func (w *Witness) Observe(p *perception.Percept) error {
	if explainer, ok := w.brain.(behaviors.Explainer); ok {
		explainer.Explain(&w.real)
	}
	if w.twin == nil {
		return nil
	}
	for i, port := range w.ports {
		w.twin.Param(i).Set(port)
	}
	w.twin.Tick(p)
	if w.planned && !w.agrees() { // an arbiter in Go has overruled the brain
		w.twin.Overrule()
	}
	if w.twin.Explain(&w.copied); w.copied.Leader == w.real.Leader && slices.Equal(w.copied.Levels, w.real.Levels) {
		return nil
	}
	return errors.Join(errors.New("the brain did not decide as its source does; observe every tick, and after an edit run grlc build again"), w.catchUp())
}

// Succeed follows the first tick of a brain that took over the state of another, as a reloaded one does, when the
// witness was made only after that tick. It fails if the brain did not begin where the other left off.
func (w *Witness) Succeed(before behaviors.Behavior, p *perception.Percept) error {
	if w.twin == nil {
		return w.Observe(p)
	}
	if saver, saves := before.(behaviors.Saver); saves {
		save, err := saver.MarshalBinary()
		if err == nil && w.twin.Load(save) == nil && w.Observe(p) == nil && w.agrees() {
			return nil
		}
	}
	return errors.Join(errors.New("the brain did not take over the other's state"), w.catchUp())
}

// Why accounts for the tick that was last observed, and traces the leader's activation and each action.
func (w *Witness) Why() *why.Account { return w.account("") }

// Behaviors is the table of [Witness.Why] without its outcomes, and is quick enough to draw on every tick.
// It is nil for a brain with no source to read.
func (w *Witness) Behaviors() []why.Behavior {
	if w.twin == nil || !w.twin.Started() {
		return nil
	}
	return w.twin.Behaviors()
}

// Queries is that part of [Witness.Why]. It tests and scores every candidate, and so may take some milliseconds.
func (w *Witness) Queries() []why.Query {
	if w.twin == nil || !w.twin.Started() {
		return nil
	}
	return w.twin.Queries()
}

// WhyNot is like [Witness.Why], but traces what held a behavior back, and what would have had to differ.
func (w *Witness) WhyNot(behavior string) (*why.Account, error) {
	account := w.account(behavior)
	var names []string
	for _, b := range account.Behaviors {
		names = append(names, b.Name)
	}
	switch {
	case names == nil:
		return nil, fmt.Errorf("there is no behavior %q, because the brain has named none", behavior)
	case !slices.Contains(names, behavior):
		return nil, fmt.Errorf("there is no behavior %q; %s", behavior, spell.Offer(behavior, names))
	}
	return account, nil
}

func (w *Witness) account(not string) *why.Account {
	if w.twin != nil && w.twin.Started() {
		return w.twin.Account(not)
	}
	account := why.Outline(&w.real)
	account.Not = not
	return account
}
