package network

// The arguments of a Pick node. Each stage, from PickPoint on, is a pair: an Element of its own, and then a value.
const (
	PickFrom   = iota // a list, or the first argument of a generator
	PickReach         // the second
	PickWanted        // whether its answer may be read on this tick
	PickClaim
	PickStick

	PickPoint = 2*iota - 4 // where an element is
	PickSift               // the cheap tests
	PickBound              // cheap, and never below the score; +Inf if there is none
	PickTest               // the costly ones
	PickScore
	PickArgs = PickScore + 1
)

// Query is what a Pick node knows beyond its arguments.
type Query struct {
	Generator Op   // Spots or Shadows, or else Const for a list
	Exact     bool // the bound is the score
}

// ElementOf returns the Element for each value of which a node reads one of its arguments, or nil.
func (n *Node) ElementOf(arg int) *Node {
	switch {
	case n.Op.IsLoop() && arg != LoopList && arg != LoopElse:
		return n.Args[LoopElement]
	case n.Op == Pick && arg >= PickPoint-1:
		return n.Args[arg-1+arg%2]
	}
	return nil
}

// Stage returns the value of one of a pick's stages, or nil if it would change nothing.
func (n *Node) Stage(stage int) *Node {
	value := n.Args[stage]
	switch passes := value.Op == Const && value.Value.Holds(); {
	case stage == PickPoint && value.Op == Element, passes, stage == PickScore && n.Query.Exact:
		return nil
	case stage == PickBound && !n.Query.Exact && value.Op == Const && value.Value.X == Anything.High:
		return nil
	}
	return value
}
