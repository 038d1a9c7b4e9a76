package scenario

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/yamltree"
	"github.com/skulk-go/skulk/layout"
)

// namedPoint is a name that stands for one of the level's points or routes.
type namedPoint struct {
	value
	form  string // what else could have been written
	into  *mgl64.Vec2
	route *[]mgl64.Vec2 // in place of into
}

// locate reads coordinates at once, and leaves a name for lookUpPoints.
func (v value) locate(into *mgl64.Vec2, form string) {
	if v.Kind == yamltree.Scalar {
		v.r.named = append(v.r.named, namedPoint{value: v, form: form, into: into})
	} else {
		*into = v.point(form)
	}
}

// route reads a list of points, or leaves the name of one for lookUpPoints.
func (v value) route(into *[]mgl64.Vec2) {
	const form = "a list of points or their names, such as [[0, 0], [4, 0], gate]"
	if v.Kind == yamltree.Scalar {
		v.r.named = append(v.r.named, namedPoint{value: v, form: form, route: into})
		return
	}
	items := v.list("a point", form)
	if len(items) == 0 {
		v.want(form)
	}
	*into = make([]mgl64.Vec2, len(items))
	for i, item := range items {
		item.locate(&(*into)[i], "[x, y]")
	}
}

// lookUpPoints fills in the named points and routes.
func (r *reader) lookUpPoints(l *layout.Level) {
	if r.err != nil || r.named == nil {
		return
	}
	points, routes := newDirectory("point", l.Points), newDirectory("route", routesOf(l.Marks()))
	for _, p := range r.named {
		if p.route != nil {
			if find := routes.find(p); find != nil {
				*p.route = find()
			}
		} else {
			*p.into = points.find(p)
		}
		if r.err != nil {
			return
		}
	}
}

// routesOf returns each polyline and polygon under its name, and each property that names places as "entity.property".
// A route is made only if it is asked for, since many entities may refer to one long line.
func routesOf(entities map[string]*layout.Entity) map[string]func() []mgl64.Vec2 {
	routes := map[string]func() []mgl64.Vec2{}
	for _, name := range slices.Sorted(maps.Keys(entities)) {
		e := entities[name]
		if e.Points != nil && e.Size == (mgl64.Vec2{}) {
			routes[name] = func() []mgl64.Vec2 { return slices.Clone(e.Points) }
		}
		for key, value := range e.Properties {
			if items, _ := value.([]any); isPlace(value) || slices.ContainsFunc(items, isPlace) {
				routes[name+"."+key] = func() []mgl64.Vec2 { return e.Route(key) }
			}
		}
	}
	return routes
}

func isPlace(value any) bool {
	switch value.(type) {
	case mgl64.Vec2, *layout.Entity:
		return true
	}
	return false
}

// directory finds things by name. Letter case matters only between names that differ in nothing else.
type directory[T any] struct {
	noun      string
	things    map[string]T
	spellings map[string][]string
}

func newDirectory[T any](noun string, things map[string]T) directory[T] {
	d := directory[T]{noun, things, map[string][]string{}}
	for name := range things {
		d.spellings[strings.ToLower(name)] = append(d.spellings[strings.ToLower(name)], name)
	}
	return d
}

// find fails the reader, and returns the zero T, for a name that it lacks.
func (d directory[T]) find(p namedPoint) T {
	thing, found := d.things[p.Text]
	switch alike := d.spellings[strings.ToLower(p.Text)]; {
	case found:
	case len(alike) == 1:
		thing = d.things[alike[0]]
	case len(d.things) == 0:
		p.want(p.form + ", as the level has no named " + d.noun + "s")
	default:
		p.failf("the level has no %s named %v; %s", d.noun, p.Node, spell.Offer(p.Text, slices.Sorted(maps.Keys(d.things))))
	}
	return thing
}
