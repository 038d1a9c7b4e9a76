package perception

import "github.com/skulk-go/skulk/perception/geom"

// shadows are places from which a disc is known to be wholly hidden. They let a search pass over a throng behind a
// wall without a line of sight to each one.
type shadows struct {
	walls         *Index // or nil, which casts none
	at            geom.Vec
	radius, eye   float64
	missed, found int
	latest        [4]umbra
}

// umbra is what lies to the left of three lines: a wall, and the two from its ends that graze the disc.
type umbra [3]struct{ from, along geom.Vec }

func (u *umbra) holds(p geom.Vec) bool {
	return u[0].along.Cross(p.Sub(u[0].from)) > 0 && u[1].along.Cross(p.Sub(u[1].from)) > 0 && u[2].along.Cross(p.Sub(u[2].from)) > 0
}

func (u *umbra) covers(low, high geom.Vec) bool {
	return u.holds(low) && u.holds(high) && u.holds(geom.Vec{X: low.X, Y: high.Y}) && u.holds(geom.Vec{X: high.X, Y: low.Y})
}

func (s *shadows) holds(p geom.Vec) bool {
	for i := range min(s.found, len(s.latest)) {
		if s.latest[i].holds(p) {
			return true
		}
	}
	return false
}

// covers reports whether one wall hides the disc from the whole of a box.
func (s *shadows) covers(low, high geom.Vec) bool {
	for i := range min(s.found, len(s.latest)) {
		if s.latest[i].covers(low, high) {
			return true
		}
	}
	return false
}

// miss notes that a line of sight to a point has failed. After the first few it finds the wall, and keeps its shadow.
func (s *shadows) miss(p geom.Vec) {
	const few = 6
	if s.missed++; s.missed <= few || s.walls == nil {
		return
	}
	if _, id := s.walls.Cast(s.at.Vec2(), p.Vec2(), Looking(s.eye)); id != NoWall && s.walls.solid[id] {
		if u, ok := s.behind(s.walls.walls[id].segment()); ok {
			s.latest[s.found%len(s.latest)] = u
			s.found++
		}
	}
}

// behind returns the shadow of a wall, unless the disc reaches the wall's line.
func (s *shadows) behind(wall geom.Segment) (u umbra, ok bool) {
	a, b := wall.A, wall.B
	if b.Sub(a).Cross(s.at.Sub(a)) > 0 {
		a, b = b, a
	}
	radius := float64(s.radius * (1 + 0x1p-12)) // for rounding
	if along := b.Sub(a); !(-along.Cross(s.at.Sub(a)) > radius*along.Len()) {
		return u, false
	}
	// grazing returns the way of the line through an end that passes the disc on one side.
	grazing := func(end geom.Vec, side float64) geom.Vec {
		out := end.Sub(s.at)
		return out.Turn(geom.Vec{X: geom.Sqrt(out.Len2() - float64(radius*radius)), Y: side * radius})
	}
	u[0].from, u[0].along = a, b.Sub(a)
	u[1].from, u[1].along = b, grazing(b, 1)
	u[2].from, u[2].along = a, grazing(a, -1).Scale(-1)
	return u, true
}
