package check

// A costly score is bounded by cheap arithmetic, so that a pick can pass over the places that cannot win.

import (
	"cmp"
	"math"
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// query is the pick whose parts are being weighed.
type query struct {
	element *Var
	fuel    int // how many more operations it may look at for a bound
}

const boundFuel = 400

// cost is that of the dearest question that an expression asks anew for each element.
func (q *query) cost(e *Expr) (dearest network.Cost) {
	if e.Has(func(part *Expr) bool { return part.Var == q.element }) {
		e.Has(func(part *Expr) bool {
			dearest = max(dearest, part.asks())
			return false
		})
	}
	return dearest
}

// side is which bound is wanted.
type side float64

const lower, upper side = -1, 1

// bound returns a cheap expression that a float never goes beyond, or nil if it knows of none.
func (q *query) bound(e *Expr, s side) *Expr {
	if q.fuel--; q.fuel < 0 || e.Type != float {
		return nil
	}
	if q.isExact(e) {
		return e
	}
	if e.Func != nil {
		if opened := q.open(e); opened != nil {
			return q.bound(opened, s)
		}
		return nil
	}
	of := func(arg int, s side) *Expr { return q.bound(e.Args[arg], s) }
	switch e.Op {
	case network.Neg:
		return arithmetic(e.Op, of(0, -s))
	case network.Add:
		return arithmetic(e.Op, of(0, s), of(1, s))
	case network.Sub:
		return arithmetic(e.Op, of(0, s), of(1, -s))
	case network.Min, network.Max:
		return choose(e.Op, s, of(0, s), of(1, s))
	case network.Clamp:
		return choose(network.Min, s, choose(network.Max, s, of(0, s), of(1, s)), of(2, s))
	case network.Mul, network.Div:
		return q.scaled(e, s)
	case network.If:
		if q.isExact(e.Args[0]) {
			return arithmetic(e.Op, e.Args[0], of(1, s), of(2, s))
		}
		return arithmetic(s.outward(), of(1, s), of(2, s))
	case network.Walk: // is never shorter than the straight line
		if s == lower && q.isExact(e.Args[0]) && q.isExact(e.Args[1]) {
			return arithmetic(network.Named("length")[0], operation(e.Pos, network.VecSub, vec, e.Args[1], e.Args[0]))
		}
	}
	return byRange(e, s)
}

func (q *query) isExact(e *Expr) bool { return q.cost(e) == network.Cheap && !e.Has(isPersonal) }

func (s side) outward() network.Op {
	if s == upper {
		return network.Max
	}
	return network.Min
}

// arithmetic returns an operation that gives a float, or nil if an argument is.
func arithmetic(op network.Op, args ...*Expr) *Expr {
	if slices.Contains(args, nil) {
		return nil
	}
	return operation(args[0].Pos, op, float, args...)
}

// choose bounds a min or a max. Either operand bounds a min from above.
func choose(op network.Op, s side, a, b *Expr) *Expr {
	if op == s.outward() {
		return arithmetic(op, a, b)
	}
	return cmp.Or(arithmetic(op, a, b), a, b)
}

// scaled bounds a product or a quotient in which the factor is cheap.
func (q *query) scaled(e *Expr, s side) *Expr {
	x, factor := e.Args[0], e.Args[1]
	if e.Op == network.Mul && !q.isExact(factor) {
		x, factor = factor, x
	}
	switch {
	case !q.isExact(factor):
		return nil
	case factor.known != nil:
		return arithmetic(e.Op, q.bound(x, s*side(math.Copysign(1, factor.known.X))), factor)
	}
	return arithmetic(s.outward(), arithmetic(e.Op, q.bound(x, lower), factor), arithmetic(e.Op, q.bound(x, upper), factor))
}

// byRange bounds an operation whatever its arguments are.
func byRange(e *Expr, s side) *Expr {
	if e.Op.Row().Range == nil {
		return nil
	}
	span := e.Op.Row().Range(network.Anything, network.Anything, network.Anything)
	if end := map[side]float64{lower: span.Low, upper: span.High}[s]; !math.IsInf(end, 0) {
		return number(e.Pos, end)
	}
	return nil
}

// open returns the body of a call with its arguments in place, or nil if that has a loop or a draw, or is too large.
func (q *query) open(call *Expr) *Expr {
	if isPersonal(call) || call.Func.Result.Type == nil || slices.ContainsFunc(call.Func.Body, func(s *Stmt) bool { return s.Kind != syntax.Let }) {
		return nil
	}
	var substitute func(e *Expr) *Expr
	substitute = func(e *Expr) *Expr {
		switch q.fuel--; {
		case q.fuel < 0 || e == nil || e.Op.IsLoop():
			return nil
		case slices.Contains(call.Binds, e.Var):
			return call.Args[slices.Index(call.Binds, e.Var)]
		case e.Var != nil:
			return substitute(e.Var.value)
		}
		copied := *e
		copied.Args = nil
		for _, arg := range e.Args {
			copied.Args = append(copied.Args, substitute(arg))
		}
		if slices.Contains(copied.Args, nil) {
			return nil
		}
		return &copied
	}
	return substitute(call.Func.Result)
}
