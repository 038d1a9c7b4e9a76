package witness

import (
	"github.com/skulk-go/skulk/grl/internal/interp"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/perception"
)

// Twin is a run of a network that remembers when its state was set.
type Twin struct {
	*interp.Machine
	subject *Subject
	now     *tick   // nil before the first
	set     []*tick // by the number of a state; nil if that was before the twin's time
}

// tick is one that can be run again.
type tick struct {
	*interp.Moment
	number int
	time   float64 // since the twin began
}

// NewTwin returns a twin in the state before the first tick.
func (s *Subject) NewTwin() *Twin {
	return &Twin{Machine: s.program.New(), subject: s, set: make([]*tick, len(s.states))}
}

// Load takes on a saved state, and forgets the past.
func (t *Twin) Load(save []byte) error {
	t.now = nil
	clear(t.set)
	return t.UnmarshalBinary(save)
}

// Started reports whether there is a tick to explain.
func (t *Twin) Started() bool { return t.now != nil }

// Tick runs one tick.
func (t *Twin) Tick(p *perception.Percept) {
	now := &tick{Moment: t.Moment(p)}
	if t.now != nil {
		now.number, now.time = t.now.number+1, t.now.time+p.Dt
	}
	t.now = now
	t.Propose(&now.Percept)
	v := t.view()
	for i, s := range t.subject.states {
		if s.old != nil && v.begins(s.old.Step) {
			t.set[i] = nil
		}
		if (s.old == nil || v.heldUp(s.old.Step) == nil) && v.sets(s) {
			t.set[i] = now
		}
	}
}

// view reads the signals of one tick.
type view struct {
	*Subject
	*tick
	machine *interp.Machine
}

func (t *Twin) view() view { return view{t.subject, t.now, t.Machine} }

// read returns the value of a node. It fails for one that the optimizer has shown to decide nothing.
func (v view) read(n *network.Node) (value network.Value, ok bool) {
	switch {
	case n == nil:
		return value, false
	case v.live(n):
		return v.machine.Value(n), true
	case n.Op.IsArithmetic():
		ok = true
		value = n.Op.Row().Value(network.Three(n.Args, func(arg *network.Node) network.Value {
			operand, known := v.read(arg)
			ok = ok && known
			return operand
		}))
		return value, ok
	}
	return n.Value, n.Op == network.Const
}

func (s *Subject) live(n *network.Node) bool {
	return n != nil && n.ID < len(s.net.Nodes) && s.net.Nodes[n.ID] == n
}

func (v view) value(x *term) network.Value {
	value, _ := v.read(x.node)
	return value
}

func (v view) holds(x *term) bool { return v.value(x).Bits != 0 }

// arms returns the arm of an if that was taken, and the other.
func (v view) arms(x *term) (taken, other *term) {
	if v.holds(x.args[0]) {
		return x.args[1], x.args[2]
	}
	return x.args[2], x.args[1]
}
