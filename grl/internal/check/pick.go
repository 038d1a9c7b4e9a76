package check

// A pick is taken apart into the stages of a perception.Query. That is done here, before anything is inlined or folded,
// so that both back ends do the same work in the same order, and so finish a search on the same tick.

import (
	"cmp"
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
	"github.com/skulk-go/skulk/internal/spell"
)

// pick makes one of the parts of a loop, which have been checked.
func (b *body) pick(x *syntax.Loop, list, element, point, filter, score *Expr) *Expr {
	b.keepsState(x.Func)
	b.fn.varying, b.fn.personal = true, true
	if x.Else != nil {
		b.fail(x.Else.Start(), "pick takes no else; read its .found")
	}
	e := operation(x.Pos, network.Pick, network.Picked, make([]*Expr, network.PickArgs)...)
	args := e.Args
	args[network.PickFrom], args[network.PickReach], args[network.PickWanted] = list, number(x.Pos, 0), truth(x.Pos, true)
	if (list.Op == network.Spots || list.Op == network.Shadows) && point.Var == element.Var {
		e.Query.Generator, args[network.PickFrom], args[network.PickReach] = list.Op, list.Args[0], list.Args[1]
	}
	args[network.PickClaim], args[network.PickStick] = b.pickOptions(x)
	for stage := network.PickPoint; stage < network.PickArgs; stage += 2 {
		args[stage-1], args[stage] = element, truth(x.Pos, true)
	}

	q := query{element: element.Var, fuel: boundFuel}
	for _, test := range conjuncts(nil, filter) {
		if test.Has(func(part *Expr) bool { return part.Var == element.Var || isPersonal(part) }) {
			e.Tests = append(e.Tests, test)
		} else { // it is the same for all
			args[network.PickWanted] = both(args[network.PickWanted], test)
		}
	}
	slices.SortStableFunc(e.Tests, func(a, b *Expr) int { return cmp.Compare(q.cost(a), q.cost(b)) })
	for _, test := range e.Tests {
		stage := network.PickTest
		if q.cost(test) == network.Cheap {
			stage = network.PickSift
		}
		args[stage] = both(args[stage], test)
	}
	args[network.PickPoint], args[network.PickBound], args[network.PickScore] = point, score, number(x.Pos, 0)
	if e.Query.Exact = q.cost(score) == network.Cheap; !e.Query.Exact {
		args[network.PickBound], args[network.PickScore] = cmp.Or(q.bound(score, upper), number(x.Pos, network.Anything.High)), score
		b.fn.size += 4 * (boundFuel - max(q.fuel, 0))
	}
	b.picks++
	return e
}

func (b *body) pickOptions(x *syntax.Loop) (claim, stick *Expr) {
	types, given := map[string]*network.Type{"claim": boolean, "stick": float}, map[string]*Expr{}
	for _, option := range x.Options {
		switch name := option.Name.Name; {
		case types[name] == nil:
			b.fail(option.Name.Pos, "pick has no option %q; %s", name, spell.Remedy(name, []string{"claim", "stick"}))
		case given[name] != nil:
			b.fail(option.Name.Pos, "%s is given twice; remove one", name)
		default:
			given[name] = b.want(option.Value, types[name], name)
		}
	}
	stick = number(x.Pos, 0)
	if given["stick"] != nil {
		stick = operation(x.Pos, network.Max, float, given["stick"], number(x.Pos, leastStick))
	}
	return cmp.Or(given["claim"], truth(x.Pos, false)), stick
}

// leastStick stands for a stick of 0, which a perception.Query would take for its default.
const leastStick = 1e-300

func conjuncts(parts []*Expr, e *Expr) []*Expr {
	if e.Op != network.And {
		return append(parts, e)
	}
	return conjuncts(conjuncts(parts, e.Args[0]), e.Args[1])
}

func number(pos syntax.Pos, x float64) *Expr {
	e := &Expr{Pos: pos, Type: float, Value: network.Number(x)}
	e.known = &e.Value
	return e
}

func truth(pos syntax.Pos, holds bool) *Expr {
	return &Expr{Pos: pos, Type: boolean, Value: network.Truth(holds)}
}

func (e *Expr) isTrue() bool {
	return e.Op == network.Const && e.Var == nil && e.Func == nil && e.Value.Holds()
}

// both joins two conditions, and leaves out one that is the literal true.
func both(a, b *Expr) *Expr {
	switch {
	case a.isTrue():
		return b
	case b.isTrue():
		return a
	}
	return operation(a.Pos, network.And, boolean, a, b)
}

// Has reports whether a test holds for the expression or for one of its parts. It does not look inside functions.
func (e *Expr) Has(test func(*Expr) bool) bool {
	return test(e) || slices.ContainsFunc(e.Args, func(arg *Expr) bool { return arg.Has(test) })
}

// isPersonal reports whether an operation or a call may give another value if it is written twice.
func isPersonal(e *Expr) bool {
	return e.Op == network.Random || e.Op == network.Pick || e.Type == network.Proposal || e.Func != nil && (e.Func.personal || e.Func.stateful)
}

// asks is the cost of the question that an operation or a call puts to the percept, which is Cheap if there is none.
func (e *Expr) asks() network.Cost {
	switch {
	case e.Func != nil:
		return e.Func.asks
	case e.Op.Asks():
		return max(e.Op.Row().Cost, network.Costly)
	}
	return network.Cheap
}
