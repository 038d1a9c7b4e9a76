package warn

import (
	"math"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// Each node gets a span that holds every value that it can have. Faulty proposals are left out of account.

type span = network.Span

var inf = math.Inf(1)

func unknown(t *network.Type) span {
	if t == network.Bool || t == network.Proposal {
		return network.Fraction
	}
	return network.Anything
}

func constant(t *network.Type, v network.Value) span {
	switch t {
	case network.Bool:
		return network.Around(float64(v.Bits))
	case network.Float:
		return network.Around(v.X)
	case network.Proposal:
		return span{}
	}
	return network.Anything
}

// ranges holds a span for each node of a network, by ID.
type ranges []span

// State grows freely for some rounds, then jumps to round numbers, and at last is taken to be anything.
const (
	freeRounds = 3
	lastRound  = 24
)

// findRanges runs the network on spans until those of its state stop growing.
func findRanges(net *network.Network) ranges {
	r, state := make(ranges, len(net.Nodes)), map[*network.Slot]span{}
	for _, slot := range net.Slots {
		state[slot] = constant(slot.Type, slot.Initial)
	}
	for _, plan := range net.Plans {
		state[plan.Heard] = network.Fraction
	}
	for round, grew := 0, true; grew; round++ {
		grew = false
		for _, n := range net.Nodes {
			switch n.Op {
			case network.State:
				r[n.ID] = state[n.Slot]
			case network.Store:
				old := state[n.Slot]
				next := old.Join(r[n.Args[0].ID])
				if round == lastRound {
					next = next.Join(unknown(n.Slot.Type))
				} else if round >= freeRounds {
					next = widen(old, next)
				}
				state[n.Slot], grew = next, grew || next != old
			default:
				r[n.ID] = r.of(n)
			}
		}
	}
	return r
}

func widen(old, next span) span {
	outward := func(x float64) float64 {
		switch {
		case x <= 0:
			return 0
		case x <= 1:
			return 1
		}
		return inf
	}
	if next.Low < old.Low {
		next.Low = 0 - outward(-next.Low)
	}
	if next.High > old.High {
		next.High = outward(next.High)
	}
	return next
}

func (r ranges) of(n *network.Node) span {
	arg := func(i int) span { return r[n.Args[i].ID] }
	switch op := n.Op; {
	case op == network.Const:
		return constant(n.Type, n.Value)
	case op == network.Member && n.Field == network.Activation:
		return arg(0)
	case op == network.Member || op == network.Percept:
		return n.Field.Range
	case op == network.If && arg(0).Low == 1:
		return arg(1)
	case op == network.If && arg(0).High == 0:
		return arg(2)
	case op == network.If:
		return arg(1).Join(arg(2))
	case op == network.Propose && arg(0).Low != inf:
		return span{Low: min(max(arg(0).Low, 0), 1), High: min(max(arg(0).High, 0), 1)}
	case op == network.Plan:
		var s span // it is idle on a tick on which all its steps end
		for _, step := range n.Args[network.PlanFirst:] {
			s = s.Join(r[step.ID])
		}
		return s
	case op.IsArbiter():
		return r.group(n)
	case op == network.Sum:
		return arg(network.LoopValue).Times(span{Low: 1, High: inf}).Join(arg(network.LoopElse))
	case op.IsLoop() && op != network.Any:
		return arg(network.LoopValue).Join(arg(network.LoopElse))
	case op.Row().Range != nil:
		return op.Row().Range(network.Three(n.Args, func(arg *network.Node) span { return r[arg.ID] }))
	}
	return unknown(n.Type)
}

// barelyActive is the lowest activation of an active proposal.
const barelyActive = math.SmallestNonzeroFloat64

// group bounds the activation of an arbiter's result.
func (r ranges) group(n *network.Node) (s span) {
	lowest := 1.0 // of any that is active
	for _, member := range members(n) {
		m := r[member.ID]
		s, lowest = span{Low: max(s.Low, m.Low), High: max(s.High, m.High)}, min(lowest, r.lowestActive(member, 6))
		if n.Op == network.Priority && m.Low > 0 {
			return span{Low: lowest, High: s.High}
		}
	}
	switch stick := r[n.Args[stickArg].ID]; {
	case s.Low == 0:
	case stick.Low < 0:
		s.Low = lowest
	case stick.High > 0:
		s.Low = max(lowest, least(func(a float64) bool { return a+stick.High >= s.Low }))
	}
	return s
}

// lowestActive bounds an activation while it is above zero. It looks some steps back, since "if … then 0.9 else 0" is
// never between the two.
func (r ranges) lowestActive(n *network.Node, steps int) float64 {
	switch {
	case r[n.ID].High <= 0:
		return 1
	case steps > 0 && (n.Op == network.Propose || n.Field == network.Activation):
		return r.lowestActive(n.Args[0], steps-1)
	case steps > 0 && n.Op == network.If && r[n.ID].Low <= 0:
		return min(r.lowestActive(n.Args[1], steps-1), r.lowestActive(n.Args[2], steps-1))
	}
	return min(max(r[n.ID].Low, barelyActive), 1)
}

// least returns the lowest activation that passes a test, or more than 1 if none does. The test must pass all that
// are higher. Searching lets the test round just as the arbiters do.
func least(passes func(activation float64) bool) float64 {
	low, high := uint64(1), math.Float64bits(1)+1
	for low < high {
		if middle := (low + high) / 2; passes(math.Float64frombits(middle)) {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return math.Float64frombits(low)
}
