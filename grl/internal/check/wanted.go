package check

// A pick works only on ticks on which its answer may be read. That is worked out from the conditions around each
// use in its own function, as far as they can be tested before the pick, so it is the same in both back ends.

import (
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// demand follows the uses of a body backward to a pick in one of its statements.
type demand struct {
	always  *Expr
	ready   map[*Var]bool  // those that have, before that statement, the value that they keep
	readsOf map[*Var]*Expr // when each is read; nil if it never is
	fuel    int            // how many more conditions it may take in
	found   func(pick, when *Expr)
}

const demandFuel = 64

func (b *body) findDemands() {
	body := b.fn.Body
	for at := range len(body) + 1 {
		value := b.fn.Result
		if at < len(body) {
			value = body[at].Value
		}
		if !value.Has(func(e *Expr) bool { return e.Op == network.Pick }) {
			continue
		}
		d := &demand{always: truth(value.Pos, true), ready: map[*Var]bool{}, readsOf: map[*Var]*Expr{}, fuel: demandFuel}
		for _, v := range b.fn.Params {
			d.ready[v] = true
		}
		for i, s := range body {
			d.ready[s.Var] = i < at
		}
		d.body(b.fn, at)
		b.fn.size += 4*demandFuel + len(body)
		if b.fn.size > MaxSize {
			return
		}
	}
}

func (d *demand) body(fn *Func, at int) {
	d.found = func(_, _ *Expr) {}
	note := func(pick, when *Expr) { pick.Args[network.PickWanted] = both(when, pick.Args[network.PickWanted]) }
	if at == len(fn.Body) {
		d.found = note
	}
	d.read(fn.Result, d.always)
	for i := len(fn.Body) - 1; i >= at; i-- {
		if i == at {
			d.found = note
		}
		switch s := fn.Body[i]; {
		case s.Kind != syntax.Let:
			d.read(s.Value, d.always)
		case d.readsOf[s.Var] != nil:
			d.read(s.Value, d.readsOf[s.Var])
		default: // a call in it may still keep state
			d.read(s.Value, truth(s.Pos, false))
		}
	}
}

// read notes that an expression is read when a condition holds.
func (d *demand) read(e, when *Expr) {
	switch {
	case e.Var != nil:
		d.readsOf[e.Var] = d.either(d.readsOf[e.Var], when)
		return
	case e.Op == network.Pick:
		defer d.found(e, when)
	case e.Op == network.If:
		d.read(e.Args[0], when)
		d.read(e.Args[1], both(when, d.implied(e.Args[0], true)))
		d.read(e.Args[2], both(when, d.implied(e.Args[0], false)))
		return
	case e.Op == network.And || e.Op == network.Or:
		d.read(e.Args[0], when)
		d.read(e.Args[1], both(when, d.implied(e.Args[0], e.Op == network.And)))
		return
	case e.Op == network.Propose:
		d.read(e.Args[0], when)
		when = d.whileActive(e.Args[0])
		for _, output := range e.Args[1:] {
			d.read(output, when)
		}
		return
	case e.Op == network.Plan || e.Op.IsArbiter() || e.Func != nil && e.Func.stateful:
		when = d.always
	}
	for _, arg := range e.Args {
		d.read(arg, when)
	}
}

// whileActive returns what follows from an activation's being above zero.
func (d *demand) whileActive(activation *Expr) *Expr {
	if activation.Var != nil {
		activation = activation.Var.value
	}
	if activation.Op == network.If && activation.Args[2].known != nil && activation.Args[2].known.X <= 0 {
		return d.implied(activation.Args[0], true)
	}
	return d.implied(operation(activation.Pos, network.Greater, boolean, activation, number(activation.Pos, 0)), true)
}

// implied returns what follows from a condition's value, and can be tested before the pick.
func (d *demand) implied(e *Expr, holds bool) *Expr {
	switch d.fuel--; {
	case d.fuel < 0:
	case e.Op == network.Not:
		return d.implied(e.Args[0], !holds)
	case e.Op == network.And && holds, e.Op == network.Or && !holds:
		return both(d.implied(e.Args[0], holds), d.implied(e.Args[1], holds))
	case e.Op == network.And, e.Op == network.Or:
		return d.either(d.implied(e.Args[0], holds), d.implied(e.Args[1], holds))
	case e.Var != nil && !d.ready[e.Var] && e.Var.value != nil:
		return d.implied(e.Var.value, holds)
	case e.Has(func(part *Expr) bool { return isPersonal(part) || part.Var != nil && !d.ready[part.Var] }):
	case holds:
		return e
	default:
		return operation(e.Pos, network.Not, boolean, e)
	}
	return d.always
}

func (d *demand) either(a, b *Expr) *Expr {
	if a == nil || a == b {
		return b
	}
	if d.fuel -= (size(a, 4*demandFuel) + size(b, 4*demandFuel)) / 4; d.fuel < 0 || slices.ContainsFunc([]*Expr{a, b}, (*Expr).isTrue) {
		return d.always
	}
	return operation(a.Pos, network.Or, boolean, a, b)
}

// size counts the parts of an expression, up to a limit.
func size(e *Expr, limit int) (count int) {
	e.Has(func(*Expr) bool {
		count++
		return count >= limit
	})
	return count
}
