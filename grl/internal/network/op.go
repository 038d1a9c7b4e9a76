package network

import "github.com/skulk-go/skulk/behaviors/wiring"

// Op is what a node does, and its index in [Rows].
type Op uint8

// The operations that some stage of the compiler treats in a way of its own. The others have only a row.
const (
	Const Op = iota
	Percept
	Input
	Param
	State
	Element // of the list that a loop is reading

	Store  // the next value
	Random // the Elements of the enclosing loops, whose indexes vary the draw
	Member // a vec, a record or a proposal
	Len    // list
	At     // list, index
	If     // condition, then, else

	// Propose takes the four Outputs, and then the proposals whose leader it passes on.
	Propose

	// Invoke is found only in outlined networks. It takes a Func's parameters and inputs, and if that is a
	// behavior, it stands for a Propose and ends with the same proposals.
	Invoke

	// Plan takes the arguments named by PlanStep and its kin.
	Plan

	// An arbiter takes a margin, a stick and the proposals. They are in the order of their [wiring.Rule].
	Blend
	Highest
	Priority
	Together
	Also

	// A loop takes the arguments named by LoopList and its kin.
	Sum
	Least
	Greatest
	Any
	Best

	// Pick takes the arguments named by PickFrom and its kin.
	Pick
	Spots
	Shadows
	Walk

	// Arithmetic.
	Not
	And
	Or
	Equal
	Unequal
	Less
	AtMost
	Greater
	AtLeast
	Neg
	Add
	Sub
	Mul
	Div
	Min
	Max
	Clamp
	MakeVec
	VecNeg
	VecAdd
	VecSub
	Scale
	Shrink
	Rotate
)

// The arguments of a loop. Those that the author left out are true, zero and zero.
const (
	LoopList = iota
	LoopElement
	LoopFilter
	LoopScore
	LoopValue
	LoopElse
)

// IsLeaf reports whether op only reads a value that is already there.
func (op Op) IsLeaf() bool { return op <= Element }

// IsArbiter reports whether op combines proposals.
func (op Op) IsArbiter() bool { return Blend <= op && op <= Also }

// IsLoop reports whether op reads every element of a list.
func (op Op) IsLoop() bool { return Sum <= op && op <= Best }

// HasFor reports whether op is written with for.
func (op Op) HasFor() bool { return op.IsLoop() || op == Pick }

// IsComparison reports whether op is one of == != < <= > >=.
func (op Op) IsComparison() bool { return Equal <= op && op <= AtLeast }

// IsArithmetic reports whether the result of op depends on its arguments alone.
func (op Op) IsArithmetic() bool { return op.Row().Value != nil }

// Asks reports whether op puts a question to the percept.
func (op Op) Asks() bool { return op.Row().Ask != nil || op.Row().Points != nil }

// Rule returns the rule of an arbiter.
func (op Op) Rule() wiring.Rule { return wiring.Rule(op - Blend) }
