package check

import (
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// An expression with a mistake in it has the type Invalid, which fits everywhere, so it is reported only once.

const (
	boolean = network.Bool
	float   = network.Float
	vec     = network.Vec
	action  = network.Action
)

type operands struct {
	x  network.Type // Invalid for a unary operator
	op string
	y  network.Type
}

var operators = map[operands]struct {
	op     network.Op
	result network.Type
}{
	{"", "!", boolean}: {network.Not, boolean},
	{"", "-", float}:   {network.Neg, float},
	{"", "-", vec}:     {network.VecNeg, vec},

	{boolean, "&&", boolean}: {network.And, boolean},
	{boolean, "||", boolean}: {network.Or, boolean},
	{boolean, "==", boolean}: {network.Equal, boolean},
	{boolean, "!=", boolean}: {network.Unequal, boolean},

	{float, "==", float}: {network.Equal, boolean},
	{float, "!=", float}: {network.Unequal, boolean},
	{float, "<", float}:  {network.Less, boolean},
	{float, "<=", float}: {network.AtMost, boolean},
	{float, ">", float}:  {network.Greater, boolean},
	{float, ">=", float}: {network.AtLeast, boolean},
	{float, "+", float}:  {network.Add, float},
	{float, "-", float}:  {network.Sub, float},
	{float, "*", float}:  {network.Mul, float},
	{float, "/", float}:  {network.Div, float},
	{float, "%", float}:  {network.Mod, float},

	{vec, "==", vec}:  {network.Equal, boolean},
	{vec, "!=", vec}:  {network.Unequal, boolean},
	{vec, "+", vec}:   {network.VecAdd, vec},
	{vec, "-", vec}:   {network.VecSub, vec},
	{vec, "*", float}: {network.Scale, vec},
	{float, "*", vec}: {network.Scale, vec},
	{vec, "/", float}: {network.Shrink, vec},

	{action, "==", action}: {network.Equal, boolean},
	{action, "!=", action}: {network.Unequal, boolean},
	{action, "|", action}:  {network.Union, action},
	{action, "&", action}:  {network.Intersect, action},
	{action, "&^", action}: {network.Without, action},
}

// conversions tells how to get from the first type to the second.
var conversions = map[[2]network.Type]string{
	{boolean, float}:            "write if … then 1 else 0",
	{float, boolean}:            "compare it, as in x > 0",
	{vec, float}:                "take length(…), .x or .y",
	{float, vec}:                "write vec(x, y), or multiply a direction by it",
	{action, boolean}:           "write has(set, action)",
	{boolean, action}:           "write if … then shoot else none",
	{float, action}:             "the empty set is none",
	{network.Proposal, vec}:     "take its .vector",
	{network.Proposal, float}:   "take its .activation",
	{network.Proposal, action}:  "take its .action",
	{network.Proposal, boolean}: "write .activation > 0",
	{vec, network.Proposal}:     "give it as the vector: of a behavior",
	{float, network.Proposal}:   "call a behavior, and give any option by name",
	{network.Ray, float}:        "take its .distance or .angle",
	{network.Ray, vec}:          "take its .dir",
	{network.Ally, float}:       "take its .distance",
	{network.Ally, vec}:         "take its .position or .velocity",
	{action, network.Proposal}:  "call a behavior, with parentheses",
}

func (b *body) want(x syntax.Expr, t network.Type, what string) *Expr {
	e := b.expr(x)
	if e.Type == t || e.Type == network.Invalid || t == network.Invalid {
		return e
	}
	remedy := conversions[[2]network.Type{e.Type, t}]
	if call, ok := x.(*syntax.Call); ok && t == action && constants[call.Func.Name].Type == action {
		remedy = "the action is " + call.Func.Name + ", with no parentheses"
	}
	if remedy != "" {
		remedy = "; " + remedy
	}
	return b.fail(x.Start(), "%s must be %s, but this is %s%s", what, article(t), article(e.Type), remedy)
}

// reach notes that the function nests this deep here, and reports whether that is allowed.
func (b *body) reach(pos syntax.Pos, depth int) bool {
	b.fn.depth = max(b.fn.depth, depth)
	if max(depth, b.depth) > MaxDepth {
		b.overLimit(pos, "operations and calls nest deeper than the limit of %d; name the parts with let", MaxDepth)
		return false
	}
	return true
}

func (b *body) expr(x syntax.Expr) *Expr {
	b.fn.size++
	b.nesting++
	b.depth++
	defer func() { b.nesting--; b.depth-- }()
	if !b.reach(x.Start(), b.nesting) {
		return &Expr{}
	}
	switch x := x.(type) {
	case *syntax.Number:
		return &Expr{Pos: x.Pos, Type: float, Value: network.Number(x.Value)}
	case *syntax.Paren:
		return b.expr(x.X)
	case *syntax.Ident:
		return b.name(x)
	case *syntax.Unary:
		return b.unary(x)
	case *syntax.Binary:
		return b.binary(x)
	case *syntax.If:
		cond, then := b.want(x.Cond, boolean, "a condition"), b.expr(x.Then)
		return operation(x.Pos, network.If, then.Type, cond, then, b.want(x.Else, then.Type, "the else value, like the then value,"))
	case *syntax.Select:
		return b.selection(x)
	case *syntax.Index:
		list := b.list(x.X)
		return operation(x.Pos, network.At, list.Type.Element(), list, b.want(x.At, float, "an index"))
	case *syntax.Call:
		return b.call(x)
	}
	return b.loop(x.(*syntax.Loop))
}

func operation(pos syntax.Pos, op network.Op, t network.Type, args ...*Expr) *Expr {
	return &Expr{Pos: pos, Op: op, Type: t, Args: args}
}

func (b *body) list(x syntax.Expr) *Expr {
	e := b.expr(x)
	if e.Type != network.Invalid && e.Type.Element() == network.Invalid {
		return b.fail(x.Start(), "this is %s, not a list such as rays or allies", article(e.Type))
	}
	return e
}

func (b *body) name(id *syntax.Ident) *Expr {
	if v := b.locals[id.Name]; v != nil {
		v.read = true
		return &Expr{Pos: id.Pos, Type: v.Type, Var: v}
	}
	s := b.lookup(id, false)
	if s != nil && s.value == nil {
		return b.invoke(s, &syntax.Call{Pos: id.Pos, Func: id})
	}
	e, found := constants[id.Name]
	if s != nil {
		e, found = *s.value, true
	}
	if found {
		e.Pos, b.read[e.Port] = id.Pos, true
		b.fn.varying = b.fn.varying || e.Op == network.Input
		return &e
	}
	if field := findField("", id.Name, false); field != nil {
		return b.percept(id.Pos, field)
	}
	if fields := fieldNames(id.Name, false); fields != nil {
		return b.fail(id.Pos, "%s is not a value; take one of its fields: %s", id.Name, strings.Join(fields, ", "))
	}
	return b.unknown(id, false)
}

func (b *body) percept(pos syntax.Pos, field *network.Field) *Expr {
	b.fn.varying = true
	return &Expr{Pos: pos, Op: network.Percept, Type: field.Type, Field: field}
}

func (b *body) selection(x *syntax.Select) *Expr {
	name := x.Field.Name
	if id, ok := x.X.(*syntax.Ident); ok && b.locals[id.Name] == nil && b.lookup(id, false) == nil {
		if field := findField(id.Name, name, false); field != nil {
			return b.percept(x.Pos, field)
		}
		if fields := fieldNames(id.Name, false); fields != nil {
			return b.fail(x.Field.Pos, "%s has no field %q; %s", id.Name, name, fieldRemedy(name, fields))
		}
	}
	of := b.expr(x.X)
	if field := findField(string(of.Type), name, true); field != nil {
		return &Expr{Pos: x.Pos, Op: network.Member, Type: field.Type, Field: field, Args: []*Expr{of}}
	}
	id, _ := x.X.(*syntax.Ident)
	switch fields := fieldNames(string(of.Type), true); {
	case of.Type == network.Invalid:
		return of
	case id != nil && findField(id.Name, name, false) != nil:
		return b.fail(x.Pos, "your own %s hides the built-in one, which has the field %s; rename yours", id.Name, name)
	case fields != nil:
		return b.fail(x.Field.Pos, "%s has no field %q; %s", article(of.Type), name, fieldRemedy(name, fields))
	case of.Type.Element() != network.Invalid:
		return b.fail(x.Field.Pos, "a list has no fields; count it with len(…), take an element with [i], or read them all with sum, min, max, any or best")
	}
	return b.fail(x.Field.Pos, "%s has no fields", article(of.Type))
}

func (b *body) unary(x *syntax.Unary) *Expr {
	e := b.expr(x.X)
	if o, ok := operators[operands{op: x.Op, y: e.Type}]; ok {
		return operation(x.Pos, o.op, o.result, e)
	}
	if e.Type == network.Invalid || x.Op == "+" && (e.Type == float || e.Type == vec) {
		return e
	}
	remedy := conversions[[2]network.Type{e.Type, float}]
	if x.Op == "!" {
		remedy = conversions[[2]network.Type{e.Type, boolean}]
	}
	return b.fail(x.Pos, "%s does not apply to %s%s", x.Op, article(e.Type), strings.TrimSuffix("; "+remedy, "; "))
}

func (b *body) binary(x *syntax.Binary) *Expr {
	left, right := b.expr(x.X), b.expr(x.Y)
	if left.Type == network.Invalid || right.Type == network.Invalid {
		return &Expr{}
	}
	if o, ok := operators[operands{left.Type, x.Op, right.Type}]; ok {
		return operation(x.OpPos, o.op, o.result, left, right)
	}
	var remedy string
	switch same := left.Type == right.Type; {
	case same && left.Type == vec && x.Op == "*":
		remedy = "; write dot(a, b) or cross(a, b)"
	case same && left.Type == boolean && (x.Op == "&" || x.Op == "|"):
		remedy = "; write " + x.Op + x.Op
	case same && left.Type == action:
		remedy = "; join actions with |"
	case same && left.Type == network.Proposal:
		remedy = "; combine proposals with an arbiter such as blend, or take their .activation"
	case left.Type == network.Proposal || right.Type == network.Proposal:
		remedy = "; take the proposal's .vector or .activation"
	case x.Op == "&&" || x.Op == "||":
		remedy = "; both sides must be bools, such as x > 0"
	case left.Type == boolean && x.Op[0] == '<', left.Type == boolean && x.Op[0] == '>':
		remedy = "; write a < b && b < c"
	case left.Type == boolean || right.Type == boolean:
		remedy = "; to count a bool, write if … then 1 else 0"
	case (x.Op == "+" || x.Op == "-") && (left.Type == vec || right.Type == vec):
		remedy = "; make the other a vec(x, y), or take length(…), .x or .y"
	case left.Type == vec || right.Type == vec:
		remedy = "; take length(…), .x or .y"
	}
	return b.fail(x.OpPos, "%s does not apply to %s and %s%s", x.Op, article(left.Type), article(right.Type), remedy)
}
