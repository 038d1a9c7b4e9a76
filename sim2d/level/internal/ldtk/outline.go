package ldtk

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
	"github.com/skulk-go/skulk/sim2d/level/internal/loose"
)

// outline merges the solid cells of all layers. Each layer has a cell size and an offset of its own, and may
// overhang the level, so they are laid on one uneven grid that has the lines of them all.
func (r *reader) outline() error {
	layers := slices.DeleteFunc(slices.Clone(r.grids), func(l *layer) bool { return r.solid.cells[l] == nil })
	xs, ys := []int{0, r.width}, []int{0, r.height}
	for _, l := range layers {
		xs, ys = appendLines(xs, int(l.X), int(l.Cell), int(l.Columns), r.width), appendLines(ys, int(l.Y), int(l.Cell), int(l.Rows), r.height)
		r.Cell = min(cmp.Or(r.Cell, maxPixels), float64(l.Cell))
	}
	r.Cell = cmp.Or(r.Cell, usualCell)
	slices.Sort(xs)
	slices.Sort(ys)
	xs, ys = slices.Compact(xs), slices.Compact(ys)
	g := grid.Grid{Width: len(xs) - 1, Height: len(ys) - 1}
	if g.Width > grid.MaxCells/g.Height/max(len(layers), 1) {
		return fmt.Errorf("its solid layers make more than %d cells; use a smaller level, or fewer layers", grid.MaxCells)
	}
	g.Cells = slices.Repeat([]plan.Kind{plan.Land}, g.Width*g.Height)
	for _, l := range layers {
		l.lay(&g, xs, ys, r.solid.cells[l])
	}
	if !slices.Contains(g.Cells, plan.Land) {
		return misfit("every cell is solid")
	}
	if len(r.Blocks) == 0 && !slices.Contains(g.Cells, plan.Void) {
		r.Notes = append(r.Notes, "nothing in this level is solid")
	}
	p, err := g.Plan()
	if err != nil {
		return err
	}
	place := func(v geom.Vec) geom.Vec { return geom.Vec{X: float64(xs[int(v.X)]), Y: float64(ys[int(v.Y)])} }
	for i, edge := range p.Edges {
		p.Edges[i].A, p.Edges[i].B = place(edge.A), place(edge.B)
	}
	p.Bounds.Max, r.Plan = place(p.Bounds.Max), p
	return nil
}

// appendLines adds a layer's grid lines along one axis, as far as they lie between 0 and end.
func appendLines(lines []int, offset, cell, count, end int) []int {
	for at := offset; count >= 0 && at < end; at, count = at+cell, count-1 {
		lines = append(lines, max(at, 0))
	}
	return lines
}

// lay marks the layer's solid cells on a grid that has the given lines. Beyond the layer the value is 0.
func (l *layer) lay(g *grid.Grid, xs, ys []int, solid map[int32]bool) {
	index := func(pixel int, offset, count loose.Int) int {
		if i := (pixel - int(offset)) / int(l.Cell); pixel >= int(offset) && i < int(count) {
			return i
		}
		return -1
	}
	columns := make([]int, g.Width)
	for x := range columns {
		columns[x] = index(xs[x], l.X, l.Columns)
	}
	last, isSolid := int32(0), solid[0]
	for y := range g.Height {
		row := index(ys[y], l.Y, l.Rows)
		for x, column := range columns {
			var value int32
			if row >= 0 && column >= 0 {
				value = l.IntGridCsv[row*int(l.Columns)+column]
			}
			if value != last {
				last, isSolid = value, solid[value]
			}
			if isSolid {
				g.Cells[y*g.Width+x] = plan.Void
			}
		}
	}
}
