package spots

import (
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
)

// Fits reports whether a body has room at a point, with a little to spare.
func Fits(body *ground.Walker, at geom.Vec) bool {
	return body.Terrain.Clear(at, at, body.Radius*1.002)
}

// Crowds reports whether two bodies of this radius would be in each other's way at two spots.
func Crowds(a, b geom.Vec, radius float64) bool { return a.Sub(b).Len2() < 9*radius*radius }

// Doorway reports whether a body at a point would stop up a way through: walls are close on two opposite sides, and
// it is open before and behind.
func Doorway(body *ground.Walker, at geom.Vec) bool {
	const reach, diagonal = 2.75, 0.7071067811865476 // radii
	open := func(dir geom.Vec) bool {
		return body.Terrain.Clear(at, at.Add(dir.Scale(reach*body.Radius)), body.Radius/4)
	}
	for _, across := range [...]geom.Vec{{X: 1}, {Y: 1}, {X: diagonal, Y: diagonal}, {X: -diagonal, Y: diagonal}} {
		if !open(across) && !open(across.Neg()) && open(across.Left()) && open(across.Left().Neg()) {
			return true
		}
	}
	return false
}

// Conceals tells whether a point hides a body from a watcher, and if so whether it has to crouch.
func Conceals(body *ground.Walker, at geom.Vec, watcher ground.Upright) (hidden, low bool) {
	terrain := body.Terrain
	if terrain.Flat() {
		return ground.Hidden(terrain, watcher, ground.Upright{At: at}, body.Radius), false
	}
	// On the edge of a step, the body may end up on either side of it.
	slack := geom.Vec{X: 0.2, Y: 0.15}.Scale(body.Radius)
	floor := max(terrain.Floor(at.Add(slack)), terrain.Floor(at.Sub(slack)))
	standing := ground.Upright{At: at, Feet: floor, Head: floor + body.Height}
	if ground.Hidden(terrain, watcher, standing, body.Radius) {
		return true, false
	}
	low = ground.Hidden(terrain, watcher, standing.Crouched(), body.Radius)
	return low, low
}

// Overlooks reports whether a body sees a target when it stands at a point.
func Overlooks(body *ground.Walker, at geom.Vec, target ground.Upright) bool {
	return at.Dist(target.At) <= body.Sight && body.Terrain.Sees(at, body.Standing(at).Eye(), target)
}
