package gogen

// Casting the rays costs more than all the rest of a network, so a loop over them asks for no more than it reads.

import (
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/perception"
)

const (
	castRays  = "p.CastRays()"
	countRays = "p.RayCount()" // their number and angles need no cast
)

func isRays(n *network.Node) bool { return n.Op == network.Percept && n.Field.Go == "Rays" }

func casts(n *network.Node) bool {
	return n.Op != network.Len && slices.ContainsFunc(n.Args, isRays) || n.Op.Row().Needs&perception.NeedFan != 0
}

func isMember(n, of *network.Node, field string) bool {
	return n.Op == network.Member && n.Args[0] == of && n.Field.Go == field
}

// readsOnlyAngles reports whether a loop reads nothing else of its rays.
func (w *tick) readsOnlyAngles(loop *network.Node) bool {
	ray := loop.Args[network.LoopElement]
	return !w.inBody(loop, func(n *network.Node) bool {
		return slices.Contains(n.Args, ray) && !isMember(n, ray, "Angle")
	}) && loop.Args[network.LoopValue] != ray
}

// horizon returns the distance from which on a loop passes over every ray, or nil.
func (w *tick) horizon(loop *network.Node) *network.Node {
	ray, test := loop.Args[network.LoopElement], loop.Args[network.LoopFilter]
	if loop.Op == network.Any && test.Op == network.Const && loop.Args[network.LoopElse].IsZero() {
		test = loop.Args[network.LoopValue]
	}
	for test.Op == network.And {
		test = test.Args[0]
	}
	if test.Op != network.Less || !isMember(test.Args[0], ray, "Distance") || !w.atHand(test.Args[1]) {
		return nil
	}
	// A draw goes by the ray's place in the fan, and another cast would overwrite the rays that are being read.
	if w.inBody(loop, func(n *network.Node) bool {
		return n.Op == network.Random || casts(n) || n.Op == network.Invoke && mayCast(n.Func)
	}) {
		return nil
	}
	return test.Args[1]
}

// atHand reports whether a node can be written here as plain arithmetic.
func (w *tick) atHand(n *network.Node) bool {
	switch n.Op {
	case network.Add, network.Sub, network.Mul, network.Div, network.Min, network.Max, network.Clamp:
		return w.vars[n.ID] != "" || !slices.ContainsFunc(n.Args, func(arg *network.Node) bool { return !w.atHand(arg) })
	}
	return w.vars[n.ID] != "" || n.Op.IsLeaf()
}

// mayCast errs toward true for a function that calls others which read the percept.
func mayCast(f *network.Func) bool {
	return isRays(f.Result) || slices.ContainsFunc(f.Nodes, func(n *network.Node) bool {
		return casts(n) || n.Op == network.Invoke && n.Func.Senses
	})
}

// inBody reports whether a test holds for some node that a loop may work out for an element.
func (w *tick) inBody(loop *network.Node, test func(*network.Node) bool) bool {
	seen := map[*network.Node]bool{}
	var holds func(n *network.Node) bool
	holds = func(n *network.Node) bool {
		if seen[n] || w.vars[n.ID] != "" {
			return false
		}
		seen[n] = true
		return test(n) || slices.ContainsFunc(n.Args, holds)
	}
	return slices.ContainsFunc(loop.Args[network.LoopFilter:network.LoopElse], holds)
}
