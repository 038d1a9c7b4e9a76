package network

import "hash/fnv"

// Func is a function or a behavior that an outlined network calls, with [Invoke], instead of inlining it.
// Its Inputs are the inputs and the common calls that it reads.
// Each call has its own copy of the state that its nodes mention.
type Func struct {
	Network
	ResultDoc string // the author's comment on what it returns
	Stateful  bool
	Senses    bool // it reads the percept
	Costly    bool // it has a node for which IsCostly holds

	// Wanted is one more parameter, of a function with state whose result is costly: whether to work that out.
	Wanted *Port
}

// Site returns the site of the random draw with a key such as "wander/random#2". In a Func, whose code serves
// many calls, a Random node finds its site in its Slot, which has that key and is not saved.
func (n *Network) Site(key string) uint64 {
	site := fnv.New64a()
	site.Write([]byte(n.Name + "/" + key))
	return site.Sum64()
}

// IsCostly reports whether the node takes far longer than a test of whether it is needed.
func (n *Node) IsCostly() bool {
	if n.Op == Invoke {
		return n.Func.Costly
	}
	return n.Op.Row().Cost >= Costly || n.Op.Asks()
}

// IsTrivial reports whether the node takes no longer to repeat than to remember.
func (n *Node) IsTrivial() bool {
	atHand := func(n *Node) bool { return n.Op.IsLeaf() || n.Op == Store }
	if n.Op.IsComparison() {
		return atHand(n.Args[0]) && atHand(n.Args[1])
	}
	return n.Op.IsLeaf() || n.Op == Member || n.Op == Not || n.Op == Len
}
