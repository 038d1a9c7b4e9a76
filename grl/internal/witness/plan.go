package witness

import (
	"fmt"
	"slices"

	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/why"
)

// stepOf returns the step that a plan is at, or nil.
func (v view) stepOf(plan *network.Schedule) *network.Step {
	if !v.live(plan.Node) {
		return nil
	}
	number := v.machine.Value(plan.Node.Args[network.PlanStep]).X
	if i := slices.IndexFunc(plan.Steps, func(s *network.Step) bool { return float64(s.Number) == number }); i >= 0 {
		return plan.Steps[i]
	}
	return nil
}

// heldUp returns the outermost step around a part of the network that its plan is not at, or nil if the part runs.
func (v view) heldUp(in *network.Step) (outermost *network.Step) {
	for ; in != nil; in = in.Within {
		if v.stepOf(in.Schedule) != in {
			outermost = in
		}
	}
	return outermost
}

// begins reports whether a part of the network starts afresh on this tick.
func (v view) begins(in *network.Step) bool {
	for ; in != nil; in = in.Within {
		if v.heldUp(in) == nil && v.machine.Value(in.Schedule.Node.Args[network.PlanBegins]).Holds() {
			return true
		}
	}
	return false
}

func stepName(s *network.Step) string {
	return fmt.Sprintf("step %d of %s", s.Number, s.Schedule.Node.Call.Name)
}

// plans tells where each that runs is.
func (v view) plans() (plans []why.Plan) {
	for _, plan := range slices.Backward(v.net.Plans) { // the outer ones first
		if v.heldUp(plan.Node.Step) == nil {
			plans = append(plans, v.progress(plan))
		}
	}
	return plans
}

func (v view) progress(plan *network.Schedule) why.Plan {
	p := why.Plan{Name: plan.Node.Call.Name, Resumes: plan.Resumes}
	if step := v.stepOf(plan); step != nil {
		p.Step, p.Doing, p.Ending = step.Number, step.Doing, step.Ending
		p.Seconds = v.machine.Value(plan.Node.Args[network.PlanClock]).X
		p.Overruled = v.machine.Wish(plan.Node).Activation > 0 && !v.machine.Heard(plan)
		if p.Overruled && p.Resumes { // the next tick takes this one back
			p.Seconds = max(wiring.RoundTime(p.Seconds-v.Percept.Dt), 0)
		}
	}
	return p
}

// waiting explains a step that its plan is not at, by what keeps the plan where it is.
func (t *tracer) waiting(step *network.Step) why.Reason {
	plan, progress := step.Schedule, t.progress(step.Schedule)
	r := why.Reason{Signal: "it runs in " + stepName(step) + ", and " + progress.String()}
	if at := t.stepOf(plan); at != nil && !progress.Overruled {
		r.Because = t.reasons(t.makers[plan.Node].args[(at.Number-1)*check.StepArgs+check.StepUntil], more)
		return placed(r, at.Pos)
	}
	return placed(r, step.Pos)
}
