package flatten

// A plan's progress is ordinary state and arithmetic, built here. Only the running of one step of several is left to
// the back ends.

import (
	"slices"

	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// planner builds one call of a plan.
type planner struct {
	*frame
	pos        syntax.Pos
	conditions []*network.Node // by step
	durations  []*network.Node
	variables  []*variable
}

// variable is a piece of a plan's state.
type variable struct{ held, value *network.Node }

func (f *frame) plan(fn *check.Func) *network.Node {
	p, steps := &planner{frame: f, pos: fn.Result.Pos}, slices.Collect(slices.Chunk(fn.Result.Args, check.StepArgs))
	for _, step := range steps {
		p.conditions, p.durations = append(p.conditions, f.expr(step[check.StepUntil])), append(p.durations, f.expr(step[check.StepFor]))
	}
	schedule := f.schedule(fn)
	active := p.variable("was_active", network.Bool, "on the last tick")
	heard := p.variable("was_heard", network.Bool, "it had a say then")
	unheard := p.named("unheard", p.op(network.And, active.value, p.op(network.Not, heard.value)))
	n := network.Node{Op: network.Plan, Type: network.Proposal, Plan: schedule, Name: f.call.Name, Pos: p.pos, Args: p.advance(unheard, fn.Decl.Resumes)}
	p.keep()

	outer := f.step
	for i, step := range steps {
		f.step = schedule.Steps[i]
		n.Args = append(n.Args, f.expr(step[check.StepDo]))
	}
	f.step = outer
	plan := f.add(n)
	if f.library == nil {
		schedule.Node, schedule.Heard = plan, heard.held.Slot
	}
	activation := f.share(network.Node{Op: network.Member, Type: network.Float, Field: network.Activation, Args: []*network.Node{plan}, Pos: p.pos})
	f.store(active.held, p.op(network.Greater, activation, p.number(0)))
	return plan
}

// schedule returns that of the flat network, which the outlined one shares.
func (f *frame) schedule(fn *check.Func) *network.Schedule {
	if f.library != nil {
		return f.guide.schedules[f.call]
	}
	schedule := &network.Schedule{Resumes: fn.Decl.Resumes}
	for i, s := range fn.Steps() {
		schedule.Steps = append(schedule.Steps, &network.Step{Schedule: schedule, Number: i + 1, Within: f.step, Doing: s.Doing, Ending: s.Ending, Doc: s.Doc, Pos: s.Pos})
	}
	if f.guide != nil {
		f.guide.schedules[f.call] = schedule
	}
	return schedule
}

// advance ends the steps that are over, and returns the first arguments of the Plan node. It goes through the steps
// twice at most: from where it was to the end, and from the first on. If all end at once, it is at none.
func (p *planner) advance(unheard *network.Node, resumes bool) []*network.Node {
	step := p.variable("step", network.Float, "from 1, or 0 when the first is yet to begin")
	clock := p.variable("clock", network.Float, "the seconds that the step has had")
	limit := p.variable("limit", network.Float, "and that it may have, as worked out when it began")
	dt, running := p.share(network.Node{Op: network.Percept, Type: network.Float, Field: network.FieldNamed(network.Senses, "dt"), Pos: p.pos}), p.truth(true)
	if resumes {
		last := p.variable("last_dt", network.Float, "which is taken back if it had no say")
		p.when(unheard, clock, p.op(network.Sub, clock.value, last.value))
		p.set(last, dt)
		running = p.op(network.Not, unheard)
	} else {
		p.when(unheard, step, p.number(0))
	}

	was := step.value
	end := func(i int, now *network.Node) {
		p.when(p.op(network.And, p.op(network.Equal, step.value, p.number(i+1)), now), step, p.number((i+2)%(len(p.durations)+1)))
	}
	for i, duration := range p.durations {
		var spent *network.Node
		switch goesOn := p.op(network.Equal, was, p.number(i+1)); {
		case duration.Op != network.Const:
			spent = p.op(network.Or, p.op(network.And, goesOn, p.op(network.AtLeast, clock.value, limit.value)), p.op(network.And, p.op(network.Not, goesOn), p.instant(i)))
		case duration.Value.X == network.Anything.High:
			spent = p.truth(false)
		default:
			spent = p.op(network.Or, p.instant(i), p.op(network.And, goesOn, p.op(network.AtLeast, clock.value, p.rounded(duration))))
		}
		end(i, p.op(network.And, running, p.op(network.Or, p.conditions[i], spent)))
	}
	again := p.named("starts", p.op(network.Or, p.op(network.Equal, step.value, p.number(0)), p.op(network.Greater, step.value, p.number(len(p.durations)))))
	p.when(again, step, p.number(1))
	for i := range p.durations {
		end(i, p.op(network.And, again, p.op(network.Or, p.conditions[i], p.instant(i))))
	}

	begins := p.named("step_begins", p.op(network.Or, again, p.op(network.Unequal, step.value, was)))
	for i, duration := range p.durations {
		if duration.Op != network.Const {
			p.when(p.op(network.And, begins, p.op(network.Equal, step.value, p.number(i+1))), limit, p.rounded(duration))
		}
	}
	p.when(begins, clock, p.number(0))
	p.set(clock, p.rounded(p.op(network.Add, clock.value, dt)))
	return []*network.Node{network.PlanStep: step.value, network.PlanBegins: begins, network.PlanClock: clock.value}
}

// instant tells whether a step that began now would have spent its time.
func (p *planner) instant(step int) *network.Node {
	return p.op(network.AtMost, p.durations[step], p.number(0))
}

func (p *planner) rounded(seconds *network.Node) *network.Node {
	return p.op(network.Named("round_time")[0], seconds)
}

func (p *planner) op(op network.Op, args ...*network.Node) *network.Node {
	return p.share(network.Node{Op: op, Type: op.Row().Result(), Args: args, Pos: p.pos})
}

func (p *planner) number(x int) *network.Node {
	return p.constant(p.pos, network.Float, network.Number(float64(x)))
}

func (p *planner) truth(holds bool) *network.Node {
	return p.constant(p.pos, network.Bool, network.Truth(holds))
}

func (p *planner) named(name string, n *network.Node) *network.Node {
	if !n.Named && !n.Op.IsLeaf() {
		n.Name, n.Named = name, true
	}
	return n
}

// variable names its slot so that no state of the author's has the same key.
func (p *planner) variable(name string, t *network.Type, doc string) *variable {
	n := p.add(network.Node{Op: network.State, Type: t, Slot: p.newSlot("."+name, t), Name: name, Pos: p.pos})
	n.Slot.Doc = doc
	p.variables = append(p.variables, &variable{n, n})
	return p.variables[len(p.variables)-1]
}

func (p *planner) set(v *variable, value *network.Node) {
	if v.value = value; p.storesAtOnce(value) {
		v.held = p.store(v.held, value)
		v.value = v.held
	}
}

func (p *planner) when(condition *network.Node, v *variable, value *network.Node) {
	p.set(v, p.share(network.Node{Op: network.If, Type: value.Type, Args: []*network.Node{condition, value, v.value}, Pos: p.pos}))
}

func (p *planner) keep() {
	for _, v := range p.variables {
		p.store(v.held, v.value)
	}
}
