package flatten

// A call with state that repeats another (see [check.Expr.First]) is run once, and the rest take its value. Its state
// is still saved under the path of each, so a save does not depend on which comes first.
//
// In an outlined network the repeats may lie in different functions. Such a call is then common: it is run in the
// network itself, and handed to the functions that read it as an input is.

import (
	"strings"

	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/network"
)

// firstRuns holds the run of each call that others may repeat, by its First.
type firstRuns map[repeat]*firstRun

// repeat keeps the calls in a plan's step apart from all others, since they start afresh.
type repeat struct {
	first *check.Expr
	step  *network.Step
}

type firstRun struct {
	call     *network.Call
	value    *network.Node
	saved    []network.Saved
	repeated bool
}

func (f *frame) runOnce(e *check.Expr, call *network.Call) *network.Node {
	args := f.args(e) // the calls among them have paths of their own, and so count toward those of later calls
	if f.library != nil && f.library.ports[e.First] != nil {
		return f.common(e.First)
	}
	runs := f.closed
	if !e.Closed {
		if f.open == nil {
			f.open = firstRuns{}
		}
		runs = f.open
	}
	first := runs[repeat{e.First, f.step}]
	if first == nil {
		before := len(f.net.Saved)
		value := f.run(e, call, args)
		runs[repeat{e.First, f.step}] = &firstRun{call: call, value: value, saved: f.net.Saved[before:]}
		return value
	}
	first.repeated = true
	from, to := first.call.Path(), call.Path()
	for _, s := range first.saved {
		f.net.Saved = append(f.net.Saved, network.Saved{Key: to + strings.TrimPrefix(s.Key, from), Slot: s.Slot})
	}
	if f.origins != nil {
		f.origins.Callees[Site{f.call, e}] = first.call
	}
	return first.value
}

// findCommon notes the calls that a flat network repeats. They are common in all networks, which share functions.
func (l *library) findCommon(closed firstRuns) {
	for key, first := range closed {
		if e := key.first; first.repeated && l.ports[e] == nil {
			port := &network.Port{Name: describe(e), Type: e.Type}
			l.ports[e], l.commons[port] = port, e
		}
	}
}

// common returns the value of a common call.
func (f *frame) common(e *check.Expr) *network.Node {
	if f.guide == nil {
		return f.share(network.Node{Op: network.Input, Type: e.Type, Port: f.library.ports[e], Pos: e.Pos})
	}
	key := repeat{e, f.step}
	if f.closed[key] == nil {
		call, root := f.guide.closed[key].call, &frame{builder: f.builder, call: f.guide.known(f.root)}
		call.Common = true
		aside := &frame{builder: f.builder, call: &network.Call{Parent: root.call}} // its calls take no ordinals from the root's
		f.closed[key] = &firstRun{value: root.run(e, call, aside.args(e))}
	}
	return f.closed[key].value
}
