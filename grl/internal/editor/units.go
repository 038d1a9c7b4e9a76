package editor

import (
	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/network"
)

var unitNames = map[network.Unit]string{
	network.Seconds: "A time, in seconds.",
	network.Radians: "An angle, in radians.",
	network.Length:  "In level units.",
	network.Speed:   "In level units a second.",
}

// units infers those of signals. The checker has only those of constants and parameters.
type units struct {
	vars    map[*check.Var]network.Unit
	results map[*check.Func]network.Unit
}

func newUnits() units {
	return units{map[*check.Var]network.Unit{}, map[*check.Func]network.Unit{}}
}

func (u units) note(s *check.Stmt) { u.vars[s.Var] = u.vars[s.Var].Or(u.of(s.Value)) }

func (u units) ofVar(v *check.Var) network.Unit { return v.Unit.Or(u.vars[v]) }

func (u units) of(e *check.Expr) network.Unit {
	switch {
	case e.Type != network.Float && e.Type != network.Vec:
		return network.Unit{}
	case e.Var != nil:
		return u.ofVar(e.Var)
	case e.Func != nil:
		return u.ofResult(e.Func)
	case e.Op == network.Member && e.Args[0].Type == network.Vec:
		return u.of(e.Args[0])
	case e.Field != nil:
		return e.Field.Unit
	case e.Op == network.If:
		return u.of(e.Args[1]).Or(u.of(e.Args[2]))
	case e.Op.IsLoop():
		return u.of(e.Args[network.LoopValue])
	case e.Op.Row().Unit != nil:
		return e.Op.Row().Unit(network.Three(e.Args, u.of))
	}
	return e.Unit
}

func (u units) ofResult(fn *check.Func) network.Unit {
	if _, known := u.results[fn]; !known {
		for _, s := range fn.Body {
			u.note(s)
		}
		u.results[fn] = u.of(fn.Result)
	}
	return u.results[fn]
}
