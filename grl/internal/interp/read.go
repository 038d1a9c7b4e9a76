package interp

import (
	"reflect"
	"slices"

	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/perception"
)

// Value returns what a node outside any loop was on the last tick, whose percept must not have changed since.
func (m *Machine) Value(n *network.Node) network.Value { return m.program.signals[n.ID](m) }

// Wish is Value for a proposal.
func (m *Machine) Wish(n *network.Node) (w wiring.Wish) {
	if !n.Deferred {
		return *wishOf(m.program.signals[n.ID](m))
	}
	if level := m.levels[n.Level.Number]; level > 0 {
		w = wiring.Wish{Activation: level, Leader: n.Level.Number}
		w.Vector, w.Action, w.Face = m.Value(n.Args[1]).Vec, m.Value(n.Args[2]).Bits, m.Value(n.Args[3]).Vec
	}
	return w
}

// Faulty reports whether a behavior proposed NaN or infinity on the last tick.
func (m *Machine) Faulty(level *network.Level) bool { return wiring.Faulty(m.levels[level.Number]) }

// ShutOut reports whether an if kept a behavior from the last tick's result.
func (m *Machine) ShutOut(level *network.Level) bool {
	gates := m.program.gates
	if gates.Levels[level] == nil {
		return false
	}
	open := m.arms[len(gates.Ifs):]
	leadsOut := func(arms []network.Arm) bool {
		return arms == nil || slices.ContainsFunc(arms, func(arm network.Arm) bool { return open[arm.If] && m.arms[arm.If] == arm.Then })
	}
	for i, arms := range gates.Under {
		open[i] = leadsOut(arms)
	}
	return !leadsOut(gates.Levels[level])
}

// Heard reports whether a plan had a say in the last tick's result.
func (m *Machine) Heard(plan *network.Schedule) bool {
	return slices.ContainsFunc(m.program.plans, func(h hearing) bool { return h.voice == plan.Voice && *field[bool](start(m.state), h.offset) })
}

// Arbiter returns an arbiter as it stood on the last tick.
func (m *Machine) Arbiter(n *network.Node) wiring.Arbiter { return m.program.rules[n].now(m) }

// Moment is all that decides one tick. It shares no memory with the game.
type Moment struct {
	Percept perception.Percept
	program *Program
	ports   address
	state   []byte
}

// Moment captures the tick that the machine would run next.
func (m *Machine) Moment(p *perception.Percept) *Moment {
	at := &Moment{*p.Clone(), m.program, m.program.ports.new(), slices.Clone(m.state)}
	for i := range m.program.ports.NumField() {
		port := m.Param(i)
		if port.Kind() == reflect.Slice {
			port = cloned(port)
		}
		m.program.ports.field(at.ports, i).Set(port)
	}
	return at
}

// Replay returns a new machine that has just run the tick.
func (at *Moment) Replay() *Machine {
	m := at.program.New()
	m.ports = at.ports
	copy(m.state, at.state)
	m.Propose(&at.Percept)
	return m
}
