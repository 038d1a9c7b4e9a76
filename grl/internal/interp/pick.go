package interp

import (
	"iter"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// picker runs a pick. No loop lies around one, so its elements are those of the outermost.
type picker struct {
	args      []signal // nil for a stage that would change nothing
	generator network.Op
	form      form    // of an element
	size      uintptr // of an element
}

func (c *compiler) picker(n *network.Node) *picker {
	element := n.Args[network.PickPoint-1].Type
	k := &picker{c.args(n), n.Query.Generator, formOf(element), element.Go.Size()}
	for stage := network.PickPoint; stage < network.PickArgs; stage += 2 {
		if n.Stage(stage) == nil {
			k.args[stage] = nil
		}
	}
	c.pickers[n] = k
	return k
}

// enter makes a place the element. The list is zero for a generator.
func (k *picker) enter(m *Machine, list value, place perception.Place) {
	element := network.Vector(geom.From(place.At))
	if list.At != nil && k.args[network.PickPoint] != nil {
		element = k.form.load(item(list, uintptr(place.Index)*k.size), 0)
	}
	m.clock++
	m.passes[1] = pass{began: m.clock, index: place.Index, element: element}
}

func (k *picker) point(m *Machine, list value, i int) mgl64.Vec2 {
	if k.args[network.PickPoint] == nil {
		return *(*mgl64.Vec2)(item(list, uintptr(i)*k.size))
	}
	k.enter(m, list, perception.Place{Index: i})
	return k.args[network.PickPoint](m).Vec2()
}

func (c *compiler) pick(n *network.Node, at int) step {
	k, offset := c.picker(n), c.slotAt[n.Slot]
	return func(m *Machine) {
		if search := field[perception.Picker](start(m.state), offset); k.args[network.PickWanted](m).Holds() {
			m.picks[at] = k.run(m, search)
		} else {
			*search, m.picks[at] = perception.Picker{}, perception.Pick{}
		}
	}
}

func (k *picker) run(m *Machine, search *perception.Picker) perception.Pick {
	var list value
	q := perception.Query{Stick: k.args[network.PickStick](m).X, Claim: k.args[network.PickClaim](m).Holds()}
	switch from, reach := k.args[network.PickFrom](m), k.args[network.PickReach](m).X; k.generator {
	case network.Spots:
		q.From = perception.Spots(from.Vec2(), reach)
	case network.Shadows:
		q.From = perception.Shadows(from.Vec2(), reach)
	default:
		list = from
		q.From = perception.Listed(length(list), func(i int) mgl64.Vec2 { return k.point(m, list, i) })
	}
	ask := func(stage int, place perception.Place) value {
		k.enter(m, list, place)
		return k.args[stage](m)
	}
	if k.args[network.PickSift] != nil {
		q.Sift = func(place perception.Place) bool { return ask(network.PickSift, place).Holds() }
	}
	if k.args[network.PickBound] != nil {
		q.Bound = func(place perception.Place) float64 { return ask(network.PickBound, place).X }
	}
	if k.args[network.PickTest] != nil {
		q.Test = func(place perception.Place) bool { return ask(network.PickTest, place).Holds() }
	}
	if k.args[network.PickScore] != nil {
		q.Score = func(place perception.Place) float64 { return ask(network.PickScore, place).X }
	}
	return search.Pick(m.percept, q)
}

// Candidates yields each point that a pick had to choose from on the last tick. Meanwhile that is its element, so that
// [Machine.Value] can tell of the nodes in its stages.
func (m *Machine) Candidates(n *network.Node) iter.Seq[mgl64.Vec2] {
	return func(yield func(mgl64.Vec2) bool) {
		k := m.program.pickers[n]
		list := k.args[network.PickFrom](m)
		if k.generator != network.Const {
			list = pointTo(new(k.generator.Row().Points(m.percept, list, k.args[network.PickReach](m))))
		}
		for i := range length(list) {
			at := k.point(m, list, i)
			if k.enter(m, list, perception.Place{At: at, Index: i}); !yield(at) {
				return
			}
		}
	}
}
