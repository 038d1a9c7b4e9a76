package gogen

import (
	"github.com/skulk-go/skulk/grl/internal/network"
)

// loopVars are the variables of one range loop. Go refuses those that are declared and not used.
type loopVars struct {
	index, element         string
	indexUsed, elementUsed bool
}

func (l *loopVars) useIndex() string {
	l.indexUsed = true
	return l.index
}

// element reads a loop's element. Records are reached through a pointer, because Go copies values that
// hold arrays through memory.
func (w *tick) element(n *network.Node) code {
	l := w.loops[n]
	l.elementUsed = true
	if n.Type.Kind == network.Record {
		return code{text: "*" + l.element, prec: precUnary}
	}
	return atom("%s", l.element)
}

// loop writes sum, min, max, any or best into a variable that holds zero.
func (w *tick) loop(result string, n *network.Node) {
	list := w.list(n)
	var found, top string
	hasElse := !n.Args[network.LoopElse].IsZero()
	switch n.Op {
	case network.Least, network.Best, network.Greatest:
		found, top = w.locals.claim("found"), w.locals.claim("top")
		start := "math.Inf(-1)"
		if n.Op == network.Least {
			start = "math.Inf(1)"
		}
		if n.Op == network.Best || hasElse {
			w.line("%s, %s := %s, false", top, found, start)
		} else {
			w.line("%s := %s", top, start)
			found = ""
		}
	default:
		if hasElse {
			found = w.locals.claim("found")
			w.line("%s := false", found)
		}
	}

	element, vars := n.Args[network.LoopElement], &loopVars{}
	w.loops[element] = vars
	body := w.nested(func() {
		vars.element, vars.index = w.locals.claim(unexported(element.Name), unexported("inner_"+element.Name)), w.locals.claim("i", "j", "k")
		if scoresFirst(n) {
			w.accumulate(result, found, top, n)
		} else {
			w.filter(n, func() { w.accumulate(result, found, top, n) })
		}
	})
	w.rangeClause(list, element.Type, vars)
	w.lines = append(append(w.lines, body...), "}")
	if hasElse {
		w.when(atom("!%s", found), func() {
			w.block(w.at[n.ID].inner[network.LoopElse])
			w.assign(target{name: result, zero: true}, n.Args[network.LoopElse])
		})
	}
}

// list returns what a loop ranges over.
func (w *tick) list(loop *network.Node) code {
	list := loop.Args[network.LoopList]
	if !isRays(list) {
		return w.expr(list)
	}
	if w.readsOnlyAngles(loop) {
		return atom(countRays)
	}
	if horizon := w.horizon(loop); horizon != nil {
		near := w.locals.claim("near")
		w.line("%s := p.RaysWithin(%s)", near, w.expr(horizon))
		return atom("%s", near)
	}
	return atom(castRays)
}

// filter writes what is done only for the elements that a loop selects.
func (w *tick) filter(n *network.Node, write func()) {
	if test := w.enter(n, network.LoopFilter); test.text == "true" {
		write()
	} else {
		w.when(test, write)
	}
}

func (w *tick) rangeClause(list code, of *network.Type, vars *loopVars) {
	if !vars.indexUsed && !vars.elementUsed {
		w.line("for range %s {", header(list))
		return
	}
	w.line("for %s := range %s {", vars.index, header(list))
	w.takeElement(list, of, vars)
}

func (w *tick) takeElement(list code, of *network.Type, vars *loopVars) {
	if list.text == castRays {
		list.text = "p.Rays"
	}
	switch item := list.text + "[" + vars.index + "]"; {
	case !vars.elementUsed:
	case list.text == countRays:
		w.line("%s := perception.Ray{Angle: p.RayAngle(%s)}", vars.element, vars.index)
	case of.Kind == network.Record:
		w.line("%s := &%s", vars.element, item)
	default:
		w.line("%s := %s", vars.element, fromAPI(of, item))
	}
}

// accumulate writes what a loop does with a selected element. A value or score that is NaN never wins.
func (w *tick) accumulate(result, found, top string, n *network.Node) {
	note := func() {
		if found != "" {
			w.line("%s = true", found)
		}
	}
	switch n.Op {
	case network.Sum:
		if value := w.enter(n, network.LoopValue); n.Type == network.Vec {
			w.line("%s = %[1]s.Add(%s)", result, value)
		} else {
			w.line("%s += %s", result, value)
		}
		note()
	case network.Any:
		note()
		w.when(w.enter(n, network.LoopValue), func() {
			if w.set(target{name: result}, "true"); result != returned.name {
				w.line("break")
			}
		})
	case network.Best:
		score := w.repeatable(n.Args[network.LoopScore], w.enter(n, network.LoopScore), "score")
		take := func() {
			w.line("%s, %s = %s, true", top, found, score)
			w.block(w.at[n.ID].inner[network.LoopValue])
			w.assign(target{name: result}, n.Args[network.LoopValue])
		}
		w.when(atom("%s > %s || !%s && %[1]s == %[2]s", score, top, found), func() {
			if scoresFirst(n) {
				w.filter(n, take)
			} else {
				take()
			}
		})
	default:
		value, beats := w.repeatable(n.Args[network.LoopValue], w.enter(n, network.LoopValue), "value"), ">="
		if n.Op == network.Least {
			beats = "<="
		}
		w.when(atom("%s %s %s", value, beats, top), func() {
			w.line("%s, %s = %s, %[3]s", result, top, value)
			note()
		})
	}
}

// repeatable returns the value of a node in a form that can be written, or run, more than once.
func (w *tick) repeatable(n *network.Node, value code, name string) string {
	if w.vars[n.ID] != "" || n.Op.IsLeaf() || n.Op == network.Member && n.Args[0].Op == network.Element {
		return value.text
	}
	name = w.locals.claim(name)
	w.line("%s := %s", name, value)
	return name
}
