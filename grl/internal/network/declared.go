package network

// The types that a program declares, and what Go knows of its ports.

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl/internal/syntax"
	"github.com/skulk-go/skulk/internal/text"
)

// NewEnum returns the type that a declaration makes.
func NewEnum(d *syntax.Decl) *Type {
	t := &Type{Name: d.Name.Name, Go: reflect.TypeFor[int](), Decl: d, Values: []string{}}
	for _, value := range d.Params {
		t.Values = append(t.Values, value.Name.Name)
	}
	return t
}

// NewRecord returns the type that a declaration makes, given the plain type of each of its fields.
func NewRecord(d *syntax.Decl, types []*Type) *Type {
	t := &Type{Name: d.Name.Name, Kind: Record, Decl: d}
	var inGo []reflect.StructField
	taken := map[string]bool{}
	for i, member := range d.Params {
		f := &Field{Name: member.Name.Name, Type: types[i], Go: text.Exported(member.Name.Name), Doc: member.Doc, Range: Anything}
		for taken[f.Go] {
			f.Go += "_"
		}
		taken[f.Go] = true
		t.Fields, inGo = append(t.Fields, f), append(inGo, reflect.StructField{Name: f.Go, Type: f.Type.API(), Tag: f.Tag()})
	}
	t.Go = reflect.StructOf(inGo)
	for i, f := range t.Fields {
		f.Offset = t.Go.Field(i).Offset
	}
	return t
}

// NewList returns the type of a list of a declared type.
func NewList(of *Type) *Type { return listOf(of, reflect.SliceOf(of.Go)) }

// API returns the Go type of a parameter, an input or a record's field.
func (t *Type) API() reflect.Type {
	switch t {
	case Vec:
		return reflect.TypeFor[mgl64.Vec2]()
	case Action:
		return reflect.TypeFor[behaviors.Action]()
	case Proposal:
		return reflect.TypeFor[behaviors.Behavior]()
	}
	return t.Go
}

// Tag tells package settings what a port's Go type does not: its range, its unit and the names of its enum's values.
func (p *Port) Tag() reflect.StructTag {
	tags := valuesTag(p.Type)
	if p.Range != nil {
		tags = append(tags, fmt.Sprintf(`range:"%v..%v"`, p.Range.Low, p.Range.High))
	}
	for name, unit := range unitTags {
		if unit == p.Unit && name != "" {
			tags = append(tags, fmt.Sprintf("unit:%q", name))
		}
	}
	return reflect.StructTag(strings.Join(tags, " "))
}

// Tag is the same for the field of a declared record. It has the field's name too, if that is not its Go name in snake case.
func (f *Field) Tag() reflect.StructTag {
	tags := valuesTag(f.Type)
	if text.SnakeCase(f.Go) != f.Name {
		tags = append(tags, fmt.Sprintf("grl:%q", f.Name))
	}
	return reflect.StructTag(strings.Join(tags, " "))
}

func valuesTag(t *Type) []string {
	if t.Kind == List {
		t = t.Of
	}
	if t.Values == nil {
		return nil
	}
	return []string{fmt.Sprintf("values:%q", strings.Join(t.Values, " "))}
}
