package witness

import (
	"fmt"
	"slices"

	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl/internal/network"
)

// standing is how a proposal fared on its way to the result.
type standing struct {
	reached bool    // it is an entrant, and not merely read
	share   float64 // the weight of its vector in the result
	acts    bool    // its actions are among the result's

	// Where it first failed to lead: an arbiter, an if or a wrapper. It is nil if it led all the way.
	lostAt *network.Node
	rival  *network.Node // the proposal that was preferred there
	bar    float64       // the activation that it had to exceed
	defeat Defeat        // at an arbiter
	remark string        // what else counted
}

// contest holds the standing of each proposal.
type contest struct {
	view
	standings []standing
}

func (c *contest) standing(n *network.Node) *standing { return &c.standings[c.seats[n.ID]] }

// judge hands the result down through the arbiters. A node comes after its arguments, so one pass backward will do.
func (v view) judge() *contest {
	c := &contest{v, make([]standing, len(v.proposals))}
	*c.standing(v.net.Result) = standing{reached: true, share: 1, acts: true}
	for _, n := range slices.Backward(v.proposals) {
		switch own := *c.standing(n); {
		case !own.reached:
		case n.Op.IsArbiter():
			c.arbiter(n, own)
		case n.Op == network.If:
			taken, other := n.Args[1], n.Args[2]
			if v.machine.Value(n.Args[0]).Bits == 0 {
				taken, other = other, taken
			}
			c.enter(taken, own)
			c.enter(other, standing{lostAt: n, rival: taken})
		case n.Op == network.Plan:
			if step := v.stepOf(n.Plan); step != nil {
				c.enter(n.Args[network.PlanFirst+step.Number-1], own)
			}
		case n.Op == network.Propose:
			c.wrapper(n, own)
		}
	}
	return c
}

// enter adds one way by which a proposal reaches the result. It is judged by the best of them.
func (c *contest) enter(n *network.Node, s standing) {
	had := *c.standing(n)
	share, acts := had.share+s.share, had.acts || s.acts
	if had.reached && (had.lostAt == nil || s.lostAt != nil && had.share >= s.share) {
		s = had
	}
	s.reached, s.share, s.acts = true, share, acts
	*c.standing(n) = s
}

// wrapped returns the proposal that a wrapper passes on, or nil.
func (c *contest) wrapped(n *network.Node) *network.Node {
	sources := n.Args[len(network.Outputs):]
	if len(sources) == 0 {
		return nil
	}
	return sources[max(new(wiring.Wish).Follow(c.wishes(sources)...), 1)-1]
}

func (c *contest) wishes(of []*network.Node) (wishes []*wiring.Wish) {
	for _, n := range of {
		wishes = append(wishes, new(c.machine.Wish(n)))
	}
	return wishes
}

func (c *contest) wrapper(n *network.Node, own standing) {
	followed, wish := c.wrapped(n), c.machine.Wish(n)
	for _, source := range n.Args[len(network.Outputs):] {
		switch {
		case source != followed:
			defeat := Defeat{Own: c.machine.Wish(source).Activation, Theirs: c.machine.Wish(followed).Activation, Later: true}
			c.enter(source, standing{lostAt: n, rival: followed, bar: defeat.Theirs, defeat: defeat})
		case wish.Activation == 0:
			c.enter(source, standing{share: own.share, lostAt: n})
		default:
			passed := own
			passed.acts = own.acts && wiring.Has(wish.Action, c.machine.Wish(source).Action)
			c.enter(source, passed)
		}
	}
}

func (c *contest) arbiter(n *network.Node, own standing) {
	var result wiring.Wish
	members, rule := n.Args[2:], c.machine.Arbiter(n)
	wishes := c.wishes(members)
	top := rule.Decide(&result, wishes)
	shares, cancelled := rule.Shares(top, wishes)
	if result.Activation == 0 {
		clear(shares)
	}
	for i, member := range members {
		s, choice := own, wiring.Choice(i+1)
		s.share *= shares[i]
		s.acts = own.acts && (choice == top.Lead || (n.Op == network.Together || n.Op == network.Also) && wishes[i].Activation > 0)
		if choice != top.Lead && top.Lead != 0 && (own.lostAt == nil || !own.acts && own.share == 0 || shares[i] == 0) {
			s.lostAt, s.rival, s.bar, s.remark = n, members[top.Lead-1], top.Level, ""
			s.defeat = Defeat{Own: wishes[i].Activation, Theirs: wishes[top.Lead-1].Activation, Later: choice > top.Lead, Priority: n.Op == network.Priority}
			switch {
			case cancelled:
				s.remark = "the wishes cancel, so only the leader steers"
			case top.Lead == rule.Last && top.Level != result.Activation:
				s.remark = fmt.Sprintf("with a stick of %.3g for having led", rule.Stick)
			}
		}
		c.enter(member, s)
	}
}
