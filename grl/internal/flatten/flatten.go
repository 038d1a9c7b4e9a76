// Package flatten turns a checked behavior into one flat network.
//
// It runs the behavior once with nodes in place of values, which inlines every call and gives each call site
// its own state. Each new node is folded if it can be, and shared if an equal one exists (optimize.go). A last
// pass drops what the result does not depend on and decides what explanations list (prune.go).
package flatten

import (
	"cmp"
	"hash/fnv"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

type builder struct {
	net      *network.Network
	shared   map[identity]*network.Node
	consts   map[*check.Func]*network.Node
	elements []*network.Node // of the loops that are open
	borrowed []*network.Node // proposals whose vector, action or face the current behavior has read
}

// frame is one call that is being inlined.
type frame struct {
	*builder
	call   *network.Call
	vars   []*network.Node
	counts map[string]int
}

// Public flattens each behavior of a program that is not a helper.
func Public(program *check.Program) (nets []*network.Network) {
	for _, fn := range program.Behaviors {
		if !check.IsHelper(fn.Decl.Name.Name) {
			nets = append(nets, Behavior(program, fn))
		}
	}
	return nets
}

// Behavior flattens one behavior of a program.
func Behavior(program *check.Program, fn *check.Func) *network.Network {
	d := fn.Decl
	b := &builder{
		net:    &network.Network{Name: d.Name.Name, Doc: d.Doc, Inputs: program.Inputs, Actions: program.Actions},
		shared: map[identity]*network.Node{},
		consts: map[*check.Func]*network.Node{},
	}
	f := b.newFrame(fn, &network.Call{Name: d.Name.Name, Doc: d.Doc, Behavior: true, Pos: d.Pos})
	for i, v := range fn.Params {
		port := &network.Port{Name: v.Name, Doc: v.Doc, Type: v.Type}
		if v.Default != nil && v.Type != network.Proposal {
			port.Default = &f.expr(v.Default).Value
		}
		b.net.Params = append(b.net.Params, port)
		f.vars[v.Index] = f.add(network.Node{Op: network.Param, Type: v.Type, Port: port, Name: v.Name, Pos: d.Params[i].Name.Pos})
	}
	b.net.Result = f.body(fn)
	prune(b.net)
	return b.net
}

func (b *builder) newFrame(fn *check.Func, call *network.Call) *frame {
	return &frame{builder: b, call: call, vars: make([]*network.Node, fn.Vars)}
}

// ordinal counts the uses of a name in this call.
func (f *frame) ordinal(name string) int {
	if f.counts == nil {
		f.counts = map[string]int{}
	}
	f.counts[name]++
	return f.counts[name]
}

func (f *frame) body(fn *check.Func) *network.Node {
	type variable struct {
		*check.Stmt
		old *network.Node
	}
	var states []variable
	firstBorrowed := len(f.borrowed)
	for _, s := range fn.Body {
		firstNew := len(f.net.Nodes)
		value := f.labeled(s.Value, s.Var.Name)
		if s.Kind == syntax.State {
			var old *network.Node
			value, old = f.state(s, value)
			states = append(states, variable{s, old})
		} else if s.Var.Name != "" && !value.Op.IsLeaf() && (!value.Named || value.ID >= firstNew) {
			value.Name, value.Named, value.Doc = s.Var.Name, true, cmp.Or(s.Doc, value.Doc)
		}
		f.vars[s.Var.Index] = value
	}
	for _, s := range states {
		f.store(s.old, f.vars[s.Var.Index])
	}
	var result *network.Node
	if fn.Result.Op == network.Propose {
		result = f.propose(fn, f.borrowed[firstBorrowed:])
	} else {
		result = f.labeled(fn.Result, f.call.Label)
	}
	if f.call.Behavior {
		f.borrowed = f.borrowed[:firstBorrowed]
	}
	return result
}

// state returns the value of a state variable where it is declared, and the node that reads its slot.
func (f *frame) state(s *check.Stmt, first *network.Node) (value, old *network.Node) {
	read := func(name string, t network.Type) *network.Node {
		slot := &network.Slot{Name: name, Call: f.call, Type: t}
		return f.add(network.Node{Op: network.State, Type: t, Slot: slot, Name: name, Pos: s.Pos})
	}
	old = read(s.Var.Name, s.Var.Type)
	old.Slot.Doc = s.Doc
	if first.Op == network.Const {
		old.Slot.Initial = first.Value
		return old, old
	}
	started := read(s.Var.Name+".started", network.Bool)
	started.Slot.Started = true
	value = f.add(network.Node{Op: network.If, Type: old.Type, Args: []*network.Node{started, old, first}, Name: s.Var.Name, Pos: s.Pos})
	f.store(started, f.constant(s.Pos, network.Bool, network.Truth(true)))
	return value, old
}

func (f *frame) store(old, next *network.Node) {
	if next != old {
		f.add(network.Node{Op: network.Store, Type: old.Type, Slot: old.Slot, Args: []*network.Node{next}, Pos: old.Pos})
	}
}

// propose builds a behavior's own proposal. If the behavior borrowed from proposals that it was given, it is a
// wrapper, and they become further arguments.
func (f *frame) propose(fn *check.Func, borrowed []*network.Node) *network.Node {
	n := network.Node{Op: network.Propose, Type: network.Proposal, Name: f.call.Name, Pos: fn.Result.Pos}
	for _, output := range fn.Result.Args {
		n.Args, n.Notes = append(n.Args, f.expr(output)), append(n.Notes, output.Doc)
	}
	given := map[*network.Node]bool{}
	for _, v := range fn.Params {
		if v.Type == network.Proposal {
			given[f.vars[v.Index]] = true
		}
	}
	var isGiven func(*network.Node) bool
	isGiven = func(p *network.Node) bool {
		if _, known := given[p]; !known && p.Type == network.Proposal {
			given[p] = slices.ContainsFunc(p.Args, isGiven)
		}
		return given[p]
	}
	if len(given) > 0 {
		sources := slices.DeleteFunc(slices.Clone(borrowed), func(p *network.Node) bool { return !isGiven(p) })
		slices.SortFunc(sources, func(a, b *network.Node) int { return a.ID - b.ID })
		n.Args = append(n.Args, slices.Compact(sources)...)
	}
	return f.add(n)
}

// suggest gives a node a name to go by if the author gives it none.
func suggest(n *network.Node, name string) {
	if n.Name == "" && !n.Op.IsLeaf() {
		n.Name = name
	}
}

func (f *frame) expr(e *check.Expr) *network.Node {
	switch {
	case e.Var != nil:
		return f.vars[e.Var.Index]
	case e.Func != nil:
		return f.inline(e, "")
	case e.Op.IsLoop():
		return f.loop(e)
	}
	n := network.Node{Op: e.Op, Type: e.Type, Value: e.Value, Field: e.Field, Port: e.Port, Pos: e.Pos}
	for _, arg := range e.Args {
		n.Args = append(n.Args, f.expr(arg))
	}
	switch {
	case e.Op == network.Random:
		site := fnv.New64a()
		site.Write([]byte(f.net.Name + "/" + f.call.Path() + network.Numbered("random", f.ordinal("random"))))
		n.Site, n.Args = site.Sum64(), slices.Clone(f.elements)
		return f.add(n)
	case e.Op.IsArbiter():
		if stick := n.Args[1]; !stick.IsZero() {
			n.Slot = &network.Slot{Name: network.Numbered("stick", f.ordinal("stick")) + ".leader", Call: f.call, Type: network.Choice}
		}
		return f.add(n)
	case e.Op == network.Member && n.Args[0].Type == network.Proposal && e.Field != network.Activation:
		f.borrowed = append(f.borrowed, n.Args[0])
	}
	return f.share(n)
}

// labeled is like expr for the whole value of a signal. If that is a call, it goes by the signal's name.
func (f *frame) labeled(e *check.Expr, label string) *network.Node {
	if e.Func != nil {
		return f.inline(e, label)
	}
	return f.expr(e)
}

// describe labels a call by its first argument, as in "true_time_enemy_visible".
func describe(call *check.Expr) string {
	label := call.Func.Decl.Name.Name
	if len(call.Args) == 0 {
		return label
	}
	switch arg := call.Args[0]; {
	case arg.Var != nil:
		return label + "_" + arg.Var.Name
	case arg.Op == network.Percept:
		return label + "_" + strings.TrimPrefix(arg.Field.Of+"_", "self_") + arg.Field.Name
	case arg.Op == network.Input:
		return label + "_" + arg.Port.Name
	}
	return label
}

func (f *frame) inline(e *check.Expr, label string) *network.Node {
	if n := f.consts[e.Func]; n != nil {
		return n
	}
	d := e.Func.Decl
	call := &network.Call{Parent: f.call, Name: d.Name.Name, Doc: d.Doc, Behavior: d.Keyword == "behavior", Pos: e.Pos}
	callee := f.newFrame(e.Func, call)
	call.Label, call.Ordinal = cmp.Or(label, describe(e)), f.ordinal(call.Name)
	for i, arg := range e.Args {
		callee.vars[e.Binds[i].Index] = f.expr(arg)
	}
	firstNew := len(f.net.Nodes)
	n := callee.body(e.Func)
	switch isNew := n.ID >= firstNew; {
	case d.Keyword == "const":
		n = f.add(network.Node{Op: network.Const, Type: n.Type, Value: n.Value, Name: call.Name, Named: true, Doc: d.Doc, Pos: d.Pos})
		f.consts[e.Func] = n
	case isNew && n.Named && !call.Behavior && !n.Op.IsLeaf():
		n.Name = call.Label // "latch_on" would say less
	case isNew:
		suggest(n, call.Name)
	}
	for _, v := range e.Func.Params {
		suggest(callee.vars[v.Index], v.Name)
	}
	return n
}

func (f *frame) loop(e *check.Expr) *network.Node {
	args := make([]*network.Node, len(e.Args))
	args[network.LoopList] = f.expr(e.Args[network.LoopList])
	v := e.Args[network.LoopElement]
	element := f.add(network.Node{Op: network.Element, Type: v.Type, Name: v.Var.Name, Loops: 1 << len(f.elements), Pos: v.Pos})
	f.vars[v.Var.Index] = element
	f.elements = append(f.elements, element)
	for i := network.LoopElement; i < network.LoopElse; i++ {
		args[i] = f.expr(e.Args[i])
	}
	f.elements = f.elements[:len(f.elements)-1]
	args[network.LoopElse] = f.expr(e.Args[network.LoopElse])
	n := f.add(network.Node{Op: e.Op, Type: e.Type, Args: args, Pos: e.Pos})
	n.Loops &^= element.Loops
	return n
}
