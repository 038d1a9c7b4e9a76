// Package cover finds where a body can hide from a threat, with no markers in the level.
//
// The threat's view ends at silhouette corners, the occlusion points. Behind each lies a shadow, and the
// nearest cover is almost always just inside the edge of one. A search
//
//  1. joins the nearby walls into corners (corners.go),
//  2. places candidates inside the edge of each shadow and behind each low wall (candidates.go),
//  3. takes them in order of the least that they could cost, testing each for room, concealment and a
//     place to shoot from, and stops when none of the rest can win (search.go),
//  4. walks to them in a straight line, or else by the shortest way round corners (route.go).
//
// All lengths are multiples of the body's radius, so a level's units make no difference.
package cover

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

// Uprights is a short list that is passed by value, so that a Query stays on the stack.
type Uprights struct {
	count int
	list  [6]Upright
}

// Add adds one, if there is room.
func (u *Uprights) Add(body Upright) {
	if u.count < len(u.list) {
		u.list[u.count] = body
		u.count++
	}
}

// All returns them.
func (u *Uprights) All() []Upright { return u.list[:u.count] }

// Threat returns the threat that must be hidden from.
func (q *Query) Threat() *Upright { return &q.Threats.list[0] }

// Query asks for cover.
type Query struct {
	Terrain        Terrain
	From           geom.Vec
	Radius, Height float64
	Range          float64  // the longest walk
	Dash           float64  // the longest walk that may bring it much nearer to the threat
	Sight          float64  // how far the body sees
	Threats        Uprights // the first must be hidden from, and the rest are where possible
	Heading        geom.Vec // the first threat's velocity
	Haunts         Uprights // where it has been, and may be again
	Flanked        float64  // how many spots it has lately lost; each makes a lasting one worth more
	Hurried        bool     // it takes the best of a few candidates that are a straight run away

	Toil float64 // set by Find: the share that it spent of the most effort that it may
}

// Conceals tells whether a point hides the body from a threat, and if so whether it has to crouch.
func (q *Query) Conceals(at geom.Vec, threat Upright) (hidden, low bool) {
	if q.Terrain.Flat() {
		return Hidden(q.Terrain, threat, Upright{At: at}, q.Radius), false
	}
	// On the edge of a step, the body may end up on either side of it.
	slack := geom.Vec{X: 0.2, Y: 0.15}.Scale(q.Radius)
	floor := max(q.Terrain.Floor(at.Add(slack)), q.Terrain.Floor(at.Sub(slack)))
	standing := Upright{At: at, Feet: floor, Head: floor + q.Height}
	if Hidden(q.Terrain, threat, standing, q.Radius) {
		return true, false
	}
	low = Hidden(q.Terrain, threat, crouched(standing), q.Radius)
	return low, low
}

// Crowds reports whether two bodies of this radius would be in each other's way at two spots.
func Crowds(a, b geom.Vec, radius float64) bool { return a.Dist(b) < 3*radius }

func (q *Query) standing(at geom.Vec) Upright {
	floor := q.Terrain.Floor(at)
	return Upright{At: at, Feet: floor, Head: floor + q.Height}
}

func crouched(u Upright) Upright {
	u.Head = u.Feet + float64((u.Head-u.Feet)*CrouchHeight)
	return u
}
