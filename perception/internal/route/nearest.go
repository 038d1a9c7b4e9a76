package route

// What to do about a point at which the disc does not fit, or to which it cannot get.

import (
	"cmp"
	"math"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
)

// Toward sets Points to the way to the nearest place to a goal that the disc can get to. It reports whether that is as
// good as the goal: the goal itself or, if the disc does not fit there, a place beside it. That place is on the
// goal's side of the walls, unless the goal is shut in with no room at all.
func (s *Search) Toward(goal geom.Vec) (reached bool) {
	settled := s.settle(goal)
	if s.To(settled, math.Inf(1)) {
		return true
	}
	if !s.To(s.nearestReachable(goal), math.Inf(1)) {
		s.Points = append(s.Points, s.start)
	}
	end := s.Points[len(s.Points)-1]
	return settled != goal && end.Dist(goal) <= 2.5*s.graph.radius && (s.graph.open(goal, end) || !s.graph.open(goal, settled))
}

// open reports whether no wall lies between two points.
func (g *Graph) open(a, b geom.Vec) bool {
	_, free := g.walls.Leg(geom.Segment{A: a, B: b}, 0)
	return free
}

// Reach is Toward without the way to a place that is not as good as the goal.
func (s *Search) Reach(goal geom.Vec) (reached bool) {
	if s.graph.fits(goal) {
		return s.To(goal, math.Inf(1))
	}
	return s.Toward(goal)
}

// settle returns about the nearest place to a point where the disc fits, if there is one close by on the same side
// of the walls, or else on any side.
func (s *Search) settle(at geom.Vec) geom.Vec {
	if s.graph.fits(at) {
		return at
	}
	const sameSide = 16 // radii within which it looks for that
	best, nearest, across := at, math.Inf(1), true
	try := func(from geom.Vec) {
		place, ok := s.pushOut(from)
		if !ok {
			return
		}
		open := s.graph.open(at, place)
		if distance := place.Dist(at); open && across || open != across && distance < nearest {
			best, nearest, across = place, distance, !open
		}
	}
	try(at)
	for ring := s.graph.radius / 2; ring < 1e9*s.graph.radius && (ring < nearest-s.graph.radius || across && ring < sameSide*s.graph.radius); ring *= 1.5 {
		for i := range 16 {
			try(at.Add(geom.Polar(float64(i) * math.Pi / 8).Scale(ring)))
		}
	}
	return best
}

// pushOut moves the disc off the wall that it most overlaps, again and again.
func (s *Search) pushOut(at geom.Vec) (geom.Vec, bool) {
	for range 8 {
		var deepest *filed
		var from geom.Vec
		s.graph.grid.wallsNear(at, s.graph.radius, func(wall *filed, closest geom.Vec) {
			if deepest == nil || cmp.Or(cmp.Compare(closest.Dist(at), from.Dist(at)), cmp.Compare(wall.id, deepest.id)) < 0 {
				deepest, from = wall, closest
			}
		})
		if deepest == nil {
			return at, true
		}
		// With a little to spare it ends in a sharp corner too, where each push undoes some of the last.
		at = from.Add(cmp.Or(at.Sub(from).Unit(), deepest.B.Sub(deepest.A).Left().Unit(), geom.Vec{X: 1}).Scale(berth(s.graph.radius, at) * (1 + 0x1p-8)))
	}
	return at, false
}

// place is a point beside a wall, and how far it is from a goal.
type place struct {
	at       geom.Vec
	distance float64
}

// mostPlaces bounds the work on a goal that lies far behind other walls.
const mostPlaces = 128

// nearestReachable starts from the nearest node that is joined to the start, and the end of a straight walk from that
// toward the goal. It then tries to do better beside each of the walls that are nearest to the goal.
func (s *Search) nearestReachable(goal geom.Vec) geom.Vec {
	g := s.graph
	g.needParts()
	s.findExits()
	best, joined, apart := s.start, int32(-1), int32(-1)
	for i := range g.nodes {
		n, part := &g.nodes[i], g.parts[i]
		if nearer := cmp.Compare(n.at.Sub(goal).Len2(), best.Sub(goal).Len2()); n.unused || part == apart || nearer > 0 || nearer == 0 && !before(n.at, best) {
			continue
		}
		if part == joined || s.reaches(part) {
			best, joined = n.at, part
		} else {
			apart = part
		}
	}
	best = s.march(best, goal)

	// Of places that are about as near, such as the sides of a square round the goal, it takes the nearest to the start.
	slack := float64(g.radius / 64)
	s.listPlaces(goal, best.Dist(goal)+slack)
	for _, p := range s.places {
		at, fits := s.pushOut(p.at)
		if gain := best.Dist(goal) - at.Dist(goal); fits && (gain > slack || gain > -slack && at.Dist(s.start) < best.Dist(s.start)) && s.Joins(at) {
			best = at
		}
	}
	return best
}

// Joins reports whether there is a way to a point. That is much less work than finding it.
func (s *Search) Joins(at geom.Vec) bool {
	if _, free := s.graph.leg(s.start, at); free {
		return true
	}
	s.graph.needParts()
	s.findExits()
	s.goal, s.entries = at, s.appendEnds(s.entries[:0], at)
	return s.joined()
}

// march returns how far the disc gets on a straight walk.
func (s *Search) march(from, to geom.Vec) geom.Vec {
	reached, step := from, to.Sub(from)
	for range 12 {
		step = step.Scale(0.5)
		if _, free := s.graph.leg(from, reached.Add(step)); free {
			reached = reached.Add(step)
		}
	}
	return reached
}

// listPlaces sets places to the nearest points to a goal, within a distance, on each side of each wall.
func (s *Search) listPlaces(goal geom.Vec, distance float64) {
	g := s.graph
	s.places = s.places[:0]
	add := func(at geom.Vec) {
		p := place{at, at.Dist(goal)}
		if p.distance >= distance {
			return
		}
		i, listed := slices.BinarySearchFunc(s.places, p, func(a, b place) int {
			return cmp.Or(cmp.Compare(a.distance, b.distance), cmp.Compare(a.at.X, b.at.X), cmp.Compare(a.at.Y, b.at.Y))
		})
		if !listed && i < mostPlaces {
			s.places = slices.Insert(s.places[:min(len(s.places), mostPlaces-1)], i, p)
		}
	}
	for reach := g.grid.side; ; reach *= 2 {
		g.grid.wallsNear(goal, min(reach, distance)+s.graph.radius, func(wall *filed, closest geom.Vec) {
			// Short of its ends, so that in a corner of a room the push is into the room.
			along := wall.B.Sub(wall.A).Unit().Scale(berth(s.graph.radius, closest))
			if wall.A.Dist(wall.B) > 2*s.graph.radius {
				closest = geom.Segment{A: wall.A.Add(along.Scale(0.5)), B: wall.B.Sub(along.Scale(0.5))}.Closest(goal)
			}
			add(closest.Add(along.Left()))
			add(closest.Sub(along.Left()))
		})
		if reach >= distance || len(s.places) == mostPlaces && s.places[mostPlaces-1].distance < reach-s.graph.radius {
			return
		}
	}
}
