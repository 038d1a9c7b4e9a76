package flatten

import (
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// identity is equal for nodes that have the same value on every tick.
type identity struct {
	op    network.Op
	typ   *network.Type
	args  [3]*network.Node
	value network.Key
	field *network.Field
	port  *network.Port
	body  *network.Call // in an outlined network
}

// add appends a node that is never merged with another.
func (f *frame) add(n network.Node) *network.Node {
	for i, arg := range n.Args {
		n.Loops |= arg.Loops
		if arg.Deferred && !n.Op.IsArbiter() { // while outlining: the flat network has shown that this reader is dead
			n.Args[i] = f.constant(n.Pos, network.Proposal, network.Value{})
		}
	}
	n.ID, n.Call, n.Step = len(f.net.Nodes), f.call, f.step
	f.net.Nodes = append(f.net.Nodes, &n)
	return &n
}

// share returns a node with the value of n: a simpler one, an existing one, or else a new one.
func (f *frame) share(n network.Node) *network.Node {
	if n.Op == network.Scale && n.Args[0].Type == network.Float {
		n.Args[0], n.Args[1] = n.Args[1], n.Args[0]
	}
	if simpler := f.fold(&n); simpler != nil {
		return simpler
	}
	id := identity{op: n.Op, typ: n.Type, value: n.Value.Key(), field: n.Field, port: n.Port}
	if f.library != nil && !n.Op.IsLeaf() {
		if !n.IsTrivial() && !n.IsCostly() {
			return f.add(n)
		}
		id.body = f.call
	}
	copy(id.args[:], n.Args)
	node := f.shared[id]
	if node == nil {
		node = f.add(n)
		f.shared[id] = node
	}
	return node
}

func (f *frame) constant(pos syntax.Pos, t *network.Type, v network.Value) *network.Node {
	return f.share(network.Node{Op: network.Const, Type: t, Value: v, Pos: pos})
}

// fold returns a simpler node with the same bits as n, or nil. So x*0 stays, because x may be NaN or negative.
func (f *frame) fold(n *network.Node) *network.Node {
	if len(n.Args) == 0 {
		return nil
	}
	x, y := n.Args[0], n.Args[len(n.Args)-1]
	if n.Op.IsArithmetic() && !slices.ContainsFunc(n.Args, func(arg *network.Node) bool { return arg.Op != network.Const }) {
		return f.constant(n.Pos, n.Type, n.Op.Row().Value(network.Three(n.Args, func(arg *network.Node) network.Value { return arg.Value })))
	}
	switch n.Op {
	case network.If:
		switch {
		case x.IsZero() || n.Args[1] == y:
			return y
		case x.Op == network.Const:
			return n.Args[1]
		}
	case network.And, network.Or:
		if x.Op == network.Const {
			x, y = y, x
		}
		switch {
		case x == y || y.Op == network.Const && y.IsZero() == (n.Op == network.Or):
			return x
		case y.Op == network.Const:
			return y
		}
	case network.Not, network.Neg, network.VecNeg:
		if x.Op == n.Op {
			return x.Args[0]
		}
	case network.Mul, network.Scale, network.Div, network.Shrink:
		switch {
		case isOne(y):
			return x
		case isOne(x) && n.Op == network.Mul:
			return y
		case y.Op == network.Const && y.Value.X == 0 && (n.Op == network.Div || n.Op == network.Shrink):
			return f.constant(n.Pos, n.Type, network.Value{})
		}
	case network.Member:
		switch isY := n.Field.Name == "y"; {
		case x.Op == network.MakeVec && isY:
			return x.Args[1]
		case x.Op == network.MakeVec:
			return x.Args[0]
		case x.Op == network.Const && isY:
			return f.constant(n.Pos, n.Type, network.Number(x.Value.Y))
		case x.Op == network.Const:
			return f.constant(n.Pos, n.Type, network.Number(x.Value.X))
		}
	}
	return nil
}

func isOne(n *network.Node) bool {
	return n.Op == network.Const && n.Type == network.Float && n.Value.X == 1
}
