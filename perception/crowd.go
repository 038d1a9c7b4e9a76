package perception

import (
	"iter"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/points"
	"github.com/skulk-go/skulk/perception/geom"
)

// Crowd is a grid of bodies that many sensors share, so that nobody scans everybody.
// The zero Crowd is empty. Any number of goroutines may read it between calls of Update.
type Crowd struct {
	bodies []Body
	sorted bool // or else the bodies are too few to be worth it

	// A large team has a layer of its own, so that a search for its enemies does not wade through it.
	layers [layerCount]layer
	teams  [teamLayers]int // 0 for a layer that is not in use
}

type layer struct {
	points.Grid
	largest, fastest float64 // radius and top speed
}

const (
	smallCrowd = 24

	teamLayers = 3
	mixedLayer = teamLayers
	giantLayer = teamLayers + 1 // the far larger or faster, so that searches among the rest need not reach as far
	inertLayer = teamLayers + 2 // the dead and the neutral
	layerCount = teamLayers + 3

	giantFactor = 4 // times the median
)

// Update sorts bodies into the grid by where they are now. It keeps the slice, and does not copy it.
func (c *Crowd) Update(bodies []Body) {
	c.bodies, c.sorted = bodies, len(bodies) > smallCrowd
	if !c.sorted {
		return
	}
	var teams [smallCrowd]int
	var radii, speeds [smallCrowd]float64
	for i := range smallCrowd {
		const stride = 104729 // a prime, so that teams that take turns are all met
		b := &bodies[(i*len(bodies)/smallCrowd+i*stride%(len(bodies)/smallCrowd))%len(bodies)]
		teams[i], radii[i], speeds[i] = b.Team, b.radius(), b.speed()
	}
	c.teams = largeTeams(teams[:])
	large, fast := giantFactor*median(radii[:]), giantFactor*median(speeds[:])
	for i := range c.layers {
		c.layers[i].Clear()
		c.layers[i].largest, c.layers[i].fastest = 0, 0
	}
	for i := range bodies {
		b, l := &bodies[i], &c.layers[inertLayer]
		radius, speed := b.radius(), b.speed()
		if radius > large || speed > fast {
			l = &c.layers[giantLayer]
		} else if !b.Dead && !b.Neutral {
			l = &c.layers[c.layerOf(b.Team)]
		}
		if l.Add(geom.From(b.Position), i); radius > l.largest || speed > l.fastest {
			l.largest, l.fastest = max(l.largest, radius), max(l.fastest, speed)
		}
	}
	for i := range c.layers {
		c.layers[i].Sort()
	}
}

func median(sample []float64) float64 {
	slices.Sort(sample)
	return sample[len(sample)/2]
}

// largeTeams names the teams that have the most of a sample.
func largeTeams(sample []int) (teams [teamLayers]int) {
	slices.Sort(sample)
	const fewest = smallCrowd/(teamLayers+1) + 1
	for i, found := 0, 0; i+fewest <= len(sample); i++ {
		if team := sample[i]; team != 0 && team == sample[i+fewest-1] && !slices.Contains(teams[:], team) {
			teams[found] = team
			found++
		}
	}
	return teams
}

func (c *Crowd) layerOf(team int) int {
	if i := slices.Index(c.teams[:], team); i >= 0 && team != 0 {
		return i
	}
	return mixedLayer
}

// Near yields the bodies whose edges could come within a distance of a point in so many seconds from the last
// Update, and perhaps a few others. The same bodies in the same places come in the same order.
func (c *Crowd) Near(at mgl64.Vec2, distance, seconds float64) iter.Seq[*Body] {
	return func(yield func(*Body) bool) { c.near(geom.From(at), distance, seconds, yield) }
}

func (c *Crowd) near(at geom.Vec, distance, seconds float64, yield func(*Body) bool) {
	if !c.sorted {
		for i := range c.bodies {
			b := &c.bodies[i]
			if reach := distance + b.radius() + float64(seconds*b.speed()); geom.From(b.Position).Sub(at).Len2() <= reach*reach && !yield(b) {
				return
			}
		}
		return
	}
	for i := range c.layers {
		l := &c.layers[i]
		if l.largest > 0 && !l.Within(at, distance+l.largest+float64(seconds*l.fastest), func(p points.Point) bool { return yield(&c.bodies[p.Index]) }) {
			return
		}
	}
}

// Enemies yields the living enemies of a body whose centres are within a distance of it. It may leave out those from
// which a solid wall hides the whole body. The near ones tend to come first, and stopping early saves the rest of the work.
func (c *Crowd) Enemies(of *Body, distance float64, walls *Index) iter.Seq[*Body] {
	return func(yield func(*Body) bool) {
		shade := shadows{walls: walls, at: geom.From(of.Position), radius: of.radius(), eye: of.upright().Eye()}
		visit := func(p points.Point) bool {
			other := &c.bodies[p.Index]
			return shade.holds(p.At) || other.Dead || !of.Hostile(other) || other.is(of) || yield(other)
		}
		if !c.sorted {
			c.outward(mixedLayer, shade.at, distance, visit)
			return
		}
		for layer := range c.enemyLayers(of) {
			if !c.layers[layer].Sweep(shade.at, distance, shade.covers, visit) {
				return
			}
		}
	}
}

// enemyLayers yields the layers that may hold living enemies of a body.
func (c *Crowd) enemyLayers(of *Body) iter.Seq[int] {
	return func(yield func(int) bool) {
		for layer, team := range c.teams {
			if c.sorted && team != 0 && team != of.Team && !yield(layer) {
				return
			}
		}
		_ = yield(mixedLayer) && c.sorted && yield(giantLayer)
	}
}

// outward visits the bodies of a layer within a distance of a point, until visit returns false.
// A crowd that is not sorted is all one layer, in no order.
func (c *Crowd) outward(layer int, at geom.Vec, distance float64, visit func(points.Point) bool) {
	if c.sorted {
		c.layers[layer].Outward(at, distance, visit)
		return
	}
	for i := range c.bodies {
		if p := (points.Point{At: geom.From(c.bodies[i].Position), Index: i}); p.At.Sub(at).Len2() <= distance*distance && !visit(p) {
			return
		}
	}
}

// mark is how a sensor finds a body again.
type mark struct {
	ID    int64
	Index int32 // where it last was in the list, or -1 once it has gone from there
}

// find returns a marked body, or nil.
func (c *Crowd) find(m *mark) *Body {
	if m.Index >= 0 && (int(m.Index) >= len(c.bodies) || int64(c.bodies[m.Index].ID) != m.ID) {
		m.Index = int32(slices.IndexFunc(c.bodies, func(b Body) bool { return int64(b.ID) == m.ID }))
	}
	if m.Index < 0 {
		return nil
	}
	return &c.bodies[m.Index]
}
