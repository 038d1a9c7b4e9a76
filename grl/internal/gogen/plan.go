package gogen

import (
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// A plan says where in a body each node is worked out, so that a tick pays only for what it needs.
//
// Blocks form a tree: the function's body, the arms of each if, the right side of && and ||, the part of a
// behavior that matters only while it is active or only if it wins, and the parts of each loop. A node goes in the
// innermost block that holds all its uses, and then, unless it is plain arithmetic, out of every loop that it does
// not depend on. If it is costly and all its uses are under conditions, it gets those as a guard (need.go).
// A call that has state must run on every tick, so it stays in the body, and is told if its result is wanted.
//
// Within a block, nodes stand in the author's order, but costly ones wait until they are first needed. A node with
// one use and no name is written inside the expression that uses it.

const (
	maxBlockDepth = 10 // beyond this, work is done early instead of being nested further
	maxTerms      = 20 // the size at which arithmetic is given a variable; conditions may be four times as large
)

type placement struct {
	order    int           // from 1
	step     *network.Node // the statement of the source that first needs it
	uses     []*block
	lastRead int      // the order of the last statement of the body that reads it
	inner    []*block // the block in which each argument is used
	costly   bool
	stateful bool // it is, or will be written around, a call that has state
	variable bool
	need     need
	guard    *block // holds the work if it is guarded
}

type plan struct {
	top   *block
	cases map[*network.Step]*block // under nil, top
	at    []placement              // by node ID
	order []*network.Node
}

func newPlan(net *network.Network) *plan {
	p := &plan{top: &block{}, at: make([]placement, len(net.Nodes))}
	p.cases = map[*network.Step]*block{nil: p.top}
	users := make([]int, len(net.Nodes))
	for _, n := range net.Nodes {
		for _, arg := range n.Args {
			users[arg.ID]++
		}
	}
	for _, n := range net.Nodes {
		at := &p.at[n.ID]
		at.costly, at.stateful = n.IsCostly() && !isStatefulCall(n), isStatefulCall(n)
		for _, arg := range n.Args {
			if users[arg.ID] == 1 {
				at.costly = at.costly || p.at[arg.ID].costly && !isStatefulCall(n)
				at.stateful = at.stateful || p.at[arg.ID].stateful && !arg.Named
			}
		}
		if n.Pinned() || n.Named && !at.costly && !n.Op.IsLeaf() {
			p.visit(n, n)
		}
	}
	p.visit(net.Result, net.Result)
	p.use(net.Result, p.top, len(p.order)+1)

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

// isFree reports whether a node is written out at each use.
func isFree(n *network.Node) bool {
	return n.IsTrivial() && !n.Pinned() && (!n.Named || n.Op.IsLeaf())
}

func (p *plan) visit(n, step *network.Node) {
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

func (p *plan) use(n *network.Node, in *block, when int) {
	at := &p.at[n.ID]
	at.uses, at.lastRead = append(at.uses, in), max(at.lastRead, when)
	if isFree(n) {
		for _, arg := range n.Args {
			p.use(arg, in, when)
		}
	}
}

// place chooses the block of a node whose uses are all known, and notes its own uses of its arguments.
func (p *plan) place(n *network.Node) *block {
	at := &p.at[n.ID]
	home := p.cases[n.Step]
	if !n.Pinned() && !isStatefulCall(n) && (!n.Named || !at.stateful || at.costly) {
		home = p.home(n)
	}
	at.variable = n.Pinned() || n.Named || n.Type == network.Proposal || n.Type.Kind == network.List ||
		len(at.uses) > 1 || home != at.uses[0]
	when := at.lastRead
	if at.variable && (home == p.top || home.step != nil && home.step.Encloses(n.Step)) {
		when = at.order
	}
	for i := 0; i < len(at.uses) && len(p.cases) > 1 && !n.Pinned(); i++ {
		at.uses[i] = at.uses[i].seenFrom(home)
	}
	work := home
	guarded := at.costly && !n.Pinned() && n.Type != network.Proposal
	if guarded || n.Func != nil && n.Func.Wanted != nil {
		at.need = p.need(n, home)
		for _, c := range slices.Concat(at.need...) {
			p.use(c.node, home, when)
		}
	}
	if guarded && at.need != nil {
		at.guard = home.child()
		if work = at.guard; len(at.need) == 1 {
			at.guard.facts = at.need[0]
		}
	}
	at.inner = argumentBlocks(n, work)
	for i, arg := range arguments(n) {
		if n.Op == network.Plan && i >= network.PlanFirst {
			p.cases[at.inner[i].step] = at.inner[i]
		}
		p.use(arg, at.inner[i], when)
	}
	return home
}

func (p *plan) home(n *network.Node) *block {
	at := &p.at[n.ID]
	home := at.uses[0]
	for _, use := range at.uses[1:] {
		home = commonBlock(home, use)
	}
	plain := !n.Named && !at.costly && n.Op.IsArithmetic() && n.Op.Row().Cost == network.Cheap
	tooDeep := home.depth > maxBlockDepth
	for b := home; b.parent != nil && b.step == nil && b.loop&n.Loops == 0; b = b.parent {
		if b.loop != 0 && !plain || tooDeep {
			home = b.parent
		}
	}
	// A variable there would turn && into an if, for a saving of next to nothing.
	for home.logic && !at.costly && n.Loops == 0 && (n.Named || len(at.uses) > 1) {
		home = home.parent
	}
	return home
}
