package perception

// What a list of evenly spread rays shows, be it a fan's or a range finder's.

import (
	"iter"
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// echoes yields the offsets of what rays end on, nearer than some distance. Rays that end within a width and a depth of each other give one, their mean,
// which has less of their noise.
func echoes(rays []Ray, within, width, depth float64) iter.Seq[geom.Vec] {
	return func(yield func(geom.Vec) bool) {
		for i := 0; i < len(rays); {
			first, sum, count := &rays[i], geom.Vec{}, 0.0
			for ; i < len(rays) && rays[i].Distance < within; i++ {
				dir := geom.From(rays[i].Dir)
				if count > 0 && (dir.Dist(geom.From(first.Dir))*first.Distance > width || math.Abs(rays[i].Distance-first.Distance) > depth) {
					break
				}
				sum, count = sum.Add(dir.Scale(rays[i].Distance)), count+1
			}
			if count == 0 {
				i++
			} else if !yield(sum.Div(count)) {
				return
			}
		}
	}
}

// sweep finds rays by their direction.
type sweep struct {
	rays  []Ray
	first geom.Vec
	step  float64 // radians from one to the next, of either sign; 0 if there are not two
}

func sweepOf(rays []Ray) sweep {
	if len(rays) < 2 {
		return sweep{}
	}
	first := geom.From(rays[0].Dir)
	return sweep{rays, first, angleBetween(first, geom.From(rays[1].Dir))}
}

// beside returns the rays to both sides of an offset, unless it lies outside their arc.
func (s *sweep) beside(offset geom.Vec) (a, b *Ray, inside bool) {
	if s.step == 0 {
		return nil, nil, false
	}
	place, count := angleBetween(s.first, offset)/s.step, float64(len(s.rays))
	turn := 2 * math.Pi / math.Abs(s.step) // in rays
	if place < 0 {
		place += turn
	}
	if !(place < count-1 || place < count && turn < count+0.5) {
		return nil, nil, false
	}
	return &s.rays[int(place)], &s.rays[(int(place)+1)%len(s.rays)], true
}

// stopAtBodies shortens the rays that meet another body.
func stopAtBodies(rays []Ray, crowd *Crowd, self *Body, reach float64) {
	for other := range crowd.Near(self.Position, reach, 0) {
		offset, radius := geom.From(other.Position).Sub(geom.From(self.Position)), other.radius()
		if !other.hinders(self) {
			continue
		}
		for i := range rays {
			dir := geom.From(rays[i].Dir)
			if across := dir.Cross(offset); math.Abs(across) < radius && dir.Dot(offset) > 0 {
				rays[i].Distance = min(rays[i].Distance, max(dir.Dot(offset)-math.Sqrt(float64(radius*radius)-float64(across*across)), 0))
			}
		}
	}
}
