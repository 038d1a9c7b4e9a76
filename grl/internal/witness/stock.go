package witness

import (
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/why"
)

// stockSignal explains a call of a stock signal by what it means, and not by how it is written.
func (t *tracer) stockSignal(r *why.Reason, x *term, w want) {
	first := x.arg(0)
	switch x.stock() {
	case "latch":
		t.latch(r, x, w)
	case "hysteresis":
		t.hysteresis(r, x, w)
	case "ramp":
		t.ramp(r, x, w)
	case "true_time":
		t.timer(r, first, w)
	case "time_since":
		t.timer(r, first, -w)
	case "rose":
		t.edge(r, x, first, true, w)
	case "fell":
		t.edge(r, x, first, false, w)
	case "smooth":
		r.Because = t.reasons(first, w)
	default:
		r.Because = t.each(x.args)
	}
}

// timer explains a timer by its condition, unless that is as it needs to be, and only time is lacking.
func (t *tracer) timer(r *why.Reason, condition *term, w want) {
	if w == asIs && !condition.is(network.Percept) || w != asIs && w == w.flip(t.holds(condition)) {
		r.Because = t.reasons(condition, w)
	}
}

func (t *tracer) edge(r *why.Reason, x, condition *term, to bool, w want) {
	if t.holds(condition) == to && !t.holds(x) {
		r.Note = "it turned earlier"
	} else {
		r.Because = t.reasons(condition, w.flip(t.holds(condition)))
	}
}

func (t *tracer) latch(r *why.Reason, x *term, w want) {
	on, set, reset := t.holds(x), x.arg(0), x.arg(1)
	then, ago := t.whenSet(x.kept[0])
	switch {
	case on && w != asIs:
		r.Note, r.Because = "latched until this resets it:", t.reasons(reset, more)
	case on && then != nil:
		r.Note, r.Because = "latched "+ago+" by:", then.reasons(set, asIs)
	case on && t.holds(set):
		r.Note, r.Because = "latched by:", t.reasons(set, asIs)
	case on:
		r.Note, r.Because = "latched earlier by "+set.String()+", and not reset:", t.reasons(reset, asIs)
	case w != asIs:
		if t.holds(reset) {
			r.Because = t.reasons(reset, less)
		}
		if !t.holds(set) {
			r.Because = join(r.Because, t.reasons(set, more))
		}
	case t.holds(reset):
		r.Note, r.Because = "held off by:", t.reasons(reset, asIs)
	case then != nil:
		r.Note, r.Because = "reset "+ago+" by:", then.reasons(reset, asIs)
	default:
		r.Note = "not latched"
	}
}

func (t *tracer) hysteresis(r *why.Reason, x *term, w want) {
	level, low, high := x.arg(0), x.arg(1), x.arg(2)
	var test why.Reason
	switch on := t.holds(x); {
	case on && w != asIs:
		test = t.against(level, network.AtMost, low, true)
	case w != asIs:
		test = t.against(level, network.AtLeast, high, true)
	case t.value(level).X >= t.value(high).X:
		test = t.against(level, network.AtLeast, high, false)
	case on:
		r.Note, test = "still on from earlier", t.against(level, network.Greater, low, false)
	default:
		test = t.against(level, network.Less, high, false)
	}
	r.Because = []why.Reason{test}
}

func (t *tracer) ramp(r *why.Reason, x *term, w want) {
	level, from, to := x.arg(0), x.arg(1), x.arg(2)
	start, end := t.value(from).X, t.value(to).X
	if w == more && t.value(x).X == 0 {
		rising := map[bool]network.Op{true: network.Greater, false: network.Less}[start < end]
		r.Because = []why.Reason{t.against(level, rising, from, true)}
		return
	}
	u := level.shownUnit().or(from.shownUnit())
	r.Note = "0 at " + u.number(start, digits) + " and 1 at " + u.number(end, digits)
	if level.Op.IsArithmetic() {
		r.Because = []why.Reason{t.reason(level, asIs)}
	} else {
		r.Because = t.reasons(level, asIs)
	}
}
