package interp

import (
	"slices"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/perception/geom"
)

// wish compiles a node that makes a proposal, which it leaves in the machine's wishes at an index.
func (c *compiler) wish(n *network.Node, at int) step {
	switch {
	case n.Op == network.Param:
		return c.given(n, at)
	case n.Op == network.Propose:
		return c.propose(n, at)
	case slices.ContainsFunc(n.Args, func(arg *network.Node) bool { return arg.Deferred }):
		return c.contest(n, at)
	}
	return c.arbiter(n, at)
}

// given runs a behavior that is a parameter.
func (c *compiler) given(n *network.Node, at int) step {
	offset, number := c.portAt[n.Port], n.Level.Number
	return func(m *Machine) {
		p, w := wiring.Ask(*field[behaviors.Behavior](m.ports, offset), m.percept), &m.wishes[at]
		*w = wiring.Wish{Vector: geom.From(p.Vector), Face: geom.From(p.Face), Activation: p.Activation, Action: uint64(p.Action)}
		m.levels[number] = w.Settle(number)
	}
}

// wants is what a behavior proposes, but for its activation.
type wants struct{ vector, action, face signal }

func (c *compiler) wants(n *network.Node) wants {
	args := c.args(n)
	return wants{args[1], args[2], args[3]}
}

func (o *wants) fill(m *Machine, w *wiring.Wish) {
	w.Vector, w.Action, w.Face = o.vector(m).Vec, o.action(m).Bits, o.face(m).Vec
}

func (c *compiler) propose(n *network.Node, at int) step {
	activation, wants, muted := c.signals[n.Args[0].ID], c.wants(n), n.Muted
	sources, number := c.group(n.Args[len(network.Outputs):]), 0
	if n.Level != nil {
		number = n.Level.Number
	}
	return func(m *Machine) {
		w := &m.wishes[at]
		if *w = (wiring.Wish{Activation: activation(m).X}); w.Activation > 0 || !muted {
			wants.fill(m, w)
		}
		m.levels[number] = w.Settle(number)
		if sources.signals != nil {
			w.Follow(sources.gather(m)...)
		}
	}
}

// group is the proposals that one node combines, and its part of a machine's room for listing them.
type group struct {
	signals []signal
	first   int
}

func (c *compiler) group(members []*network.Node) group {
	g := group{first: reserve(&c.members, len(members))}
	for _, member := range members {
		g.signals = append(g.signals, c.signals[member.ID])
	}
	return g
}

func (g *group) gather(m *Machine) []*wiring.Wish {
	wishes := m.members[g.first:][:len(g.signals)]
	for i, member := range g.signals {
		wishes[i] = member(m).wish()
	}
	return wishes
}

// lastChoice returns where an arbiter remembers its leader, which is nil unless it sticks.
func (c *compiler) lastChoice(n *network.Node) func(*Machine) *wiring.Choice {
	if n.Slot == nil {
		return func(*Machine) *wiring.Choice { return nil }
	}
	offset := c.slotAt[n.Slot]
	return func(m *Machine) *wiring.Choice { return field[wiring.Choice](start(m.state), offset) }
}

func (c *compiler) arbiter(n *network.Node, at int) step {
	op, margin, stick := n.Op, c.signals[n.Args[0].ID], c.signals[n.Args[1].ID]
	members, last := c.group(n.Args[2:]), c.lastChoice(n)
	return func(m *Machine) {
		switch w, wishes := &m.wishes[at], members.gather(m); op {
		case network.Blend:
			w.Blend(margin(m).X, stick(m).X, last(m), wishes...)
		case network.Highest:
			w.Highest(stick(m).X, last(m), wishes...)
		case network.Priority:
			w.Priority(wishes...)
		case network.Together:
			w.Together(wishes...)
		default:
			w.Also(wishes...)
		}
	}
}

// bid works out only the activation of a deferred proposal. Its contest does the rest if it wins.
func (c *compiler) bid(n *network.Node) step {
	activation, number := c.signals[n.Args[0].ID], n.Level.Number
	return func(m *Machine) { m.levels[number] = wiring.Level(activation(m).X) }
}

// contestant is a finished proposal, or else the number and the wants of a deferred one.
type contestant struct {
	finished signal
	number   int
	wants    wants
}

// contest compiles a highest or a priority that has deferred proposals.
func (c *compiler) contest(n *network.Node, at int) step {
	var members []contestant
	for _, member := range n.Args[2:] {
		if member.Deferred {
			members = append(members, contestant{number: member.Level.Number, wants: c.wants(member)})
		} else {
			members = append(members, contestant{finished: c.signals[member.ID]})
		}
	}
	c.bids = max(c.bids, len(members))
	choose, last := c.chooser(n), c.lastChoice(n)
	return func(m *Machine) {
		bids := m.bids[:len(members)]
		for i := range members {
			if member := &members[i]; member.finished != nil {
				bids[i] = member.finished(m).wish().Activation
			} else {
				bids[i] = m.levels[member.number]
			}
		}
		w, lead := &m.wishes[at], choose(m, bids)
		for *w = (wiring.Wish{}); lead > 0 && !members[lead-1].win(m, w); lead = choose(m, bids) {
			bids[lead-1] = 0 // it was faulty
		}
		if last := last(m); last != nil {
			*last = lead
		}
	}
}

// win makes w the contestant's proposal, and reports whether that is sound.
func (c *contestant) win(m *Machine, w *wiring.Wish) bool {
	if c.finished != nil {
		*w = *c.finished(m).wish()
		return true
	}
	c.wants.fill(m, w)
	return w.Win(c.number, &m.levels[c.number])
}

func (c *compiler) chooser(n *network.Node) func(*Machine, []float64) wiring.Choice {
	switch stick, last := c.signals[n.Args[1].ID], c.lastChoice(n); {
	case n.Op == network.Priority:
		return func(_ *Machine, bids []float64) wiring.Choice { return wiring.First(bids...) }
	case n.Slot != nil:
		return func(m *Machine, bids []float64) wiring.Choice { return wiring.StickyTop(stick(m).X, *last(m), bids...) }
	}
	return func(_ *Machine, bids []float64) wiring.Choice { return wiring.StickyTop(0, 0, bids...) }
}
