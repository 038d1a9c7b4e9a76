package gogen

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
	"github.com/skulk-go/skulk/perception/geom"
)

// Go's levels of precedence.
const (
	precOr = iota + 1
	precAnd
	precCompare
	precAdd
	precMul
	precUnary
	precAtom
)

// longLine is the length at which a chain of conditions or a list of arguments is broken.
const longLine = 90

// code is a Go expression.
type code struct {
	text     string
	prec     int
	product  bool     // it must be rounded before it can meet a sum, or Go might fuse the two
	clauses  []string // what each operand of a chain of && or || tests
	source   string   // of a vec, the mgl64.Vec2 that it converts
	opposite *code    // of a condition, if there is a better way to write that than with !
}

func atom(format string, args ...any) code {
	return code{text: fmt.Sprintf(format, args...), prec: precAtom}
}

// String returns the expression in a form that is safe anywhere but beside an operator.
func (c code) String() string {
	if c.product {
		return "float64(" + c.text + ")"
	}
	return c.text
}

// operand returns the expression in a form that is safe beside an operator of the given precedence.
func (c code) operand(prec int) string {
	if !c.product && c.prec < prec {
		return "(" + c.text + ")"
	}
	return c.String()
}

// vec2 returns a vec as the public API has it.
func (c code) vec2() string { return cmp.Or(c.source, c.text+".Vec2()") }

// expr returns the value of a node. It first writes any statements that the value needs.
func (w *tick) expr(n *network.Node) code {
	if name := w.vars[n.ID]; name != "" {
		return code{text: name, prec: precAtom}
	}
	return w.compute(n)
}

func (w *tick) compute(n *network.Node) code {
	switch n.Op {
	case network.Const:
		return w.literal(n.Type, n.Value)
	case network.Percept:
		if isRays(n) {
			return atom(castRays)
		}
		return fieldOf("p", n.Field)
	case network.Input, network.Param:
		return w.port(n.Port)
	case network.State:
		return atom("%s", w.slot(n.Slot))
	case network.Invoke:
		return w.call(n)
	case network.Element:
		return w.element(n)
	case network.Random:
		site := fmt.Sprintf("%#x", n.Site)
		if n.Slot != nil {
			site = w.slot(n.Slot)
		}
		for depth, element := range n.Args {
			site += fmt.Sprintf(" + uint64(%s)<<%d", w.loops[element].useIndex(), 16*depth)
		}
		return atom("p.Random(%s)", strings.ReplaceAll(site, "<<0", ""))
	case network.Member:
		of := strings.TrimPrefix(w.expr(n.Args[0]).text, "*")
		if n.Args[0].Type.Kind != network.Record {
			return atom("%s.%s", of, n.Field.Go)
		}
		return fieldOf(of, n.Field)
	case network.At:
		return fromAPI(n.Type, fmt.Sprintf("wiring.At(%s, %s)", w.expr(n.Args[0]), w.expr(n.Args[1])))
	case network.Len:
		if isRays(n.Args[0]) {
			return atom("float64(%s)", countRays)
		}
	case network.Not:
		return negation(w.expr(n.Args[0]))
	case network.Neg:
		return code{text: "-" + w.expr(n.Args[0]).operand(precAtom), prec: precUnary}
	case network.And, network.Or:
		return w.logic(n)
	case network.Div:
		if n.Args[1].Op == network.Const { // which is not zero
			return binary(n, "/", w.expr(n.Args[0]), w.expr(n.Args[1]))
		}
	case network.Clamp:
		if isRange(n.Args[1], n.Args[2]) {
			return atom("wiring.Clamp(%s, %s, %s)", w.expr(n.Args[0]), w.expr(n.Args[1]), w.expr(n.Args[2]))
		}
	case network.Rotate:
		if angle := n.Args[1]; angle.Op == network.Const {
			turn := network.Vector(geom.Vec{X: geom.Cos(angle.Value.X), Y: geom.Sin(angle.Value.X)})
			return atom("%s.Turn(%s)", w.expr(n.Args[0]), w.literal(network.Vec, turn))
		}
	}
	if n.Op == network.If || n.Op.IsLoop() {
		return atom("%s", w.declare(n))
	}
	text := n.Op.Row().Go
	if syntax.Precedence[text] != 0 {
		return binary(n, text, w.expr(n.Args[0]), w.expr(n.Args[1]))
	}
	args := make([]any, len(n.Args))
	for i, arg := range n.Args {
		args[i] = w.expr(arg)
	}
	call := atom(text, args...)
	for _, arg := range args { // what came from the API need not be converted there and back
		call.text = strings.ReplaceAll(call.text, arg.(code).text+".Vec2()", arg.(code).vec2())
	}
	return call
}

// fieldOf reads a field of the percept or of a record.
func fieldOf(whole string, f *network.Field) code {
	if f.Int {
		return atom("float64(%s.%s)", whole, f.Go)
	}
	return fromAPI(f.Type, whole+"."+f.Go)
}

