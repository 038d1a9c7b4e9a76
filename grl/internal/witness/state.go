package witness

import (
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/why"
)

// sets reports whether this tick set a state: a bool changed, or another value was worked out afresh, and not from
// its old self as a countdown is.
func (v view) sets(s *state) bool {
	last := s.last.value
	switch {
	case last == nil || last.Type == network.Proposal:
		return false
	case last.Type == network.Bool:
		return v.changes(s)
	}
	return !v.source(last, s).reads(s)
}

// changes reports whether a bool state ends the tick other than it began it.
func (v view) changes(s *state) bool {
	before, known := v.read(s.old)
	return known && before != v.value(s.last.value)
}

// source follows a value of a state through the arms that were taken and its earlier assignments.
func (v view) source(x *term, s *state) *term {
	for {
		switch {
		case x.is(network.If):
			x, _ = v.arms(x)
		case x.def != nil && x.def.state == s && x.def.value != nil:
			x = x.def.value
		default:
			return x
		}
	}
}

// reads reports whether the term mentions a state.
func (x *term) reads(s *state) bool {
	return x.def != nil && x.def.state == s || slices.ContainsFunc(x.args, func(arg *term) bool { return arg.reads(s) })
}

// whenSet returns a tracer for the tick that last set a state, if the twin saw that tick.
func (t *tracer) whenSet(s *state) (then *tracer, ago string) {
	at := t.twin.set[s.number]
	if at == nil || at.number > t.number {
		return nil, ""
	}
	past := *t
	past.tick, past.machine = at, at.Replay()
	if at == t.twin.now {
		return &past, "just now"
	}
	return &past, seconds.number(t.twin.now.time-at.time, digits) + " ago"
}

// within returns a tracer that leaves out a state's old value. Nobody can act on "it would be true if it had been".
func (t *tracer) within(s *state) *tracer {
	t.shown[sight{s.old, t.number}] = true // another state may lead back to it
	inner := *t
	inner.own = s
	return &inner
}

// remembered explains a state variable: by what set it, and by what keeps it as it is.
func (t *tracer) remembered(r *why.Reason, x *term, w want) {
	s, value := x.def.state, x.def.value
	if value != nil && (x.Type == network.Bool && !value.reads(s) || x.Type != network.Bool && !t.source(value, s).reads(s)) {
		t.explainAs(r, value, w) // it owes nothing to its own past
		return
	}
	then, ago := t.whenSet(s)
	switch {
	case s.last.value == nil:
		r.Note = "as on the first tick"
	case x.Type != network.Bool:
		t.carried(r, x, w)
	case value == nil && t.changes(s):
		r.Note = "as the last tick left it"
	case w == asIs && then != nil:
		r.Note, r.Because = "turned so "+ago, then.within(s).reasons(s.last.value, asIs)
	default:
		if t = t.within(s); s.last.value.stock() == "latch" {
			t.stockSignal(r, s.last.value, w)
		} else {
			r.Because = t.reasons(s.last.value, w)
		}
	}
}

// carried explains a number or a vec that comes from its value on earlier ticks.
func (t *tracer) carried(r *why.Reason, x *term, w want) {
	s := x.def.state
	if then, ago := t.whenSet(s); then != nil && then.tick != t.tick {
		source := then.source(s.last.value, s)
		set := why.Reason{Signal: "set " + ago + " to " + source.String(), Because: then.reasons(source, asIs)}
		if value := s.unit.show(x.Type, then.value(source)); source.is(network.Const) {
			set.Because = then.reasons(s.last.value, asIs)
		} else {
			set.Value = value
		}
		r.Because = append(r.Because, placed(set, s.last.pos))
	}
	t = t.within(s)
	step := why.Reason{Signal: "stays as it is"}
	switch source := t.source(s.last.value, s); {
	case source.def == nil:
		step.Signal = "on each tick it becomes " + source.String()
		if !source.reads(s) {
			step.Signal = "it now becomes " + source.String()
		}
		if r.Because != nil { // what set it is the news
			t = t.closed()
		}
		step.Because = t.reasons(s.last.value, asIs)
	case w == asIs && r.Because != nil:
		return
	default:
		step.Because = t.reasons(s.last.value, w)
	}
	r.Because = append(r.Because, placed(step, s.last.pos))
}
