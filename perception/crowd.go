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
	layers [layerCount]points.Grid
	teams  [teamLayers]int // 0 for a layer that is not in use
}

const (
	smallCrowd = 24

	teamLayers = 3
	mixedLayer = teamLayers
	inertLayer = teamLayers + 1 // the dead and the neutral
	layerCount = teamLayers + 2
)

// Update sorts bodies into the grid by where they are now. It keeps the slice, and does not copy it.
func (c *Crowd) Update(bodies []Body) {
	c.bodies, c.sorted = bodies, len(bodies) > smallCrowd
	if !c.sorted {
		return
	}
	c.teams = largeTeams(bodies)
	for i := range c.layers {
		c.layers[i].Clear()
	}
	for i := range bodies {
		layer := inertLayer
		if !bodies[i].Dead && !bodies[i].Neutral {
			layer = c.layerOf(bodies[i].Team)
		}
		c.layers[layer].Add(geom.From(bodies[i].Position), i)
	}
	for i := range c.layers {
		c.layers[i].Sort()
	}
}

// largeTeams names the teams that have the most of an even sample of the bodies.
func largeTeams(bodies []Body) (teams [teamLayers]int) {
	var sample [smallCrowd]int
	for i := range sample {
		const stride = 104729 // a prime, so that teams that take turns are all met
		sample[i] = bodies[(i*len(bodies)/len(sample)+i*stride%(len(bodies)/len(sample)))%len(bodies)].Team
	}
	slices.Sort(sample[:])
	const fewest = len(sample)/(teamLayers+1) + 1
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

// Near yields the bodies whose centres were within a distance of a point at the last Update, and perhaps a few
// that have moved since. The same bodies in the same places come in the same order.
func (c *Crowd) Near(at mgl64.Vec2, distance float64) iter.Seq[*Body] {
	return func(yield func(*Body) bool) { c.near(geom.From(at), distance, yield) }
}

func (c *Crowd) near(at geom.Vec, distance float64, yield func(*Body) bool) {
	if !c.sorted {
		for i := range c.bodies {
			if b := &c.bodies[i]; geom.From(b.Position).Sub(at).Len2() <= distance*distance && !yield(b) {
				return
			}
		}
		return
	}
	for i := range c.layers {
		if !c.layers[i].Within(at, distance, func(p points.Point) bool { return yield(&c.bodies[p.Index]) }) {
			return
		}
	}
}

// Enemies yields the living enemies of a body whose centres are within a distance of it. In a large crowd the near
// ones tend to come first, and stopping early saves the rest of the work.
func (c *Crowd) Enemies(of *Body, distance float64) iter.Seq[*Body] {
	return func(yield func(*Body) bool) {
		more := true
		for layer := range c.enemyLayers(of) {
			c.outward(layer, geom.From(of.Position), distance, func(p points.Point) bool {
				other := &c.bodies[p.Index]
				more = other.Dead || !of.Hostile(other) || other.is(of) || yield(other)
				return more
			})
			if !more {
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
		yield(mixedLayer)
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
