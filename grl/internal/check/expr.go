package check

import (
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// An expression with a mistake in it has the type nil, which fits everywhere, so it is reported only once.

var (
	boolean = network.Bool
	float   = network.Float
	vec     = network.Vec
	action  = network.Action
)

// conversions tells how to get from the first type to the second.
var conversions = map[[2]*network.Type]string{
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
	{action, network.Proposal}:  "call a behavior, with parentheses",
}

// conversion tells how to get from one type to another, after a semicolon, if there is a way.
func conversion(from, to *network.Type) string {
	if remedy := conversions[[2]*network.Type{from, to}]; remedy != "" {
		return "; " + remedy
	}
	if to.Values != nil {
		return "; " + valuesOf(to)
	}
	if from.Values != nil {
		return "; compare it with one of its values, as in … == " + from.Values[0]
	}
	var fits []string
	for _, f := range from.Fields {
		if f.Type == to && from.Kind == network.Record {
			fits = append(fits, "."+f.Name)
		}
	}
	if fits == nil {
		return ""
	}
	return "; take its " + strings.Join(fits, " or ")
}

func (b *body) want(x syntax.Expr, t *network.Type, what string) *Expr {
	return b.require(x, b.expr(x), t, what)
}

// namesConstant reports whether an expression is spelt as a built-in constant of some type.
func namesConstant(x syntax.Expr, t *network.Type) bool {
	id, ok := x.(*syntax.Ident)
	return ok && t != nil && constants[id.Name].Type == t
}

// require is want for an expression that has been checked.
func (b *body) require(x syntax.Expr, e *Expr, t *network.Type, what string) *Expr {
	if e.Type == t || e.Type == nil || t == nil {
		return e
	}
	remedy := conversion(e.Type, t)
	if call, ok := x.(*syntax.Call); ok && t == action && constants[call.Func.Name].Type == action {
		remedy = "; the action is " + call.Func.Name + ", with no parentheses"
	}
	if namesConstant(x, t) {
		remedy = "; your own " + x.(*syntax.Ident).Name + " hides the built-in one, so rename yours"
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
	e := b.form(x)
	e.noteConstant()
	b.fn.asks = max(b.fn.asks, e.asks())
	b.fn.personal = b.fn.personal || e.Op == network.Random || e.Type == network.Proposal
	return e
}

func (b *body) form(x syntax.Expr) *Expr {
	switch x := x.(type) {
	case *syntax.Text:
		return &Expr{Pos: x.Pos, Type: network.Text, Value: network.Quoted(x.Value)}
	case *syntax.Number:
		return &Expr{Pos: x.Pos, Type: float, Value: network.Number(x.Value), Unit: unitOf(x)}
	case *syntax.Paren:
		return b.expr(x.X)
	case *syntax.Ident:
		return b.name(x)
	case *syntax.Unary:
		return b.unary(x)
	case *syntax.Binary:
		return b.binary(x)
	case *syntax.If:
		cond, then, otherwise := b.want(x.Cond, boolean, "a condition"), b.expr(x.Then), b.expr(x.Else)
		if namesConstant(x.Then, otherwise.Type) {
			then = b.require(x.Then, then, otherwise.Type, "the then value, like the else value,")
		}
		return operation(x.Pos, network.If, then.Type, cond, then, b.require(x.Else, otherwise, then.Type, "the else value, like the then value,"))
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

func unitOf(x *syntax.Number) (plain network.Unit) {
	switch {
	case strings.HasSuffix(x.Text, "s"):
		return network.Seconds
	case strings.HasSuffix(x.Text, "deg"):
		return network.Radians
	}
	return plain
}

func operation(pos syntax.Pos, op network.Op, t *network.Type, args ...*Expr) *Expr {
	return &Expr{Pos: pos, Op: op, Type: t, Args: args}
}

func (b *body) list(x syntax.Expr) *Expr {
	e := b.expr(x)
	if e.Type != nil && e.Type.Kind != network.List {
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
	switch field := network.FieldNamed(network.Senses, id.Name); {
	case field == nil:
		return b.unknown(id, false)
	case field.Type.Kind == network.Record && !slices.Contains(network.Types, field.Type):
		return b.fail(id.Pos, "%s is not a value; take one of its fields: %s", id.Name, strings.Join(fieldNames(field.Type.Fields), ", "))
	default:
		return b.percept(id.Pos, field)
	}
}

func (b *body) percept(pos syntax.Pos, field *network.Field) *Expr {
	b.fn.varying = true
	return &Expr{Pos: pos, Op: network.Percept, Type: field.Type, Field: field}
}

// owner checks what stands before a dot. That may be a part of the percept, such as self, which is not a value.
func (b *body) owner(x syntax.Expr) *Expr {
	if id, ok := x.(*syntax.Ident); ok && b.locals[id.Name] == nil && b.lookup(id, false) == nil && network.FieldNamed(network.Senses, id.Name) != nil {
		return b.percept(id.Pos, network.FieldNamed(network.Senses, id.Name))
	}
	return b.expr(x)
}

func (b *body) selection(x *syntax.Select) *Expr {
	name := x.Field.Name
	id, _ := x.X.(*syntax.Ident)
	of := b.owner(x.X)
	if of.Type == nil {
		return of
	}
	switch field, inPercept := network.FieldNamed(of.Type.Fields, name), of.Op == network.Percept && of.Type.Kind == network.Record; {
	case field != nil && inPercept:
		return b.percept(x.Pos, network.FieldNamed(network.Senses, of.Field.Name+"."+name))
	case field != nil:
		return &Expr{Pos: x.Pos, Op: network.Member, Type: field.Type, Field: field, Args: []*Expr{of}}
	case inPercept:
		return b.fail(x.Field.Pos, "%s has no field %q; %s", of.Field.Name, name, fieldRemedy(name, fieldNames(of.Type.Fields)))
	case id != nil && network.FieldNamed(network.Senses, id.Name+"."+name) != nil:
		return b.fail(x.Pos, "your own %s hides the built-in one, which has the field %s; rename yours", id.Name, name)
	case of.Type.Fields != nil:
		return b.fail(x.Field.Pos, "%s has no field %q; %s", article(of.Type), name, fieldRemedy(name, fieldNames(of.Type.Fields)))
	case of.Type.Kind == network.List:
		return b.fail(x.Field.Pos, "a list has no fields; count it with len(…), take an element with [i], or read them all with sum, min, max, any or best")
	}
	return b.fail(x.Field.Pos, "%s has no fields", article(of.Type))
}

func (b *body) unary(x *syntax.Unary) *Expr {
	e := b.expr(x.X)
	if op, ok := network.Operator(x.Op, e.Type); ok {
		return operation(x.Pos, op, op.Row().Result(), e)
	}
	if e.Type == nil || x.Op == "+" && (e.Type == float || e.Type == vec) {
		return e
	}
	wanted := float
	if x.Op == "!" {
		wanted = boolean
	}
	return b.fail(x.Pos, "%s does not apply to %s%s", x.Op, article(e.Type), conversion(e.Type, wanted))
}

func (b *body) binary(x *syntax.Binary) *Expr {
	left, right := b.expr(x.X), b.expr(x.Y)
	if left.Type == nil || right.Type == nil {
		return &Expr{}
	}
	op, ok := network.Operator(x.Op, left.Type, right.Type)
	if !ok && x.Op == "*" { // a factor can stand on either side
		op, ok = network.Operator(x.Op, right.Type, left.Type)
	}
	if ok {
		return operation(x.OpPos, op, op.Row().Result(), left, right)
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
	case left.Type.Values != nil || right.Type.Values != nil:
		enum := left.Type
		if enum.Values == nil {
			enum = right.Type
		}
		remedy = "; " + article(enum) + " can only be compared with another by == or !=, and " + valuesOf(enum)
	case left.Type == network.Picked || right.Type == network.Picked:
		remedy = "; take the pick's .found, .point or .score"
	case left.Type.Kind == network.Record:
		remedy = "; take one of its fields: " + strings.Join(fieldNames(left.Type.Fields), ", ")
	case right.Type.Kind == network.Record:
		remedy = "; take one of its fields: " + strings.Join(fieldNames(right.Type.Fields), ", ")
	case left.Type == network.Text || right.Type == network.Text:
		remedy = `; a text can only be compared with another, as in t.kind == "corpse"`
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
