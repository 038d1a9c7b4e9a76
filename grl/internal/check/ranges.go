package check

// A parameter's range and unit are checked against each argument that is plainly constant, and its unit also against
// a parameter that is handed on.

import (
	"cmp"
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// noteConstant works out an expression, and its unit, if those of its parts are known.
func (e *Expr) noteConstant() {
	same := func(as *Expr) {
		if as != nil {
			e.known, e.Unit = as.known, as.Unit
		}
	}
	switch {
	case e.Var != nil:
		e.Unit = e.Var.Unit
		same(e.Var.value)
	case e.Func != nil && e.Func.Decl.Keyword == "const":
		same(e.Func.Result)
	case e.Func != nil || e.Type == nil:
	case e.Op == network.Const:
		e.known = &e.Value
	case e.Op.IsArithmetic() && !slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.known == nil }):
		row := e.Op.Row()
		e.known = new(row.Value(network.Three(e.Args, func(arg *Expr) network.Value { return *arg.known })))
		if row.Unit != nil {
			e.Unit = row.Unit(network.Three(e.Args, func(arg *Expr) network.Unit { return arg.Unit }))
		}
	}
}

// limit gives a parameter its unit and its range.
func (b *body) limit(v *Var, p *syntax.Param) {
	if v.Default != nil && v.Type == float {
		v.Unit = v.Default.Unit
	}
	if p.Low == nil || v.Type == nil {
		return
	}
	if v.Type != float {
		b.fail(p.Low.Start(), "only a float can have a range, and %s is %s; remove the range", v.Name, article(v.Type))
		return
	}
	low, high := b.want(p.Low, float, "the end of a range"), b.want(p.High, float, "the end of a range")
	v.Unit = cmp.Or(v.Unit, high.Unit, low.Unit)
	switch {
	case low.Type == nil || high.Type == nil:
	case low.known == nil || high.known == nil:
		b.fail(p.Low.Start(), "the ends of a range are numbers, constants or arithmetic on them; write as in 0..1")
	case cmp.Or(low.Unit, v.Unit) != v.Unit || cmp.Or(high.Unit, v.Unit) != v.Unit:
		b.fail(p.Low.Start(), "the default of %s and the ends of its range have different units; give them one", v.Name)
	case !(low.known.X < high.known.X) || high.known.X-low.known.X == network.Anything.High:
		b.fail(p.Low.Start(), "a range runs from a lower number to a higher, and both are finite; write as in 0..1")
	default:
		v.Range, v.limits = &network.Span{Low: low.known.X, High: high.known.X}, p.Range
		if v.Default != nil {
			b.fit(v.Default, p.Default.Start(), v, "the default of "+v.Name)
		}
	}
}

var quantities = map[network.Unit]string{{}: "a plain number", network.Seconds: "a time", network.Radians: "an angle"}

var examples = map[network.Unit]string{{}: "leave out the unit", network.Seconds: "write as in 2s or 500ms", network.Radians: "write as in 30deg"}

// fit checks an argument. A plain number does for any unit, and any unit for a parameter that has no unit and no range.
func (b *body) fit(arg *Expr, pos syntax.Pos, param *Var, what string) {
	has, wants := quantities[arg.Unit], quantities[param.Unit]
	switch plain := (network.Unit{}); {
	case arg.Type != float:
	case arg.Unit != plain && has != "" && wants != "" && has != wants && (param.Unit != plain || param.Range != nil):
		remedy := examples[param.Unit]
		if arg.known == nil {
			remedy = "pass another value, or change the unit where this one is declared"
		}
		b.fail(pos, "%s is %s, but this is %s; %s", what, wants, has, remedy)
	case arg.known != nil && param.Range != nil && !(param.Range.Low <= arg.known.X && arg.known.X <= param.Range.High):
		b.fail(pos, "%s is out of its range; give a value in %s", what, param.limits)
	}
}
