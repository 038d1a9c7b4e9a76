package gogen

import (
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// block is a part of a body that runs as a whole or not at all.
type block struct {
	parent *block
	depth  int
	loop   uint8         // the bit of the loop whose body this is
	step   *network.Step // whose case this is
	logic  bool          // it is the right side of && or ||
	facts  []condition   // what is known to hold inside
	nodes  []*network.Node
}

// condition is a bool node and the value that it has.
type condition struct {
	node  *network.Node
	holds bool
}

// isLazy reports whether n is a deferred proposal that is written in place, so that its arbiter can work out its
// vector, action and face after it has won.
func isLazy(n *network.Node) bool { return n.Deferred && n.Op == network.Propose }

// arguments returns what is read where n is written. The vector, action and face of a lazy proposal are not
// read there, but by its arbiter, after the arbiter's own arguments.
func arguments(n *network.Node) []*network.Node {
	if isLazy(n) {
		return n.Args[:1]
	}
	args := slices.Clip(n.Args)
	for _, arg := range n.Args {
		if isLazy(arg) {
			args = append(args, arg.Args[1:]...)
		}
	}
	return args
}

// argumentBlocks returns the block in which each argument of n is used, if n is worked out in home.
func argumentBlocks(n *network.Node, home *block) []*block {
	in := slices.Repeat([]*block{home}, len(n.Args))
	switch {
	case n.Op == network.If:
		in[1], in[2] = home.given(n.Args[0], true), home.given(n.Args[0], false)
	case n.Op == network.And || n.Op == network.Or:
		in[1] = home.given(n.Args[0], n.Op == network.And)
		in[1].logic = true
	case n.Op == network.Propose && isGated(n):
		active := home.whileActive(n)
		in[1], in[2], in[3] = active, active, active
	case n.Op.IsArbiter():
		for _, arg := range n.Args {
			if isLazy(arg) {
				wins := home.whileActive(arg)
				in = append(in, wins, wins, wins)
			}
		}
	case n.Op == network.Plan:
		for i, step := range n.Plan.Steps {
			in[network.PlanFirst+i] = home.child()
			in[network.PlanFirst+i].step = step
		}
	case n.Op == network.Pick:
		in = slices.Repeat([]*block{home.given(n.Args[network.PickWanted], true)}, len(n.Args))
		in[network.PickWanted] = home
		for stage := network.PickPoint; stage < network.PickArgs; stage += 2 {
			body := in[network.PickFrom].child()
			body.loop = n.Args[stage-1].Loops
			in[stage-1], in[stage] = body, body
		}
	case n.Op.IsLoop():
		body := home.child()
		body.loop = n.Args[network.LoopElement].Loops
		selected := body.child()
		in[network.LoopElement], in[network.LoopFilter] = body, body
		in[network.LoopScore], in[network.LoopValue], in[network.LoopElse] = selected, selected, home.child()
		if n.Op == network.Best {
			in[network.LoopValue] = selected.child()
		}
		if scoresFirst(n) {
			in[network.LoopScore], in[network.LoopFilter] = body, selected
		}
	}
	return in
}

// scoresFirst reports whether n is a best that asks its costly filter only about elements that would win.
func scoresFirst(n *network.Node) bool {
	const depth = 3
	return n.Op == network.Best && looksCostly(n.Args[network.LoopFilter], depth) && !looksCostly(n.Args[network.LoopScore], depth)
}

func looksCostly(n *network.Node, depth int) bool {
	return n.Loops != 0 && (n.IsCostly() || depth > 0 && slices.ContainsFunc(n.Args, func(arg *network.Node) bool { return looksCostly(arg, depth-1) }))
}

// isGated reports whether a behavior's other outputs are worked out only if its activation is above zero.
func isGated(n *network.Node) bool {
	a := n.Args[0]
	return n.Muted && (a.Op != network.Const || !(a.Value.X > 0))
}

func (b *block) child() *block { return &block{parent: b, depth: b.depth + 1} }

func (b *block) whileActive(propose *network.Node) *block {
	if a := propose.Args[0]; a.Op == network.If && a.Args[2].IsZero() {
		return b.given(a.Args[0], true)
	}
	return b.child()
}

func (b *block) given(n *network.Node, holds bool) *block {
	inner := b.child()
	if n.Op != network.Const {
		inner.learn(n, holds)
	}
	return inner
}

func (b *block) learn(n *network.Node, holds bool) {
	switch {
	case n.Op == network.Not:
		b.learn(n.Args[0], !holds)
	case !n.Named && (n.Op == network.And && holds || n.Op == network.Or && !holds):
		// One level is enough to match "a && b" with "a", and keeps long chains cheap.
		for _, arg := range n.Args {
			if arg.Op == network.Not {
				b.facts = append(b.facts, condition{arg.Args[0], !holds})
			} else {
				b.facts = append(b.facts, condition{arg, holds})
			}
		}
	default:
		b.facts = append(b.facts, condition{n, holds})
	}
}

func (b *block) knows(c condition) bool {
	for ; b != nil; b = b.parent {
		if slices.Contains(b.facts, c) {
			return true
		}
	}
	return false
}

// seenFrom returns b, or the block around the outermost case of a plan that lies between it and one that holds it.
// What is known in a case is out of scope beyond it.
func (b *block) seenFrom(outer *block) *block {
	for inner := b; inner != outer; inner = inner.parent {
		if inner.step != nil {
			b = inner.parent
		}
	}
	return b
}

func commonBlock(a, b *block) *block {
	for a != b {
		if a.depth > b.depth {
			a = a.parent
		} else {
			b = b.parent
		}
	}
	return a
}
