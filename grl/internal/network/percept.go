package network

// The language's view of the percept is read from perception.Percept, whose comment describes the tags.

import (
	"cmp"
	"fmt"
	"reflect"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/perception"
)

// Senses lists every part of the percept, such as "dt", "rays", "enemy" and "enemy.age".
var Senses = senses(reflect.TypeFor[perception.Percept]())

var (
	rangeTags = map[string]Span{"": Anything, "0..": NotNegative, "0..1": Fraction}
	unitTags  = map[string]Unit{"": {}, "time": Seconds, "angle": Radians, "length": Length, "speed": Speed}
)

// mirror holds the language's type for each Go type that has been met.
type mirror map[reflect.Type]*Type

func newMirror() mirror {
	m := mirror{reflect.TypeFor[int](): Float, reflect.TypeFor[mgl64.Vec2](): Vec}
	for _, t := range []*Type{Bool, Float, Text, Floats, Vecs} {
		m[t.Go] = t
	}
	return m
}

func senses(percept reflect.Type) []*Field {
	var all []*Field
	for _, f := range newMirror().fields(percept) {
		if f.Needs == 0 {
			panic(fmt.Sprintf("Percept.%s does not say what must be sensed for it; give it a needs tag", f.Go))
		}
		all = appendParts(all, f)
	}
	return all
}

// appendParts appends a part of the percept and all that lie inside it. The whole needs what any of them does.
func appendParts(all []*Field, whole *Field) []*Field {
	all = append(all, whole)
	if whole.Type.Kind != Record {
		return all
	}
	needs := whole.Needs
	for _, f := range whole.Type.Fields {
		part := *f
		part.Name, part.Go, part.Offset = whole.Name+"."+f.Name, whole.Go+"."+f.Go, whole.Offset+f.Offset
		part.Needs = cmp.Or(f.Needs, needs)
		all = appendParts(all, &part)
		whole.Needs |= part.Needs
	}
	return all
}

func (m mirror) fields(of reflect.Type) (fields []*Field) {
	for f := range of.Fields() {
		if f.IsExported() && f.Tag.Get("grl") != "-" {
			fields = append(fields, newField(f, m.typeOf(f.Type)))
		}
	}
	return fields
}

func (m mirror) typeOf(t reflect.Type) *Type {
	switch {
	case m[t] != nil:
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Struct:
		m[t] = listOf(m.typeOf(t.Elem()), t)
	case t.Kind() == reflect.Struct:
		m[t] = &Type{Name: text.SnakeCase(t.Name()), Kind: Record, Go: t, Fields: m.fields(t)}
		for _, f := range m[t].Fields {
			if f.Type.Kind == List {
				panic(fmt.Sprintf(`%v.%s is a list inside a record; move it to the Percept, or tag it grl:"-"`, t, f.Go))
			}
		}
	default:
		panic(fmt.Sprintf(`the language has no type for the percept's %v; use another, or tag the field grl:"-"`, t))
	}
	return m[t]
}

func newField(f reflect.StructField, t *Type) *Field {
	span, isRange := rangeTags[f.Tag.Get("range")]
	unit, isUnit := unitTags[f.Tag.Get("unit")]
	needs, isNeed := needNamed(f.Tag.Get("needs"))
	if !isRange || !isUnit || !isNeed {
		panic(fmt.Sprintf("the tag `%s` of the percept's field %s has an unknown value; see perception.Percept", f.Tag, f.Name))
	}
	if t == Bool {
		span = Fraction
	}
	return &Field{Name: text.SnakeCase(f.Name), Type: t, Go: f.Name, Offset: f.Offset, Int: f.Type.Kind() == reflect.Int, Range: span, Unit: unit, Needs: needs}
}

func needNamed(name string) (_ perception.Needs, ok bool) {
	for need := perception.Needs(1); need != 0; need <<= 1 {
		if need.String() == name {
			return need, true
		}
	}
	return 0, name == ""
}
