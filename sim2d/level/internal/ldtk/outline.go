package ldtk

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
	"github.com/skulk-go/skulk/sim2d/level/internal/plan"
)

// outline merges the solid cells of all layers. Each layer has a cell size and an offset of its own, and may
// overhang the level, so they are laid on one uneven grid that has the lines of them all.
func (r *reader) outline(width, height int) error {
	layers := slices.DeleteFunc(slices.Clone(r.grids), func(l *layer) bool { return r.solid.cells[l] == nil })
	xs, ys := []int{0, width}, []int{0, height}
	for _, l := range layers {
		xs, ys = appendLines(xs, l.X, l.Cell, l.Columns, width), appendLines(ys, l.Y, l.Cell, l.Rows, height)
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
		solid := r.solid.cells[l]
		for i := range g.Cells {
			if solid[l.at(xs[i%g.Width], ys[i/g.Width])] {
				g.Cells[i] = plan.Void
			}
		}
	}
	if !slices.Contains(g.Cells, plan.Land) {
		return errors.New("every cell is solid; " + r.contents())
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

// at returns the value at a pixel, which is 0 beyond the layer.
func (l *layer) at(x, y int) int32 {
	column, row := (x-l.X)/l.Cell, (y-l.Y)/l.Cell
	if x < l.X || y < l.Y || column >= l.Columns || row >= l.Rows {
		return 0
	}
	return l.IntGridCsv[row*l.Columns+column]
}
