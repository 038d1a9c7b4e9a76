package perception

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/tree"
)

// Wall is a segment that stops sight and walking from both sides, except through its opening.
// A flat game sets only A and B.
type Wall struct {
	A, B     mgl64.Vec2
	Opening  Opening
	Material Material
	Door     bool // an agent may open it: while it stops walking, paths cross it at a price

	// LeftFloor and RightFloor are the heights of the ground on each side, looking from A to B.
	// Left is the turn from +x toward +y.
	LeftFloor, RightFloor float64
}

// Opening is the range of heights at which a wall lets things pass. It is shut unless Top is above Bottom.
type Opening struct{ Bottom, Top float64 }

// Above returns the opening of a low wall whose top is at the given height.
func Above(height float64) Opening { return Opening{Bottom: height, Top: math.Inf(1)} }

// Material tells whether a wall stops sight and whether it stops walking. Shots go where sight goes.
type Material uint8

// The materials.
const (
	Solid   Material = iota // stops both, except through the opening
	Glass                   // never stops sight: a window pane, the edge of water
	Curtain                 // never stops walking
	Fence                   // always stops walking, whatever the opening
)

// WallID names a wall of an Index. The walls given to NewIndex are numbered from 0, in order.
type WallID int32

// NoWall stands for a ray that hit nothing.
const NoWall WallID = -1

// Filter selects the walls that stop something. The zero Filter is Looking(0).
type Filter struct {
	walking      bool
	height, step float64
}

// Looking selects the walls that stop a level line of sight at the given height.
func Looking(height float64) Filter { return Filter{height: height} }

// Walking selects the walls that stop a body of the given height which can step up or down by step.
// A ledge stops it from above as well as from below.
func Walking(height, step float64) Filter { return Filter{walking: true, height: height, step: step} }

// Stops reports whether the filter selects w.
func (f Filter) Stops(w *Wall) bool {
	open := w.Opening
	if !f.walking {
		return w.Material != Glass && !(open.Bottom < f.height && f.height < open.Top)
	}
	switch w.Material {
	case Curtain:
		return false
	case Fence:
		return true
	}
	room, rise := w.gap()
	return !(open.Bottom < open.Top && room >= f.height && rise <= f.step)
}

// gap returns the height of the opening, and the climb to it from the lower floor. Both allow for rounding, even
// that of a float32, since 1.6 - 1.2 comes out above 0.4 and a stair of exactly one step must be climbed.
func (w *Wall) gap() (room, rise float64) {
	open, floor := w.Opening, min(w.LeftFloor, w.RightFloor)
	rounding := func(a, b float64) float64 { return min(float64(0x1p-22*(math.Abs(a)+math.Abs(b))), math.MaxFloat64) }
	return open.Top - open.Bottom + rounding(open.Top, open.Bottom), open.Bottom - floor - rounding(open.Bottom, floor)
}

func (w *Wall) segment() geom.Segment { return geom.Segment{A: geom.From(w.A), B: geom.From(w.B)} }

// maxCoordinate keeps the product of two distances within float32.
const maxCoordinate = 1e18

func (w *Wall) extent() float64 {
	return max(math.Abs(w.A[0]), math.Abs(w.A[1]), math.Abs(w.B[0]), math.Abs(w.B[1]))
}

func (w *Wall) usable() bool { return w.extent() <= maxCoordinate }

// solid reports whether the wall stops all sight and all paths.
func (w *Wall) solid() bool {
	return !w.Door && w.Material != Glass && w.Material != Curtain && !(w.Opening.Bottom < w.Opening.Top)
}

// The kinds of gate. A wall's gates and a filter's key restate Stops as two comparisons, for the fan's vector code.
const (
	lookingGate = iota
	walkingGate
)

func (w *Wall) forTree(id WallID) tree.Wall {
	open := w.Opening
	room, rise := w.gap()
	looking, walking := tree.Shut, tree.Shut
	if open.Bottom < open.Top {
		looking = tree.Gate{Low: open.Bottom, High: open.Top}
		if w.Material != Fence && !math.IsNaN(rise) {
			walking = tree.Gate{Low: rise, High: room}
		}
	}
	switch w.Material {
	case Glass:
		looking = tree.Open
	case Curtain:
		walking = tree.Open
	}
	return tree.Wall{Segment: w.segment(), ID: int32(id), Gates: [2]tree.Gate{lookingGate: looking, walkingGate: walking}}
}

func (f Filter) key() tree.Key {
	key := tree.Key{Kind: lookingGate, Low: f.height, High: f.height}
	if f.walking { // a body passes a rise of exactly its step, and an opening of exactly its height
		key = tree.Key{Kind: walkingGate, Low: math.Nextafter(f.step, math.Inf(1)), High: math.Nextafter(f.height, math.Inf(-1))}
	}
	if math.IsNaN(key.Low) || math.IsNaN(key.High) { // fits no opening
		key.Low = math.Inf(-1)
	}
	return key
}
