package flatten

import (
	"slices"

	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// An outlined network means the same as the flat one, but keeps the author's structure for people to read:
//
//   - A function is not inlined but built once, as a network of its own. So is a behavior that has a let or a
//     state. Whatever makes or passes on proposals in other ways is still inlined.
//   - Only what is trivial or costly is shared, and only within one body.
//   - Each assignment is a Store, which is also the variable's value from there on.
//
// What explanations list, what is saved and what is sensed depend on everything that inlining lets the optimizer
// see. So the flat network is built first, and guides the outlined one.

// guide is what was learned while building a flat network.
type guide struct {
	flat      *network.Network
	closed    firstRuns
	schedules map[*network.Call]*network.Schedule
	calls     map[callSite]*network.Call
	twins     map[exprSite]*network.Node      // the flat value of each expression that is constant, a proposal or a pick
	outline   map[*network.Node]*network.Node // by flat proposal
}

type callSite struct {
	parent  *network.Call
	name    string
	ordinal int
}

type exprSite struct {
	call *network.Call
	expr *check.Expr
}

// library holds the functions of one program.
type library struct {
	funcs   map[variant]*network.Func
	traits  map[*check.Func]traits
	ports   map[*check.Expr]*network.Port // by which functions are handed each common call
	commons map[*network.Port]*check.Expr // the reverse
}

type variant struct {
	fn    *check.Func
	muted bool
}

type traits struct {
	entangled        bool // it picks, or does more with proposals than read its parameters' members and give its own outputs
	random, stateful bool
}

// Outlined is like [Public], but the networks call functions, which they share. Their Slots are those of the flat
// networks, and match the slots of their nodes only by key.
func Outlined(program *check.Program) (nets []*network.Network) {
	lib := &library{
		funcs: map[variant]*network.Func{}, traits: map[*check.Func]traits{},
		ports: map[*check.Expr]*network.Port{}, commons: map[*network.Port]*check.Expr{},
	}
	public := slices.DeleteFunc(slices.Clone(program.Behaviors), func(fn *check.Func) bool { return check.IsHelper(fn.Decl.Name.Name) })
	guides := make([]*guide, len(public))
	for i, fn := range public {
		guides[i] = newGuide(program, fn)
		lib.findCommon(guides[i].closed)
	}
	for i, fn := range public {
		g := guides[i]
		b := newBuilder(program, fn)
		b.guide, b.library = g, lib
		b.behavior(fn)
		for _, level := range g.flat.Levels {
			if level.Port != nil {
				b.net.Nodes[slices.IndexFunc(b.net.Nodes, func(n *network.Node) bool { return n.Port == level.Port })].Level = level
			}
		}
		sweep(b.net)
		b.net.Plans = g.flat.Plans
		b.net.Slots, b.net.Saved, b.net.Levels, b.net.Needs = g.flat.Slots, g.flat.Saved, g.flat.Levels, g.flat.Needs
		nets = append(nets, b.net)
	}
	return nets
}

func newGuide(program *check.Program, fn *check.Func) *guide {
	b := newBuilder(program, fn)
	g := &guide{closed: b.closed, calls: map[callSite]*network.Call{}, twins: map[exprSite]*network.Node{}, outline: map[*network.Node]*network.Node{}}
	b.guide, g.schedules = g, map[*network.Call]*network.Schedule{}
	b.behavior(fn)
	prune(b.net)
	g.flat = b.net
	return g
}

// known returns the call that the flat network has in the same place.
func (g *guide) known(call *network.Call) *network.Call {
	if g == nil {
		return call
	}
	site := callSite{call.Parent, call.Name, call.Ordinal}
	if g.calls[site] == nil {
		g.calls[site] = call
	}
	return g.calls[site]
}

// align notes the value of an expression in the flat network, or brings the outlined one into line with that.
func (f *frame) align(e *check.Expr, n *network.Node) *network.Node {
	if f.guide == nil {
		return n
	}
	if f.library == nil {
		if n.Op == network.Const || n.Type == network.Proposal || e.Op == network.Pick {
			f.guide.twins[exprSite{f.call, e}] = n
		}
		return n
	}
	twin, live := f.guide.twins[exprSite{f.call, e}], f.guide.flat.Nodes
	switch {
	case twin == nil:
		return n
	case twin.Op == network.Const:
		if n.Op != network.Const {
			n = f.constant(e.Pos, twin.Type, twin.Value)
		}
	case twin.ID >= len(live) || live[twin.ID] != twin:
		n = f.constant(e.Pos, twin.Type, network.Value{})
	case e.Op == network.Propose:
		n.Level, n.Muted, n.Deferred = twin.Level, twin.Muted, twin.Deferred
		for _, source := range twin.Args[len(network.Outputs):] {
			n.Args = append(n.Args, f.guide.outline[source])
		}
	}
	f.guide.outline[twin] = n
	return n
}

func (l *library) traitsOf(fn *check.Func) traits {
	t, ok := l.traits[fn]
	if ok {
		return t
	}
	var walk func(*check.Expr)
	walk = func(e *check.Expr) {
		if e.Op == network.Member && slices.Contains(fn.Params, e.Args[0].Var) && fn.Result.Op == network.Propose {
			return
		}
		t.entangled = t.entangled || e.Op == network.Pick || e.Type == network.Proposal && e.Op != network.Propose
		t.random = t.random || e.Op == network.Random
		if e.Func != nil {
			callee := l.traitsOf(e.Func)
			t = traits{t.entangled || callee.entangled, t.random || callee.random, t.stateful || callee.stateful}
		}
		for _, arg := range e.Args {
			walk(arg)
		}
	}
	for _, s := range fn.Body {
		t.stateful = t.stateful || s.Kind == syntax.State
		walk(s.Value)
	}
	walk(fn.Result)
	l.traits[fn] = t
	return t
}

// isOutlined reports whether a call of fn from here stays a call.
func (f *frame) isOutlined(fn *check.Func) bool {
	if f.library == nil || f.folding {
		return false
	}
	if fn.Result.Op == network.Propose && !slices.ContainsFunc(fn.Body, func(s *check.Stmt) bool { return s.Var.Name != "" }) {
		return false
	}
	t := f.library.traitsOf(fn)
	// The site of a draw is kept like state, which a function that has none can do without by being inlined.
	return !t.entangled && (!t.random || t.stateful || fn.Result.Op == network.Propose)
}

// invoke calls fn, given the frame that would have inlined it.
func (f *frame) invoke(fn *check.Func) *network.Node {
	v := variant{fn: fn}
	if fn.Result.Op == network.Propose {
		v.muted = f.guide.twins[exprSite{f.call, fn.Result}].Muted
	}
	callee := f.library.funcs[v]
	if callee == nil {
		callee = f.function(v)
		f.library.funcs[v] = callee
	}
	n := network.Node{Op: network.Invoke, Type: callee.Result.Type, Func: callee, Pos: f.call.Pos}
	for _, param := range fn.Params {
		n.Args = append(n.Args, f.vars[param.Index])
	}
	for _, port := range callee.Inputs {
		if call := f.library.commons[port]; call != nil {
			n.Args = append(n.Args, f.common(call))
		} else {
			n.Args = append(n.Args, f.share(network.Node{Op: network.Input, Type: port.Type, Port: port, Pos: n.Pos}))
		}
	}
	if fn.Result.Op == network.Propose {
		return f.align(fn.Result, f.add(n))
	}
	return f.add(n)
}

// roles are what operands are called.
var roles = map[network.Op]string{
	network.Add: "term", network.Sub: "term", network.VecAdd: "term", network.VecSub: "term",
	network.Mul: "factor", network.Scale: "factor", network.Less: "limit", network.Greater: "limit",
}

// nameChoices names each if among the nodes after its purpose, because Go will need a variable for it.
func (f *frame) nameChoices(nodes []*network.Node, name string) {
	for _, n := range nodes {
		if n.Op == network.If && f.library != nil {
			suggest(n, name)
		}
	}
}

// stateName tells the state of a call from others by its first argument, or else by the signal that it is part of.
func (f *frame) stateName(call *check.Expr) string {
	name := describe(call)
	if name == call.Func.Decl.Name.Name && len(call.Args) > 0 && call.Args[0] != call.Binds[0].Default {
		return f.signal + "_" + name
	}
	return name
}

func (f *frame) function(v variant) *network.Func {
	b := newBuilder(&check.Program{Actions: f.net.Actions}, v.fn)
	b.library = f.library
	inner := b.newFrame(v.fn, b.root)
	for _, param := range v.fn.Params {
		inner.param(param)
	}
	b.net.Result = inner.body(v.fn)
	b.net.Result.Muted = v.muted
	sweep(b.net)
	var wanted *network.Port
	if result := b.net.Result; result.Op != network.Propose && hasCostlyTail(b.net) {
		wanted = &network.Port{Type: network.Bool}
		b.net.Result = inner.add(network.Node{Op: network.If, Type: result.Type, Args: []*network.Node{
			inner.add(network.Node{Op: network.Param, Type: network.Bool, Port: wanted}),
			result,
			inner.add(network.Node{Op: network.Const, Type: result.Type}),
		}})
	}

	fn := &network.Func{Network: *b.net, Wanted: wanted, ResultDoc: v.fn.ResultDoc}
	for _, n := range fn.Nodes {
		fn.Stateful = fn.Stateful || n.Slot != nil || n.Func != nil && n.Func.Stateful
		fn.Senses = fn.Senses || n.Op == network.Percept || n.Op == network.Random || n.Op.Asks() || n.Func != nil && n.Func.Senses
		fn.Costly = fn.Costly || n.IsCostly()
		if n.Op == network.Input {
			fn.Inputs = append(fn.Inputs, n.Port)
		}
	}
	return fn
}

// hasCostlyTail reports whether a function has state, and also costly work that only its result needs.
func hasCostlyTail(net *network.Network) bool {
	var stateful, costly bool
	forState := make([]bool, len(net.Nodes))
	for i, n := range slices.Backward(net.Nodes) {
		if n.Op == network.Store || n.Func != nil && n.Func.Stateful {
			stateful, forState[i] = true, true
		}
		for _, arg := range n.Args {
			forState[arg.ID] = forState[arg.ID] || forState[i]
		}
		costly = costly || !forState[i] && n.IsCostly()
	}
	return stateful && costly
}

// sweep drops the dead nodes of an outlined network.
func sweep(net *network.Network) {
	uses, all := findUses(net), net.Nodes
	net.Nodes = nil
	for i, n := range all {
		if uses[i] != 0 || n.Level != nil {
			n.ID, net.Nodes = len(net.Nodes), append(net.Nodes, n)
		}
	}
}
