// Package flatten turns a checked behavior into one flat network.
//
// It runs the behavior once with nodes in place of values, which inlines every call and gives each call site
// its own state, unless it repeats another (repeat.go). Each new node is folded if it can be, and shared if an
// equal one exists (optimize.go). A last pass drops what the result does not depend on and decides what
// explanations list (prune.go).
//
// For generated Go it runs once more, and leaves calls as they are (outline.go).
package flatten

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

type builder struct {
	net      *network.Network
	root     *network.Call
	shared   map[identity]*network.Node
	consts   map[*check.Func]*network.Node
	closed   firstRuns
	elements []*network.Node // of the loops that are open
	borrowed []*network.Node // proposals whose vector, action or face the current behavior has read

	step *network.Step // that is being built, or nil

	guide   *guide   // nil in a function that is outlined
	library *library // not nil while outlining
	folding bool     // a constant is being worked out, so every call is inlined
	origins *Origins // nil unless they are asked for
}

// frame is one call that is being inlined.
type frame struct {
	*builder
	call   *network.Call
	vars   []*network.Node
	counts map[string]int
	open   firstRuns
	signal string // the name that the current statement gives a value to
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
	b := newBuilder(program, fn)
	b.behavior(fn)
	prune(b.net)
	return b.net
}

func newBuilder(program *check.Program, fn *check.Func) *builder {
	d := fn.Decl
	return &builder{
		net:    &network.Network{Name: d.Name.Name, Doc: d.Doc, Inputs: program.Inputs, Actions: program.Actions},
		root:   &network.Call{Name: d.Name.Name, Doc: d.Doc, Behavior: d.Proposes(), Pos: d.Pos},
		shared: map[identity]*network.Node{},
		consts: map[*check.Func]*network.Node{},
		closed: firstRuns{},
	}
}

func (b *builder) behavior(fn *check.Func) {
	f := b.newFrame(fn, b.guide.known(b.root))
	b.folding = true
	for i, v := range fn.Params {
		var value *network.Value
		if v.Default != nil { // the only constant proposal is idle
			value = &f.expr(v.Default).Value
		}
		n := f.param(v)
		n.Port.Default, n.Pos = value, fn.Decl.Params[i].Name.Pos
	}
	b.folding = false
	b.net.Result = f.body(fn)
}

func (f *frame) param(v *check.Var) *network.Node {
	port := &network.Port{Name: v.Name, Doc: v.Doc, Type: v.Type, Range: v.Range, Unit: v.Unit}
	if f.guide != nil && f.guide.flat != nil {
		port = f.guide.flat.Params[len(f.net.Params)]
	}
	f.net.Params = append(f.net.Params, port)
	f.vars[v.Index] = f.add(network.Node{Op: network.Param, Type: v.Type, Port: port, Name: v.Name, Pos: f.call.Pos})
	return f.vars[v.Index]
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
	var states []*check.Var
	held := map[*check.Var]*network.Node{} // what the slot of each state variable holds
	firstBorrowed, firstOwn := len(f.borrowed), len(f.net.Nodes)
	for _, s := range fn.Body {
		firstNew := len(f.net.Nodes)
		f.signal = s.Var.Name
		value := f.labeled(s.Value, s.Var.Name)
		switch {
		case s.Kind == syntax.State:
			value, held[s.Var] = f.state(s, value)
			states = append(states, s.Var)
		case s.Kind == syntax.Assign && f.storesAtOnce(value):
			value = f.store(held[s.Var], value)
			held[s.Var], value.Doc = value, s.Doc
		case s.Var.Name != "" && !value.Op.IsLeaf() && value.Op != network.Store && (!value.Named || value.ID >= firstNew):
			value.Name, value.Named, value.Doc = s.Var.Name, true, syntax.JoinDocs(s.Doc, value.Doc)
		}
		f.vars[s.Var.Index] = value
	}
	for _, v := range states {
		f.store(held[v], f.vars[v.Index])
	}
	f.signal = ""
	var result *network.Node
	switch fn.Result.Op {
	case network.Propose:
		result = f.align(fn.Result, f.propose(fn, f.borrowed[firstBorrowed:]))
	case network.Plan:
		result = f.align(fn.Result, f.plan(fn))
	default:
		result = f.labeled(fn.Result, f.call.Label)
		if result.Type == network.Proposal && result.ID >= firstOwn {
			result.Doc = syntax.JoinDocs(fn.ResultDoc, result.Doc)
		}
	}
	if f.call.Behavior {
		f.borrowed = f.borrowed[:firstBorrowed]
	}
	return result
}

