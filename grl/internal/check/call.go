package check

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
	"github.com/skulk-go/skulk/internal/spell"
)

// builtinNames lists what can be called without being declared.
func builtinNames() (names []string) {
	for _, row := range network.Rows {
		if name := row.Name(); name != "" && unicode.IsLetter(rune(name[0])) {
			names = append(names, name)
		}
	}
	return names
}

// builtin finds the loop of a name, or else the function or the arbiter.
func builtin(name string, loop bool) (_ network.Op, ok bool) {
	for _, op := range network.Named(name) {
		if op.HasFor() == loop {
			return op, true
		}
	}
	return 0, false
}

func (b *body) call(x *syntax.Call) *Expr {
	name := x.Func.Name
	if s := b.lookup(x.Func, true); s != nil {
		return b.invoke(s, x)
	}
	op, ok := builtin(name, false)
	switch _, loop := builtin(name, true); {
	case op.IsArbiter():
		return b.arbiter(op, x)
	case loop && (!ok || len(x.Args) == 1):
		return b.fail(x.Pos, "%s reads a list; write %[1]s(… for x in list)", name)
	case !ok:
		for _, arg := range x.Args {
			b.expr(arg.Value)
		}
		return b.unknown(x.Func, true)
	case (op == network.Min || op == network.Max) && len(x.Args) > 2:
		last := len(x.Args) - 1
		rest := &syntax.Call{Pos: x.Pos, Func: x.Func, Args: x.Args[:last], End: x.End}
		x = &syntax.Call{Pos: x.Pos, Func: x.Func, Args: []syntax.Arg{{Value: rest}, x.Args[last]}, End: x.End}
	}
	for _, longer := range network.Named(name) { // a later row of the same name takes more arguments
		if names, _ := op.Row().Params(); len(x.Args) > len(names) && !longer.HasFor() {
			op = longer
		}
	}
	var params []*Var
	names, types := op.Row().Params()
	for i, name := range names {
		params = append(params, &Var{Name: name, Type: types[i]})
		if name == "range" {
			params[i].Range, params[i].limits = &network.NotNegative, "level units, from 0 up"
		}
	}
	before := len(b.problems)
	written, binds, ok := b.bind(x, params)
	if !ok || len(b.problems) > before { // the author may expect another result, too
		return &Expr{}
	}
	args := make([]*Expr, len(written))
	for i, v := range binds {
		args[slices.Index(params, v)] = written[i]
	}
	if op == network.Len && args[0].Type != nil && !args[0].Type.Is(network.List) {
		b.fail(x.Pos, "len counts a list, but this is %s; the size of a vec is length(v)", article(args[0].Type))
	}
	b.fn.varying = b.fn.varying || op == network.Random || op.Asks()
	return operation(x.Pos, op, op.Row().Result(), args...)
}

// invoke checks a use of a function, a behavior or a constant, and adds its cost to the caller's.
func (b *body) invoke(s *symbol, x *syntax.Call) *Expr {
	fn := b.function(s, x.Pos)
	if fn == nil {
		return &Expr{}
	}
	b.fn.size = min(b.fn.size+fn.size, MaxSize+1)
	b.fn.varying, b.fn.personal = b.fn.varying || fn.varying, b.fn.personal || fn.personal
	b.reach(x.Pos, b.nesting+fn.depth)
	b.nestLoops(x.Pos, fn.loops)
	b.addPlans(x.Pos, fn.plans)
	if fn.stateful {
		b.keepsState(x.Func)
	}
	before := len(b.problems)
	args, binds, ok := b.bind(x, fn.Params)
	if len(b.problems) > before { // the author may expect another result, too
		return &Expr{}
	}
	call := &Expr{Pos: x.Pos, Type: fn.Result.Type, Func: fn, Args: args, Binds: binds}
	if ok && fn.stateful {
		b.findFirst(call)
	}
	return call
}

func (b *body) keepsState(callee *syntax.Ident) {
	b.fn.stateful = true
	if b.loops > 0 {
		b.fail(callee.Pos, "%s keeps state or is a behavior, so it cannot run once for each element; call it above and name it with let", callee.Name)
	}
}

func (b *body) nestLoops(pos syntax.Pos, more int) {
	b.fn.loops = max(b.fn.loops, b.loops+more)
	if b.fn.loops > MaxLoops {
		b.overLimit(pos, "loops nest deeper than the limit of %d; name an inner one with let", MaxLoops)
	}
}

