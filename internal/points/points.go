// Package points is a grid of points that is filled anew on every tick, and allocates nothing once warm.
package points

import (
	"math"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
)

// Point is a place, and the index of what is there in some list.
type Point struct {
	At    geom.Vec
	Index int
}

// Grid is filled by Clear, Add and Sort. After that any number of goroutines may read it.
type Grid struct {
	added, points []Point // the second by cell, row by row
	starts        []int32 // where each cell begins in points
	low, high     geom.Vec
	perUnit       float64 // cells
	columns, rows int
}

const (
	perCell   = 2   // points, on average
	leastRoom = 128 // points, so that a grid that starts empty need not soon grow
)

// Clear empties the grid.
func (g *Grid) Clear() { g.added, g.points = slices.Grow(g.added[:0], leastRoom), g.points[:0] }

// Add adds a point, unless it is not finite.
func (g *Grid) Add(at geom.Vec, index int) {
	if !at.Finite() {
		return
	}
	if len(g.added) == 0 {
		g.low, g.high = at, at
	}
	if !(g.low.X <= at.X && at.X <= g.high.X && g.low.Y <= at.Y && at.Y <= g.high.Y) {
		g.low = geom.Vec{X: min(g.low.X, at.X), Y: min(g.low.Y, at.Y)}
		g.high = geom.Vec{X: max(g.high.X, at.X), Y: max(g.high.Y, at.Y)}
	}
	g.added = append(g.added, Point{at, index})
}

// Sort puts the points in their cells, by counting. Within a cell they keep their order.
func (g *Grid) Sort() {
	size, wanted := g.high.Sub(g.low), float64(len(g.added))/perCell
	g.perUnit, g.columns, g.rows = 0, 1, 1
	if cell := max(math.Sqrt(size.X*size.Y/wanted), (size.X+size.Y)/wanted); cell > 0 && geom.Finite(cell) {
		g.perUnit, g.columns, g.rows = 1/cell, int(size.X/cell)+1, int(size.Y/cell)+1
	}
	cells := g.columns * g.rows
	g.starts = slices.Grow(g.starts[:0], max(cells, leastRoom)+1)[:cells+1]
	g.points = slices.Grow(g.points[:0], max(len(g.added), leastRoom))[:len(g.added)]
	clear(g.starts)
	for _, p := range g.added {
		g.starts[g.row(p.At.Y)*g.columns+g.column(p.At.X)]++
	}
	for i := range cells {
		g.starts[i+1] += g.starts[i]
	}
	for _, p := range slices.Backward(g.added) {
		start := &g.starts[g.row(p.At.Y)*g.columns+g.column(p.At.X)]
		*start--
		g.points[*start] = p
	}
}

// Points returns all the points, neighbors together.
func (g *Grid) Points() []Point { return g.points }

// Within visits the points within a distance of a place, until visit returns false. It reports whether it finished.
func (g *Grid) Within(at geom.Vec, distance float64, visit func(Point) bool) bool {
	return len(g.points) == 0 || g.within(g.around(at, distance), at, distance, visit)
}

func (g *Grid) within(b block, at geom.Vec, distance float64, visit func(Point) bool) bool {
	var near sieve
	for row := b.bottom; row <= b.top; row++ {
		if !near.add(g, g.starts[row*g.columns+b.left], g.starts[row*g.columns+b.right+1], at, distance, visit) {
			return false
		}
	}
	return near.drain(g, visit)
}

// Outward is Within, in square rings of cells from the inside out.
func (g *Grid) Outward(at geom.Vec, distance float64, visit func(Point) bool) bool {
	if len(g.points) == 0 {
		return true
	}
	x, y := g.column(at.X), g.row(at.Y)
	left, right, bottom, top := g.column(at.X-distance), g.column(at.X+distance), g.row(at.Y-distance), g.row(at.Y+distance)
	for ring := range max(x-left, right-x, y-bottom, top-y) + 1 {
		for row := max(y-ring, bottom); row <= min(y+ring, top); row++ {
			if row == y-ring || row == y+ring {
				if !g.run(row, max(x-ring, left), min(x+ring, right), at, distance, visit) {
					return false
				}
			} else if x-ring >= left && !g.run(row, x-ring, x-ring, at, distance, visit) ||
				x+ring <= right && !g.run(row, x+ring, x+ring, at, distance, visit) {
				return false
			}
		}
	}
	return true
}

// Sweep is Within for a search that can rule out a whole box at once. It halves the region again and again, nearer
// half first, and leaves out each box of more than a few points for which skip is true.
func (g *Grid) Sweep(at geom.Vec, distance float64, skip func(low, high geom.Vec) bool, visit func(Point) bool) bool {
	return len(g.points) == 0 || g.sweep(g.around(at, distance), at, distance, skip, visit)
}