// storesAtOnce reports whether a state variable's value is to be stored where it is given, and not at the end.
func (f *frame) storesAtOnce(value *network.Node) bool {
	return f.library != nil && value.Type != network.Proposal
}

// state returns the value of a state variable where it is declared, and the node that its slot holds.
func (f *frame) state(s *check.Stmt, first *network.Node) (value, old *network.Node) {
	read := func(name string, t *network.Type) *network.Node {
		return f.add(network.Node{Op: network.State, Type: t, Slot: f.newSlot(name, t), Name: name, Pos: s.Pos})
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
	if f.storesAtOnce(value) {
		value = f.store(old, value)
		old = value
	}
	f.store(started, f.constant(s.Pos, network.Bool, network.Truth(true)))
	return value, old
}

func (f *frame) newSlot(name string, t *network.Type) *network.Slot {
	slot := &network.Slot{Name: name, Call: f.call, Type: t}
	f.net.Saved = append(f.net.Saved, network.Saved{Key: slot.Key(), Slot: slot})
	for step := f.step; step != nil && f.library == nil; step = step.Within {
		step.Slots = append(step.Slots, slot)
	}
	return slot
}

func (f *frame) store(old, next *network.Node) *network.Node {
	if next == old {
		return old
	}
	return f.add(network.Node{Op: network.Store, Type: old.Type, Slot: old.Slot, Args: []*network.Node{next}, Pos: old.Pos})
}

// propose builds a behavior's own proposal. If the behavior borrowed from proposals that it was given, or from a
// plan, it is a wrapper, and they become further arguments.
func (f *frame) propose(fn *check.Func, borrowed []*network.Node) *network.Node {
	n := network.Node{Op: network.Propose, Type: network.Proposal, Name: f.call.Name, Pos: fn.Result.Pos}
	for _, output := range fn.Result.Args {
		n.Args, n.Notes = append(n.Args, f.expr(output)), append(n.Notes, output.Doc)
	}
	if f.library != nil { // it takes its sources from the flat network
		return f.add(n)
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
			given[p] = p.Op == network.Plan || slices.ContainsFunc(p.Args, isGiven)
		}
		return given[p]
	}
	sources := slices.DeleteFunc(slices.Clone(borrowed), func(p *network.Node) bool { return !isGiven(p) })
	slices.SortFunc(sources, func(a, b *network.Node) int { return a.ID - b.ID })
	n.Args = append(n.Args, slices.Compact(sources)...)
	return f.add(n)
}

// suggest gives a node a name to go by if the author gives it none.
func suggest(n *network.Node, name string) {
	if n.Name == "" && !n.Op.IsLeaf() {
		n.Name = name
	}
}

func (f *frame) expr(e *check.Expr) *network.Node { return f.labeled(e, "") }

// labeled is like expr for the whole value of a signal. If that is a call, it goes by the signal's name.
func (f *frame) labeled(e *check.Expr, label string) *network.Node {
	n := f.align(e, f.build(e, label))
	if f.origins != nil {
		f.origins.Nodes[Site{f.call, e}] = n
	}
	return n
}