// bind matches arguments to parameters. It returns them in the order written, followed by the defaults.
func (b *body) bind(x *syntax.Call, params []*Var) (args []*Expr, binds []*Var, ok bool) {
	name := x.Func.Name
	names := make([]string, len(params))
	for i, p := range params {
		names[i] = p.Name
	}
	given := make([]bool, len(params))
	byName := false
	for i, arg := range x.Args {
		if arg.Name != nil {
			byName, i = true, slices.Index(names, arg.Name.Name)
		}
		switch {
		case len(params) == 0:
			b.fail(arg.Value.Start(), "%s takes no arguments", name)
		case i < 0:
			b.fail(arg.Name.Pos, "%s has no parameter %q; %s", name, arg.Name.Name, spell.Remedy(arg.Name.Name, names))
		case byName && arg.Name == nil:
			b.fail(arg.Value.Start(), "after a named argument, the rest need names too")
		case i >= len(params):
			b.fail(arg.Value.Start(), "too many arguments for %s(%s)", name, strings.Join(names, ", "))
		case given[i]:
			b.fail(arg.Name.Pos, "%s is given twice; remove one", names[i])
		default:
			given[i] = true
			what := names[i] + " of " + name
			args, binds = append(args, b.want(arg.Value, params[i].Type, what)), append(binds, params[i])
			b.fit(args[len(args)-1], arg.Value.Start(), params[i], what)
			continue
		}
		return nil, nil, false
	}
	for i, p := range params {
		if given[i] {
			continue
		}
		if p.Default == nil {
			b.fail(x.End, "%s(%s) needs a value for %s", name, strings.Join(names, ", "), p.Name)
			return nil, nil, false
		}
		args, binds = append(args, p.Default), append(binds, p)
	}
	return args, binds, true
}

func (b *body) arbiter(op network.Op, x *syntax.Call) *Expr {
	name := x.Func.Name
	known, _ := op.Row().Params()
	b.keepsState(x.Func)
	options := map[string]*Expr{}
	var proposals []*Expr
	for _, arg := range x.Args {
		switch {
		case arg.Name == nil:
			proposals = append(proposals, b.want(arg.Value, network.Proposal, "an argument of "+name))
			b.program.Arbiters[x.Pos] = append(b.program.Arbiters[x.Pos], arg.Value)
		case known == nil:
			b.fail(arg.Name.Pos, "%s has no options; only blend and highest do", name)
		case !slices.Contains(known, arg.Name.Name):
			b.fail(arg.Name.Pos, "%s has no option %q; %s", name, arg.Name.Name, spell.Remedy(arg.Name.Name, known))
		case options[arg.Name.Name] != nil:
			b.fail(arg.Name.Pos, "%s is given twice; remove one", arg.Name.Name)
		default:
			options[arg.Name.Name] = b.want(arg.Value, float, arg.Name.Name)
		}
	}
	if proposals == nil {
		b.fail(x.End, "%s needs at least one proposal, such as a call of a behavior", name)
	}
	margin := cmp.Or(options["margin"], &Expr{Pos: x.Pos, Type: float, Value: network.Number(wiring.DefaultMargin)})
	stick := cmp.Or(options["stick"], &Expr{Pos: x.Pos, Type: float})
	return operation(x.Pos, op, network.Proposal, append([]*Expr{margin, stick}, proposals...)...)
}

// element brings in the name for each element of a list, until leave is called.
func (b *body) element(name *syntax.Ident, list *Expr) (_ *Var, leave func()) {
	hidden := b.locals[name.Name]
	b.locals[name.Name] = b.newVar(name.Name, list.Type.Element(), "")
	return b.locals[name.Name], func() {
		if b.locals[name.Name] = hidden; hidden == nil {
			delete(b.locals, name.Name)
		}
	}
}

func (b *body) loop(x *syntax.Loop) *Expr {
	name := x.Func.Name
	op, ok := builtin(name, true)
	if !ok {
		return b.fail(x.Pos, "%s cannot read a list with for; use sum, min, max, any, best or pick", name)
	}
	list := b.list(x.List)
	element, leave := b.element(x.Var, list)
	b.nestLoops(x.Pos, 1)
	b.loops++

	_, types := op.Row().Params()
	value := b.want(x.Value, types[0], "each value of "+name)
	if t := value.Type; t != nil && (op == network.Sum && t != float && t != vec || t == network.Proposal || t.Kind == network.List) {
		value = b.fail(x.Value.Start(), "%s cannot give %s; to count elements, write sum(1 for … if …)", name, article(t))
	}
	filter, score := &Expr{Pos: x.Pos, Type: boolean, Value: network.Truth(true)}, &Expr{Pos: x.Pos, Type: float}
	if x.Filter != nil {
		filter = b.want(x.Filter, boolean, "a condition")
	}
	switch {
	case op == network.Best && x.Score == nil:
		b.fail(x.Pos, "best needs a score; write best(… for x in list by score)")
	case x.Score != nil && (op == network.Best || op == network.Pick):
		score = b.want(x.Score, float, "a score")
	case x.Score != nil:
		b.fail(x.Score.Start(), "only best and pick take a score; remove by")
	}

	b.loops--
	leave()
	each := &Expr{Pos: x.Var.Pos, Type: element.Type, Var: element}
	if op == network.Pick {
		return b.pick(x, list, each, value, filter, score)
	}
	if x.Options != nil {
		b.fail(x.Options[0].Name.Pos, "%s has no options; only pick does", name)
	}
	otherwise := &Expr{Pos: x.Pos, Type: value.Type}
	if x.Else != nil {
		otherwise = b.want(x.Else, value.Type, "the else value, like the others,")
	}
	return operation(x.Pos, op, value.Type, list, each, filter, score, value, otherwise)
}
