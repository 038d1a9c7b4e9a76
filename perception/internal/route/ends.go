package route

// The legs between the graph and the start or the goal.

import (
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
)

// end is such a leg. Most are never tested, and until then the cost is a bound.
type end struct {
	node         int32
	comes        bearing // from the point to the node
	tested, free bool
	cost         int64
}

// appendEnds appends the nodes at which a way from a point may first bend, and some that turn out to be hidden.
func (s *Search) appendEnds(ends []end, at geom.Vec) []end {
	g := s.graph
	beams, first := g.grid.beamsAt(at), len(ends)
	ends = slices.Grow(ends, len(beams)+1)[:first+len(beams)+1]
	lit := first
	for _, b := range beams { // with no branch, which could not be predicted
		ends[lit].node = b.node()
		lit += b.lights(at.Sub(g.places[b.node()]))
	}
	candidates, walls := ends[first:lit], g.grid.cellAt(at).walls
	ends = ends[:first]
	for _, e := range candidates {
		if place := g.places[e.node]; place.Sub(at).Len2() > g.radius*g.radius && !crossesAny(walls, at, place) {
			ends = append(ends, end{node: e.node, comes: g.nodes[e.node].bearing(place.Sub(at)), cost: g.cost(place.Dist(at))})
		}
	}
	// From between a corner and its polygon, no line grazes the node that is on the way out.
	g.grid.near(geom.Segment{A: at, B: at}, g.radius, func(c *cell) {
		for i := range c.bends {
			if b := &c.bends[i]; b.at.Sub(at).Len2() <= g.radius*g.radius {
				ends = append(ends, end{node: b.id, comes: anyway, cost: g.cost(at.Dist(b.at))})
			}
		}
	})
	return ends
}

func crossesAny(walls []filed, from, to geom.Vec) bool {
	way := to.Sub(from)
	for i := range walls {
		a, b := walls[i].A.Sub(from), walls[i].B.Sub(from)
		if max(way.Cross(a)*way.Cross(b), a.Cross(b)*a.Sub(way).Cross(b.Sub(way))) < 0 {
			return true
		}
	}
	return false
}

func (s *Search) findExits() {
	if !s.exited {
		s.exits, s.exited = s.appendEnds(s.exits[:0], s.start), true
	}
}

// test reports whether the leg between a node and a point may be part of a way.
func (s *Search) test(e *end, at geom.Vec) bool {
	if g := s.graph; !e.tested {
		if n := &g.nodes[e.node]; e.comes == anyway || n.grazes(at.Sub(n.at)) {
			e.cost, e.free = g.leg(at, n.at)
		}
		e.tested = true
	}
	return e.free
}

// findEntries reports whether any may be joined to the start.
func (s *Search) findEntries() bool {
	g := s.graph
	s.findExits()
	if s.entries = s.appendEnds(s.entries[:0], s.goal); g.parted.Load() {
		joined, apart := int32(-1), int32(-1)
		s.entries = slices.DeleteFunc(s.entries, func(e end) bool {
			switch part := g.parts[e.node]; {
			case part == joined:
				return false
			case part != apart && slices.ContainsFunc(s.exits, func(e end) bool { return g.parts[e.node] == part && (e.free || !e.tested) }):
				joined = part
				return false
			default:
				apart = part
				return true
			}
		})
	}
	return len(s.entries) > 0 && len(s.exits) > 0
}

// reaches reports whether a leg leads from the start into a part of the graph.
func (s *Search) reaches(part int32) bool {
	for i := range s.exits {
		if e := &s.exits[i]; s.graph.parts[e.node] == part && s.test(e, s.start) {
			return true
		}
	}
	return false
}

// joined reports whether a way leads from the start to the goal through one of the entries.
func (s *Search) joined() bool {
	for i := range s.entries {
		if e := &s.entries[i]; s.reaches(s.graph.parts[e.node]) && s.test(e, s.goal) {
			return true
		}
	}
	return false
}
