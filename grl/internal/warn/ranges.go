package warn

import (
	"math"
	"slices"

	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/perception/geom"
)

// Each node gets a span that holds every value that it can have: a bool is 0 or 1, a proposal stands for its
// activation, and other types can be anything. Rounding keeps order, so doing an operation on the ends of spans
// bounds its results exactly. NaN and faulty proposals are left out of account.

// span is the numbers from low to high, both included.
type span struct{ low, high float64 }

var (
	inf         = math.Inf(1)
	anything    = span{-inf, inf}
	notNegative = span{0, inf}
	fraction    = span{0, 1}
)

// fieldSpans has the known ranges of fields, by name.
var fieldSpans = map[string]span{
	"dt": notNegative, "radius": notNegative, "speed": notNegative, "distance": notNegative, "age": notNegative,
	"health": fraction,
}

// around returns the narrowest span that holds the values.
func around(values ...float64) span {
	s := span{slices.Min(values), slices.Max(values)}
	if math.IsNaN(s.low) {
		return anything
	}
	return s
}

func (s span) join(t span) span { return span{min(s.low, t.low), max(s.high, t.high)} }

func unknown(t network.Type) span {
	if t == network.Bool || t == network.Proposal {
		return fraction
	}
	return anything
}

func constant(t network.Type, v network.Value) span {
	switch t {
	case network.Bool:
		return around(float64(v.Bits))
	case network.Float:
		return around(v.X)
	case network.Proposal:
		return span{}
	}
	return anything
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
	for round, grew := 0, true; grew; round++ {
		grew = false
		for _, n := range net.Nodes {
			switch n.Op {
			case network.State:
				r[n.ID] = state[n.Slot]
			case network.Store:
				old := state[n.Slot]
				next := old.join(r[n.Args[0].ID])
				if round == lastRound {
					next = next.join(unknown(n.Slot.Type))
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
	if next.low < old.low {
		next.low = 0 - outward(-next.low)
	}
	if next.high > old.high {
		next.high = outward(next.high)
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
		if s, ok := fieldSpans[n.Field.Name]; ok {
			return s
		}
	case op == network.Random:
		return fraction
	case op == network.Len:
		return notNegative
	case op == network.If && arg(0).low == 1:
		return arg(1)
	case op == network.If && arg(0).high == 0:
		return arg(2)
	case op == network.If:
		return arg(1).join(arg(2))
	case op == network.Propose && arg(0).low != inf:
		return span{min(max(arg(0).low, 0), 1), min(max(arg(0).high, 0), 1)}
	case op.IsArbiter():
		return r.group(n)
	case op == network.Sum:
		return product(arg(network.LoopValue), span{1, inf}).join(arg(network.LoopElse))
	case op.IsLoop() && op != network.Any:
		return arg(network.LoopValue).join(arg(network.LoopElse))
	case op.IsArithmetic() && (n.Type == network.Float || n.Type == network.Bool):
		if s, ok := arithmetic(op, arg(0), arg(len(n.Args)-1)); ok {
			return s
		}
	}
	return unknown(n.Type)
}

func arithmetic(op network.Op, a, b span) (s span, ok bool) {
	switch op {
	case network.Not:
		s = span{1 - a.high, 1 - a.low}
	case network.And, network.Min:
		s = span{min(a.low, b.low), min(a.high, b.high)}
	case network.Or, network.Max:
		s = span{max(a.low, b.low), max(a.high, b.high)}
	case network.Equal:
		s = truth(a == b && a.low == a.high, a.low <= b.high && b.low <= a.high)
	case network.Unequal:
		s = truth(a.high < b.low || b.high < a.low, a != b || a.low != a.high)
	case network.Less:
		s = truth(a.high < b.low, a.low < b.high)
	case network.AtMost:
		s = truth(a.high <= b.low, a.low <= b.high)
	case network.Greater:
		return arithmetic(network.Less, b, a)
	case network.AtLeast:
		return arithmetic(network.AtMost, b, a)
	case network.Neg:
		s = span{-a.high, -a.low}
	case network.Add:
		s = around(a.low+b.low, a.high+b.high)
	case network.Sub:
		s = around(a.low-b.high, a.high-b.low)
	case network.Mul:
		s = product(a, b)
	case network.Div:
		s = quotient(a, b)
	case network.Mod:
		s = b.join(span{})
	case network.Abs:
		s = span{max(a.low, -a.high, 0), max(-a.low, a.high)}
	case network.Sqrt:
		s = span{geom.Sqrt(a.low), geom.Sqrt(a.high)}
	case network.Floor:
		s = span{math.Floor(a.low), math.Floor(a.high)}
	case network.RoundTime:
		s = span{wiring.RoundTime(a.low), wiring.RoundTime(a.high)}
	case network.Sin, network.Cos:
		s = span{-1, 1}
	case network.Atan2:
		s = span{-math.Pi, math.Pi}
	case network.Exp:
		if s = notNegative; a.high <= 0 {
			s = fraction
		}
	case network.Length:
		s = notNegative
	default:
		return s, false
	}
	return s, true
}

func truth(always, ever bool) span {
	switch {
	case always:
		return span{1, 1}
	case ever:
		return fraction
	}
	return span{}
}

func product(a, b span) span {
	times := func(x, y float64) float64 {
		if x == 0 || y == 0 { // an infinite end stands for very large numbers
			return 0
		}
		return float64(x * y)
	}
	return around(times(a.low, b.low), times(a.low, b.high), times(a.high, b.low), times(a.high, b.high))
}

func quotient(a, b span) span {
	if b.low <= 0 && 0 <= b.high { // only the signs are known
		return product(a, product(b, notNegative))
	}
	return around(a.low/b.low, a.low/b.high, a.high/b.low, a.high/b.high)
}

// barelyActive is the lowest activation of an active proposal.
const barelyActive = math.SmallestNonzeroFloat64

// group bounds the activation of an arbiter's result.
func (r ranges) group(n *network.Node) (s span) {
	lowest := 1.0 // of any that is active
	for _, member := range members(n) {
		m := r[member.ID]
		s, lowest = span{max(s.low, m.low), max(s.high, m.high)}, min(lowest, r.lowestActive(member, 6))
		if n.Op == network.Priority && m.low > 0 {
			return span{lowest, s.high}
		}
	}
	switch stick := r[n.Args[stickArg].ID]; {
	case s.low == 0:
	case stick.low < 0:
		s.low = lowest
	case stick.high > 0:
		s.low = max(lowest, least(func(a float64) bool { return a+stick.high >= s.low }))
	}
	return s
}

// lowestActive bounds an activation while it is above zero. It looks some steps back, since "if … then 0.9 else 0" is
// never between the two.
func (r ranges) lowestActive(n *network.Node, steps int) float64 {
	switch {
	case r[n.ID].high <= 0:
		return 1
	case steps > 0 && (n.Op == network.Propose || n.Field == network.Activation):
		return r.lowestActive(n.Args[0], steps-1)
	case steps > 0 && n.Op == network.If && r[n.ID].low <= 0:
		return min(r.lowestActive(n.Args[1], steps-1), r.lowestActive(n.Args[2], steps-1))
	}
	return min(max(r[n.ID].low, barelyActive), 1)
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
