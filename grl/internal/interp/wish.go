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
	case n.Op == network.Plan:
		return c.plan(n, at)
	case slices.ContainsFunc(n.Args, func(arg *network.Node) bool { return arg.Deferred }):
		return c.contest(n, at)
	}
	return c.arbiter(n, at)
}

// given runs a behavior that is a parameter.
func (c *compiler) given(n *network.Node, at int) step {
	offset, number, voice := c.portAt[n.Port], n.Level.Number, n.Level.Voice
	c.guests = append(c.guests, hearing{offset, voice})
	return func(m *Machine) {
		p, w := wiring.Ask(*field[behaviors.Behavior](m.ports, offset), m.percept), &m.wishes[at]
		*w = wiring.Wish{Vector: geom.From(p.Vector), Face: geom.From(p.Face), Activation: p.Activation, Action: uint64(p.Action)}
		m.levels[number] = w.Settle(number)
		w.Speak(voice)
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
		wishes[i] = wishOf(member(m))
	}
	return wishes
}

// rule is an arbiter's node, but for its members.
type rule struct {
	fixed         wiring.Arbiter
	margin, stick signal  // nil unless it blends, and unless it sticks
	last          uintptr // where in the state it then remembers its leader
}

func (c *compiler) rule(n *network.Node) *rule {
	r := &rule{fixed: wiring.Arbiter{Rule: n.Op.Rule()}}
	if n.Op == network.Blend {
		r.margin = c.signals[n.Args[0].ID]
	}
	if n.Slot != nil {
		r.stick, r.last = c.signals[n.Args[1].ID], c.slotAt[n.Slot]
	}
	c.rules[n] = r
	return r
}

func (r *rule) now(m *Machine) wiring.Arbiter {
	a := r.fixed
	if r.margin != nil {
		a.Margin = r.margin(m).X
	}
	if r.stick != nil {
		a.Stick, a.Last = r.stick(m).X, *field[wiring.Choice](start(m.before), r.last)
	}
	return a
}

func (r *rule) remember(m *Machine, lead wiring.Choice) {
	if r.stick != nil {
		*field[wiring.Choice](start(m.state), r.last) = lead
	}
}

func (c *compiler) arbiter(n *network.Node, at int) step {
	rule, members := c.rule(n), c.group(n.Args[2:])
	return func(m *Machine) { rule.remember(m, rule.now(m).Decide(&m.wishes[at], members.gather(m)).Lead) }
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
	rule := c.rule(n)
	return func(m *Machine) {
		bids := m.bids[:len(members)]
		for i := range members {
			if member := &members[i]; member.finished != nil {
				bids[i] = wishOf(member.finished(m)).Activation
			} else {
				bids[i] = m.levels[member.number]
			}
		}
		w, arbiter := &m.wishes[at], rule.now(m)
		lead := arbiter.Choose(bids...)
		for *w = (wiring.Wish{}); lead > 0 && !members[lead-1].win(m, w); lead = arbiter.Choose(bids...) {
			bids[lead-1] = 0 // it was faulty
		}
		rule.remember(m, lead)
	}
}

// win makes w the contestant's proposal, and reports whether that is sound.
func (c *contestant) win(m *Machine, w *wiring.Wish) bool {
	if c.finished != nil {
		*w = *wishOf(c.finished(m))
		return true
	}
	c.wants.fill(m, w)
	return w.Win(c.number, &m.levels[c.number])
}
