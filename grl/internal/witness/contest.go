package witness

import (
	"fmt"
	"slices"

	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/perception/geom"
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
	remark string        // what else counted
}

// contest holds the standing of each proposal, by its ID.
type contest struct {
	view
	standings []standing
}

// judge hands the result down through the arbiters. A node comes after its arguments, so one pass backward will do.
func (v view) judge() *contest { return v.judgeIn(make([]standing, len(v.net.Nodes))) }

// judgeIn is judge with a zero standing for each node to fill.
func (v view) judgeIn(standings []standing) *contest {
	c := &contest{v, standings}
	c.standings[v.net.Result.ID] = standing{reached: true, share: 1, acts: true}
	for _, n := range slices.Backward(v.net.Nodes) {
		switch own := c.standings[n.ID]; {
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
		case n.Op == network.Propose:
			c.wrapper(n, own)
		}
	}
	return c
}

// enter adds one way by which a proposal reaches the result. It is judged by the best of them.
func (c *contest) enter(n *network.Node, s standing) {
	had := c.standings[n.ID]
	share, acts := had.share+s.share, had.acts || s.acts
	if had.reached && (had.lostAt == nil || s.lostAt != nil && had.share >= s.share) {
		s = had
	}
	s.reached, s.share, s.acts = true, share, acts
	c.standings[n.ID] = s
}

// wrapped returns the proposal that a wrapper passes on, or nil.
func (c *contest) wrapped(n *network.Node) (source *network.Node) {
	for _, candidate := range n.Args[len(network.Outputs):] {
		if source == nil || c.machine.Wish(candidate).Activation > c.machine.Wish(source).Activation {
			source = candidate
		}
	}
	return source
}

func (c *contest) wrapper(n *network.Node, own standing) {
	followed, wish := c.wrapped(n), c.machine.Wish(n)
	for _, source := range n.Args[len(network.Outputs):] {
		switch {
		case source != followed:
			c.enter(source, standing{lostAt: n, rival: followed, bar: c.machine.Wish(followed).Activation})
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
	members := n.Args[2:]
	wishes, ranks := make([]wiring.Wish, len(members)), make([]float64, len(members))
	favorite, stick, lead := int(c.machine.Favorite(n))-1, c.machine.Value(n.Args[1]).X, -1
	if !geom.Finite(stick) {
		favorite = -1
	}
	for i, member := range members {
		wishes[i] = c.machine.Wish(member)
		if ranks[i] = wishes[i].Activation; i == favorite {
			ranks[i] += stick
		}
		if wishes[i].Activation > 0 && (lead < 0 || ranks[i] > ranks[lead] && n.Op != network.Priority) {
			lead = i
		}
	}
	weights, cancelled := c.weigh(n, wishes, ranks, lead)
	for i, member := range members {
		s := own
		s.share *= weights[i]
		s.acts = own.acts && (i == lead || (n.Op == network.Together || n.Op == network.Also) && wishes[i].Activation > 0)
		if i != lead && lead >= 0 && (own.lostAt == nil || !own.acts && own.share == 0 || weights[i] == 0) {
			s.lostAt, s.rival, s.bar, s.remark = n, members[lead], ranks[lead], ""
			switch {
			case cancelled:
				s.remark = "the wishes cancel, so only the leader steers"
			case lead == favorite && stick != 0:
				s.remark = fmt.Sprintf("with a stick of %.3g for having led", stick)
			case ranks[i] == ranks[lead] && n.Op != network.Priority:
				s.remark = "a tie goes to the first listed"
			}
		}
		c.enter(member, s)
	}
}

// weigh returns the weight of each member's vector in an arbiter's.
func (c *contest) weigh(n *network.Node, wishes []wiring.Wish, ranks []float64, lead int) (weights []float64, cancelled bool) {
	weights = make([]float64, len(wishes))
	result := c.machine.Wish(n)
	switch {
	case lead < 0 || result.Activation == 0:
	case n.Op == network.Together:
		for i, w := range wishes {
			weights[i] = w.Activation
		}
	case n.Op == network.Also:
		if wishes[0].Activation > 0 {
			weights[0] = 1
		}
	case n.Op == network.Blend:
		floor, total := max(0, ranks[lead]-c.machine.Value(n.Args[0]).X), 0.0
		var sum geom.Vec
		for i, w := range wishes {
			if weight := ranks[i] - floor; weight > 0 && w.Activation > 0 {
				weights[i], total, sum = weight, total+weight, sum.Add(w.Vector.Scale(weight))
			}
		}
		if total > 0 && (total == weights[lead] || sum.Div(total) == result.Vector) {
			for i := range weights {
				weights[i] /= total
			}
			break
		}
		cancelled = total > 0
		clear(weights)
		fallthrough
	default:
		weights[lead] = 1
	}
	return weights, cancelled
}
