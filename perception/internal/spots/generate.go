package spots

// The generators. Each adds those of its points that are within the reach of the last Survey.

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
)

// Where candidates lie in a shadow, in radii: how far inside its edge, and how far behind its corner.
// The shallowest fit behind thin pillars; the deeper ones outlast a sidestep.
var (
	depths   = [...]float64{1.03, 1.8, 3}
	setbacks = [...]float64{1.15, 2.2, 3.5, 5.5, 8, 11, 15, 20, 27}
)

// shadow is the edge of what an occlusion point hides.
type shadow struct {
	corner         geom.Vec
	behind, inward geom.Vec // unit vectors along the edge, and across it into the shadow
	abreast        float64  // how far behind the corner the edge comes nearest to the body
}

func (e *shadow) at(setback, depth float64) geom.Vec {
	return e.corner.Add(e.behind.Scale(setback)).Add(e.inward.Scale(depth))
}

// findShadows lists the occlusion points whose shadows come within reach, and beside which the eye would see
// what stands there.
func (s *Search) findShadows(standing func(geom.Vec) ground.Upright) {
	s.shadows = s.shadows[:0]
	for i := range s.outline.Corners {
		c := &s.outline.Corners[i]
		behind, inward, ok := silhouette(c, s.eye.At)
		if !ok {
			continue
		}
		edge := shadow{c.At, behind, inward, max(0, s.At.Sub(c.At).Dot(behind))}
		nearest := edge.at(max(0, s.centre.Sub(c.At).Dot(behind)), 0)
		if s.centre.Dist(nearest) <= s.reach && s.Terrain.Sees(s.eye.At, s.eye.Eye(), standing(edge.beside(s.Radius/64))) {
			s.shadows = append(s.shadows, edge)
		}
	}
}

// silhouette tells whether all the walls of a corner lie to one side of the line of sight through it.
// If so it returns unit vectors along that line, and across it into the shadow.
func silhouette(c *ground.Corner, eye geom.Vec) (behind, inward geom.Vec, ok bool) {
	if !c.Shades.Juts() {
		return behind, inward, false
	}
	line := c.At.Sub(eye)
	right, left := line.Cross(c.Shades.Right), line.Cross(c.Shades.Left)
	if right*left < 0 || right+left == 0 {
		return behind, inward, false
	}
	behind = line.Unit()
	if right+left > 0 {
		return behind, behind.Left(), true
	}
	return behind, behind.Left().Neg(), true
}

// beside returns a point on the open side of the corner.
func (e *shadow) beside(gap float64) geom.Vec { return e.corner.Sub(e.inward.Add(e.behind).Scale(gap)) }

// AppendOcclusions appends the occlusion points whose shadows come within reach.
func (s *Search) AppendOcclusions(points []geom.Vec) []geom.Vec {
	for _, edge := range s.shadows {
		points = append(points, edge.corner)
	}
	return points
}

// AddShadows adds points inside the edge of each shadow.
func (s *Search) AddShadows() {
	for i := range s.shadows {
		edge := &s.shadows[i]
		for _, depth := range depths {
			depth = float64(depth * s.Radius)
			for _, setback := range setbacks {
				s.Add(edge.at(setback*s.Radius, depth))
			}
			s.Add(edge.at(edge.abreast, depth))
			for _, radii := range [...]float64{-12, -6, 6, 12} { // a distant corner's setbacks are all out of reach
				if along := edge.abreast + float64(radii*s.Radius); along > setbacks[len(setbacks)-1]*s.Radius {
					s.Add(edge.at(along, depth))
				}
			}
		}
	}
}

// AddNooks adds close-set points just inside every shadow. They are many, and find the nooks that are barely larger
// than the body, and the cover that is only just in reach.
func (s *Search) AddNooks() {
	const teeth = 120 // on each side of the point abreast
	spacing := max(s.Radius/3, s.reach/teeth)
	for _, edge := range s.shadows {
		for i := -teeth; i <= teeth; i++ {
			if along := edge.abreast + float64(float64(i)*spacing); along > 0 {
				s.Add(edge.at(along, 1.01*s.Radius))
			}
		}
	}
}

// AddLees adds points close behind each low wall.
func (s *Search) AddLees() {
	for _, wall := range s.outline.Low {
		along := wall.B.Sub(wall.A).Unit().Scale(s.Radius)
		lee := along.Left().Scale(1.15)
		if lee.Dot(s.eye.At.Sub(wall.A)) > 0 {
			lee = lee.Neg()
		}
		nearest := wall.Closest(s.At)
		for _, radii := range [...]float64{0, -3.2, 3.2, -6.4, 6.4} {
			s.Add(wall.Closest(nearest.Add(along.Scale(radii))).Add(lee))
		}
	}
}

// AddCorners adds the points beside each jutting corner.
func (s *Search) AddCorners() {
	for at := range s.Ways.Waypoints {
		s.Add(at)
	}
}

// AddAround adds where the body stands, and a ring round it: a slope or a stair can hide a body with no corner at all.
func (s *Search) AddAround() {
	s.Add(s.At)
	for i := range 8 {
		s.Add(s.At.Add(geom.Polar(float64(i) * math.Pi / 4).Scale(s.reach * 0.6)))
	}
}