// block is a box of cells, its edges included.
type block struct{ left, right, bottom, top int }

func (g *Grid) around(at geom.Vec, distance float64) block {
	return block{g.column(at.X - distance), g.column(at.X + distance), g.row(at.Y - distance), g.row(at.Y + distance)}
}

func (g *Grid) count(b block) (count int) {
	for row := b.bottom; row <= b.top; row++ {
		count += int(g.starts[row*g.columns+b.right+1] - g.starts[row*g.columns+b.left])
	}
	return count
}

func (g *Grid) sweep(b block, at geom.Vec, distance float64, skip func(low, high geom.Vec) bool, visit func(Point) bool) bool {
	const few = 64
	count := g.count(b)
	if count == 0 || count > few && skip(g.bounds(b)) {
		return true
	}
	if count <= few || b.left == b.right && b.bottom == b.top {
		return g.within(b, at, distance, visit)
	}
	first, second := b, b
	var nearSecond bool
	if b.right-b.left > b.top-b.bottom {
		first.right = (b.left + b.right) / 2
		second.left, nearSecond = first.right+1, g.column(at.X) > first.right
	} else {
		first.top = (b.bottom + b.top) / 2
		second.bottom, nearSecond = first.top+1, g.row(at.Y) > first.top
	}
	if nearSecond {
		first, second = second, first
	}
	return g.sweep(first, at, distance, skip, visit) && g.sweep(second, at, distance, skip, visit)
}

// bounds returns a box around all the points of a block.
func (g *Grid) bounds(b block) (low, high geom.Vec) {
	if g.perUnit == 0 {
		return g.low, g.high
	}
	const rounding = 0x1p-10 // cells
	corner := func(column, row int, margin float64) geom.Vec {
		return g.low.Add(geom.Vec{X: float64(column) + margin, Y: float64(row) + margin}.Scale(1 / g.perUnit))
	}
	high = corner(b.right+1, b.top+1, rounding)
	return corner(b.left, b.bottom, -rounding), geom.Vec{X: min(high.X, g.high.X), Y: min(high.Y, g.high.Y)}
}

// sieve gathers the points that are near enough without a branch for each, which could not be predicted.
type sieve struct {
	count uint
	kept  [16]int32
}

func (s *sieve) add(g *Grid, first, end int32, at geom.Vec, distance float64, visit func(Point) bool) bool {
	points, count := g.points[:end], s.count
	for i := int(first); i < len(points); i++ {
		s.kept[count%uint(len(s.kept))] = int32(i)
		var near uint
		if points[i].At.Sub(at).Len2() <= distance*distance {
			near = 1
		}
		if count += near; count == uint(len(s.kept)) {
			if s.count = count; !s.drain(g, visit) {
				return false
			}
			count = 0
		}
	}
	s.count = count
	return true
}

func (s *sieve) drain(g *Grid, visit func(Point) bool) bool {
	for _, i := range s.kept[:s.count] {
		if !visit(g.points[i]) {
			return false
		}
	}
	return true
}

// About counts the points in the cells that come within a distance of a place.
func (g *Grid) About(at geom.Vec, distance float64) int { return g.count(g.around(at, distance)) }

// Cell returns the side of a cell, which holds a few points on average. It is infinite if there is only one.
func (g *Grid) Cell() float64 { return 1 / g.perUnit }

// Span returns a distance from a place within which all the points lie.
func (g *Grid) Span(at geom.Vec) float64 {
	return max(math.Abs(g.high.X-at.X), math.Abs(at.X-g.low.X)) + max(math.Abs(g.high.Y-at.Y), math.Abs(at.Y-g.low.Y))
}

// run visits some cells of one row.
func (g *Grid) run(row, left, right int, at geom.Vec, distance float64, visit func(Point) bool) bool {
	if left > right {
		return true
	}
	for _, p := range g.points[g.starts[row*g.columns+left]:g.starts[row*g.columns+right+1]] {
		if p.At.Sub(at).Len2() <= distance*distance && !visit(p) {
			return false
		}
	}
	return true
}

func (g *Grid) column(x float64) int { return clamped((x-g.low.X)*g.perUnit, g.columns) }
func (g *Grid) row(y float64) int    { return clamped((y-g.low.Y)*g.perUnit, g.rows) }

func clamped(place float64, cells int) int {
	switch {
	case place >= float64(cells):
		return cells - 1
	case place > 0:
		return int(place)
	}
	return 0 // also for NaN
}
