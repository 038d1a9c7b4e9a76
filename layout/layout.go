// Package layout holds a level: its walls, the ground between them, and what its author put there.
//
// Package sim2d/level reads one from a file, and [New] starts an empty field. A game may also fill in only Level.Walls.
// [Level.With] adds shapes to any of these. A game hands Level.Walls to perception.NewIndex.
package layout

import (
	"cmp"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level/cells"
)

// Level is the fixed geometry of a world. Any number of goroutines may read one.
//
// In one made by hand the walls have no inside, so no point is solid. With and MarshalBinary fill in what it leaves at zero:
// a metre of 1, the usual step, and the box around the walls.
type Level struct {
	Name     string // for messages and titles: the file, and the map within it
	Walls    []perception.Wall
	Min, Max mgl64.Vec2            // the box around the level
	Metre    float64               // units in a metre
	Step     float64               // the height that a walker climbs, in units
	YDown    bool                  // y grows downward in the level's own editor
	Notes    []string              // what the reader chose on the user's behalf, one line each
	Entities Entities              // what the author placed
	Points   map[string]mgl64.Vec2 // named places, where a scenario can put agents: the readers put each of Marks here
	Doom     *wad.Map              // the sectors, lines and things, if the level came from a WAD
	Dungeon  *cells.Dungeon        // the floors and what their cells hold, if the level came from a dungeon file
	CellSize float64               // the side of a cell if the level is a grid of characters, or else 0

	plan   *plan.Plan
	ground func() func(geom.Vec) plan.Ground
}

// Solid reports whether a point lies inside a wall or low cover, or outside the level.
func (l *Level) Solid(at mgl64.Vec2) bool { return l.groundAt(at).Solid() }

// Low reports whether a point lies inside low cover, which is solid but can be seen over.
func (l *Level) Low(at mgl64.Vec2) bool { return l.groundAt(at).Kind == plan.Cover }

// Walkable reports whether a point is neither solid nor water.
func (l *Level) Walkable(at mgl64.Vec2) bool {
	ground := l.groundAt(at)
	return !ground.Solid() && ground.Kind != plan.Water
}

// DoomLine returns the index in Doom.Lines of the line that a wall stands on, or -1.
// The two indexes are equal until With adds shapes.
func (l *Level) DoomLine(wall perception.WallID) int {
	if l.Doom == nil || l.plan == nil || int(wall) < len(l.plan.Loose) {
		return -1
	}
	return l.plan.Edges[int(wall)-len(l.plan.Loose)].Source - 1
}

func (l *Level) groundAt(at mgl64.Vec2) plan.Ground {
	switch {
	case !geom.From(at).Finite():
		return plan.Flat(plan.Void)
	case l.plan == nil: // put together by hand, so its walls have no inside
		return plan.Flat(plan.Land)
	}
	return l.ground()(geom.From(at))
}

// SetPlan is how Skulk's own readers give a level its geometry. A game calls With.
func (l *Level) SetPlan(p *plan.Plan) {
	l.plan, l.ground = p, sync.OnceValue(p.Ground)
	l.Min, l.Max = p.Bounds.Min.Vec2(), p.Bounds.Max.Vec2()
	l.Walls = append(make([]perception.Wall, 0, len(p.Loose)+len(p.Edges)), p.Loose...)
	for _, edge := range p.Edges {
		l.Walls = append(l.Walls, edge.Wall())
	}
}

// planned returns a copy of the level that has a plan, even if it was made by hand.
func (l *Level) planned() *Level {
	whole := *l
	if l.plan != nil {
		return &whole
	}
	whole.Metre = cmp.Or(l.Metre, 1)
	whole.Step = cmp.Or(l.Step, plan.StepMetres*whole.Metre)
	p := &plan.Plan{Outside: plan.Flat(plan.Land), Loose: slices.Clone(l.Walls), Bounds: plan.Box{Min: geom.From(l.Min), Max: geom.From(l.Max)}}
	switch {
	case l.Min != l.Max:
	case len(l.Walls) > 0:
		p.Bounds = around(l.Walls)
	default:
		p.Bounds = plan.Box{}.Grow(float64(fieldMargin * whole.Metre))
	}
	whole.SetPlan(p)
	return &whole
}

func around(walls []perception.Wall) plan.Box {
	box := plan.Around()
	for _, wall := range walls {
		box = box.Union(plan.Around(geom.From(wall.A), geom.From(wall.B)))
	}
	return box
}
