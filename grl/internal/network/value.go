package network

import (
	"math"
	"unsafe"

	"github.com/skulk-go/skulk/perception/geom"
)

// Value is a float (in X), a vec, a bool or an action (in Bits), or else the address of what it stands for.
// Its zero is the zero of every type. Any larger, it would not stay in registers.
type Value struct {
	geom.Vec
	Bits uint64
	At   unsafe.Pointer // of a text's string, and in the interpreter of a proposal, a list or a record
}

// Number makes a float.
func Number(x float64) Value { return Value{Vec: geom.Vec{X: x}} }

// Vector makes a vec.
func Vector(v geom.Vec) Value { return Value{Vec: v} }

// Truth makes a bool.
func Truth(b bool) Value {
	if b {
		return Value{Bits: 1}
	}
	return Value{}
}

// Quoted makes a text.
func Quoted(text string) Value { return Value{At: unsafe.Pointer(&text)} }

// Holds returns a bool.
func (v Value) Holds() bool { return v.Bits != 0 }

// Text returns a text, and nothing for the other plain types.
func (v Value) Text() string {
	if v.At == nil {
		return ""
	}
	return *(*string)(v.At)
}

// Key is equal for constants with the same bits.
type Key struct {
	x, y, bits uint64
	text       string
}

// Key returns the key of a constant.
func (v Value) Key() Key { return Key{math.Float64bits(v.X), math.Float64bits(v.Y), v.Bits, v.Text()} }

// IsZero reports whether a constant is the zero of its type, which minus zero is not.
func (v Value) IsZero() bool { return v.Key() == Key{} }

func (v Value) equals(w Value) bool {
	return v.Vec == w.Vec && v.Bits == w.Bits && v.Text() == w.Text()
}
