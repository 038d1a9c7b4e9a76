package grid

import (
	"math"
	"math/bits"

	"github.com/skulk-go/skulk/perception/geom"
)

// Along visits every wall within radius of a path, and a few others, some more than once, until visit returns
// false. It tells visit if the path certainly crosses the wall, which can save an exact test.
// It gives up and returns false where walls are too crowded for it or the path is too far out.
func (g *Grid) Along(path geom.Segment, radius float64, visit func(id int32, crosses bool) bool) (served bool) {
	var w walk
	w.grid, w.path.A, w.path.B, w.radius = g, path.A, path.B, radius
	for {
		b, near, crosses := w.next()
		if b == nil {
			return w.step != 0 && w.at >= w.end
		}
		for ; near != 0; near &= near - 1 {
			if lane := bits.TrailingZeros32(near) % lanes; !visit(b.id[lane], crosses>>lane&1 != 0) {
				return true
			}
		}
	}
}

// walk follows a path through the strips of a sheet, from its start.
type walk struct {
	grid   *Grid
	path   geom.Segment
	radius float64

	probe           probe
	strips          []strip
	row, step, last int   // step is 0 until the walk has begun
	left, right     int64 // the cells beyond which the path never goes

	// In the next strip the path lies within spread of x, and in each one after that it moves by shift.
	x, spread, shift float64

	at, end int // the entries of the present strip that are still to sift
}

// farthest is the extent of a path, in cells, beyond which float32 is too coarse to sift with.
const farthest = 0x1p24

// begin reports whether the grid serves the path.
func (w *walk) begin() bool {
	g := w.grid
	mid, half := g.inCells(w.path)
	pad := float64(w.radius * g.perUnit)
	extent := taxicab(mid) + taxicab(half) + pad
	if !(extent < farthest) {
		return false
	}
	pad += g.blur + float64(extent*slack)
	sheet := &g.sheets[0]
	if math.Abs(half.X) < math.Abs(half.Y) {
		sheet, mid, half = &g.sheets[1], swap(mid), swap(half)
	}
	p := &w.probe
	p.midX, p.midY, p.halfX, p.halfY, p.pad = float32(mid.X), float32(mid.Y), float32(half.X), float32(half.Y), float32(pad)

	wide, tall := math.Abs(half.X)+pad, math.Copysign(math.Abs(half.Y)+pad, half.Y)
	lastCell, outermost := int64(sheet.outermost[0]), len(sheet.strips)-1
	w.left, w.right = min(max(int64(mid.X-wide), 0), lastCell), min(max(int64(mid.X+wide), 0), lastCell)
	first, last := min(max(int(mid.Y-tall), 0), outermost), min(max(int(mid.Y+tall), 0), outermost)
	slope, spread := slant(half.X, half.Y, pad)
	if min(first, last) == 0 || max(first, last) == outermost { // these strips have no middle
		slope, spread = 0, wide
	}
	w.step = int(math.Copysign(1, half.Y))
	w.strips, w.row, w.last = sheet.strips, first-w.step, last
	w.x, w.spread, w.shift = mid.X+float64((float64(first)+0.5-mid.Y)*slope), spread, math.Copysign(slope, half.X)
	return true
}

// nextPortable returns the next block that has entries near the path, with the result of sifting it.
// It returns nil at the end of the path, at a crowded run, which it leaves unsifted, and if the walk cannot begin.
func (w *walk) nextPortable() (b *block, near, crosses uint32) {
	if w.step == 0 && !w.begin() {
		return nil, 0, 0
	}
	for {
		for w.at < w.end {
			b = &w.strips[w.row].blocks[w.at/lanes]
			w.at += lanes
			if near, crosses = b.sift(&w.probe); near != 0 {
				return b, near, crosses
			}
		}
		if w.row == w.last {
			return nil, 0, 0
		}
		w.row += w.step
		starts := w.strips[w.row].starts
		w.at = int(starts[min(max(int64(w.x-w.spread), w.left), w.right)])
		w.end = int(starts[min(max(int64(w.x+w.spread), w.left), w.right)+1])
		w.x += w.shift
		if w.at < w.end {
			w.at -= w.at % lanes
		}
		if w.end-w.at > crowded {
			return nil, 0, 0
		}
	}
}
