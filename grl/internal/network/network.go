// Package network defines what the compiler's front end produces and every back end reads: one behavior as a
// flat list of nodes, with all calls inlined.
//
// To run a tick, work out each node in order. A State node gives the value that its slot had when the tick began,
// and a Store sets the value for the next tick. Nodes whose Loops is not zero are worked out by their loop, once
// for each element. Nothing else has an effect, so a back end may skip any node whose value it does not need, as
// long as it runs those that are [Node.Pinned].
package network

import (
	"strconv"

	"github.com/skulk-go/skulk/grl/internal/syntax"
	"github.com/skulk-go/skulk/perception"
)

// Network is one behavior.
type Network struct {
	Name    string
	Doc     string
	Params  []*Port
	Inputs  []*Port
	Actions []string // the name of each bit of a constant action
	Slots   []*Slot
	Saved   []Saved
	Levels  []*Level
	Plans   []*Schedule
	Nodes   []*Node // each after its arguments
	Result  *Node
	Needs   perception.Needs
}

// Port is a value that comes from the game: a parameter or an input.
type Port struct {
	Name    string
	Doc     string
	Type    *Type
	Default *Value // nil if there is none
	Range   *Span  // likewise
	Unit    Unit
}

// Slot is one value that survives from tick to tick.
type Slot struct {
	Name    string
	Doc     string
	Call    *Call
	Type    *Type
	Initial Value
	Started bool // it says whether the slot before it has been given its first value
}

// Key names the slot by the first call that has it. Edits elsewhere in the network do not change it.
func (s *Slot) Key() string { return s.Call.Path() + s.Name }

// Saved is an entry in a save. A slot that several calls share has one for each, so it outlives any of them.
type Saved struct {
	Key  string
	Slot *Slot
}

// Level is a behavior that explanations can name.
type Level struct {
	Name    string // "name", "name#2"; empty for a parameter, which explains itself
	Number  int    // from 1, in the order of Network.Levels
	Wrapper bool   // it passes a leader on, so it is listed only when it is faulty
	Port    *Port  // for a proposal that is a parameter of the network
	Voice   uint32 // by which the result tells whether that had a say; 0 if there was no bit to spare
}

// Call is one inlined call of a function or a behavior.
type Call struct {
	Parent   *Call // nil for the network's own behavior
	Name     string
	Doc      string
	Label    string // tells it from others in the author's terms: the signal that it gives, or its name and argument
	Ordinal  int    // 2 for the second call of this name in the parent's body
	Behavior bool
	Common   bool // it is run once for the whole network, whichever behaviors read it
	Pos      syntax.Pos
}

// Path lists the calls that lead here, as in "take_cover/rose#2/".
func (c *Call) Path() string { return string(c.appendPath(nil)) }

func (c *Call) appendPath(path []byte) []byte {
	if c.Parent == nil {
		return path
	}
	return append(append(c.Parent.appendPath(path), Numbered(c.Name, c.Ordinal)...), '/')
}

// Owner returns the innermost behavior that c is, or is part of. A common call is part of the network's own.
func (c *Call) Owner() *Call {
	for common := false; (common || !c.Behavior) && c.Parent != nil; c = c.Parent {
		common = common || c.Common
	}
	return c
}

// Numbered tells the nth use of a name from the first.
func Numbered(name string, n int) string {
	if n < 2 {
		return name
	}
	return name + "#" + strconv.Itoa(n)
}

// Node is one signal.
type Node struct {
	ID    int // its index in Network.Nodes
	Op    Op
	Type  *Type
	Args  []*Node
	Loops uint8 // a bit for each enclosing loop whose element it depends on, the outermost lowest

	Value Value     // Const
	Field *Field    // Percept, Member
	Port  *Port     // Input, Param
	Slot  *Slot     // State, Store, Pick, and an arbiter that sticks
	Level *Level    // Propose, unless only its vector, action or face is used; a Param that is a proposal
	Func  *Func     // Invoke
	Site  uint64    // Random
	Query Query     // Pick
	Plan  *Schedule // Plan
	Step  *Step     // in which it was made, or nil. A node that is pinned or calls a function with state runs only in that
	Muted bool      // Propose: nobody looks at it while it is inactive, so it is then all zero

	// Deferred marks a Propose whose only reader is a Highest or a Priority. Its vector and face are looked at,
	// and so can be found faulty, only if its activation wins. The arbiter then chooses again.
	Deferred bool

	Pos   syntax.Pos
	Call  *Call    // where it was first worked out
	Name  string   // of the signal, parameter or function that it is the value of; may be empty
	Named bool     // Name comes from let, const or an assignment
	Doc   string   // the author's comment
	Notes []string // Propose: the author's comment on each output
}

// Pinned reports whether the node must run on every tick of its Step, because it leaves something behind.
func (n *Node) Pinned() bool {
	return n.Op == Store || n.Op == Plan || n.Op == Pick || n.Op.IsArbiter() || n.Level != nil
}

// IsZero reports whether the node is the constant zero, false, none or idle.
func (n *Node) IsZero() bool { return n.Op == Const && n.Value.IsZero() }
