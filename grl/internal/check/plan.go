package check

import (
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// The arguments of a Plan, for each of its steps in turn. Those that the author left out are false, +Inf and idle.
const (
	StepUntil = iota
	StepFor
	StepDo
	StepArgs
)

// Steps returns the statements of a plan that are steps.
func (fn *Func) Steps() []*syntax.Stmt { return fn.Decl.Body[len(fn.Body):] }

func (b *body) plan() *Expr {
	d := b.decl
	plan := operation(d.Name.Pos, network.Plan, network.Proposal)
	b.fn.size++
	b.addPlans(d.Name.Pos, 1)
	for i, s := range d.Body {
		switch {
		case s.Kind == syntax.Output || s.Kind == syntax.Return:
			b.fail(s.Pos, "a plan proposes what its steps do; move this to a behavior, and write do with a call of that")
		case s.Kind != syntax.Step && plan.Args != nil:
			b.fail(s.Pos, "this is worked out on every tick, and not between two steps; move it above the first")
			b.statement(s)
		case s.Kind != syntax.Step:
			b.statement(s)
		case s.Ending == "" && i+1 < len(d.Body):
			b.fail(s.Pos, "this step never ends, so the next never begins; add for 1s, or until and a condition")
		default:
			plan.Args = append(plan.Args, b.step(s)...)
		}
	}
	if len(d.Body) == len(b.fn.Body) {
		b.fail(d.Name.Pos, "%s has no steps; add a line such as do wander() for 2s", d.Name.Name)
	}
	return plan
}

func (b *body) step(s *syntax.Stmt) []*Expr {
	args := []*Expr{
		StepUntil: {Pos: s.Pos, Type: boolean},
		StepFor:   {Pos: s.Pos, Type: float, Value: network.Number(network.Anything.High)},
		StepDo:    {Pos: s.Pos, Type: network.Proposal},
	}
	b.fn.size += stepSize
	if s.Until != nil {
		args[StepUntil] = b.want(s.Until, boolean, "what follows until")
	}
	if s.For != nil {
		args[StepFor] = b.stepTime(s.For)
	}
	if s.Value != nil {
		args[StepDo] = b.want(s.Value, network.Proposal, "what follows do")
	}
	return args
}

func (b *body) stepTime(x syntax.Expr) *Expr {
	e := b.expr(x)
	if e.Type != nil && e.Type != float {
		return b.fail(x.Start(), "what follows for must be a time, but this is %s; write as in for 2s, or until and a condition", article(e.Type))
	}
	b.fit(e, x.Start(), &duration, "what follows for")
	return e
}

// stepSize is about how many operations it takes to go from a step to the next.
const stepSize = 30

var duration = Var{Unit: network.Seconds, Range: &network.NotNegative, limits: "seconds, from 0 up"}

func (b *body) addPlans(pos syntax.Pos, more int) {
	if b.fn.plans = min(b.fn.plans+more, network.MaxVoices+1); b.fn.plans > network.MaxVoices {
		b.overLimit(pos, "%s runs more than the limit of %d plans; name a repeated one with let, or merge some", b.decl.Name.Name, network.MaxVoices)
	}
}