// isRange reports whether two nodes are limits that wiring.Clamp can take.
func isRange(low, high *network.Node) bool {
	isLimit := func(n *network.Node) bool { return n.IsZero() || n.Op == network.Const && n.Value.X != 0 }
	return isLimit(low) && isLimit(high) && low.Value.X < high.Value.X
}

func negation(c code) code {
	if c.opposite != nil {
		return *c.opposite
	}
	return code{text: "!" + c.operand(precUnary), prec: precUnary, opposite: &c}
}

func binary(n *network.Node, symbol string, x, y code) code {
	prec := syntax.Precedence[symbol]
	if prec != precAdd {
		x.product, y.product = false, false
	}
	c := code{text: x.operand(prec) + " " + symbol + " " + y.operand(prec+1), prec: prec}
	switch n.Op {
	case network.Mul:
		c.product = true
	case network.Div: // Go turns division by a power of two into a product
		fraction, _ := math.Frexp(n.Args[1].Value.X)
		c.product = math.Abs(fraction) == 0.5
	case network.Equal, network.Unequal:
		subject, other := x.text, map[string]string{"==": "!=", "!=": "=="}[symbol]
		if n.Args[0].Op == network.Const {
			subject = y.text
		}
		c.clauses = []string{subject + symbol}
		c.opposite = &code{text: x.operand(prec) + " " + other + " " + y.operand(prec+1), prec: prec, clauses: []string{subject + other}}
	}
	return c
}

// logic writes && or || as such if it can. It needs an if when the right side has statements of its own, or
// when both sides test the same thing, which go vet would report.
func (w *tick) logic(n *network.Node) code {
	symbol := n.Op.Row().Go
	prec := syntax.Precedence[symbol]
	x := w.expr(n.Args[0])
	var y code
	steps := w.capture(func() { y = w.enter(n, 1) })
	clauses := func(c code) []string {
		if c.clauses == nil || c.prec != prec && c.prec != precCompare {
			return []string{c.text}
		}
		return c.clauses
	}
	left, right := clauses(x), clauses(y)
	if len(steps) == 0 && !slices.ContainsFunc(right, func(c string) bool { return slices.Contains(left, c) }) {
		gap := " "
		if len(x.text)-strings.LastIndexByte(x.text, '\n')+len(y.text) > longLine {
			gap = "\n"
		}
		return code{text: x.operand(prec) + " " + symbol + gap + y.operand(prec), prec: prec, clauses: slices.Concat(left, right)}
	}
	name := w.nameFor(n)
	w.line("%s := %s", name, x)
	if n.Op == network.And {
		w.line("if %s {", name)
	} else {
		w.line("if !%s {", name)
	}
	w.lines = append(w.lines, steps...)
	w.line("%s = %s", name, y)
	w.line("}")
	w.vars[n.ID] = name
	return atom("%s", name)
}

// fromAPI converts from the types of the public API to those that Propose works in.
func fromAPI(t *network.Type, text string) code {
	switch t {
	case network.Vec:
		return code{text: "geom.From(" + text + ")", prec: precAtom, source: text}
	case network.Action:
		return atom("uint64(%s)", text)
	}
	return atom("%s", text)
}

func (f *goFile) literal(of *network.Type, v network.Value) code {
	if of.Values != nil {
		return atom("%s", f.namesOf(of).values[int(v.X)])
	}
	switch of {
	case network.Choice:
		return atom("0")
	case network.Bool:
		return atom("%t", v.Bits != 0)
	case network.Float:
		c := atom("%s", floatText(v.X))
		if c.text[0] == '-' {
			c.prec = precUnary
		}
		return c
	case network.Vec:
		if !v.IsZero() {
			return atom("geom.Vec{X: %s, Y: %s}", floatText(v.X), floatText(v.Y))
		}
	case network.Text:
		return atom("%q", v.Text())
	case network.Action:
		return f.actionLiteral(v.Bits)
	}
	return atom("%s{}", f.typeName(of))
}

func (f *goFile) actionLiteral(set uint64) code {
	var names []string
	for bit, name := range f.actions {
		switch {
		case set&(1<<bit) == 0:
		case bit < builtinActions:
			names = append(names, "wiring."+exported(name))
		default:
			f.usedActions |= 1 << bit
			names = append(names, f.actionsVar()+"."+f.actionNames[bit])
		}
	}
	switch len(names) {
	case 0:
		return atom("0")
	case 1:
		return atom("%s", names[0])
	}
	return code{text: strings.Join(names, " | "), prec: precAdd}
}

func floatText(x float64) string {
	switch size := math.Abs(x); {
	case math.IsNaN(x):
		return "math.NaN()"
	case math.IsInf(x, 0):
		return fmt.Sprintf("math.Inf(%g)", math.Copysign(1, x))
	case x == 0 && math.Signbit(x):
		return "math.Copysign(0, -1)"
	case size >= 1e6 || size < 1e-4:
		return exponents.Replace(strconv.FormatFloat(x, 'g', -1, 64))
	}
	return strconv.FormatFloat(x, 'f', -1, 64)
}

var exponents = strings.NewReplacer("e+0", "e", "e+", "e", "e-0", "e-")
