package spots

// The generator of places all over a disc. The best place of a query mostly lies at the edge of those that pass its
// tests, and they may be a mere sliver, so to a lattice it adds the edges that it can know of.

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
)

// SurveyRound is Survey for what is within reach of the eye, wherever the body is.
func (s *Search) SurveyRound(eye ground.Upright, reach float64) {
	s.eye, s.centre, s.reach, s.candidates = eye, eye.At, reach, s.candidates[:0]
	if s.Ways.Graph != nil {
		s.Terrain.Survey(&s.outline, eye.At, eye.At, s.Radius, reach)
	} else { // the corners must also show the way there
		far := reach + s.At.Dist(eye.At)
		s.Terrain.Survey(&s.outline, s.At, eye.At, s.Radius, far)
		s.Ways.Reset(&s.Walker, &s.outline, 2*far)
	}
	s.findShadows(func(at geom.Vec) ground.Upright { // a pole, since the ground further on may lie at any height
		return ground.Upright{At: at, Feet: eye.Feet - reach, Head: eye.Head + reach}
	})
}

// AddSpread adds places about a pitch apart, after SurveyRound. Each pass has others, which fill the gaps of those before.
func (s *Search) AddSpread(pitch float64, pass uint64) {
	// Multiples of these two, from the plastic number, spread most evenly over a square.
	fraction := func(step uint64) float64 { return float64(float64(pass*step>>11) * 0x1p-53) }
	shift := geom.Vec{X: fraction(0xc13fa9a902a6328f), Y: fraction(0x91e10da5c79e7b1c)}
	pitch = max(pitch, 0x1p-1000) // or it could be lost in rounding, and nothing would advance
	s.Add(s.At)
	s.Add(s.centre)
	s.addRings(pitch, shift.X)
	s.addCircle(s.centre, s.reach*(1-0x1p-10), int(2*math.Pi*s.reach/pitch), shift.Y)
	s.addLattice(pitch, shift)
	s.addLitEdges(pitch/3, shift.X)
}

// addRings adds ever wider rings round the body, to which a short step matters as much as a long one does far off.
func (s *Search) addRings(pitch, shift float64) {
	for ring := max(s.Radius/2, pitch/16) * (1 + shift); ring < 2*pitch; ring *= 1.75 {
		s.addCircle(s.At, ring, 10, shift)
		shift += 0.5
	}
}

func (s *Search) addCircle(centre geom.Vec, radius float64, count int, shift float64) {
	step := 2 * math.Pi / float64(max(count, 1))
	out, turn := geom.Polar(float64(shift*step)).Scale(radius), geom.Polar(step)
	for range count {
		s.Add(centre.Add(out))
		out = out.Turn(turn)
	}
}

// addLattice adds a lattice of triangles. It lies askew, or a whole row could miss a corridor or sit in its wall.
func (s *Search) addLattice(pitch float64, shift geom.Vec) {
	const rise = 0.8660254037844386 // of a row, in pitches
	along, reach := geom.Vec{X: 0.96, Y: 0.28}.Scale(pitch), s.reach/pitch
	for row := math.Ceil(-reach/rise - shift.Y); (row+shift.Y)*rise <= reach; row++ {
		y, slant := float64((row+shift.Y)*rise), shift.X+float64(row/2)
		half, middle := geom.Sqrt(float64(reach*reach)-float64(y*y)), s.centre.Add(along.Left().Scale(y))
		for x := math.Ceil(-half-slant) + slant; x <= half; x++ {
			s.Add(middle.Add(along.Scale(x)))
		}
	}
}

// addLitEdges adds points just outside the edge of each shadow.
func (s *Search) addLitEdges(pitch, shift float64) {
	outside := -s.Radius / 8
	for i := range s.shadows {
		edge := &s.shadows[i]
		s.Add(edge.at(edge.abreast, outside))
		length := s.reach - edge.corner.Dist(s.centre)
		for i := shift; i*pitch < length; i++ {
			s.Add(edge.at(length-float64(i*pitch), outside))
		}
	}
}

// AppendCandidates appends the candidates in the order in which they were added.
func (s *Search) AppendCandidates(points []geom.Vec) []geom.Vec {
	for i := range s.candidates {
		points = append(points, s.candidates[i].At)
	}
	return points
}
