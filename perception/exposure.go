package perception

// How much of a walk a threat would see, and ways that keep out of its sight.

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/dice"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
	"github.com/skulk-go/skulk/perception/internal/spares"
)

// Radii between samples: for the many legs of a search, and for one way.
const coarse, fine = 4, 1

// vigil is a threat's watch for a body.
type vigil struct {
	eyes ground.Upright
	body ground.Walker // only its terrain and size count
	cost float64       // of a unit of ground in view

	price func(from, to mgl64.Vec2) float64 // its own method, bound once so that a tick allocates nothing
	known []pricedLeg                       // by hash, since a query's searches try the same legs again and again
	scene uint64                            // the hash of all else that a price depends on
}

type pricedLeg struct {
	hash  uint64
	price float64
}

// exposed returns the length of a straight leg that is in view, by samples some radii apart.
func (v *vigil) exposed(a, b geom.Vec, spacing float64) float64 {
	const most = 16 // samples
	samples, seen := min(math.Ceil(a.Dist(b)/(spacing*v.body.Radius)), most), 0.0
	walls, indexed := v.body.Terrain.(*indexTerrain)
	for i := 0.5; i < samples; i++ {
		at := a.Lerp(b, i/samples)
		if (!indexed || !walls.index.walled(v.eyes.At, at)) && v.body.Terrain.Sees(v.eyes.At, v.eyes.Eye(), v.body.Standing(at)) {
			seen++
		}
	}
	return float64(geom.Div(seen, samples) * a.Dist(b))
}

func (v *vigil) priceOf(from, to mgl64.Vec2) float64 {
	return v.cost * v.exposed(geom.From(from), geom.From(to), coarse)
}

// recall is priceOf, from memory where it can be.
func (v *vigil) recall(from, to mgl64.Vec2) float64 {
	hash := hashOf(v.scene, from[0], from[1], to[0], to[1])
	leg := &v.known[hash%uint64(len(v.known))]
	if leg.hash != hash {
		*leg = pricedLeg{hash, v.priceOf(from, to)}
	}
	return leg.price
}

func hashOf(hash uint64, values ...float64) uint64 {
	for _, value := range values {
		hash = dice.Mix(hash ^ math.Float64bits(value))
	}
	return hash
}

// Exposure returns a Price for ground on which a threat would see a walker: each unit of it costs so many more of
// walking. It asks the walls about every few radii of every leg that a search tries, so such a search is much slower.
func (x *Index) Exposure(threat Body, walker Walker, cost float64) func(from, to mgl64.Vec2) float64 {
	w := walker.withDefaults()
	return (&vigil{eyes: threat.upright(), body: ground.Walker{Terrain: x.built().view, Radius: w.Radius, Height: w.Height}, cost: cost}).priceOf
}

// Exposure returns how much of the shortest way between two places an eye like the agent's own would see it on, even
// if it ducked. It is NoWay if there is no way.
func (p *Percept) Exposure(from, to, eye mgl64.Vec2) float64 { return p.exposure(from, to, eye, false) }

// LeastExposure is Exposure for the way that Sneak would take, and as slow as planning that.
func (p *Percept) LeastExposure(from, to, eye mgl64.Vec2) float64 {
	return p.exposure(from, to, eye, true)
}

func (p *Percept) exposure(from, to, eye mgl64.Vec2, shy bool) (length float64) {
	a, b := geom.From(from), geom.From(to)
	if !plannable(a, b) || !plannable(a, geom.From(eye)) {
		return NoWay
	}
	v, w := borrowVigil(p.body(), geom.From(eye)), p.ways
	defer v.release()
	if w == nil {
		return v.exposed(a, b, fine)
	}
	search := w.walls.graph(w.body.Radius, w.doorCost).From(a)
	defer search.Close()
	if shy {
		search.Price = v.price
	}
	if !search.Reach(b) {
		return NoWay
	}
	for _, at := range search.Points {
		length, a = length+v.exposed(a, at, fine), at
	}
	return min(length, NoWay)
}

// Sneak is Travel by a way that keeps out of sight of an eye like the agent's own, where that costs no more than four
// steps for each that it hides. A low wall counts as hiding it, so it should duck there. Planning one is slow.
func (p *Percept) Sneak(goal, eye mgl64.Vec2) mgl64.Vec2 {
	if !plannable(geom.From(goal), geom.From(eye)) {
		return mgl64.Vec2{}
	}
	return p.journey(geom.From(goal), shyness{Shy: true, Eye: geom.From(eye)}).follow(p)
}

// shyness is what a journey keeps out of sight of.
type shyness struct {
	Shy bool
	Eye geom.Vec
}

var vigils = spares.Pool[vigil]{New: func() *vigil {
	v := &vigil{known: make([]pricedLeg, 1<<14)}
	v.price = v.recall
	return v
}}

// borrowVigil returns the watch of an eye like a body's own, for that body as it ducks.
func borrowVigil(body ground.Walker, eye geom.Vec) *vigil {
	const sneakCost = 4
	v := vigils.Get()
	v.eyes, v.body, v.cost = body.Standing(eye), body, sneakCost
	v.body.Height *= ground.CrouchHeight
	if walls, indexed := body.Terrain.(*indexTerrain); indexed { // only these are searched
		v.scene = hashOf(dice.Mix(walls.index.serial), float64(walls.index.edits), eye.X, eye.Y, body.Radius, body.Height)
	}
	return v
}

func (v *vigil) release() {
	v.body = ground.Walker{}
	vigils.Put(v)
}
