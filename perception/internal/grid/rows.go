package grid

import (
	"iter"
	"math"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
)

// lanes is how many entries the kernel reads at once, even past the end of a run.
const lanes = 8

// shape is a segment from mid-half to mid+half, widened by pad on every side. Its unit is the cell.
type shape struct {
	mid, half geom.Vec
	pad       float64
}

func taxicab(v geom.Vec) float64 { return math.Abs(v.X) + math.Abs(v.Y) }

func (g *Grid) startsOf(row int) []int32 { return g.starts[row*g.stride:][:g.stride] }

func (g *Grid) fill(shapes []shape, ids []int32) {
	g.stride = g.columns + 2
	g.starts = make([]int32, (g.rows+1)*g.stride)
	for _, shape := range shapes {
		for row, column := range g.cells(shape) {
			g.startsOf(row)[column]++
		}
	}
	// Each start is first set to the end of its cell, and moves back as the cell fills.
	for i := 1; i < len(g.starts); i++ {
		g.starts[i] += g.starts[i-1]
	}
	g.extend(g.starts[len(g.starts)-1] + lanes)
	for i, shape := range shapes {
		for row, column := range g.cells(shape) {
			start := &g.startsOf(row)[column]
			*start--
			g.entries[*start], g.ids[*start] = g.newEntry(shape, row, column), ids[i]
		}
	}
}

// cells yields the row and the column of every cell that a shape covers.
func (g *Grid) cells(shape shape) iter.Seq2[int, int] {
	return func(yield func(row, column int) bool) {
		const guard = 0x1p-20 // keeps the slope finite, and is less than any pad
		mid, half, pad := shape.mid, shape.half, shape.pad
		wide, tall, outermost := math.Abs(half.X)+pad, math.Abs(half.Y)+pad, g.rows-1
		left, right := clamp(mid.X-wide, 0, g.columns-1), clamp(mid.X+wide, 0, g.columns-1)
		slope := half.X / (half.Y + math.Copysign(guard, half.Y))
		spread := float64((0.5+pad)*math.Abs(slope)) + pad // to either side of where it crosses the middle of a row
		for row := clamp(mid.Y-tall, 0, outermost); row <= clamp(mid.Y+tall, 0, outermost); row++ {
			first, last := left, right
			if row > 0 && row < outermost {
				x := mid.X + float64((float64(row)+0.5-mid.Y)*slope)
				first, last = clamp(x-spread, left, right), clamp(x+spread, left, right)
			}
			for column := first; column <= last; column++ {
				if !yield(row, column) {
					return
				}
			}
		}
	}
}

// clamp rounds x down into a range that starts at zero or above.
func clamp(x float64, low, high int) int { return int(min(max(x, float64(low)), float64(high))) }

// Add files a wall. It makes room in a cell by moving the first entry of each later cell to that cell's end.
func (g *Grid) Add(id int32, wall geom.Segment) {
	shape := g.wallShape(wall)
	for row, column := range g.cells(shape) {
		starts := g.startsOf(row)
		if starts[g.columns] == starts[g.columns+1] {
			g.enlarge(starts)
		}
		free := starts[g.columns]
		for later := g.columns; later > column; later-- {
			free = g.move(starts[later], free)
			starts[later]++
		}
		g.entries[free], g.ids[free] = g.newEntry(shape, row, column), id
	}
}

// Remove undoes Add, given the same arguments. It closes a gap by moving the last entry of each cell from there on
// into the free place before it.
func (g *Grid) Remove(id int32, wall geom.Segment) {
	for row, column := range g.cells(g.wallShape(wall)) {
		starts := g.startsOf(row)
		free := starts[column] + int32(slices.Index(g.ids[starts[column]:], id))
		for later := column + 1; later <= g.columns; later++ {
			starts[later]--
			free = g.move(starts[later], free)
		}
	}
}

// move copies an entry, and returns the place that it came from.
func (g *Grid) move(from, to int32) int32 {
	if from != to {
		g.entries[to], g.ids[to] = g.entries[from], g.ids[from]
	}
	return from
}

// enlarge moves a full row to the end of the entries, where it has half as much room again.
func (g *Grid) enlarge(starts []int32) {
	from, count, to := starts[0], starts[g.columns]-starts[0], int32(len(g.entries)-lanes)
	room := count + count/2 + lanes
	g.extend(room)
	for i := range count {
		g.move(from+i, to+i)
	}
	for i := range starts {
		starts[i] += to - from
	}
	starts[g.columns+1] = to + room
}

func (g *Grid) extend(by int32) {
	g.entries, g.ids = append(g.entries, make([]entry, by)...), append(g.ids, make([]int32, by)...)
}
