package doommap

import (
	"math"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// leeway is how far a body can go before its Vicinity must be found again.
const leeway = 24

// Vicinity remembers the walls around one body, which spares most steps a search. It changes no result.
type Vicinity struct {
	centre geom.Vec
	half   float64 // 0 if it holds nothing
	layout uint64  // of the map, for which it holds
	count  int
	walls  [32]perception.WallID
}

// Layout changes with every edit of the walls, other than a Reshape.
func (m *Map) Layout() uint64 { return m.walls.Edits() - m.reshapings }

// wallsNear returns, in ascending order, at least the walls that meet a square in level units.
func (m *Map) wallsNear(v *Vicinity, centre geom.Vec, half float64) []perception.WallID {
	if v == nil {
		return m.search(centre, half)
	}
	layout := m.Layout()
	if v.layout == layout && math.Abs(centre.X-v.centre.X)+half < v.half && math.Abs(centre.Y-v.centre.Y)+half < v.half {
		return v.walls[:v.count]
	}
	half += float64(leeway * m.Unit)
	walls := m.search(centre, half)
	if len(walls) <= len(v.walls) {
		v.centre, v.half, v.layout, v.count = centre, half, layout, copy(v.walls[:], walls)
	}
	return walls
}

func (m *Map) search(centre geom.Vec, half float64) []perception.WallID {
	corner := geom.Vec{X: half, Y: half}
	m.near = m.walls.AppendNear(m.near[:0], centre.Sub(corner).Vec2(), centre.Add(corner).Vec2())
	return m.near
}
