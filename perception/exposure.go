package perception

// How much of a walk a threat would see, and ways that keep out of its sight.

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
	"github.com/skulk-go/skulk/perception/internal/route"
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

// Exposure returns a Price for ground on which a threat would see a walker: each unit of it costs so many more of
// walking. It asks the walls about every few radii of every leg that a search tries, so such a search is much slower.
func (x *Index) Exposure(threat Body, walker Walker, cost float64) func(from, to mgl64.Vec2) float64 {
	w := walker.withDefaults()
	return (&vigil{eyes: threat.upright(), body: ground.Walker{Terrain: x.built().view, Radius: w.Radius, Height: w.Height}, cost: cost}).priceOf
}

// vigilFor returns the watch of an eye like a body's own, for that body as it ducks.
func vigilFor(body ground.Walker, eye geom.Vec) vigil {
	eyes := body.Standing(eye)
	body.Height *= ground.CrouchHeight
	return vigil{eyes: eyes, body: body}
}

// Exposure returns how much of the shortest way between two places an eye like the agent's own would see it on, even
// if it ducked. It is NoWay if there is no way. Without Self.Mapped the way is the straight line.
func (p *Percept) Exposure(from, to, eye mgl64.Vec2) (length float64) {
	a, b := geom.From(from), geom.From(to)
	if !plannable(a, b) || !plannable(a, geom.From(eye)) {
		return NoWay
	}
	v, w := vigilFor(p.body(), geom.From(eye)), p.ways
	if w == nil {
		return v.exposed(a, b, fine)
	}
	search := w.walls.graph(w.body.Radius, w.doorCost).From(a)
	defer search.Close()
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
	v := new(vigil)
	v.price = v.priceOf
	return v
}}

// sneakToward is search.Toward for a body that shuns an eye.
func sneakToward(search *route.Search, goal geom.Vec, body ground.Walker, eye geom.Vec) {
	v, watch := vigils.Get(), vigilFor(body, eye)
	v.eyes, v.body, v.cost, search.Price = watch.eyes, watch.body, 4, v.price
	search.Toward(goal)
	v.body = ground.Walker{}
	vigils.Put(v)
}
