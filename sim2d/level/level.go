// Package level reads levels, in their own units and coordinates.
//
// [Load] and [LoadFile] read a Doom WAD, a Moving AI, ROS or Tiled map, an LDtk project, a text grid or a dungeon.
// [New] starts an empty field, and [Level.With] adds shapes to either. A game hands Level.Walls to perception.NewIndex.
package level

import (
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level/cells"
	"github.com/skulk-go/skulk/sim2d/level/internal/plan"
	"github.com/skulk-go/skulk/sim2d/level/wad"
)

const stepMetres = 0.4

// Level is the fixed geometry of a world. Any number of goroutines may read one.
type Level struct {
	Name     string // for messages and titles: the file, and the map within it
	Walls    []perception.Wall
	Min, Max mgl64.Vec2            // the box around the level
	Metre    float64               // units in a metre
	Step     float64               // the height that a walker climbs, in units
	YDown    bool                  // y grows downward in the level's own editor
	Notes    []string              // what the reader chose on the user's behalf, one line each
	Points   map[string]mgl64.Vec2 // named places, where a scenario can put agents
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
	if l.Doom == nil {
		return -1
	}
	return l.plan.Edges[wall].Source - 1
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

// setPlan gives the level its geometry.
func (l *Level) setPlan(p *plan.Plan) {
	l.plan, l.ground = p, sync.OnceValue(p.Ground)
	l.Min, l.Max = p.Bounds.Min.Vec2(), p.Bounds.Max.Vec2()
	l.Walls = make([]perception.Wall, len(p.Edges))
	for i, edge := range p.Edges {
		l.Walls[i] = edge.Wall()
	}
}
