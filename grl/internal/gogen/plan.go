package gogen

import (
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// A plan says where in Propose each node is worked out, so that a tick pays only for what it needs.
//
// Blocks form a tree: the function's body, the arms of each if, the right side of && and ||, the part of a
// behavior that matters only while it is active, and the parts of each loop. A node goes in the innermost block
// that holds all its uses, and then out of every loop that it does not depend on. If it is costly and all its
// uses are under some same condition, it gets that condition as a guard. Within a block, nodes stand in the order
// in which they are first needed. A node with one use and no name is written inside the expression that uses it.

const (
	maxBlockDepth = 10 // beyond this, work is done early instead of being nested further
	maxTerms      = 14 // the size at which an expression is given a variable
)

type block struct {
	parent *block
	depth  int
	loop   uint8       // the bit of the loop whose body this is
	facts  []condition // what is known to hold inside
	nodes  []*network.Node
}

// condition is a bool node and the value that it has.
type condition struct {
	node  *network.Node
	holds bool
}

type placement struct {
	order    int      // from 1, in the order of first need
	step     int      // the pinned node that first needs it
	lastRead int      // for a State, the last step that reads it
	uses     []*block // one for each use
	inner    []*block // the block in which each argument is used
	costly   bool
	variable bool
	guard    *block // holds the work if it is guarded
}

type plan struct {
	top   *block
	at    []placement // by node ID
	order []*network.Node
}

func newPlan(net *network.Network) *plan {
	p := &plan{top: &block{}, at: make([]placement, len(net.Nodes))}
	users := make([]int, len(net.Nodes))
	for _, n := range net.Nodes {
		for _, arg := range n.Args {
			users[arg.ID]++
		}
	}
	for _, n := range net.Nodes {
		p.at[n.ID].costly = isCostly(n.Op) ||
			slices.ContainsFunc(n.Args, func(arg *network.Node) bool { return p.at[arg.ID].costly && users[arg.ID] == 1 })
		if n.Pinned() {
			p.visit(n, n.ID)
		}
	}
	p.visit(net.Result, len(net.Nodes))
	p.use(net.Result, p.top, len(net.Nodes))

	homes := make([]*block, len(net.Nodes))
	for _, n := range slices.Backward(p.order) {
		if !isFree(n) {
			homes[n.ID] = p.place(n)
		}
	}
	terms := make([]int, len(net.Nodes))
	for _, n := range p.order {
		at := &p.at[n.ID]
		terms[n.ID] = 1
		for _, arg := range n.Args {
			terms[n.ID] += terms[arg.ID]
		}
		if n.Op == network.If || n.Op.IsLoop() { // these become statements
			terms[n.ID] = 1
		}
		if at.variable = !isFree(n) && (at.variable || terms[n.ID] > maxTerms); at.variable {
			homes[n.ID].nodes = append(homes[n.ID].nodes, n)
			terms[n.ID] = 1
		}
	}
	return p
}

func isCostly(op network.Op) bool {
	switch op {
	case network.Sin, network.Cos, network.Atan2, network.Exp, network.Rotate:
		return true
	}
	return op.IsLoop()
}

// isFree reports whether a node is so cheap that it is written out at each use.
func isFree(n *network.Node) bool {
	switch {
	case n.Pinned() || n.Named && !n.Op.IsLeaf():
		return false
	case n.Op.IsComparison():
		return n.Args[0].Op.IsLeaf() && n.Args[1].Op.IsLeaf()
	}
	return n.Op.IsLeaf() || n.Op == network.Member || n.Op == network.Not || n.Op == network.Len
}

func (p *plan) visit(n *network.Node, step int) {
	at := &p.at[n.ID]
	if at.order != 0 {
		return
	}
	for _, arg := range n.Args {
		p.visit(arg, step)
	}
	p.order = append(p.order, n)
	at.order, at.step = len(p.order), step
}

func (p *plan) use(n *network.Node, in *block, step int) {
	at := &p.at[n.ID]
	at.uses, at.lastRead = append(at.uses, in), max(at.lastRead, step)
	if isFree(n) {
		for _, arg := range n.Args {
			p.use(arg, in, step)
		}
	}
}

// place chooses the block of a node whose uses are all known, and notes its own uses of its arguments.
func (p *plan) place(n *network.Node) *block {
	at := &p.at[n.ID]
	home := p.top
	if !n.Pinned() {
		home = at.uses[0]
		for _, use := range at.uses[1:] {
			home = commonBlock(home, use)
		}
		tooDeep := home.depth > maxBlockDepth
		for b := home; b.parent != nil && b.loop&n.Loops == 0; b = b.parent {
			if b.loop != 0 || tooDeep {
				home = b.parent
			}
		}
	}
	at.variable = n.Pinned() || n.Named || n.Type == network.Proposal || len(at.uses) > 1 || home != at.uses[0]
	if n.Named && !n.Pinned() && len(at.uses) == 1 && p.isOnlyStored(n) {
		at.variable = home != at.uses[0]
	}
	work := home
	if at.costly && !n.Pinned() && n.Type != network.Proposal {
		if facts := p.sharedFacts(n, home); len(facts) > 0 {
			at.guard = home.child()
			at.guard.facts, work = facts, at.guard
			for _, c := range facts {
				p.use(c.node, home, at.step)
			}
		}
	}
	at.inner = argumentBlocks(n, work)
	for i, arg := range n.Args {
		p.use(arg, at.inner[i], at.step)
	}
	return home
}

// isOnlyStored reports whether the next thing that happens to n is that it is stored, which names it well enough.
func (p *plan) isOnlyStored(n *network.Node) bool {
	next := p.at[n.ID].order
	return next < len(p.order) && p.order[next].Op == network.Store && p.order[next].Args[0] == n && n.Type != network.Proposal
}

// sharedFacts returns the conditions that hold at every use of n, that home does not already know, and that can
// be tested before n.
func (p *plan) sharedFacts(n *network.Node, home *block) []condition {
	at := &p.at[n.ID]
	var shared []condition
	for b := at.uses[0]; b != home; b = b.parent {
		for _, c := range slices.Backward(b.facts) {
			if c.node.Loops == 0 && p.at[c.node.ID].order < at.order && !slices.Contains(shared, c) && !home.knows(c) {
				shared = append(shared, c)
			}
		}
	}
	for _, use := range at.uses[1:] {
		shared = slices.DeleteFunc(shared, func(c condition) bool { return !use.knows(c) })
	}
	slices.Reverse(shared)
	return shared
}

func argumentBlocks(n *network.Node, home *block) []*block {
	in := slices.Repeat([]*block{home}, len(n.Args))
	switch {
	case n.Op == network.If:
		in[1], in[2] = home.given(n.Args[0], true), home.given(n.Args[0], false)
	case n.Op == network.And || n.Op == network.Or:
		in[1] = home.given(n.Args[0], n.Op == network.And)
	case n.Op == network.Propose && isGated(n):
		active := home.child()
		if a := n.Args[0]; a.Op == network.If && a.Args[2].IsZero() {
			active.learn(a.Args[0], true)
		}
		in[1], in[2], in[3] = active, active, active
	case n.Op.IsLoop():
		body := home.child()
		body.loop = n.Args[network.LoopElement].Loops
		selected := body.child()
		in[network.LoopElement], in[network.LoopFilter] = body, body
		in[network.LoopScore], in[network.LoopValue], in[network.LoopElse] = selected, selected, home.child()
		if n.Op == network.Best {
			in[network.LoopValue] = selected.child()
		}
	}
	return in
}

// isGated reports whether a behavior's other outputs are worked out only if its activation is above zero.
func isGated(n *network.Node) bool {
	a := n.Args[0]
	return n.Muted && (a.Op != network.Const || !(a.Value.X > 0))
}

func (b *block) child() *block { return &block{parent: b, depth: b.depth + 1} }

func (b *block) given(n *network.Node, holds bool) *block {
	inner := b.child()
	inner.learn(n, holds)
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
