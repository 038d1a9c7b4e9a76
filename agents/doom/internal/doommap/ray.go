package doommap

import (
	"iter"
	"math"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// Crossing is a wall on the way of a ray.
type Crossing struct {
	Distance    float64
	Bottom, Top float64 // of its opening, which is shut unless Top is the higher
	Line        int     // -1 if it stands on no Doom line
}

// Crossings yields the walls that could stop a bullet within a distance along a unit vector, the nearest first.
func (m *Map) Crossings(from, direction geom.Vec, distance float64) iter.Seq[Crossing] {
	const past = 1e-6 // far enough beyond a wall not to meet it again
	return func(yield func(Crossing) bool) {
		end := m.Point(from.Add(direction.Scale(distance)))
		for gone := 0.0; gone < distance; gone += past {
			t, id := m.walls.Cast(m.Point(from.Add(direction.Scale(gone))), end, perception.Looking(math.Inf(-1)))
			if id == perception.NoWall {
				return
			}
			gone += float64(t * (distance - gone))
			opening := m.walls.Wall(id).Opening
			if !yield(Crossing{gone, opening.Bottom / m.Unit, opening.Top / m.Unit, m.line(id)}) {
				return
			}
			if t == 0 { // it runs along the wall
				gone++
			}
		}
	}
}

// Sees reports whether an eye has a line to some part of an upright (D2).
func (m *Map) Sees(from geom.Vec, eye float64, to geom.Vec, feet, head float64) bool {
	return m.walls.Sees(perception.Sightline{
		From: m.Point(from), To: m.Point(to), Eye: float64(eye * m.Unit), Low: float64(feet * m.Unit), High: float64(head * m.Unit),
	})
}
