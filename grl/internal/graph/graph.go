// Package graph draws a behavior's network in Graphviz's format, in the author's terms.
//
// It walks the checked program as flattening does, but the value of an expression is only what it depends on. So
// arithmetic and calls of functions vanish into the arrows, and what remains is what the author named: signals,
// behaviors and arbiters. Each reader of the percept gets its own list of fields, which keeps arrows from crossing.
package graph

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// sources is what a value depends on.
type sources struct {
	nodes  []*node
	stale  []*node  // state as the last tick left it
	fields []string // of the percept
	inputs []*network.Port
	calls  []string // the functions that work it out
}

func (s *sources) add(t sources) {
	s.nodes, s.fields = union(s.nodes, t.nodes), union(s.fields, t.fields)
	s.stale, s.inputs, s.calls = union(s.stale, t.stale), union(s.inputs, t.inputs), union(s.calls, t.calls)
}

func union[T comparable](a, b []T) []T {
	for _, x := range b {
		if !slices.Contains(a, x) {
			a = append(a, x)
		}
	}
	return a
}

type walker struct {
	openStock bool
	reads     map[*check.Func]sources
}

// frame is one call that is drawn with its insides.
type frame struct {
	*walker
	*cluster
	vars []sources
}

// Behaviors draws behaviors side by side. Stock behaviors are single boxes, unless openStock is set.
func Behaviors(fns []*check.Func, openStock bool) []byte {
	w, all := &walker{openStock, map[*check.Func]sources{}}, &cluster{name: "behaviors"}
	for _, fn := range fns {
		f := frame{w, &cluster{name: fn.Decl.Name.Name}, make([]sources, fn.Vars)}
		for _, v := range fn.Params {
			f.vars[v.Index].nodes = []*node{f.add(port, v.Name)}
		}
		if from := f.body(fn); !isOneBox(fn) {
			f.add(result, f.name).feed("", from)
		}
		all.clusters = append(all.clusters, f.cluster)
	}
	if len(fns) == 1 {
		return write(all.clusters[0])
	}
	return write(all)
}

func (f frame) body(fn *check.Func) sources {
	for _, s := range fn.Body {
		from, v := f.expr(s.Value), &f.vars[s.Var.Index]
		switch {
		case s.Kind == syntax.Assign:
			*v = sources{nodes: []*node{union(v.nodes, v.stale)[0].feed("", from)}}
		case s.Kind == syntax.State && slices.ContainsFunc(fn.Body, func(t *check.Stmt) bool { return t != s && t.Var == s.Var }):
			v.stale = []*node{f.add(state, s.Var.Name).feed("", from)}
		case s.Kind == syntax.State:
			v.nodes = []*node{f.add(state, s.Var.Name).feed("", from)}
		case s.Var.Name == "":
			*v = from
		case s.Value.Op.IsArbiter():
			*v, from.nodes[0].name = from, s.Var.Name+" = "+from.nodes[0].name
		default:
			v.nodes = []*node{f.add(signal, s.Var.Name).feed("", from)}
		}
	}
	if fn.Result.Op == network.Plan {
		return sources{nodes: []*node{f.plan(fn)}}
	}
	if fn.Result.Op != network.Propose {
		return f.expr(fn.Result)
	}
	n := f.add(behavior, fn.Decl.Name.Name)
	for i, output := range fn.Result.Args {
		n.feed(network.Outputs[i].Name, f.expr(output))
	}
	for _, s := range fn.Body {
		if s.Var == fn.Result.Args[0].Var && isNumber(s.Value) {
			n.notes = append(n.notes, setting("activation", s.Value))
		}
	}
	return sources{nodes: []*node{n}}
}

func (f frame) expr(e *check.Expr) (from sources) {
	switch {
	case e.Var != nil:
		return f.vars[e.Var.Index]
	case e.Func != nil && e.Type == network.Proposal && e.Func.Decl.Keyword != "const":
		return sources{nodes: f.call(e)}
	case e.Op.IsArbiter():
		return sources{nodes: []*node{f.arbiter(e)}}
	case e.Func != nil && e.Func.Decl.Keyword != "const":
		from.calls = []string{e.Func.Decl.Name.Name}
	case e.Op == network.Pick:
		from.calls = []string{"pick"}
	}
	from.add(f.direct(e))
	for i, arg := range e.Args {
		if e.Op.IsLoop() && i == network.LoopElement {
			f.vars[arg.Var.Index] = sources{}
		}
		from.add(f.expr(arg))
	}
	return from
}

