package gogen

import (
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// Many a network is just one highest over all of its behaviors. That is written as a race, as one would by hand:
// each behavior that is active challenges the top at once, and the winner's outputs go straight to the proposal.
// No wish is built on the way, because Go keeps a struct of that size in memory and not in registers.

// isRace reports whether the result is a highest with no stick whose members are all the levels, in their order,
// and nothing comes after it.
func isRace(net *network.Network) bool {
	n := net.Result
	return n.Op == network.Highest && n.Slot == nil && n == net.Nodes[len(net.Nodes)-1] &&
		slices.EqualFunc(n.Args[2:], net.Levels, func(member *network.Node, level *network.Level) bool {
			return member.Deferred && member.Level == level
		})
}

func (w *tick) race() {
	n := w.net.Result
	w.leading = w.locals.claim("top")
	w.line("clear(b.levels[:])")
	w.line("var %s wiring.Top", w.leading)
	w.statements(n)

	w.line("")
	w.line("for { // once, unless the winner turns out to be faulty")
	vector, action, face := w.locals.claim("vector"), w.locals.claim("action"), w.locals.claim("face")
	w.line("var %s, %s geom.Vec\nvar %s uint64", vector, face, action)
	w.line("switch %s.Lead {", w.leading)
	blocks := w.at[n.ID].inner[len(n.Args):]
	for _, member := range n.Args[2:] {
		w.line("case %d: // %s", member.Level.Number, member.Level.Name)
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
	w.line("if wiring.Finite(%s, %s) {", vector, face)
	w.propose("int("+w.leading+".Lead)", vector, face, action, w.leading+".Level")
	w.line("}")
	w.line("%s = %[1]s.Disqualify(b.levels[:])", w.leading)
	w.line("}")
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
