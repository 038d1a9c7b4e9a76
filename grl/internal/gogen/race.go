package gogen

import (
	"fmt"
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// A highest over behaviors that nothing else reads is written as a race, as one would by hand: each that is active
// challenges the top at once, and only the winner's outputs are worked out. They stay in variables of their own,
// because Go keeps a struct the size of a wish in memory and not in registers.

// race is a highest with no stick whose members are deferred, and have levels that follow each other.
type race struct {
	top    string // the variable that holds the top so far
	before int    // the number of the level before its first member's
}

// startRaces finds the races, and declares what they need.
func (w *tick) startRaces() {
	w.races = map[*network.Node]*race{}
	if len(w.net.Plans) > 0 || slices.ContainsFunc(w.net.Nodes, isRace) { // not every level is then set on every tick
		w.line("clear(b.levels[:])")
	}
	if len(w.gates.Ifs) > 0 {
		w.line("clear(b.arms[:])")
	}
	for _, n := range w.net.Nodes {
		if !isRace(n) {
			continue
		}
		r := &race{w.locals.claim("top", unexported(n.Name+"_top")), n.Args[2].Level.Number - 1}
		w.line("var %s wiring.Top", r.top)
		w.races[n] = r
		for _, member := range n.Args[2:] {
			w.races[member] = r
		}
	}
}

func isRace(n *network.Node) bool {
	if n.Op != network.Highest || n.Slot != nil {
		return false
	}
	for i, member := range n.Args[2:] {
		if !member.Deferred || member.Level.Number != n.Args[2].Level.Number+i {
			return false
		}
	}
	return true
}

// challenge writes the bid of a lazy proposal in a race. The levels start at zero, so an idle one does nothing.
func (w *tick) challenge(n *network.Node) {
	a := n.Args[0]
	if a.Op != network.If || w.vars[a.ID] != "" || !a.Args[2].IsZero() {
		w.bid(n, a)
		return
	}
	w.when(w.expr(a.Args[0]), func() {
		w.block(w.at[a.ID].inner[1])
		w.bid(n, a.Args[1])
	})
}

// finish works out what the winner of a race wants, if there is one. What deliver writes must leave the loop.
func (w *tick) finish(n *network.Node, deliver func(leader, vector, face, action, activation string)) {
	defer w.locals.release(len(w.locals.stack))
	r := w.races[n]
	w.line("for %s.Lead != 0 { // once, unless the winner turns out to be faulty", r.top)
	vector, action, face := w.locals.claim("vector"), w.locals.claim("action"), w.locals.claim("face")
	w.line("var %s, %s geom.Vec\nvar %s uint64", vector, face, action)
	w.line("switch %s.Lead {", r.top)
	blocks := w.at[n.ID].inner[len(n.Args):]
	for i, member := range n.Args[2:] {
		w.line("case %d: // %s", i+1, member.Level.Name)
		if !isLazy(member) {
			w.line("%s, %s, %s = %s.Vector, %[4]s.Action, %[4]s.Face", vector, action, face, w.expr(member))
			continue
		}
		inside := w.nested(func() {
			w.block(blocks[0])
			for i, name := range []string{vector, action, face} {
				w.output(name, member, 1+i)
			}
		})
		w.lines, blocks = append(w.lines, inside...), blocks[len(network.Outputs)-1:]
	}
	w.line("}")
	leader := "int(" + r.top + ".Lead)"
	if r.before > 0 {
		leader = fmt.Sprintf("%d + %s", r.before, leader)
	}
	w.line("if wiring.Finite(%s, %s) {", vector, face)
	deliver(leader, vector, face, action, r.top+".Level")
	w.line("}")
	w.line("%s = %[1]s.Disqualify(b.levels[%d:%d])", r.top, r.before, r.before+1+len(n.Args[2:]))
	w.line("}")
}

// finishInto makes a wish of the winner of a race.
func (w *tick) finishInto(name string, n *network.Node) {
	w.line("var %s wiring.Wish", name)
	w.finish(n, func(leader, vector, face, action, activation string) {
		w.line("%s.Vector, %[1]s.Face, %[1]s.Action = %s, %s, %s", name, vector, face, action)
		w.line("%s.Activation, %[1]s.Leader = %s, %s\nbreak", name, activation, leader)
	})
}
