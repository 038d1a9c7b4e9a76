package gogen

import (
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// A plan says where in Propose each node is worked out, so that a tick pays only for what it needs.
//
// Blocks form a tree: the function's body, the arms of each if, the right side of && and ||, the part of a
// behavior that matters only while it is active or only if it wins, and the parts of each loop. A node goes in the innermost block
// that holds all its uses, and then out of every loop that it does not depend on. If it is costly and all its
// uses are under some same condition, it gets that condition as a guard. Within a block, nodes stand in the order
// in which they are first needed. A node with one use and no name is written inside the expression that uses it,
// and so is a small one whose uses have so little in common that sharing it would cost more than it saves.

const (
	maxBlockDepth = 10 // beyond this, work is done early instead of being nested further
	maxTerms      = 20 // the size at which arithmetic is given a variable; conditions may be four times as large
)

type placement struct {
	order    int // from 1, in the order of first need
	step     int // the pinned node that first needs it
	lastRead int // for a State, the last step that reads it
	uses     []use
	size     int      // how many terms it has, down to those with names
	inner    []*block // the block in which each argument is used
	costly   bool
	variable bool
	guard    *block // holds the work if it is guarded
}

type use struct {
	in   *block
	step int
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
		p.at[n.ID].size = 1
		for _, arg := range n.Args {
			size := p.at[arg.ID].size
			if arg.Named || !isRepeatable(arg) {
				size = 1
			}
			p.at[n.ID].size = min(p.at[n.ID].size+size, maxTerms+1)
		}
		if isStep(n) {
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
		tooLong := terms[n.ID] > maxTerms && n.Type != network.Bool || terms[n.ID] > 4*maxTerms
		if homes[n.ID] != nil && (at.variable || tooLong) {
			homes[n.ID].nodes = append(homes[n.ID].nodes, n)
			terms[n.ID] = 1
		}
	}
	return p
}

// isStep reports whether a node stays where the author put it, in the body of the function.
func isStep(n *network.Node) bool {
	return n.Pinned() || n.Op == network.If && n.Args[0].Op == network.State && n.Args[0].Slot.Started
}

// isRepeatable reports whether a node is always written as a plain expression.
func isRepeatable(n *network.Node) bool {
	return n.Op == network.Member || n.Op.IsArithmetic() && n.Op != network.And && n.Op != network.Or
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
	for _, arg := range arguments(n) {
		p.visit(arg, step)
	}
	p.order = append(p.order, n)
	at.order, at.step = len(p.order), step
}

func (p *plan) use(n *network.Node, in *block, step int) {
	at := &p.at[n.ID]
	at.uses, at.lastRead = append(at.uses, use{in, step}), max(at.lastRead, step)
	if isFree(n) {
		for _, arg := range n.Args {
			p.use(arg, in, step)
		}
	}
}

// place chooses the block of a node whose uses are all known, and notes its own uses of its arguments.
// It returns nil if the node is to be written out at each use.
func (p *plan) place(n *network.Node) *block {
	at := &p.at[n.ID]
	home := p.top
	at.variable = true
	if !isStep(n) {
		if home = p.home(n); p.isBetterRepeated(n, home) {
			for _, use := range at.uses {
				for _, arg := range n.Args {
					p.use(arg, use.in, use.step)
				}
			}
			return nil
		}
		at.variable = n.Named && !p.isOnlyStored(n) || n.Type == network.Proposal || len(at.uses) > 1 || home != at.uses[0].in
	}
	work := home
	if at.costly && !isStep(n) && n.Type != network.Proposal {
		if facts := p.sharedFacts(n, home); len(facts) > 0 {
			at.guard = home.child()
			at.guard.facts, work = facts, at.guard
			for _, c := range facts {
				p.use(c.node, home, at.step)
			}
		}
	}
	at.inner = argumentBlocks(n, work)
	for i, arg := range arguments(n) {
		p.use(arg, at.inner[i], at.step)
	}
	return home
}

func (p *plan) home(n *network.Node) *block {
	at := &p.at[n.ID]
	home := at.uses[0].in
	for _, use := range at.uses[1:] {
		home = commonBlock(home, use.in)
	}
	tooDeep := home.depth > maxBlockDepth
	for b := home; b.parent != nil && b.loop&n.Loops == 0; b = b.parent {
		if b.loop != 0 || tooDeep {
			home = b.parent
		}
	}
	// A variable there would turn && into an if, for a saving of next to nothing.
	for home.logic && !at.costly && n.Loops == 0 && (n.Named || len(at.uses) > 1) {
		home = home.parent
	}
	return home
}

// isBetterRepeated reports whether n is one sum or product of what is at hand, or else is small and is needed
// by separate steps or winners and by each only now and then.
func (p *plan) isBetterRepeated(n *network.Node, home *block) bool {
	at := &p.at[n.ID]
	if n.Named || !isRepeatable(n) || at.size > maxTerms/2 {
		return false
	}
	trivial := at.size == 3 && (n.Op == network.Add || n.Op == network.Sub || n.Op == network.Mul) || at.size == 2 && n.Op == network.Neg
	if trivial {
		return !slices.ContainsFunc(at.uses, func(u use) bool { return u.in.loop != 0 && u.in.loop&n.Loops == 0 })
	}
	occasions := map[use]bool{}
	for _, u := range at.uses {
		occasion := use{u.in.winner, u.step}
		if u.in == home || u.in.isInLoop() || occasions[occasion] {
			return false
		}
		occasions[occasion] = true
	}
	return len(occasions) > 1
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
	for b := at.uses[0].in; b != home; b = b.parent {
		for _, c := range slices.Backward(b.facts) {
			if c.node.Loops == 0 && p.at[c.node.ID].order < at.order && !slices.Contains(shared, c) && !home.knows(c) {
				shared = append(shared, c)
			}
		}
	}
	for _, use := range at.uses[1:] {
		shared = slices.DeleteFunc(shared, func(c condition) bool { return !use.in.knows(c) })
	}
	slices.Reverse(shared)
	return shared
}
