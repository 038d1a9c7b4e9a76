// Package ground is the level as one body meets it: what routing and the search for spots ask of the walls.
package ground

import "github.com/skulk-go/skulk/perception/geom"

// Proportions of a body, as fractions of its standing height.
const (
	EyeHeight    = 0.75
	CrouchHeight = 0.5
)

// Terrain is the level as one body meets it.
type Terrain interface {
	// Clear reports whether a disc can slide between two points, or fits if they are equal.
	Clear(from, to geom.Vec, radius float64) bool
	// Sees reports whether an eye sees any part of a target.
	Sees(from geom.Vec, eye float64, target Upright) bool
	Floor(at geom.Vec) float64
	// Flat reports whether heights make no difference to what is seen.
	Flat() bool
	// Survey adds to an outline the walls that may matter to a search within reach of from.
	Survey(outline *Outline, from, threat geom.Vec, radius, reach float64)
}

// Upright is the vertical line through a body's centre.
type Upright struct {
	At         geom.Vec
	Feet, Head float64 // heights
}

// Eye returns the height of the eyes.
func (u Upright) Eye() float64 { return u.Feet + float64((u.Head-u.Feet)*EyeHeight) }

// Hidden reports whether a body's centre and both its sides are out of a watcher's sight.
func Hidden(terrain Terrain, watcher, body Upright, radius float64) bool {
	eye := watcher.Eye()
	if terrain.Sees(watcher.At, eye, body) {
		return false
	}
	side := body.At.Sub(watcher.At).Unit().Left().Scale(radius)
	return !terrain.Sees(watcher.At, eye, Upright{body.At.Add(side), body.Feet, body.Head}) &&
		!terrain.Sees(watcher.At, eye, Upright{body.At.Sub(side), body.Feet, body.Head})
}

// Crouched returns the body at half its height.
func (u Upright) Crouched() Upright {
	u.Head = u.Feet + float64((u.Head-u.Feet)*CrouchHeight)
	return u
}

// MovedTo returns the body as it would stand somewhere else.
func (u Upright) MovedTo(at geom.Vec, terrain Terrain) Upright {
	rise := terrain.Floor(at) - terrain.Floor(u.At)
	return Upright{At: at, Feet: u.Feet + rise, Head: u.Head + rise}
}

// Walker is a body on a terrain.
type Walker struct {
	Terrain        Terrain
	At             geom.Vec
	Radius, Height float64
	Sight          float64 // how far it sees
}

// Standing returns the body as it would stand at a point.
func (w *Walker) Standing(at geom.Vec) Upright {
	floor := w.Terrain.Floor(at)
	return Upright{At: at, Feet: floor, Head: floor + w.Height}
}
