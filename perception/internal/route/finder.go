package route

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
)

// passing is how far from a corner's walls the way passes, in radii.
const passing = 1.04

// Finder finds short ways from a body, within a budget. It searches the level's Graph. A game's own ray cast has none,
// so there it runs Dijkstra's algorithm over the corners that the body has felt, only as far as a question needs.
type Finder struct {
	Effort int    // how many more legs it may test
	Graph  *Graph // or nil

	search      *Search // if there is a graph, which then finds the ways
	terrain     ground.Terrain
	from        geom.Vec
	radius      float64
	firstRadius float64 // smaller for a body that starts in a wall, so that it can leave
	reach       float64
	waypoints   []waypoint // the settled ones first, nearest first
	settled     int
	started     bool
}

type waypoint struct {
	at, corner geom.Vec
	distance   float64 // along the best way known
	previous   int     // a settled waypoint, or -1 for the start
	bends      uint8   // on that way, this one included
}

// NewFinder returns one with room for most searches.
func NewFinder() Finder { return Finder{waypoints: make([]waypoint, 0, 512)} }

// Reset starts afresh among the corners of an outline, for ways of up to reach. It keeps the Effort that is left.
func (r *Finder) Reset(body *ground.Walker, outline *ground.Outline, reach float64) {
	*r = Finder{Effort: r.Effort, Graph: r.Graph, search: r.search, terrain: body.Terrain, from: body.At, radius: body.Radius, reach: reach, waypoints: r.waypoints[:0]}
	for r.firstRadius = r.radius; r.firstRadius > r.radius/4 && !r.terrain.Clear(r.from, r.from, r.firstRadius); {
		r.firstRadius *= 0.8
	}
	for i := range outline.Corners {
		if c := &outline.Corners[i]; c.Blocks.Juts() && c.At.Dist(r.from) < reach+r.radius {
			r.addCorner(c)
		}
	}
}

// Release lets go of the level.
func (r *Finder) Release() {
	if r.search != nil {
		r.search.Close()
	}
	r.terrain, r.Graph, r.search = nil, nil, nil
}

// Waypoints yields the points beside the corners, at which a way may bend.
func (r *Finder) Waypoints(yield func(geom.Vec) bool) {
	for i := 0; i < len(r.waypoints) && yield(r.waypoints[i].at); {
		i++
	}
}

// addCorner adds one waypoint off a blunt corner, and two off a sharp one.
func (r *Finder) addCorner(c *ground.Corner) {
	right, left, offset := c.Blocks.Right.Unit(), c.Blocks.Left.Unit(), float64(passing*r.radius)
	offRight, offLeft := right.Left().Neg(), left.Left()
	add := func(way geom.Vec) {
		r.waypoints = append(r.waypoints, waypoint{at: c.At.Add(way.Scale(offset)), corner: c.At, distance: math.Inf(1)})
	}
	if cos := right.Dot(left); cos < 0.2 {
		add(offRight.Add(offLeft).Scale(1 / (1 - cos)))
		return
	}
	add(offRight.Sub(right))
	add(offLeft.Sub(left))
}

// To returns the way to a point, if that is straight or shorter than limit.
func (r *Finder) To(end geom.Vec, limit float64) (way Way, found bool) {
	if way.End = end; r.terrain.Clear(r.from, end, r.firstRadius) {
		return way, true
	}
	if limit <= r.from.Dist(end) {
		return way, false
	}
	if r.Graph != nil {
		return r.onGraph(end, limit)
	}
	last := -1
	for i := 0; (i < r.settled || r.settleNext()) && r.waypoints[i].distance < limit; i++ {
		w := &r.waypoints[i]
		if length := w.distance + w.at.Dist(end); length < limit && r.wraps(w, end) && r.clear(w.at, end, r.radius) {
			last, limit = i, length
		}
	}
	for i := last; i >= 0; i = r.waypoints[i].previous {
		way.Bends[way.Left] = r.waypoints[i].at
		way.Left++
	}
	return way, last >= 0
}

func (r *Finder) onGraph(end geom.Vec, limit float64) (way Way, found bool) {
	const failing, finding = 3, 10 // legs that a search is about as much work as
	if r.Effort -= failing; r.search == nil {
		r.search = r.Graph.From(r.from)
	}
	if !r.search.To(end, limit) {
		return way, false
	}
	r.Effort -= finding - failing
	return Through(r.search.Points)
}

// settleNext settles the nearest waypoint that is still open, and reports whether there was one.
func (r *Finder) settleNext() bool {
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
	for i := 1; i < len(open) && via.bends < MaxBends/2; i++ {
		w := &open[i]
		if d := via.distance + via.at.Dist(w.at); d < min(w.distance, r.reach) && r.wraps(via, w.at) && r.clear(via.at, w.at, r.radius) {
			w.distance, w.previous, w.bends = d, r.settled, via.bends+1
		}
	}
	r.settled++
	return true
}

func (r *Finder) clear(from, to geom.Vec, radius float64) bool {
	r.Effort--
	return r.Effort > 0 && r.terrain.Clear(from, to, radius)
}

// wraps reports whether going on from w to next turns round w's corner. No shortest way turns from it.
func (r *Finder) wraps(w *waypoint, next geom.Vec) bool {
	before := r.from
	if w.previous >= 0 {
		before = r.waypoints[w.previous].at
	}
	arrival := w.at.Sub(before)
	return arrival.Cross(next.Sub(w.at))*arrival.Cross(w.corner.Sub(w.at)) >= 0
}
