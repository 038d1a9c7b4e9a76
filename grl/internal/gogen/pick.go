package gogen

import (
	"fmt"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// pick writes a query, whose stages are function literals, and returns the variable that holds its answer.
func (w *tick) pick(n *network.Node) string {
	name, search := w.nameFor(n), w.slot(n.Slot)
	switch wanted := n.Args[network.PickWanted]; {
	case wanted.Op == network.Const && wanted.Value.Holds():
		w.query(name+" := "+search, n)
	default:
		test := w.expr(wanted)
		w.line("var %s perception.Pick", name)
		w.when(test, func() { w.query(name+" = "+search, n) })
		w.lines[len(w.lines)-1] = fmt.Sprintf("} else {\n%s = perception.Picker{}", search)
		w.line("}")
	}
	return name
}

func (w *tick) query(start string, n *network.Node) {
	w.block(w.at[n.ID].inner[network.PickFrom])
	from, reach, claim, stick := w.expr(n.Args[network.PickFrom]), w.expr(n.Args[network.PickReach]), w.expr(n.Args[network.PickClaim]), w.expr(n.Args[network.PickStick])
	w.line("%s.Pick(p, perception.Query{", start)
	switch {
	case n.Query.Generator != network.Const:
		w.line("From: perception.%s(%s, %s),", exported(n.Query.Generator.Row().Name()), from.vec2(), reach)
	case n.Stage(network.PickPoint) == nil:
		w.line("From: perception.Points(%s),", from)
	default:
		w.stage(n, network.PickPoint, from, fmt.Sprintf("From: perception.Listed(len(%s), ", from), "),")
	}
	for stage, field := range []string{network.PickSift: "Sift", network.PickBound: "Bound", network.PickTest: "Test", network.PickScore: "Score"} {
		if field != "" && n.Stage(stage) != nil {
			w.stage(n, stage, from, field+": ", ",")
		}
	}
	if !n.Args[network.PickStick].IsZero() {
		w.line("Stick: %s,", stick)
	}
	if !n.Args[network.PickClaim].IsZero() {
		w.line("Claim: %s,", claim)
	}
	w.line("})")
}

// stage writes one function literal, between two texts.
func (w *tick) stage(n *network.Node, stage int, list code, before, after string) {
	element, value := n.Args[stage-1], n.Args[stage]
	vars, param := &loopVars{}, ""
	w.loops[element] = vars
	body := w.nested(func() {
		vars.element = w.locals.claim(unexported(element.Name), "at", "candidate")
		if stage == network.PickPoint {
			param = w.locals.claim("i", "j")
			vars.index = param
			w.line("return %s", w.enter(n, stage).vec2())
			return
		}
		param = w.locals.claim("place")
		vars.index = param + ".Index"
		w.block(w.at[n.ID].inner[stage])
		w.assign(returned, value)
	})
	if stage == network.PickPoint {
		w.line("%sfunc(%s int) mgl64.Vec2 {", before, param)
	} else {
		w.line("%sfunc(%s perception.Place) %s {", before, param, value.Type.Go)
	}
	switch {
	case !vars.elementUsed:
	case n.Stage(network.PickPoint) == nil:
		w.line("%s := geom.From(%s.At)", vars.element, param)
	default:
		w.takeElement(list, element.Type, vars)
	}
	w.lines = append(append(w.lines, body...), "}"+after)
}
