// Package grid finds the walls near a short path in about constant time.
//
// Square cells list the walls that pass through them. The lists of one row of cells lie end to end, so the cells
// of a path's box are one run of memory in each row, and an empty cell costs next to nothing.
//
// A run is sifted eight walls at a time in 16-bit integers, with enough slack that no wall near the path is lost.
// The caller then tests the few that remain exactly, so its answers do not depend on how the cells were laid.
//
// The outermost cells reach to infinity, so a wall or a path may lie anywhere.
package grid

//go:generate go run -C ../../../tools ./kernels grid ../perception/internal/grid/kernels_amd64.s

import (
	"math"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
)

const (
	wallsPerCell = 4.0 // on average, over the box around the level
	cellsPerWall = 2.0 // the most cell borders that the average wall may cross, which bounds the memory
	crowded      = 400 // entries in one run, beyond which a tree is faster
)

// Grid holds walls by position.
type Grid struct {
	corner        geom.Vec // of the first cell
	perUnit       float64  // cells in a unit of length
	rows, columns int

	blur      float64 // in cells: covers the rounding of coordinates as large as the corner's
	pathBlur  float64 // in ticks: covers that and all the rounding in a scan
	wholeBlur int32   // the same, as a whole number

	entries []entry // row after row, with spare ones between them and a vector of those at the end
	ids     []int32 // by entry
	starts  []int32 // for each row and a spare one: where each cell's entries begin, where they end, and where its room ends
	stride  int     // starts in a row
}

// New files walls under the given ids. Their coordinates must be finite.
func New(walls []geom.Segment, ids []int32) *Grid {
	low, high := bulk(walls)
	size := high.Sub(low)
	cell := cellSize(walls, size)
	g := &Grid{corner: low.Sub(geom.Vec{X: cell, Y: cell}.Scale(1.25)), perUnit: 1 / cell}
	g.blur = 0x1p-16 + float64(0x1p-40*g.perUnit*(math.Abs(low.X)+math.Abs(low.Y)))
	g.pathBlur = float64(g.blur*ticks) + rounding
	g.wholeBlur = int32(min(g.pathBlur, greatestPadded))
	g.columns, g.rows = int(size.X/cell)+4, int(size.Y/cell)+4

	shapes := make([]shape, len(walls))
	for i, wall := range walls {
		shapes[i] = g.wallShape(wall)
	}
	g.fill(shapes, ids)
	return g
}

// bulk returns the box around the walls, less any stray ones far from the rest.
func bulk(walls []geom.Segment) (low, high geom.Vec) {
	if len(walls) == 0 {
		return low, high
	}
	xs, ys := make([]float64, 0, 2*len(walls)), make([]float64, 0, 2*len(walls))
	for _, w := range walls {
		xs, ys = append(xs, w.A.X, w.B.X), append(ys, w.A.Y, w.B.Y)
	}
	trim := func(values []float64) (low, high float64) {
		slices.Sort(values)
		last, strays := len(values)-1, len(values)/50
		low, high = values[strays], values[last-strays]
		margin := float64((high - low) / 2)
		return max(values[0], low-margin), min(values[last], high+margin)
	}
	low.X, high.X = trim(xs)
	low.Y, high.Y = trim(ys)
	return low, high
}

func cellSize(walls []geom.Segment, size geom.Vec) float64 {
	length := 0.0
	for _, w := range walls {
		length += min(math.Abs(w.B.X-w.A.X), size.X) + min(math.Abs(w.B.Y-w.A.Y), size.Y)
	}
	n := float64(len(walls))
	cell := max(math.Sqrt(size.X*size.Y*wallsPerCell/n), length/n/cellsPerWall, (size.X+size.Y)/n)
	if !(cell > 0x1p-100) { // no walls, or all at one point: any size serves
		return 1
	}
	return cell
}

// Cell returns the side of a cell, which is a few times the usual distance between walls.
func (g *Grid) Cell() float64 { return 1 / g.perUnit }

func (g *Grid) wallShape(wall geom.Segment) shape {
	half := wall.B.Sub(wall.A).Scale(g.perUnit / 2)
	mid := wall.A.Sub(g.corner).Scale(g.perUnit).Add(half)
	return shape{mid, half, g.blur + float64(0x1p-40*(taxicab(mid)+taxicab(half)))}
}
