package gogen

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// wish writes a behavior's own proposal, an arbiter, or the call of a behavior that is a parameter.
func (w *tick) wish(n *network.Node) string {
	if isLazy(n) {
		if w.comment(n.Notes[0]); w.races[n] == nil {
			w.bid(n, n.Args[0])
		} else {
			w.challenge(n)
		}
		return "" // its arbiter reads the level
	}
	name := w.nameFor(n)
	var sources []*network.Node
	switch n.Op {
	case network.Param:
		given := w.locals.claim("given")
		w.line("%s := wiring.Ask(%s, p)", given, w.port(n.Port))
		w.line("%s := wiring.Wish{\nVector: geom.From(%s.Vector),\nAction: uint64(%[2]s.Action),\nActivation: %[2]s.Activation,\nFace: geom.From(%[2]s.Face),\n}", name, given)
	case network.Propose:
		w.line("var %s wiring.Wish", name)
		w.outputs(name, n)
		sources = n.Args[len(network.Outputs):]
	case network.Plan:
		w.steps(name, n)
		return name
	case network.Invoke:
		w.line("var %s wiring.Wish", name)
		w.line("%s", w.call(n, "&"+name))
		sources = n.Args[len(n.Func.Params)+len(n.Func.Inputs):]
	default:
		switch {
		case w.races[n] != nil:
			w.finishInto(name, n)
		case slices.ContainsFunc(n.Args, func(arg *network.Node) bool { return arg.Deferred }):
			w.contest(name, n)
		default:
			w.arbiter(name, n)
		}
		return name
	}
	switch {
	case n.Deferred:
		w.setLevel(n, "wiring.Level("+name+".Activation)")
	case n.Level == nil:
		w.line("%s.Settle(0)", name)
	default:
		w.line("b.levels[%d] = %s.Settle(%[1]d)", n.Level.Number, name)
	}
	if n.Level != nil && n.Level.Voice != 0 {
		w.line("%s.Speak(%#b)", name, n.Level.Voice)
	}
	if len(sources) > 0 {
		w.line("%s.Follow(%s)", name, strings.Join(w.addresses(sources), ", "))
	}
	return name
}

func (w *tick) outputs(name string, n *network.Node) {
	w.output(name+".Activation", n, 0)
	if !isGated(n) || !slices.ContainsFunc(n.Args[1:len(network.Outputs)], func(arg *network.Node) bool { return !arg.IsZero() }) {
		w.wants(name, n)
		return
	}
	w.when(atom("%s.Activation > 0", name), func() {
		w.block(w.at[n.ID].inner[1])
		w.wants(name, n)
	})
}

// wants writes all outputs but the activation.
func (w *tick) wants(name string, n *network.Node) {
	for i := 1; i < len(network.Outputs); i++ {
		w.output(name+"."+network.Outputs[i].Go, n, i)
	}
}

func (w *tick) output(name string, n *network.Node, i int) {
	w.comment(n.Notes[i])
	w.assign(target{name: name, zero: true}, n.Args[i])
}

func (w *tick) arbiter(name string, n *network.Node) {
	var args []string
	if n.Op == network.Blend {
		args = append(args, w.expr(n.Args[0]).String())
	}
	if n.Slot != nil {
		args = append(args, w.expr(n.Args[1]).String(), "&"+w.slot(n.Slot))
	} else if n.Op == network.Blend || n.Op == network.Highest {
		args = append(args, "0", "nil")
	}
	args = append(args, w.addresses(n.Args[2:])...)
	w.line("var %s wiring.Wish", name)
	w.line("%s.%s(%s)", name, exported(n.Op.Row().Name()), argumentList(args))
}

func (w *tick) addresses(wishes []*network.Node) (list []string) {
	for _, n := range wishes {
		list = append(list, "&"+w.expr(n).text)
	}
	return list
}

func argumentList(args []string) string {
	if list := strings.Join(args, ", "); len(list) <= longLine {
		return list
	}
	return "\n" + strings.Join(args, ",\n") + ",\n"
}

// bid writes the activation of a lazy proposal.
func (w *tick) bid(n, activation *network.Node) {
	var value string
	if activation.Op == network.If && w.vars[activation.ID] == "" {
		value = w.nameFor(n)
		w.line("var %s float64", value)
		w.assign(target{name: value, zero: true}, activation)
	} else {
		value = w.expr(activation).String()
	}
	if !isLevel(activation, 3) {
		value = "wiring.Level(" + value + ")"
	}
	w.setLevel(n, value)
}

func (w *tick) setLevel(deferred *network.Node, value string) {
	w.line("b.levels[%d] = %s", deferred.Level.Number, value)
	if r := w.races[deferred]; r != nil {
		w.line("%s = %[1]s.Or(%d, b.levels[%d])", r.top, deferred.Level.Number-r.before, deferred.Level.Number)
	}
}

// isLevel reports whether n is plainly from 0 to 1, looking through so many ifs.
func isLevel(n *network.Node, ifs int) bool {
	if n.Op == network.If && ifs > 0 {
		return isLevel(n.Args[1], ifs-1) && isLevel(n.Args[2], ifs-1)
	}
	return n.Op == network.Const && !math.Signbit(n.Value.X) && n.Value.X <= 1
}

// contest writes an arbiter that has deferred proposals and is no race: it finds the winner, and then works out
// what that wants.
func (w *tick) contest(name string, n *network.Node) {
	members := n.Args[2:]
	var bids []string
	for _, member := range members {
		if member.Deferred {
			bids = append(bids, fmt.Sprintf("b.levels[%d]", member.Level.Number))
		} else {
			bids = append(bids, w.expr(member).text+".Activation")
		}
	}
	var lead, last string
	choice := fmt.Sprintf("wiring.First(%s)", argumentList(bids))
	if n.Op == network.Highest {
		choice = fmt.Sprintf("wiring.StickyTop(%s)", argumentList(append([]string{"0", "0"}, bids...)))
	}
	if n.Slot != nil {
		stick := w.repeatable(n.Args[1], w.expr(n.Args[1]), "stick")
		lead, last = w.locals.claim("lead"), w.slot(n.Slot)
		choice = fmt.Sprintf("%s = wiring.StickyTop(%s); %[1]s", lead, argumentList(append([]string{stick, last}, bids...)))
		w.line("var %s wiring.Choice", lead)
	}
	w.line("var %s wiring.Wish", name)
	settled := w.locals.claim("settled", name+"Settled")
	w.line("for %s := false; !%[1]s; { // once, unless the winner turns out to be faulty", settled)
	w.line("switch %s {", choice)
	blocks := w.at[n.ID].inner[len(n.Args):]
	for i, member := range members {
		if !member.Deferred {
			w.line("case %d:\n%s, %s = %s, true", i+1, name, settled, w.expr(member))
			continue
		}
		w.line("case %d: // %s", i+1, member.Level.Name)
		if isLazy(member) {
			inside := w.nested(func() {
				w.block(blocks[0])
				w.wants(name, member)
			})
			w.lines, blocks = append(w.lines, inside...), blocks[len(network.Outputs)-1:]
		} else {
			w.line("%s.Want(&%s)", name, w.expr(member))
		}
		w.line("%s = %s.Win(%d, &%s)", settled, name, member.Level.Number, bids[i])
	}
	w.line("default:\n%s = true\n}\n}", settled)
	if n.Slot != nil {
		w.line("%s = %s", last, lead)
	}
}
