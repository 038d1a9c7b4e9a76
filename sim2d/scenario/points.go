package scenario

import (
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/yamltree"
	"github.com/skulk-go/skulk/sim2d/level"
)

// namedPoint is a name that stands for one of the level's points.
type namedPoint struct {
	value
	form string // what else could have been written
	into *mgl64.Vec2
}

// locate reads coordinates at once, and leaves a name for lookUpPoints.
func (v value) locate(into *mgl64.Vec2, form string) {
	if v.Kind == yamltree.Scalar {
		v.r.named = append(v.r.named, namedPoint{v, form, into})
	} else {
		*into = v.point(form)
	}
}

func (v value) route() []mgl64.Vec2 {
	const form = "a list of points or their names, such as [[0, 0], [4, 0], gate]"
	items := v.list("a point", form)
	if len(items) == 0 {
		v.want(form)
	}
	route := make([]mgl64.Vec2, len(items))
	for i, item := range items {
		item.locate(&route[i], "[x, y]")
	}
	return route
}

// lookUpPoints fills in the named points. Letter case matters only between names that differ in nothing else.
func (r *reader) lookUpPoints(l *level.Level) {
	if r.err != nil || r.named == nil {
		return
	}
	names, spellings := slices.Sorted(maps.Keys(l.Points)), map[string][]string{}
	for _, name := range names {
		spellings[strings.ToLower(name)] = append(spellings[strings.ToLower(name)], name)
	}
	for _, p := range r.named {
		at, found := l.Points[p.Text]
		switch alike := spellings[strings.ToLower(p.Text)]; {
		case found:
			*p.into = at
		case len(alike) == 1:
			*p.into = l.Points[alike[0]]
		case len(names) == 0:
			p.want(p.form + ", as the level has no named points")
			return
		default:
			p.failf("the level has no point named %v; %s", p.Node, spell.Offer(p.Text, names))
			return
		}
	}
}
