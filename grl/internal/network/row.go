package network

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
)

// Row is all that the compiler and the interpreter know of an operator or a builtin. Its functions take up to three
// arguments, and get zero for those that it lacks.
type Row struct {
	// Signature is written as "atan2(y float, x float) float" or "+(vec, vec) vec". Parameters of the type "plain" take
	// any one [Plain] type, and "list" any list. An arbiter lists only its options, and a loop only its value.
	Signature string

	// Value works out the result, to the same bits as the Go text. With constant arguments it is run when compiling.
	Value func(a, b, c Value) Value

	// Ask takes the place of Value where the result comes from the percept, which must have been sensed with Needs.
	// It is always Costly. A witness asks again, so asking must change nothing.
	Ask    func(p *perception.Percept, a, b, c Value) Value
	Points func(p *perception.Percept, a, b Value) []mgl64.Vec2 // Ask for a list
	Needs  perception.Needs

	// Go is an operator, or else a call with a %s for each argument. In it a vec is a geom.Vec, and p is the percept.
	Go   string
	Noun string // what to call a Go variable that holds the result, if the author has not named it

	Range func(a, b, c Span) Span // nil if it can be anything
	Unit  func(a, b, c Unit) Unit // nil if it has none
	Cost  Cost
}

// Cost is how hard generated Go tries to avoid an operation.
type Cost uint8

// The costs.
const (
	Cheap   Cost = iota
	Slow         // it is moved out of loops that it does not depend on
	Costly       // it takes far longer than a test of whether it is needed
	Dearest      // it searches the level, so a query asks it last
)

// Row returns the row of op, which is empty for the likes of [If].
func (op Op) Row() *Row { return &Rows[op] }

// Name is the name of a builtin, or the symbol of an operator.
func (r *Row) Name() string {
	name, _, _ := strings.Cut(r.Signature, "(")
	return name
}

// Params returns the name and the type of each parameter. The type is nil if there is a choice of several.
func (r *Row) Params() (names []string, types []*Type) {
	list := r.Signature[len(r.Name())+1 : strings.IndexByte(r.Signature, ')')]
	for param := range strings.FieldsFuncSeq(list, func(r rune) bool { return r == ',' }) {
		words := strings.Fields(param)
		names, types = append(names, words[0]), append(types, TypeNamed(words[len(words)-1]))
	}
	return names, types
}

// Result is the type of the result, or nil for a loop that gives the type of its values.
func (r *Row) Result() *Type {
	_, name, _ := strings.Cut(r.Signature, ") ")
	return TypeNamed(name)
}

// Named returns the operations that go by a name or a symbol.
func Named(name string) (ops []Op) {
	for op := range Rows {
		if Rows[op].Name() == name {
			ops = append(ops, Op(op))
		}
	}
	return ops
}

// Operator returns the operation that a symbol stands for with operands of these types.
func Operator(symbol string, operands ...*Type) (_ Op, ok bool) {
	for _, op := range Named(symbol) {
		_, types := op.Row().Params()
		if types[0] == nil && operands[0].Is(Plain) {
			types = slices.Repeat(operands[:1], len(types))
		}
		if slices.Equal(types, operands) {
			return op, true
		}
	}
	return 0, false
}

// Three returns what f gives for the first three arguments of an operation, as the functions of a row take them.
func Three[Arg, T any](args []Arg, f func(Arg) T) (a, b, c T) {
	var all [3]T
	for i, arg := range args[:min(len(args), len(all))] {
		all[i] = f(arg)
	}
	return all[0], all[1], all[2]
}
