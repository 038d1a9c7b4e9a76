package interp

import (
	"reflect"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/perception"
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
		return arithmetic(n.Op, args[0], args[len(args)-1], len(args) == 1)
	}
	switch n.Op {
	case network.Random:
		site, loops := n.Site, len(n.Args)
		return func(m *Machine) value {
			site := site
			for i, pass := range m.passes[1 : 1+loops] {
				site += uint64(pass.index) << (16 * i)
			}
			return number(m.percept.Random(site))
		}
	case network.Member:
		return member(n, args[0])
	case network.Len:
		list := args[0]
		return func(m *Machine) value { return number(float64(list(m).len())) }
	case network.At:
		list, index, zero := args[0], args[1], c.constant(n.Type, network.Value{})
		form, size := formOf(n.Type), innerTypes[n.Type].Size()
		return func(m *Machine) value {
			if list, i := list(m), index(m).X; i >= 0 && i < float64(list.len()) {
				return form.load(list.item(uintptr(i)*size), 0)
			}
			return zero
		}
	case network.If:
		test, then, otherwise := args[0], args[1], args[2]
		return func(m *Machine) value {
			if test(m).holds() {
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
		form, offset := locate(reflect.TypeFor[perception.Percept](), n.Field)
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
	switch whole := n.Args[0].Type; {
	case whole != network.Vec:
		form, offset := locate(innerTypes[whole], n.Field)
		return func(m *Machine) value { return form.load(of(m).at, offset) }
	case n.Field.Name == "x":
		return func(m *Machine) value { return number(of(m).X) }
	}
	return func(m *Machine) value { return number(of(m).Y) }
}

// arithmetic leaves an operation to [network.Apply], but for the commonest, which save a call and a jump.
func arithmetic(op network.Op, a, b signal, unary bool) signal {
	switch op {
	case network.And:
		return func(m *Machine) value { return truth(a(m).holds() && b(m).holds()) }
	case network.Or:
		return func(m *Machine) value { return truth(a(m).holds() || b(m).holds()) }
	case network.Less:
		return func(m *Machine) value { return truth(a(m).X < b(m).X) }
	case network.Greater:
		return func(m *Machine) value { return truth(a(m).X > b(m).X) }
	case network.Add:
		return func(m *Machine) value { return number(a(m).X + b(m).X) }
	case network.Sub:
		return func(m *Machine) value { return number(a(m).X - b(m).X) }
	case network.Mul:
		return func(m *Machine) value { return number(float64(a(m).X * b(m).X)) }
	case network.Dot:
		return func(m *Machine) value { return number(a(m).Dot(b(m).Vec)) }
	}
	if unary {
		return func(m *Machine) value { return value{Value: network.Apply(op, a(m).Value, network.Value{})} }
	}
	return func(m *Machine) value { return value{Value: network.Apply(op, a(m).Value, b(m).Value)} }
}
