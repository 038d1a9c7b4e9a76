package perception

import (
	"iter"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
)

// Crowd is a grid of bodies that many sensors share, so that nobody scans everybody.
// The zero Crowd is empty. Any number of goroutines may read it between calls of Update.
type Crowd struct {
	bodies        []Body
	origin        geom.Vec
	perUnit       float64 // cells
	columns, rows int     // 0 for a list too short to be worth a grid
	starts        []int32 // where each cell's bodies begin in order, row by row
	order         []int32
}

const smallCrowd = 24

// Update sorts bodies into the grid by where they are now. It keeps the slice, and does not copy it.
func (c *Crowd) Update(bodies []Body) {
	c.bodies, c.columns, c.rows = bodies, 0, 0
	if len(bodies) <= smallCrowd {
		return
	}
	low, high := geom.Vec{X: math.Inf(1), Y: math.Inf(1)}, geom.Vec{X: math.Inf(-1), Y: math.Inf(-1)}
	for i := range bodies {
		if at := geom.From(bodies[i].Position); at.Finite() {
			low, high = geom.Vec{X: min(low.X, at.X), Y: min(low.Y, at.Y)}, geom.Vec{X: max(high.X, at.X), Y: max(high.Y, at.Y)}
		}
	}
	size, count := high.Sub(low), float64(len(bodies))
	cell := max(math.Sqrt(size.X*size.Y/count), (size.X+size.Y)/count)
	if !(cell > 0) || !geom.Finite(cell) {
		return
	}
	c.origin, c.perUnit = low, 1/cell
	c.columns, c.rows = int(size.X/cell)+1, int(size.Y/cell)+1

	// A counting sort. There are at most two cells a body, so the memory settles on the first call.
	cells := c.columns * c.rows
	c.starts = slices.Grow(c.starts[:0], max(cells, 2*len(bodies)+4)+1)[:cells+1]
	c.order = slices.Grow(c.order[:0], len(bodies))[:len(bodies)]
	clear(c.starts)
	for i := range bodies {
		c.starts[c.cell(geom.From(bodies[i].Position))]++
	}
	for i := range cells {
		c.starts[i+1] += c.starts[i]
	}
	for i := len(bodies) - 1; i >= 0; i-- {
		start := &c.starts[c.cell(geom.From(bodies[i].Position))]
		*start--
		c.order[*start] = int32(i)
	}
}

// Near yields the bodies whose centres are within a distance of a point, in an order that their places fix.
func (c *Crowd) Near(at mgl64.Vec2, distance float64) iter.Seq[*Body] {
	return func(yield func(*Body) bool) { c.visit(geom.From(at), distance, yield) }
}

func (c *Crowd) visit(at geom.Vec, distance float64, yield func(*Body) bool) {
	limit := distance * distance
	if c.columns == 0 {
		for i := range c.bodies {
			if b := &c.bodies[i]; geom.From(b.Position).Sub(at).Len2() <= limit && !yield(b) {
				return
			}
		}
		return
	}
	left, right := c.column(at.X-distance), c.column(at.X+distance)
	for row, last := c.row(at.Y-distance), c.row(at.Y+distance); row <= last && left <= right; row++ {
		for _, i := range c.order[c.starts[row*c.columns+left]:c.starts[row*c.columns+right+1]] {
			if b := &c.bodies[i]; geom.From(b.Position).Sub(at).Len2() <= limit && !yield(b) {
				return
			}
		}
	}
}

func (c *Crowd) cell(at geom.Vec) int { return c.row(at.Y)*c.columns + c.column(at.X) }
func (c *Crowd) column(x float64) int { return clampedCell((x-c.origin.X)*c.perUnit, c.columns) }
func (c *Crowd) row(y float64) int    { return clampedCell((y-c.origin.Y)*c.perUnit, c.rows) }

func clampedCell(place float64, cells int) int {
	if !(place > 0) { // or NaN
		return 0
	}
	return int(min(place, float64(cells-1)))
}
