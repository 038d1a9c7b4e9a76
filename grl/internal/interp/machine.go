package interp

import (
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/perception"
)

// Machine is one agent's run of a Program. Its methods are those of a generated type.
type Machine struct {
	program *Program
	percept *perception.Percept
	ports   address // the parameters, and then the inputs
	state   []byte
	before  []byte    // the state when the tick began
	levels  []float64 // the last activation of each behavior, by its number
	leader  int       // the number of the one that led, or 0
	arms    []bool    // for each of the gates' ifs, whether it took its first arm; and then room for whether it is open

	saved   []wiring.Field // the state by name, once it has been asked for
	memos   []memo
	wishes  []wiring.Wish
	members []*wiring.Wish
	bids    []float64
	lists   [][]mgl64.Vec2
	picks   []perception.Pick
	clock   uint64                   // counts ticks and passes
	passes  [1 + check.MaxLoops]pass // the tick, and then each loop that is open
}

// pass is one turn of a loop.
type pass struct {
	began   uint64
	index   int
	element value
}

// memo is the value that a node has during the pass that began at a time.
type memo struct {
	value value
	of    uint64
}

// New returns a machine that is ready for its first tick, once each parameter with no default has been set.
func (p *Program) New() *Machine {
	m := &Machine{
		program: p, ports: p.newPorts(), state: p.state.bytes(p.state.new()), before: p.state.bytes(p.state.new()),
		levels: make([]float64, 1+len(p.net.Levels)), arms: make([]bool, 2*len(p.gates.Ifs)),
		memos: make([]memo, p.memos), wishes: make([]wiring.Wish, p.wishes),
		members: make([]*wiring.Wish, p.members), bids: make([]float64, p.bids),
		lists: make([][]mgl64.Vec2, p.lists), picks: make([]perception.Pick, p.picks),
	}
	copy(m.state, p.initial)
	return m
}

// Param returns the network's ith parameter, which can be set.
func (m *Machine) Param(i int) reflect.Value { return m.program.ports.field(m.ports, i) }

// Input returns the network's ith input, which can be set.
func (m *Machine) Input(i int) reflect.Value { return m.Param(len(m.program.net.Params) + i) }

// inner returns the behavior that a proposal parameter holds.
func (m *Machine) inner(port *network.Port) behaviors.Behavior {
	return *m.Param(slices.Index(m.program.net.Params, port)).Addr().Interface().(*behaviors.Behavior)
}

// Propose runs one tick.
func (m *Machine) Propose(p *perception.Percept) (move behaviors.Proposal) {
	if m.program.net.Needs&perception.NeedFan != 0 {
		p.CastRays()
	}
	m.clock++
	m.percept, m.passes[0].began = p, m.clock
	copy(m.before, m.state)
	if len(m.program.plans) > 0 { // what is in their other steps does not run
		clear(m.levels)
		clear(m.wishes)
		clear(m.picks)
	}
	for _, step := range m.program.steps {
		step(m)
	}
	w := wishOf(m.program.result(m))
	m.leader = w.Leader
	m.tell(w.Voices, false)
	// Setting the result in place saves a copy through memory that would stall the CPU.
	move.Vector[0], move.Vector[1], move.Face[0], move.Face[1] = w.Vector.X, w.Vector.Y, w.Face.X, w.Face.Y
	move.Action, move.Activation = behaviors.Action(w.Action), w.Activation
	return move
}

// Explain tells how active each behavior was on the last tick, and which led.
func (m *Machine) Explain(e *behaviors.Explanation) {
	e.Clear()
	for _, level := range m.program.net.Levels {
		first := len(e.Levels)
		if activation, leads := m.levels[level.Number], m.leader == level.Number; level.Port != nil {
			e.Include(m.inner(level.Port), activation, leads)
		} else if !level.Wrapper {
			e.Add(level.Name, activation, leads)
		}
		if m.ShutOut(level) {
			e.ShutOut(first)
		}
	}
	for _, level := range m.program.net.Levels {
		switch activation := m.levels[level.Number]; {
		case !level.Wrapper:
		case wiring.Faulty(activation):
			e.Add(level.Name, activation, false)
		case m.leader == level.Number:
			e.Leader = level.Name
		}
	}
}

// given lists the behaviors that are parameters, by name.
func (m *Machine) given() (fields []wiring.Field) {
	for _, port := range m.program.net.Params {
		if port.Type == network.Proposal {
			fields = append(fields, wiring.Field{Key: port.Name, Value: m.inner(port)})
		}
	}
	return fields
}

// Needs names the parts of a percept that the behavior reads.
func (m *Machine) Needs() perception.Needs {
	needs := m.program.net.Needs
	for _, inner := range m.given() {
		needs |= wiring.NeedsOf(inner.Value)
	}
	return needs
}

// Reset returns to the state before the first tick. It keeps parameters and inputs.
func (m *Machine) Reset() {
	copy(m.state, m.program.initial)
	clear(m.levels)
	m.leader = 0
	for _, inner := range m.given() {
		wiring.Reset(inner.Value)
	}
}

// MarshalBinary saves the state.
func (m *Machine) MarshalBinary() ([]byte, error) { return wiring.Save(m.program.net.Name, m.fields()) }

// UnmarshalBinary loads a saved state. If it fails, nothing has changed.
func (m *Machine) UnmarshalBinary(data []byte) error {
	return wiring.Load(m.program.net.Name, data, m.fields(), m.Reset)
}

func (m *Machine) fields() []wiring.Field {
	if m.saved == nil {
		m.saved = m.slots()
	}
	return append(slices.Clip(m.saved), m.given()...)
}

func (m *Machine) slots() (fields []wiring.Field) {
	at := map[*network.Slot]any{}
	for i, slot := range m.program.net.Slots {
		at[slot] = m.program.state.field(start(m.state), i).Addr().Interface()
		if slot.Type.Values != nil {
			at[slot] = wiring.Enum{Value: at[slot].(*int), Names: slot.Type.Values}
		}
	}
	for _, saved := range m.program.net.Saved {
		fields = append(fields, wiring.Field{Key: saved.Key, Value: at[saved.Slot]})
	}
	return fields
}
