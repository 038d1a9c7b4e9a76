package network

import (
	"math"

	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/perception/geom"
)

// Op is what a node does.
type Op uint8

// The operations.
const (
	Const Op = iota
	Percept
	Input
	Param
	State
	Element // of the list that a loop is reading

	Store  // the next value
	Random // the Elements of the enclosing loops, whose indexes vary the draw
	Member // a vec, ray, ally or proposal
	Len    // list
	At     // list, index
	If     // condition, then, else

	// Propose takes the four Outputs, and then the proposals whose leader it passes on.
	Propose

	// Invoke is found only in outlined networks. It takes a Func's parameters and inputs, and if that is a
	// behavior, it stands for a Propose and ends with the same proposals.
	Invoke

	// An arbiter takes a margin, a stick and the proposals.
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

	// The rest are arithmetic, and Apply defines them.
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
	Mod
	Abs
	Min
	Max
	Sqrt
	Floor
	Sin
	Cos
	Atan2
	Exp
	RoundTime
	MakeVec
	VecNeg
	VecAdd
	VecSub
	Scale  // vec, float
	Shrink // vec, float
	Length
	Unit
	Dot
	Cross
	Rotate
	Union
	Intersect
	Without
	Has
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

// IsComparison reports whether op is one of == != < <= > >=.
func (op Op) IsComparison() bool { return Equal <= op && op <= AtLeast }

// IsArithmetic reports whether Apply defines op.
func (op Op) IsArithmetic() bool { return op >= Not }

// Value is a float (in X), a vec, a bool (in Bits) or an action (in Bits). Its zero is the zero of every type.
type Value struct {
	geom.Vec
	Bits uint64
}

// Number makes a float.
func Number(x float64) Value { return Value{Vec: geom.Vec{X: x}} }

// Truth makes a bool.
func Truth(b bool) Value {
	if b {
		return Value{Bits: 1}
	}
	return Value{}
}

// Key is equal for values with the same bits.
func (v Value) Key() [3]uint64 {
	return [3]uint64{math.Float64bits(v.X), math.Float64bits(v.Y), v.Bits}
}

// Apply does one arithmetic operation, to the same bits as generated Go. One with a single argument ignores b.
func Apply(op Op, a, b Value) Value {
	switch op {
	case Not:
		return Truth(a.Bits == 0)
	case And, Intersect:
		return Value{Bits: a.Bits & b.Bits}
	case Or, Union:
		return Value{Bits: a.Bits | b.Bits}
	case Without:
		return Value{Bits: a.Bits &^ b.Bits}
	case Has:
		return Truth(a.Bits&b.Bits == b.Bits)
	case Equal:
		return Truth(a == b)
	case Unequal:
		return Truth(a != b)
	case Less:
		return Truth(a.X < b.X)
	case AtMost:
		return Truth(a.X <= b.X)
	case Greater:
		return Truth(a.X > b.X)
	case AtLeast:
		return Truth(a.X >= b.X)
	case Neg:
		return Number(-a.X)
	case Add:
		return Number(a.X + b.X)
	case Sub:
		return Number(a.X - b.X)
	case Mul:
		return Number(float64(a.X * b.X))
	case Div:
		return Number(geom.Div(a.X, b.X))
	case Mod:
		return Number(geom.Mod(a.X, b.X))
	case Abs:
		return Number(math.Abs(a.X))
	case Min:
		return Number(min(a.X, b.X))
	case Max:
		return Number(max(a.X, b.X))
	case Sqrt:
		return Number(geom.Sqrt(a.X))
	case Floor:
		return Number(math.Floor(a.X))
	case Sin:
		return Number(geom.Sin(a.X))
	case Cos:
		return Number(geom.Cos(a.X))
	case Atan2:
		return Number(geom.Atan2(a.X, b.X))
	case Exp:
		return Number(geom.Exp(a.X))
	case RoundTime:
		return Number(wiring.RoundTime(a.X))
	case MakeVec:
		return Value{Vec: geom.Vec{X: a.X, Y: b.X}}
	case VecNeg:
		return Value{Vec: a.Neg()}
	case VecAdd:
		return Value{Vec: a.Add(b.Vec)}
	case VecSub:
		return Value{Vec: a.Sub(b.Vec)}
	case Scale:
		return Value{Vec: a.Scale(b.X)}
	case Shrink:
		return Value{Vec: a.Div(b.X)}
	case Length:
		return Number(a.Len())
	case Unit:
		return Value{Vec: a.Unit()}
	case Dot:
		return Number(a.Dot(b.Vec))
	case Cross:
		return Number(a.Cross(b.Vec))
	case Rotate:
		return Value{Vec: a.Rotate(b.X)}
	}
	panic("network: not an arithmetic operation")
}
