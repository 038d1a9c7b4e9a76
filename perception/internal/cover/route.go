package cover

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// berth is how far from a corner's walls the way passes, in radii.
const berth = 1.04

// routes holds the shortest ways from the body to the points beside jutting corners. It is Dijkstra's
// algorithm, run only as far as a question needs.
type routes struct {
	terrain     Terrain
	from        geom.Vec
	radius      float64
	firstRadius float64 // smaller for a body that starts in a wall, so that it can leave
	reach       float64
	waypoints   []waypoint // the settled ones first, nearest first
	settled     int
	started     bool
	straight    bool // no way may bend
	effort      int  // that the search has left
}

type waypoint struct {
	at, corner geom.Vec
	distance   float64 // along the best way known
	previous   int     // a settled waypoint, or -1 for the start
	bends      uint8   // on that way, this one included
}

func (r *routes) reset(q *Query, outline *Outline, reach float64) {
	*r = routes{terrain: q.Terrain, from: q.From, radius: q.Radius, reach: reach, waypoints: r.waypoints[:0], effort: r.effort, straight: q.Hurried}
	for r.firstRadius = q.Radius; r.firstRadius > q.Radius/4 && !q.Terrain.Clear(q.From, q.From, r.firstRadius); {
		r.firstRadius *= 0.8
	}
	if r.straight {
		return
	}
	for i := range outline.corners {
		if c := &outline.corners[i]; c.blocks.juts() && c.at.Dist(q.From) < reach+q.Radius {
			r.addCorner(c)
		}
	}
}

// addCorner adds one waypoint off a blunt corner, and two off a sharp one.
func (r *routes) addCorner(c *corner) {
	right, left, offset := c.blocks.right.Unit(), c.blocks.left.Unit(), float64(berth*r.radius)
	offRight, offLeft := right.Left().Neg(), left.Left()
	add := func(way geom.Vec) {
		r.waypoints = append(r.waypoints, waypoint{at: c.at.Add(way.Scale(offset)), corner: c.at, distance: math.Inf(1)})
	}
	if cos := right.Dot(left); cos < 0.2 {
		add(offRight.Add(offLeft).Scale(1 / (1 - cos)))
		return
	}
	add(offRight.Sub(right))
	add(offLeft.Sub(left))
}

// to finds the way to a point, if there is one shorter than limit, and writes its bends to spot.
func (r *routes) to(spot *Spot, limit float64) bool {
	spot.Bends = 0
	if r.terrain.Clear(r.from, spot.Point, r.firstRadius) {
		return true
	}
	if r.straight {
		return false
	}
	last := -1
	for i := 0; (i < r.settled || r.settleNext()) && r.waypoints[i].distance < limit; i++ {
		w := &r.waypoints[i]
		if length := w.distance + w.at.Dist(spot.Point); length < limit && r.wraps(w, spot.Point) && r.clear(w.at, spot.Point, r.radius) {
			last, limit = i, length
		}
	}
	for i := last; i >= 0; i = r.waypoints[i].previous {
		spot.Way[spot.Bends] = r.waypoints[i].at
		spot.Bends++
	}
	return last >= 0
}

// settleNext settles the nearest waypoint that is still open, and reports whether there was one.
func (r *routes) settleNext() bool {
	if !r.started {
		r.started = true
		for i := range r.waypoints {
			w := &r.waypoints[i]
			if d := r.from.Dist(w.at); d < r.reach && r.clear(r.from, w.at, r.firstRadius) {
				w.distance, w.previous, w.bends = d, -1, 1
			}
		}
	}
	open, nearest := r.waypoints[r.settled:], 0
	for i := range open {
		if open[i].distance < open[nearest].distance {
			nearest = i
		}
	}
	if len(open) == 0 || open[nearest].distance >= r.reach {
		return false
	}
	open[0], open[nearest] = open[nearest], open[0]
	via := &open[0]
	for i := 1; i < len(open) && via.bends < MaxBends; i++ {
		w := &open[i]
		if d := via.distance + via.at.Dist(w.at); d < min(w.distance, r.reach) && r.wraps(via, w.at) && r.clear(via.at, w.at, r.radius) {
			w.distance, w.previous, w.bends = d, r.settled, via.bends+1
		}
	}
	r.settled++
	return true
}

func (r *routes) clear(from, to geom.Vec, radius float64) bool {
	r.effort--
	return r.effort > 0 && r.terrain.Clear(from, to, radius)
}

// wraps reports whether going on from w to next turns round w's corner. No shortest way turns from it.
func (r *routes) wraps(w *waypoint, next geom.Vec) bool {
	before := r.from
	if w.previous >= 0 {
		before = r.waypoints[w.previous].at
	}
	arrival := w.at.Sub(before)
	return arrival.Cross(next.Sub(w.at))*arrival.Cross(w.corner.Sub(w.at)) >= 0
}
