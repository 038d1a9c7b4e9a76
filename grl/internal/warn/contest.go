package warn

import (
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// The arguments of an arbiter's node.
const (
	marginArg = iota
	stickArg
	firstMember
)

func members(arbiter *network.Node) []*network.Node { return arbiter.Args[firstMember:] }

// seat is a place in an arbiter's list.
type seat struct {
	arbiter *network.Node
	index   int
}

func (s seat) node() *network.Node { return members(s.arbiter)[s.index] }

// bar is the activation that a proposal needs in order to lead or have a say in the network's result.
type bar struct {
	least  float64
	rival  seat    // who sets it
	margin float64 // what the blends on the way have taken off it
}

func higher(a, b bar) bar {
	if b.least > a.least {
		return b
	}
	return a
}

// findBars works back from the result, and calls visit with the bar of each seat of each group that can clear its own.
// A proposal with several readers gets the lowest of their bars, and any reader but an arbiter or an if sets none.
func findBars(net *network.Network, r ranges, visit func(seat, bar)) {
	bars := map[*network.Node]bar{net.Result: {}}
	offer := func(n *network.Node, b bar) {
		if old, ok := bars[n]; n.Type == network.Proposal && (!ok || b.least < old.least) {
			bars[n] = b
		}
	}
	for _, n := range slices.Backward(net.Nodes) {
		switch own := bars[n]; {
		case n.Op == network.If || n.Op == network.Plan || n.Op.IsArbiter() && r[n.ID].High < own.least:
			for _, arg := range n.Args {
				offer(arg, own)
			}
		case n.Op.IsArbiter():
			for i, b := range r.memberBars(n, own) {
				offer(members(n)[i], b)
				visit(seat{n, i}, b)
			}
		default:
			for _, arg := range n.Args {
				offer(arg, bar{})
			}
		}
	}
}

// memberBars returns the bar of each member of a group, given the group's own.
func (r ranges) memberBars(n *network.Node, own bar) []bar {
	bars := make([]bar, len(members(n)))
	stick, margin := r[n.Args[stickArg].ID], r[n.Args[marginArg].ID]
	if n.Op == network.Together || n.Op == network.Also || stick.Low < 0 {
		return bars
	}
	if n.Op == network.Priority {
		for i, member := range members(n) {
			if bars[i] = own; r[member.ID].Low > 0 && own.least != inf {
				own = bar{least: inf, rival: seat{n, i}}
			}
		}
		return bars
	}

	champion := seat{n, 0} // the first of those whose lowest activation is highest
	for i, member := range members(n) {
		if r[member.ID].Low > r[champion.node().ID].Low {
			champion.index = i
		}
	}
	top := bar{least: r[champion.node().ID].Low, rival: champion}
	for i, member := range members(n) {
		leads := func(rank float64) bool { return rank > top.least || rank == top.least && i <= champion.index }
		bonus := 0.0
		if leads(r[member.ID].High) { // only one that has led can stick
			bonus = stick.High
		}
		bars[i] = higher(bar{least: least(func(a float64) bool { return leads(a + bonus) }), rival: champion}, own)
		if n.Op == network.Blend {
			say := higher(top, own)
			floor := say.least - margin.High
			say.least, say.margin = least(func(a float64) bool { return a+bonus > floor }), say.margin+margin.High
			if say.least <= bars[i].least {
				bars[i] = say
			}
		}
	}
	return bars
}
