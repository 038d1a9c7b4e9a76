package grl

import (
	"bytes"
	"encoding"
	"errors"
	"fmt"
	"io/fs"
	"reflect"
	"slices"
	"sync"

	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl/internal/check"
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
	real, copied behaviors.Explanation

	// Of a network whose source it has:
	network *Network
	twin    *witness.Twin
	ports   []reflect.Value          // the brain's parameters, and then its inputs
	lapsed  encoding.BinaryMarshaler // the brain's state, if the twin's is not the same
	spare   reflect.Value            // room for a copy of a compiled brain

	// Of a group that was made in Go:
	members []*Witness
	parts   []arbiter.Part
}

// sourced is a compiled brain that carries its file.
type sourced interface{ Source() (name, text string) }

// NewWitness begins to watch a brain, between two ticks. It finds the source of an [Instance], of a stock behavior, of a
// type that was generated from one of the programs, and of one that has the method Source() (name, text string), as the
// ready-made agents do. Of a group from package arbiter it watches each member.
//
// Of any other behavior, and of one that has a Go behavior for a parameter, it can tell only the activations.
func NewWitness(brain behaviors.Behavior, programs ...*Program) (*Witness, error) {
	switch b := brain.(type) {
	case *Instance:
		return b.network.witness(brain, b.ports())
	case *Understudy:
		return b.witness()
	case group:
		w := &Witness{brain: brain, members: []*Witness{}}
		for _, part := range b.Parts() {
			member, err := NewWitness(part.Behavior, programs...)
			if err != nil {
				return nil, err
			}
			w.members = append(w.members, member)
		}
		return w, nil
	case sourced:
		name, text := b.Source()
		program, err := carried(nil, name, map[string][]byte{name: []byte(text)})
		if err != nil {
			return nil, err
		}
		return program.NewWitness(brain)
	}
	if t := reflect.TypeOf(brain); t != nil && t.Kind() == reflect.Pointer && t.Elem().PkgPath() == reflect.TypeFor[behaviors.Proposal]().PkgPath() {
		programs = stockPrograms()
	}
	var misfit error // two files may have behaviors of one name
	for _, program := range programs {
		if program.behaviorOf(brain) == "" {
			continue
		}
		w, err := program.NewWitness(brain)
		if misfit = err; err == nil {
			return w, nil
		}
	}
	if misfit != nil {
		return nil, misfit
	}
	return &Witness{brain: brain}, nil
}

var stockPrograms = sync.OnceValue(func() (programs []*Program) {
	for _, name := range check.StockNames() {
		program, _ := loadAmong(check.Shipped(), check.StockSource(name).Name, func(string) ([]byte, error) { return []byte(check.Shipped()[name]), nil })
		programs = append(programs, program) // they use only each other, and are free of mistakes
	}
	return programs
})

// carriedPrograms holds each program that brains or dossiers carry, by its files, so that a crowd has it checked once.
var carriedPrograms sync.Map

// carried loads a program with some release's stock files, or with this one's for nil.
func carried(stock check.Stock, path string, files map[string][]byte) (*Program, error) {
	key := fmt.Sprintf("%q %q %q", path, files, stock)
	program, ok := carriedPrograms.Load(key)
	if !ok {
		loaded, err := loadAmong(stock, path, func(path string) ([]byte, error) {
			if source, kept := files[path]; kept {
				return source, nil
			}
			return nil, fs.ErrNotExist
		})
		if err != nil {
			return nil, err
		}
		program, _ = carriedPrograms.LoadOrStore(key, loaded)
	}
	return program.(*Program), nil
}

// NewWitness is like the function [NewWitness], for a brain whose type grlc generated from this program.
func (p *Program) NewWitness(brain behaviors.Behavior) (*Witness, error) {
	switch brain.(type) {
	case *Instance, group:
		return NewWitness(brain, p)
	}
	name := p.behaviorOf(brain)
	if name == "" {
		return nil, fmt.Errorf("%s: a %T was not generated from this file; load the file that it came from", p.path, brain)
	}
	n, err := p.sharedNetwork(name)
	if err != nil {
		return nil, err
	}
	return n.witness(brain, generatedPorts(reflect.Indirect(reflect.ValueOf(brain))))
}

// behaviorOf returns the name of the behavior that a brain's type was generated from, or "" if it is none of the program's.
func (p *Program) behaviorOf(brain behaviors.Behavior) string {
	if saver, saves := brain.(behaviors.Saver); saves && reflect.Indirect(reflect.ValueOf(brain)).Kind() == reflect.Struct {
		save, _ := saver.MarshalBinary()
		for _, name := range p.Behaviors() {
			if wiring.Load(name, save, nil, func() {}) == nil { // a save names its behavior
				return name
			}
		}
	}
	return ""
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
	w := &Witness{brain: brain, network: n, twin: subject.NewTwin(), ports: ports}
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
	save, err := w.brain.(encoding.BinaryMarshaler).MarshalBinary()
	if w.lapsed = nil; err != nil {
		return err
	}
	return w.twin.Load(save)
}