func (f *frame) build(e *check.Expr, label string) *network.Node {
	switch {
	case e.Var != nil:
		return f.vars[e.Var.Index]
	case e.Func != nil:
		return f.inline(e, label)
	case e.Op.IsLoop():
		return f.loop(e)
	case e.Op == network.Pick:
		return f.pick(e)
	}
	n := network.Node{Op: e.Op, Type: e.Type, Value: e.Value, Field: e.Field, Port: e.Port, Pos: e.Pos, Args: f.args(e)}
	if role := roles[e.Op]; role != "" {
		f.nameChoices(n.Args, f.signal+"_"+role)
	}
	switch {
	case e.Op == network.Random:
		name := network.Numbered("random", f.ordinal("random"))
		n.Site, n.Args = f.net.Site(f.call.Path()+name), slices.Clone(f.elements)
		if f.library != nil && f.guide == nil {
			n.Slot = &network.Slot{Name: name, Doc: "the site of a random draw", Call: f.call, Type: network.Action}
		}
		return f.add(n)
	case e.Op.IsArbiter():
		if stick := n.Args[1]; !stick.IsZero() {
			n.Slot = f.newSlot(network.Numbered("stick", f.ordinal("stick"))+".leader", network.Choice)
		}
		return f.add(n)
	case e.Op == network.Member && n.Args[0].Type == network.Proposal && e.Field != network.Activation:
		f.borrowed = append(f.borrowed, n.Args[0])
	}
	return f.share(n)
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
		return label + "_" + strings.TrimPrefix(arg.Field.Name, "self.")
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
	call := &network.Call{Parent: f.call, Name: d.Name.Name, Doc: d.Doc, Behavior: d.Proposes(), Pos: e.Pos}
	call.Label = cmp.Or(label, describe(e))
	if d.Keyword == "const" {
		defer func(was bool) { f.folding = was }(f.folding)
		f.folding = true
	} else {
		call.Ordinal = f.ordinal(call.Name)
	}
	if e.First != nil {
		return f.runOnce(e, f.guide.known(call))
	}
	return f.run(e, f.guide.known(call), f.args(e))
}

func (f *frame) args(e *check.Expr) (args []*network.Node) {
	for _, arg := range e.Args {
		args = append(args, f.expr(arg))
	}
	return args
}

// run works out the function of a call.
func (f *frame) run(e *check.Expr, call *network.Call, args []*network.Node) *network.Node {
	d := e.Func.Decl
	if f.origins != nil {
		f.origins.Callees[Site{f.call, e}] = call
	}
	callee := f.newFrame(e.Func, call)
	for i, arg := range args {
		callee.vars[e.Binds[i].Index] = arg
	}
	firstNew := len(f.net.Nodes)
	var n *network.Node
	if f.isOutlined(e.Func) {
		n = callee.invoke(e.Func)
		if n.Func != nil && n.Func.Stateful && !call.Behavior {
			n.Name = f.stateName(e)
			n.Call.Label = n.Name
		}
	} else {
		n = callee.body(e.Func)
	}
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
		f.nameChoices(callee.vars[v.Index:][:1], call.Name+"_"+v.Name)
		suggest(callee.vars[v.Index], v.Name)
	}
	return n
}

func (f *frame) loop(e *check.Expr) *network.Node {
	args := []*network.Node{f.expr(e.Args[network.LoopList])}
	args = append(args, f.forEach(e.Args[network.LoopElement:network.LoopElse])...)
	n := f.add(network.Node{Op: e.Op, Type: e.Type, Args: append(args, f.expr(e.Args[network.LoopElse])), Pos: e.Pos})
	n.Loops &^= args[network.LoopElement].Loops
	return n
}

// forEach builds an element, and then the expressions that follow it.
func (f *frame) forEach(exprs []*check.Expr) (nodes []*network.Node) {
	v := exprs[0]
	element := f.add(network.Node{Op: network.Element, Type: v.Type, Name: v.Var.Name, Loops: 1 << len(f.elements), Pos: v.Pos})
	f.vars[v.Var.Index] = element
	f.elements = append(f.elements, element)
	for _, e := range exprs {
		nodes = append(nodes, f.expr(e))
	}
	f.elements = f.elements[:len(f.elements)-1]
	return nodes
}

func (f *frame) pick(e *check.Expr) *network.Node {
	n := network.Node{Op: e.Op, Type: e.Type, Query: e.Query, Pos: e.Pos}
	name := cmp.Or(f.signal, "pick")
	n.Slot = f.newSlot(network.Numbered(name, f.ordinal(name+".search"))+".search", network.Picker)
	for _, arg := range e.Args[:network.PickPoint-1] {
		n.Args = append(n.Args, f.expr(arg))
	}
	for stage := range slices.Chunk(e.Args[network.PickPoint-1:], 2) {
		n.Args = append(n.Args, f.forEach(stage)...)
	}
	pick := f.add(n)
	pick.Loops = 0 // it keeps state, and so is in no loop
	return pick
}
