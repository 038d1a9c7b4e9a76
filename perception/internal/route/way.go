package route

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
)

// MaxBends limits the turns of a way.
const MaxBends = 10

// The shares of its radius that a body needs.
const (
	Snug    = 0.98 // to walk clear of a wall, but for rounding and a stride's error
	Sliding = 0.6  // to slide past a corner that it brushes
)

// Way is the rest of a walk.
type Way struct {
	End   geom.Vec
	Bends [MaxBends]geom.Vec // the last one first
	Left  uint8              // how many of them are yet to be passed
}

// Through returns the way through some points, or as many of them as it can hold.
func Through(points []geom.Vec) (way Way, whole bool) {
	way.Left = uint8(min(len(points)-1, MaxBends))
	way.End = points[way.Left]
	for i := range way.Left {
		way.Bends[i] = points[way.Left-1-i]
	}
	return way, len(points)-1 <= MaxBends
}

// Next returns the next point to walk to.
func (w *Way) Next() geom.Vec { return w.Stop(int(w.Left)) }

// Stop returns the point that is n legs from the end.
func (w *Way) Stop(n int) geom.Vec {
	if n == 0 {
		return w.End
	}
	return w.Bends[n-1]
}

// Length returns the length of the walk from a point, through the bends that are left.
func (w *Way) Length(from geom.Vec) (length float64) {
	for n := int(w.Left); n >= 0; n-- {
		length += from.Dist(w.Stop(n))
		from = w.Stop(n)
	}
	return length
}

// Nearest returns how near that walk comes to a place.
func (w *Way) Nearest(from, place geom.Vec) float64 {
	nearest := math.Inf(1)
	for n := int(w.Left); n >= 0; n-- {
		nearest = min(nearest, geom.Segment{A: from, B: w.Stop(n)}.Dist2(place))
		from = w.Stop(n)
	}
	return math.Sqrt(nearest)
}

// Brushes reports whether a disc on that walk meets a wall.
func (w *Way) Brushes(from geom.Vec, radius float64, wall geom.Segment) bool {
	for n := int(w.Left); n >= 0; n-- {
		if (geom.Segment{A: from, B: w.Stop(n)}).Within(wall, radius) {
			return true
		}
		from = w.Stop(n)
	}
	return false
}

// Advance drops the bends that a body has reached and, if it may look at the walls, those that it can walk straight past.
func (w *Way) Advance(body *ground.Walker, look bool) {
	for w.Left > 0 && (body.At.Dist(w.Next()) < body.Radius/16 || look && body.Terrain.Clear(body.At, w.Stop(int(w.Left)-1), Snug*body.Radius)) {
		w.Left--
	}
}

// Pass drops the bends that a body on a wider curve has drawn level with.
func (w *Way) Pass(at geom.Vec, radius float64) {
	for w.Left > 0 && at.Dist(w.Next()) < 1.5*radius && at.Sub(w.Next()).Dot(w.Stop(int(w.Left)-1).Sub(w.Next()).Unit()) > -radius/8 {
		w.Left--
	}
}

// Slides reports whether a body gets to a point by heading straight for it. It slides past a corner that it only brushes.
func Slides(body *ground.Walker, to geom.Vec) bool {
	return body.Terrain.Clear(body.At, to, Sliding*body.Radius)
}

// Length returns the length of a walk through some points.
func Length(from geom.Vec, points []geom.Vec) (length float64) {
	for _, at := range points {
		length, from = length+from.Dist(at), at
	}
	return length
}
