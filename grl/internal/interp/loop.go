package interp

import (
	"math"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// loop is sum, min, max, any or best.
type loop struct {
	op    network.Op
	depth int
	form  form    // of an element
	size  uintptr // of an element

	list, filter, score, value, otherwise signal
}

func newLoop(n *network.Node, args []signal) *loop {
	element := n.Args[network.LoopElement]
	return &loop{
		op: n.Op, depth: depth(element), form: formOf(element.Type), size: element.Type.Go.Size(),
		list: args[network.LoopList], filter: args[network.LoopFilter], score: args[network.LoopScore],
		value: args[network.LoopValue], otherwise: args[network.LoopElse],
	}
}

func (l *loop) run(m *Machine) (result value) {
	list, found, top := l.list(m), false, math.Inf(-1)
	interrupted := m.passes[l.depth] // another loop may be the first to ask for this one
	for i := range length(list) {
		m.clock++
		m.passes[l.depth] = pass{began: m.clock, index: i, element: l.form.load(item(list, uintptr(i)*l.size), 0)}
		if !l.filter(m).Holds() {
			continue
		}
		switch l.op {
		case network.Sum:
			result.Vec, found = result.Add(l.value(m).Vec), true
		case network.Any:
			result, found = l.value(m), true
		case network.Best:
			if score := l.score(m).X; score > top || !found && score == top {
				result, top, found = l.value(m), score, true
			}
		case network.Greatest:
			if v := l.value(m); v.X >= top {
				result, top, found = v, v.X, true
			}
		default:
			if v := l.value(m); -v.X >= top {
				result, top, found = v, -v.X, true
			}
		}
		if l.op == network.Any && result.Holds() {
			break
		}
	}
	m.passes[l.depth] = interrupted
	if !found {
		return l.otherwise(m)
	}
	return result
}
