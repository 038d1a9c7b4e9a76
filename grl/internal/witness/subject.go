// Package witness explains the decisions of a network.
//
// Every value comes from the interpreter, and every name from a tree of terms that mirrors the source with its calls
// opened up (subject.go). A Twin runs beside the real brain, and keeps the tick on which each piece of state was set
// (twin.go). For one tick, contest.go shares the result out among the behaviors, and trace.go, state.go and stock.go
// follow a signal back along only the terms that decided it. plan.go tells where plans are, and pick.go what
// became of the candidates of queries. spelling.go, unit.go, plain.go and defeat.go put it all into words.
package witness

import (
	"sync/atomic"

	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/flatten"
	"github.com/skulk-go/skulk/grl/internal/interp"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// Subject is a network that is ready to be explained. It never changes.
type Subject struct {
	net       *network.Network
	program   *interp.Program
	states    []*state
	makers    map[*network.Node]*term  // of each proposal that a behavior, a plan or an if gives, and of each pick
	levels    []*network.Node          // by a behavior's number
	about     map[*network.Node]string // the first sentence on each behavior and plan
	proposals []*network.Node          // in the order of the nodes
	seats     []int                    // by a proposal's ID, its place among those
}

// term is an expression in one call of its function.
type term struct {
	*check.Expr
	node *network.Node // nil inside a constant
	args []*term       // for a call, in the order written
	unit unit

	def    *definition // of a variable: where it last got its value
	result *term       // of a call
	tests  []*term     // of a pick
	kept   []*state    // of a call: the state that its function declares

	spelling atomic.Pointer[string] // once it has been asked for
}

// definition is one giving of a value to a variable.
type definition struct {
	pos   syntax.Pos
	value *term // nil for a parameter of the network, and for state as the last tick left it
	state *state
	unit  unit
}

// state is a state variable in one call of its function.
type state struct {
	number int
	old    *network.Node // its value as the last tick left it; nil if nothing reads that
	last   *definition   // its last assignment
	unit   unit
}

// NewSubject prepares one behavior of a program.
func NewSubject(program *check.Program, fn *check.Func) (_ *Subject, err error) {
	net, origins := flatten.WithOrigins(program, fn)
	s := &Subject{net: net, makers: map[*network.Node]*term{}, about: map[*network.Node]string{},
		seats: make([]int, len(net.Nodes)), levels: make([]*network.Node, 1+len(net.Levels))}
	root := &scope{s, origins, origins.Root, make([]*definition, fn.Vars)}
	for i, v := range fn.Params {
		root.defs[v.Index] = &definition{pos: fn.Decl.Params[i].Name.Pos}
		if v.Default != nil {
			root.defs[v.Index].unit = root.term(v.Default).unit
		}
	}
	root.body(fn, net.Result)
	for _, n := range net.Nodes {
		if n.Level != nil {
			s.levels[n.Level.Number] = n
		}
		if n.Type == network.Proposal {
			s.seats[n.ID], s.proposals = len(s.proposals), append(s.proposals, n)
		}
	}
	s.program, err = interp.Compile(net)
	return s, err
}

// scope is one call whose terms are being built.
type scope struct {
	*Subject
	origins *flatten.Origins
	call    *network.Call
	defs    []*definition
}

func (s *scope) body(fn *check.Func, value *network.Node) (result *term, kept []*state) {
	for _, stmt := range fn.Body {
		def := &definition{pos: stmt.Pos, value: s.term(stmt.Value)}
		def.unit = def.value.unit
		switch stmt.Kind {
		case syntax.State:
			def.value, def.state = nil, &state{number: len(s.states)}
			s.states, kept = append(s.states, def.state), append(kept, def.state)
		case syntax.Assign:
			def.state = s.defs[stmt.Var.Index].state
		default:
		}
		if def.state != nil {
			def.state.last, def.state.unit = def, def.state.unit.or(def.unit)
		}
		s.defs[stmt.Var.Index] = def
	}
	if result = s.term(fn.Result); result.Op == network.Propose || result.Op == network.Plan {
		result.node, s.makers[value], s.about[value] = value, result, firstSentence(fn.Decl.Doc)
	}
	return result, kept
}

func (s *scope) term(e *check.Expr) *term {
	site := flatten.Site{Call: s.call, Expr: e}
	x := &term{Expr: e, node: s.origins.Nodes[site]}
	if e.Op.IsLoop() {
		s.defs[e.Args[network.LoopElement].Var.Index] = &definition{}
	}
	if e.Op == network.Pick {
		s.defs[e.Args[network.PickPoint-1].Var.Index], s.makers[x.node] = &definition{}, x
		for _, test := range e.Tests {
			x.tests = append(x.tests, s.term(test))
		}
	}
	for _, arg := range e.Args {
		x.args = append(x.args, s.term(arg))
	}
	switch {
	case e.Var != nil:
		if x.def = s.defs[e.Var.Index]; x.def.state != nil && x.def.value == nil {
			x.def.state.old = x.node
		}
	case e.Func != nil:
		callee := &scope{s.Subject, s.origins, s.origins.Callees[site], make([]*definition, e.Func.Vars)}
		for i, arg := range x.args {
			callee.defs[e.Binds[i].Index] = &definition{pos: arg.Pos, value: arg, unit: arg.unit}
		}
		x.result, x.kept = callee.body(e.Func, x.node)
	case e.Op == network.If && e.Type == network.Proposal && s.makers[x.node] == nil:
		s.makers[x.node] = x
	}
	x.unit = unitOf(x)
	return x
}

// is reports whether the term is an operation, and not a variable or a call, whose Op means nothing.
func (x *term) is(op network.Op) bool { return x.Op == op && x.def == nil && x.result == nil }

// fixed reports whether the term is the same on every tick.
func (x *term) fixed() bool { return x.node == nil || x.node.Op == network.Const }

// arg returns what a call gives for its function's ith parameter.
func (x *term) arg(i int) *term {
	for j, v := range x.Binds {
		if v == x.Func.Params[i] {
			return x.args[j]
		}
	}
	return nil
}

// stock returns the name of the stock signal that the term calls, if it does.
func (x *term) stock() string {
	if x.Func == nil || !x.Func.Stock || x.Func.Decl.Pos.Source.Name != "std/signals.grl" {
		return ""
	}
	return x.Func.Decl.Name.Name
}
