package layout

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
)

// Entity is something that a level's author placed: a Tiled object, an LDtk entity, a Doom thing, or a letter of a grid.
// Places and sizes are in level units, with every offset and rotation applied.
type Entity struct {
	ID    string // the editor's own: Tiled's id, LDtk's iid, or the index of a Doom thing
	Name  string // need not be unique, and may be empty
	Class string // Tiled's class, LDtk's identifier, or the type number of a Doom thing
	Layer string

	At    mgl64.Vec2 // where a body would stand: its middle, the start of a polyline, or the foot of an isometric tile
	Size  mgl64.Vec2 // as the editor shows it; zero for a point, a polyline or a polygon
	Angle float64    // radians from +x toward +y

	Points []mgl64.Vec2 // of its line or outline; nil if it has no extent
	Closed bool         // the points are an outline
	Solid  bool         // the reader made it a wall or a platform

	Properties
}

// Contains reports whether a point lies within the entity's outline.
func (e *Entity) Contains(at mgl64.Vec2) (inside bool) {
	for i := 0; e.Closed && i < len(e.Points); i++ {
		a, b := geom.From(e.Points[i]).Sub(geom.From(at)), geom.From(e.Points[(i+1)%len(e.Points)]).Sub(geom.From(at))
		if a.Y > 0 && b.Y <= 0 && a.Cross(b) < 0 || a.Y <= 0 && b.Y > 0 && a.Cross(b) > 0 {
			inside = !inside
		}
	}
	return inside
}

// Entities are in the order of their file.
type Entities []*Entity

// Named returns the first that has a name, or nil.
func (all Entities) Named(name string) *Entity {
	if i := slices.IndexFunc(all, func(e *Entity) bool { return e.Name == name }); i >= 0 {
		return all[i]
	}
	return nil
}

// OfClass returns those of a class.
func (all Entities) OfClass(class string) (some Entities) {
	for _, e := range all {
		if e.Class == class {
			some = append(some, e)
		}
	}
	return some
}

const maxMarkName = 256 // bytes

// Marks returns the entities that are not solid, by name or else by class. Those that share one are numbered in
// order, as in "spawn_1" and "spawn_2", passing over any number whose name the author has used.
func (l *Level) Marks() map[string]*Entity {
	if l.Doom != nil { // its classes are numbers, which a slip such as "at: 5" would match
		return nil
	}
	called := func(e *Entity) string { return cmp.Or(e.Name, e.Class) }
	free := slices.DeleteFunc(slices.Clone(l.Entities), func(e *Entity) bool {
		return e.Solid || called(e) == "" || len(called(e)) > maxMarkName
	})
	uses, numbers := map[string]int{}, map[string]int{}
	for _, e := range free {
		uses[called(e)]++
	}
	named := make(map[string]*Entity, len(free))
	for _, e := range free {
		name := called(e)
		for stem := name; uses[stem] > 1 && uses[name] > 0; {
			numbers[stem]++
			name = stem + "_" + strconv.Itoa(numbers[stem])
		}
		named[name] = e
	}
	return named
}

// Properties are custom properties by name. A value is a bool, an int, a float64, a string, a color.NRGBA,
// an mgl64.Vec2, an *Entity that it refers to, Properties, or a []any of these. One that is not set is left out.
//
// The methods return the fallback, or nil, for a property that is missing or of another type.
// Text that spells a number or a boolean counts as one, since a new property in Tiled is text.
type Properties map[string]any

// Bool returns a boolean.
func (p Properties) Bool(name string, fallback bool) bool {
	switch v := p[name].(type) {
	case bool:
		return v
	case string:
		if b, err := strconv.ParseBool(strings.TrimSpace(v)); err == nil {
			return b
		}
	}
	return fallback
}

// Float returns any number.
func (p Properties) Float(name string, fallback float64) float64 {
	switch v := p[name].(type) {
	case float64:
		return v
	case int:
		return float64(v)
	case string:
		if x, err := strconv.ParseFloat(strings.TrimSpace(v), 64); err == nil && geom.Finite(x) {
			return x
		}
	}
	return fallback
}

// Int returns a whole number.
func (p Properties) Int(name string, fallback int) int {
	if x := p.Float(name, math.NaN()); math.Abs(x) <= 1<<53 && float64(int(x)) == x {
		return int(x)
	}
	return fallback
}

// Text returns a string, a file's path or the value of an enum.
func (p Properties) Text(name, fallback string) string {
	if text, ok := p[name].(string); ok {
		return text
	}
	return fallback
}

// Ref returns the entity that a property refers to.
func (p Properties) Ref(name string) *Entity {
	e, _ := p[name].(*Entity)
	return e
}

// Route returns the places that a property names: a point, the corners of a polyline or polygon that it refers to,
// the place of any other entity, or a list of these.
func (p Properties) Route(name string) (route []mgl64.Vec2) {
	items, ok := p[name].([]any)
	if !ok {
		items = []any{p[name]}
	}
	for _, item := range items {
		switch v := item.(type) {
		case mgl64.Vec2:
			route = append(route, v)
		case *Entity:
			if v.Points != nil && v.Size == (mgl64.Vec2{}) {
				route = append(route, v.Points...)
			} else {
				route = append(route, v.At)
			}
		}
	}
	return route
}
