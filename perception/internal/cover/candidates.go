package cover

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// candidate is a point that may be cover.
type candidate struct {
	at    geom.Vec
	bound float64 // it cannot cost less
}

// Where candidates lie in a shadow, in radii: how far inside its edge, and how far behind its corner.
// The shallowest fit behind thin pillars; the deeper ones outlast a sidestep.
var (
	depths   = [...]float64{1.03, 1.8, 3}
	setbacks = [...]float64{1.15, 2.2, 3.5, 5.5, 8, 11, 15, 20, 27}

	hurriedSetbacks = [...]float64{2.2, 4.5, 8} // few in each shadow, so that a small effort reaches many shadows
)

// gatherCandidates lists the points worth testing within reach.
func (s *searcher) gatherCandidates() {
	s.candidates, s.shadows = s.candidates[:0], s.shadows[:0]
	for i := range s.outline.corners {
		s.addShadow(&s.outline.corners[i])
	}
	for _, wall := range s.outline.low {
		s.addLee(wall)
	}
	for _, w := range s.routes.waypoints {
		s.add(w.at)
	}
	// Where it stands may do; and a slope or a stair can hide a body with no corner at all.
	if s.add(s.From); s.Hurried {
		return
	}
	for i := range 8 {
		s.add(s.From.Add(geom.Polar(float64(i) * math.Pi / 4).Scale(s.reach * 0.6)))
	}
}

// shadow is the edge of what an occlusion point hides.
type shadow struct {
	corner         geom.Vec
	behind, inward geom.Vec // unit vectors along the edge, and across it into the shadow
	abreast        float64  // how far behind the corner the edge comes nearest to the body
}

func (e *shadow) at(setback, depth float64) geom.Vec {
	return e.corner.Add(e.behind.Scale(setback)).Add(e.inward.Scale(depth))
}

// addShadow adds the points inside the shadow of a corner, if it is an occlusion point.
func (s *searcher) addShadow(c *corner) {
	behind, inward, ok := silhouette(c, s.Threat().At)
	if !ok {
		return
	}
	edge := shadow{c.at, behind, inward, max(0, s.From.Sub(c.at).Dot(behind))}
	if s.From.Dist(edge.at(edge.abreast, 0)) > s.reach || !s.lit(c.at, behind, inward) {
		return
	}
	if s.shadows = append(s.shadows, edge); s.Hurried {
		for _, setback := range hurriedSetbacks {
			s.add(edge.at(setback*s.Radius, depths[0]*s.Radius))
		}
		return
	}
	for _, depth := range depths {
		depth = float64(depth * s.Radius)
		for _, setback := range setbacks {
			s.add(edge.at(setback*s.Radius, depth))
		}
		s.add(edge.at(edge.abreast, depth))
		for _, radii := range [...]float64{-12, -6, 6, 12} { // a distant corner's setbacks are all out of reach
			if along := edge.abreast + float64(radii*s.Radius); along > setbacks[len(setbacks)-1]*s.Radius {
				s.add(edge.at(along, depth))
			}
		}
	}
}

// combEdges lists close-set points just inside every shadow, as a last resort. They find the nooks that are
// barely larger than the body, and the cover that is only just in range.
func (s *searcher) combEdges() {
	const teeth = 120 // on each side of the point abreast
	s.candidates = s.candidates[:0]
	spacing := max(s.Radius/3, s.reach/teeth)
	for _, edge := range s.shadows {
		for i := -teeth; i <= teeth; i++ {
			if along := edge.abreast + float64(float64(i)*spacing); along > 0 {
				s.add(edge.at(along, 1.01*s.Radius))
			}
		}
	}
}

// silhouette tells whether all the walls of a corner lie to one side of the line of sight through it.
// If so it returns unit vectors along that line, and across it into the shadow.
func silhouette(c *corner, eye geom.Vec) (behind, inward geom.Vec, ok bool) {
	if !c.hide.juts() {
		return behind, inward, false
	}
	line := c.at.Sub(eye)
	right, left := line.Cross(c.hide.right), line.Cross(c.hide.left)
	if right*left < 0 || right+left == 0 {
		return behind, inward, false
	}
	behind = line.Unit()
	if right+left > 0 {
		return behind, behind.Left(), true
	}
	return behind, behind.Left().Neg(), true
}

// lit reports whether the threat sees past a corner on its open side.
func (s *searcher) lit(corner, behind, inward geom.Vec) bool {
	threat, beside := *s.Threat(), corner.Sub(inward.Add(behind).Scale(s.Radius/64))
	return s.Terrain.Sees(threat.At, threat.Eye(), s.standing(beside))
}

// addLee adds the points close behind a low wall.
func (s *searcher) addLee(wall geom.Segment) {
	along := wall.B.Sub(wall.A).Unit().Scale(s.Radius)
	lee := along.Left().Scale(1.15)
	if lee.Dot(s.Threat().At.Sub(wall.A)) > 0 {
		lee = lee.Neg()
	}
	nearest := wall.Closest(s.From)
	for _, radii := range [...]float64{0, -3.2, 3.2, -6.4, 6.4} {
		s.add(wall.Closest(nearest.Add(along.Scale(radii))).Add(lee))
	}
}

func (s *searcher) add(at geom.Vec) {
	if walk := s.From.Dist(at); walk <= s.reach {
		s.candidates = append(s.candidates, candidate{at, walk + s.closingCost(at.Dist(s.Threat().At))})
	}
}

// heap is a binary heap of candidates with the lowest bound on top. Most are never taken, so sorting would be waste.
type heap []candidate

func (h heap) order() {
	for i := len(h)/2 - 1; i >= 0; i-- {
		h.sink(i)
	}
}

func (h *heap) pop() candidate {
	top, last := (*h)[0], len(*h)-1
	(*h)[0] = (*h)[last]
	*h = (*h)[:last]
	h.sink(0)
	return top
}

func (h heap) sink(i int) {
	for child := 2*i + 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1].bound < h[child].bound {
			child++
		}
		if h[i].bound <= h[child].bound {
			return
		}
		h[i], h[child] = h[child], h[i]
	}
}