// agrees reports whether the twin has the brain's state, and notes that state if it has not.
func (w *Witness) agrees() bool {
	reached, _ := w.brain.(encoding.BinaryMarshaler).MarshalBinary()
	copied, _ := w.twin.MarshalBinary()
	if w.lapsed = nil; !bytes.Equal(reached, copied) {
		w.lapsed = saved(reached)
	}
	return w.lapsed == nil
}

// Observe follows one tick. Call it after each Propose of the brain, and any Overrule, with the same percept and before
// the inputs change. It fails if the twin comes to other activations than the brain did, and then starts afresh.
func (w *Witness) Observe(p *perception.Percept) error {
	if explainer, ok := w.brain.(behaviors.Explainer); ok {
		explainer.Explain(&w.real)
	}
	if w.members != nil {
		return w.observeMembers(p)
	}
	if w.twin == nil {
		return nil
	}
	if w.lapsed != nil { // as after ticks that it missed
		save, _ := w.lapsed.MarshalBinary()
		_, w.lapsed = w.twin.Load(save), nil // if that fails, so does the comparison below
	}
	for i, port := range w.ports {
		w.twin.Param(i).Set(port)
	}
	w.twin.Tick(p)
	if _, recalled := w.brain.(*Understudy); (recalled || len(w.network.flat.Plans) > 0) && !w.agrees() {
		w.twin.Overrule() // an arbiter in Go may have overruled the brain
		w.agrees()
	}
	if w.twin.Explain(&w.copied); w.copied.Leader == w.real.Leader && slices.EqualFunc(w.copied.Levels, w.real.Levels, sameLevel) {
		return nil
	}
	return errors.Join(errors.New("the brain did not decide as its source does; observe every tick, and after an edit run grlc build again"), w.catchUp())
}

// sameLevel overlooks ShutOut, which older recordings and older generated code do not set.
func sameLevel(a, b behaviors.Level) bool {
	a.ShutOut = b.ShutOut
	return a == b
}

// Skip takes the place of Observe on a tick that will not be asked about, and for a compiled brain costs next to nothing.
// The witness then forgets what set its latches and timers.
func (w *Witness) Skip() {
	for _, member := range w.members {
		member.Skip()
	}
	if w.twin == nil {
		return
	}
	switch brain := w.brain.(type) {
	case *Instance, *Understudy:
		save, _ := brain.(encoding.BinaryMarshaler).MarshalBinary()
		w.lapsed = saved(save)
	default: // a generated type holds its state in place, and copying that is far quicker than saving it
		fields := reflect.Indirect(reflect.ValueOf(brain))
		if !w.spare.IsValid() {
			w.spare = reflect.New(fields.Type())
		}
		w.spare.Elem().Set(fields)
		w.lapsed = w.spare.Interface().(encoding.BinaryMarshaler)
	}
}

// saved is a brain's state.
type saved []byte

func (s saved) MarshalBinary() ([]byte, error) { return s, nil }

// Succeed follows the first tick of a brain that took over the state of another, as a reloaded one does, when the
// witness was made only after that tick. It fails if the brain did not begin where the other left off.
func (w *Witness) Succeed(before behaviors.Behavior, p *perception.Percept) error {
	if w.twin == nil {
		return w.Observe(p)
	}
	if saver, saves := before.(encoding.BinaryMarshaler); saves {
		save, err := saver.MarshalBinary()
		if err == nil && w.twin.Load(save) == nil && w.Observe(p) == nil && w.agrees() {
			return nil
		}
	}
	return errors.Join(errors.New("the brain did not take over the other's state"), w.catchUp())
}

// Why accounts for the tick that was last observed, and traces the leader's activation and each action.
func (w *Witness) Why() *why.Account {
	account := w.account(false)
	account.Queries = w.Queries()
	return account
}

// Brief is [Witness.Why] without what takes most of its time: the queries, and the depths of each behavior's obstacles.
func (w *Witness) Brief() *why.Account { return w.account(true) }

func (w *Witness) account(brief bool) *why.Account {
	if w.parts != nil {
		return w.groupAccount(func(member *Witness) *why.Account { return member.account(brief) })
	}
	if w.twin != nil && w.twin.Started() {
		return w.twin.Account(brief)
	}
	return why.Outline(&w.real)
}

// Behaviors is the table of [Witness.Why] without its outcomes, and is quick enough to draw on every tick.
// It is nil for a brain with no source to read.
func (w *Witness) Behaviors() []why.Behavior {
	if w.parts != nil {
		return w.groupAccount(func(member *Witness) *why.Account { return &why.Account{Behaviors: member.Behaviors()} }).Behaviors
	}
	if w.twin == nil || !w.twin.Started() {
		return nil
	}
	return w.twin.Behaviors()
}

// Queries is that part of [Witness.Why]. It tests and scores every candidate, and so may take some milliseconds.
func (w *Witness) Queries() (queries []why.Query) {
	for _, member := range w.members {
		queries = append(queries, member.Queries()...)
	}
	if w.twin == nil || !w.twin.Started() {
		return queries
	}
	return w.twin.Queries()
}

// WhyNot is like [Witness.Why], but traces what held a behavior back, and what would have had to differ.
func (w *Witness) WhyNot(behavior string) (*why.Account, error) {
	account := w.Why().WhyNot(behavior)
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
