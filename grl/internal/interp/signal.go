package interp

import (
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// signal compiles a node that is not pinned.
func (c *compiler) signal(n *network.Node) signal {
	args := c.args(n)
	switch {
	case n.Op.IsLeaf():
		return c.leaf(n)
	case n.Op.IsLoop():
		return newLoop(n, args).run
	case n.Op.IsArithmetic():
		return c.arithmetic(n, args)
	case n.Op.Row().Points != nil:
		at, points := reserve(&c.lists, 1), n.Op.Row().Points
		return func(m *Machine) value {
			m.lists[at] = points(m.percept, args[0](m), args[1](m))
			return pointTo(&m.lists[at])
		}
	case n.Op.Asks():
		return ask(n.Op.Row(), args)
	}
	switch n.Op {
	case network.Random:
		site, loops := n.Site, len(n.Args)
		return func(m *Machine) value {
			site := site
			for i, pass := range m.passes[1 : 1+loops] {
				site += uint64(pass.index) << (16 * i)
			}
			return network.Number(m.percept.Random(site))
		}
	case network.Member:
		return member(n, args[0])
	case network.Len:
		list := args[0]
		return func(m *Machine) value { return network.Number(float64(length(list(m)))) }
	case network.At:
		list, index, zero := args[0], args[1], c.constant(n.Type, network.Value{})
		form, size := formOf(n.Type), n.Type.Go.Size()
		return func(m *Machine) value {
			if list, i := list(m), index(m).X; i >= 0 && i < float64(length(list)) {
				return form.load(item(list, uintptr(i)*size), 0)
			}
			return zero
		}
	case network.If:
		test, then, otherwise := args[0], args[1], args[2]
		if gate := slices.Index(c.gates.Ifs, n); gate >= 0 {
			test = func(m *Machine) value {
				holds := args[0](m)
				m.arms[gate] = holds.Holds()
				return holds
			}
		}
		return func(m *Machine) value {
			if test(m).Holds() {
				return then(m)
			}
			return otherwise(m)
		}
	}
	at := reserve(&c.wishes, 1) // a proposal that explanations do not list
	propose := c.wish(n, at)
	return func(m *Machine) value {
		propose(m)
		return pointTo(&m.wishes[at])
	}
}

func (c *compiler) leaf(n *network.Node) signal {
	switch n.Op {
	case network.Const:
		v := c.constant(n.Type, n.Value)
		return func(*Machine) value { return v }
	case network.Percept:
		form, offset := locate(n.Field)
		return func(m *Machine) value { return form.load(address(m.percept), offset) }
	case network.State:
		form, offset := formOf(n.Type), c.slotAt[n.Slot]
		return func(m *Machine) value { return form.load(start(m.before), offset) }
	case network.Element:
		depth := depth(n)
		return func(m *Machine) value { return m.passes[depth].element }
	}
	form, offset := formOf(n.Type), c.portAt[n.Port]
	return func(m *Machine) value { return form.load(m.ports, offset) }
}

func (c *compiler) store(n *network.Node) step {
	form, offset, next := formOf(n.Type), c.slotAt[n.Slot], c.signals[n.Args[0].ID]
	return func(m *Machine) { form.store(start(m.state), offset, next(m)) }
}

func member(n *network.Node, of signal) signal {
	switch {
	case n.Args[0].Type != network.Vec:
		form, offset := locate(n.Field)
		return func(m *Machine) value { return form.load(of(m).At, offset) }
	case n.Field.Name == "x":
		return func(m *Machine) value { return network.Number(of(m).X) }
	}
	return func(m *Machine) value { return network.Number(of(m).Y) }
}

// arithmetic leaves an operation to its row. It skips the right side of && and ||, and holds a constant one itself.
func (c *compiler) arithmetic(n *network.Node, args []signal) signal {
	apply, a, b := n.Op.Row().Value, args[0], args[len(args)-1]
	switch last := n.Args[len(args)-1]; {
	case n.Op == network.And || n.Op == network.Or:
		decisive := n.Op == network.Or
		return func(m *Machine) value {
			if left := a(m); left.Holds() == decisive {
				return left
			}
			return b(m)
		}
	case len(args) == 1:
		return func(m *Machine) value { return apply(a(m), value{}, value{}) }
	case len(args) == 2 && last.Op == network.Const:
		constant := c.constant(last.Type, last.Value)
		return func(m *Machine) value { return apply(a(m), constant, value{}) }
	case len(args) == 2:
		return func(m *Machine) value { return apply(a(m), b(m), value{}) }
	}
	middle := args[1]
	return func(m *Machine) value { return apply(a(m), middle(m), b(m)) }
}

func ask(row *network.Row, args []signal) signal {
	return func(m *Machine) value {
		a, b, c := network.Three(args, func(arg signal) value { return arg(m) })
		return row.Ask(m.percept, a, b, c)
	}
}
