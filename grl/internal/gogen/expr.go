package gogen

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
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

var infix = map[network.Op]struct {
	symbol string
	prec   int
}{
	network.Or: {"||", precOr}, network.And: {"&&", precAnd},
	network.Equal: {"==", precCompare}, network.Unequal: {"!=", precCompare},
	network.Less: {"<", precCompare}, network.AtMost: {"<=", precCompare},
	network.Greater: {">", precCompare}, network.AtLeast: {">=", precCompare},
	network.Add: {"+", precAdd}, network.Sub: {"-", precAdd}, network.Union: {"|", precAdd},
	network.Mul: {"*", precMul}, network.Div: {"/", precMul},
	network.Intersect: {"&", precMul}, network.Without: {"&^", precMul},
}

var calls = map[network.Op]string{
	network.Div: "geom.Div(%s, %s)", network.Mod: "geom.Mod(%s, %s)", network.Sqrt: "geom.Sqrt(%s)",
	network.Abs: "math.Abs(%s)", network.Floor: "math.Floor(%s)", network.Min: "min(%s, %s)", network.Max: "max(%s, %s)",
	network.Sin: "geom.Sin(%s)", network.Cos: "geom.Cos(%s)", network.Atan2: "geom.Atan2(%s, %s)", network.Exp: "geom.Exp(%s)",
	network.MakeVec: "geom.Vec{X: %s, Y: %s}", network.VecNeg: "%s.Neg()", network.VecAdd: "%s.Add(%s)", network.VecSub: "%s.Sub(%s)",
	network.Scale: "%s.Scale(%s)", network.Shrink: "%s.Div(%s)", network.Length: "%s.Len()", network.Unit: "%s.Unit()",
	network.Dot: "%s.Dot(%s)", network.Cross: "%s.Cross(%s)", network.Rotate: "%s.Rotate(%s)",
	network.RoundTime: "wiring.RoundTime(%s)", network.Len: "float64(len(%s))", network.Has: "wiring.Has(%s, %s)",
}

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
		if n.Field.Int {
			return atom("float64(p.%s)", n.Field.Go)
		}
		if n.Type == network.Rays {
			return atom(castRays)
		}
		return fromAPI(n.Type, "p."+n.Field.Go)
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
		of := strings.TrimPrefix(w.expr(n.Args[0]).text, "*") + "." + n.Field.Go
		if n.Args[0].Type == network.Proposal {
			return atom("%s", of)
		}
		return fromAPI(n.Type, of)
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
	case network.Min:
		if inner := n.Args[0]; inner.Op == network.Max && w.vars[inner.ID] == "" && isRange(inner.Args[1], n.Args[1]) {
			return atom("wiring.Clamp(%s, %s, %s)", w.expr(inner.Args[0]), w.expr(inner.Args[1]), w.expr(n.Args[1]))
		}
	case network.Rotate:
		if angle := n.Args[1]; angle.Op == network.Const {
			turn := network.Apply(network.MakeVec, network.Apply(network.Cos, angle.Value, angle.Value), network.Apply(network.Sin, angle.Value, angle.Value))
			return atom("%s.Turn(%s)", w.expr(n.Args[0]), w.literal(network.Vec, turn))
		}
	}
	if n.Op == network.If || n.Op.IsLoop() {
		return atom("%s", w.declare(n))
	}
	args := make([]any, len(n.Args))
	for i, arg := range n.Args {
		args[i] = w.expr(arg)
	}
	if _, ok := infix[n.Op]; ok && (n.Op != network.Div || n.Args[1].Op == network.Const) {
		return binary(n, args[0].(code), args[1].(code))
	}
	return atom(calls[n.Op], args...)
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

func binary(n *network.Node, x, y code) code {
	op := infix[n.Op]
	if op.prec != precAdd {
		x.product, y.product = false, false
	}
	c := code{text: x.operand(op.prec) + " " + op.symbol + " " + y.operand(op.prec+1), prec: op.prec}
	switch n.Op {
	case network.Mul:
		c.product = true
	case network.Div: // Go turns division by a power of two into a product
		fraction, _ := math.Frexp(n.Args[1].Value.X)
		c.product = math.Abs(fraction) == 0.5
	case network.Equal, network.Unequal:
		subject, other := x.text, map[string]string{"==": "!=", "!=": "=="}[op.symbol]
		if n.Args[0].Op == network.Const {
			subject = y.text
		}
		c.clauses = []string{subject + op.symbol}
		c.opposite = &code{text: x.operand(op.prec) + " " + other + " " + y.operand(op.prec+1), prec: op.prec, clauses: []string{subject + other}}
	}
	return c
}

// logic writes && or || as such if it can. It needs an if when the right side has statements of its own, or
// when both sides test the same thing, which go vet would report.
func (w *tick) logic(n *network.Node) code {
	op := infix[n.Op]
	x := w.expr(n.Args[0])
	var y code
	steps := w.capture(func() { y = w.enter(n, 1) })
	clauses := func(c code) []string {
		if c.clauses == nil || c.prec != op.prec && c.prec != precCompare {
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
		return code{text: x.operand(op.prec) + " " + op.symbol + gap + y.operand(op.prec), prec: op.prec, clauses: slices.Concat(left, right)}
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
func fromAPI(t network.Type, text string) code {
	switch t {
	case network.Vec:
		return atom("geom.From(%s)", text)
	case network.Action:
		return atom("uint64(%s)", text)
	}
	return atom("%s", text)
}

func (f *goFile) literal(of network.Type, v network.Value) code {
	switch of {
	case network.Bool:
		return atom("%t", v.Bits != 0)
	case network.Float:
		c := atom("%s", floatText(v.X))
		if c.text[0] == '-' {
			c.prec = precUnary
		}
		return c
	case network.Vec:
		if v.Key() != [3]uint64{} {
			return atom("geom.Vec{X: %s, Y: %s}", floatText(v.X), floatText(v.Y))
		}
	case network.Action:
		return f.actionLiteral(v.Bits)
	}
	return atom("%s{}", goTypes[of])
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
