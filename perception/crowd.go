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
	inertLayer = teamLayers + 2 // the dead, the neutral and items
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
		} else if b.fights() {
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
		shade := shadows{at: geom.From(of.Position), radius: of.radius(), eye: of.upright().Eye()}
		visit := func(p points.Point) bool {
			if other := &c.bodies[p.Index]; !shade.holds(p.At) && of.isEnemy(other) {
				if !yield(other) {
					return false
				}
				shade.miss(p.At)
			}
			return true
		}
		if !c.sorted {
			c.everybody(shade.at, distance, visit)
			return
		}
		shade.walls = walls
		for i := range c.each(c.enemiesOf(of)) {
			l := &c.layers[i]
			if !l.Sweep(shade.at, distance, shade.covers, visit) {
				return
			}
		}
	}
}

// allies visits a body's allies within a distance of a point, roughly nearest first, until visit returns false.
func (c *Crowd) allies(of *Body, at geom.Vec, distance float64, visit func(*Body) bool) {
	each := func(p points.Point) bool { return !of.isAlly(&c.bodies[p.Index]) || visit(&c.bodies[p.Index]) }
	if !c.sorted {
		c.everybody(at, distance, each)
		return
	}
	for i := range c.each(c.alliesOf(of)) {
		l := &c.layers[i]
		if !l.Outward(at, distance, each) {
			return
		}
	}
}

// everybody visits the bodies of a crowd that is not sorted.
func (c *Crowd) everybody(at geom.Vec, distance float64, visit func(points.Point) bool) {
	for i := range c.bodies {
		if p := (points.Point{At: geom.From(c.bodies[i].Position), Index: i}); p.At.Sub(at).Len2() <= distance*distance && !visit(p) {
			return
		}
	}
}

// at returns the body at a place in the list, or nil.
func (c *Crowd) at(index int) *Body {
	if uint(index) < uint(len(c.bodies)) {
		return &c.bodies[index]
	}
	return nil
}

// layerSet has a bit for each layer.
type layerSet uint8

const inertLayers layerSet = 1<<inertLayer | 1<<giantLayer

func (c *Crowd) alliesOf(b *Body) layerSet { return 1<<c.layerOf(b.Team) | 1<<giantLayer }

func (c *Crowd) enemiesOf(b *Body) layerSet {
	return (1<<teamLayers-1)&^(1<<c.layerOf(b.Team)) | 1<<mixedLayer | 1<<giantLayer
}

// each yields those of some layers that are not empty. To yield pointers would move the crowd of Sense to the heap.
func (c *Crowd) each(set layerSet) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := range c.layers {
			if set>>i&1 != 0 && c.layers[i].largest > 0 && !yield(i) {
				return
			}
		}
	}
}
