package network

import (
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl/internal/syntax"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// Type is the type of a signal. Each exists once, so they compare with ==. An expression with a mistake in it has
// the type nil.
type Type struct {
	Name   string // as the language spells it
	Kind   Kind
	Go     reflect.Type // what holds it during a tick
	Fields []*Field     // of a record, a vec or a proposal
	Of     *Type        // the elements of a list
	Values []string     // of an enum, whose Value is a number that counts them from 0
	Decl   *syntax.Decl // of an enum or a record that a program declares
}

// Kind is a family of types that the compiler treats alike.
type Kind uint8

// The kinds.
const (
	Plain  Kind = iota // one value, which == compares and an explanation shows
	Record             // a Go struct of the API's types, which is read where it lies
	List
	Opaque // only arbiters look inside
)

// Field is a member of a value, or a part of the percept.
type Field struct {
	Name   string // "distance", or in the percept "enemy.distance"
	Type   *Type
	Go     string  // the selector in Go
	Offset uintptr // where that leads
	Int    bool    // it is a float that is an int in Go
	Doc    string
	Range  Span
	Unit   Unit
	Needs  perception.Needs // zero for the member of a value
}

// The types that are built in.
var (
	Bool     = &Type{Name: "bool", Go: reflect.TypeFor[bool]()}
	Float    = &Type{Name: "float", Go: reflect.TypeFor[float64]()}
	Text     = &Type{Name: "text", Go: reflect.TypeFor[string]()}
	Action   = &Type{Name: "action", Go: reflect.TypeFor[uint64]()}
	Vec      = &Type{Name: "vec", Go: reflect.TypeFor[geom.Vec](), Fields: []*Field{member[geom.Vec]("X", Float), member[geom.Vec]("Y", Float)}}
	Proposal = &Type{Name: "proposal", Kind: Opaque, Go: reflect.TypeFor[wiring.Wish](), Fields: Outputs[:]}
	Floats   = listOf(Float, reflect.TypeFor[[]float64]())
	Vecs     = listOf(Vec, reflect.TypeFor[[]mgl64.Vec2]())

	// Choice is the type of the slot in which an arbiter remembers its leader.
	Choice = &Type{Name: "choice", Kind: Opaque, Go: reflect.TypeFor[wiring.Choice]()}

	// Picker is that of the slot in which a pick remembers its search.
	Picker = &Type{Name: "picker", Kind: Opaque, Go: reflect.TypeFor[perception.Picker]()}
)

// Picked is the answer of a pick.
var Picked = newMirror().typeOf(reflect.TypeFor[perception.Pick]())

// Outputs are the members of a proposal, in the order of a Propose node's arguments.
var Outputs = [...]*Field{Activation, member[wiring.Wish]("Vector", Vec), member[wiring.Wish]("Action", Action), member[wiring.Wish]("Face", Vec)}

// Activation is the one member of a proposal that says how much, and not what.
var Activation = member[wiring.Wish]("Activation", Float)

// Types lists those that a program can name: the built-in ones, each list of the percept, and its elements.
var Types = func() []*Type {
	types := []*Type{Bool, Float, Vec, Text, Action, Proposal, Picked, Floats, Vecs}
	for _, f := range Senses {
		if f.Type.Kind == List && !slices.Contains(types, f.Type) {
			types = append(types, f.Type.Of, f.Type)
		}
	}
	return types
}()

// TypeNamed returns one of [Types], or nil.
func TypeNamed(name string) *Type {
	if i := slices.IndexFunc(Types, func(t *Type) bool { return t.Name == name }); i >= 0 {
		return Types[i]
	}
	return nil
}

func listOf(element *Type, in reflect.Type) *Type {
	return &Type{Name: "[]" + element.Name, Kind: List, Go: in, Of: element}
}

func member[Struct any](name string, t *Type) *Field {
	f, _ := reflect.TypeFor[Struct]().FieldByName(name)
	return newField(f, t)
}

// Is reports whether t, which may be nil, is of a kind.
func (t *Type) Is(kind Kind) bool { return t != nil && t.Kind == kind }

// Element returns the type of a list's elements, or nil if t is not a list.
func (t *Type) Element() *Type {
	if t == nil {
		return nil
	}
	return t.Of
}

// FieldNamed returns one of some fields, or nil.
func FieldNamed(fields []*Field, name string) *Field {
	if i := slices.IndexFunc(fields, func(f *Field) bool { return f.Name == name }); i >= 0 {
		return fields[i]
	}
	return nil
}