// direct returns the fields and inputs that an operation or a call reads, apart from its arguments.
func (w *walker) direct(e *check.Expr) (from sources) {
	switch {
	case e.Func != nil:
		return w.readBy(e.Func)
	case e.Op == network.Percept:
		from.fields = []string{e.Field.Name}
	case e.Query.Generator != network.Const:
		from.fields = []string{e.Query.Generator.Row().Name() + "()"}
	case e.Op.Asks():
		from.fields = []string{e.Op.Row().Name() + "()"}
	case e.Op == network.Input:
		from.inputs = []*network.Port{e.Port}
	}
	return from
}

func (w *walker) readBy(fn *check.Func) sources {
	from, known := w.reads[fn]
	if known {
		return from
	}
	var visit func(*check.Expr)
	visit = func(e *check.Expr) {
		from.add(w.direct(e))
		for _, arg := range e.Args {
			visit(arg)
		}
	}
	for _, s := range fn.Body {
		visit(s.Value)
	}
	visit(fn.Result)
	w.reads[fn] = from
	return from
}

func (f frame) call(e *check.Expr) []*node {
	fn, name := e.Func, e.Func.Decl.Name.Name
	var settings []string
	args := make([]sources, len(e.Args))
	for i, arg := range e.Args {
		if args[i] = f.expr(arg); isNumber(arg) && (arg != e.Binds[i].Default || e.Binds[i].Name == "urgency") {
			settings = append(settings, setting(e.Binds[i].Name, arg))
		}
	}
	if fn.Stock && !f.openStock {
		n := f.add(behavior, name).feed("", f.readBy(fn))
		for i, from := range args {
			n.feed(e.Binds[i].Name, from)
		}
		n.notes = settings
		return []*node{n}
	}

	callee := frame{f.walker, &cluster{name: name}, make([]sources, fn.Vars)}
	for i, from := range args {
		callee.vars[e.Binds[i].Index] = from
	}
	f.clusters = append(f.clusters, callee.cluster)
	from := callee.body(fn)
	if isOneBox(fn) {
		from.nodes[0].notes = union(from.nodes[0].notes, settings)
		return from.nodes
	}
	n := callee.add(behavior, name).feed("", from)
	n.notes = settings
	return []*node{n}
}

// isOneBox reports whether a behavior's result is drawn under its own name.
func isOneBox(fn *check.Func) bool {
	return fn.Result.Op == network.Propose || fn.Result.Op == network.Plan
}

func (f frame) plan(fn *check.Func) *node {
	n := &node{kind: plan, name: fn.Decl.Name.Name}
	for i, s := range fn.Steps() {
		n.notes = append(n.notes, strings.TrimSpace(fmt.Sprintf("%d. %s %s", i+1, s.Doing, s.Ending)))
		var from sources
		for _, part := range fn.Result.Args[i*check.StepArgs:][:check.StepArgs] {
			from.add(f.expr(part))
		}
		n.feed(strconv.Itoa(i+1), from)
	}
	f.nodes = append(f.nodes, n)
	return n
}

func (f frame) arbiter(e *check.Expr) *node {
	n := &node{kind: arbiter, name: e.Op.Row().Name()}
	options := []string{"margin", "stick"}
	for i, arg := range e.Args {
		label := ""
		switch member := i - len(options); {
		case member < 0:
			if label = options[i]; isNumber(arg) && (label == "margin" && e.Op == network.Blend || label == "stick" && arg.Value.X != 0) {
				n.notes = append(n.notes, setting(label, arg))
			}
		case e.Op == network.Priority:
			label = strconv.Itoa(member + 1)
		case e.Op == network.Also && member == 0:
			label = "main"
		}
		n.feed(label, f.expr(arg))
	}
	f.nodes = append(f.nodes, n)
	return n
}

func isNumber(e *check.Expr) bool {
	return e.Type == network.Float && e.Op == network.Const && e.Var == nil && e.Func == nil
}

func setting(name string, number *check.Expr) string {
	return fmt.Sprintf("%s %.4g", name, number.Value.X)
}
