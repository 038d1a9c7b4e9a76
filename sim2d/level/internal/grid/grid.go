// Package grid outlines the cells of a grid.
package grid

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/perception/geom"
)

// MaxCells is the most cells that a grid may have.
const MaxCells = 1 << 26

// Grid is a rectangle of unit cells from (0, 0), with the void around it.
type Grid struct {
	Width, Height int
	Cells         []plan.Kind // row by row
}

// run is a straight stretch between two kinds of cell. It takes a tenth of the room of an edge.
type run struct {
	line, from, to int32
	left, right    plan.Kind
}

// Plan returns one edge for each straight run between two kinds of cell: those along x, and then those along y.
// Cells that touch at a corner share that vertex exactly, so nothing slips between them.
func (g *Grid) Plan() (*plan.Plan, error) {
	alongX, alongY, ok := g.runs()
	if !ok {
		return nil, fmt.Errorf("the outlines need more than %d walls; crop the level or remove its specks", plan.MaxEdges)
	}
	slices.SortFunc(alongY, func(a, b run) int { return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.from, b.from)) })
	p := &plan.Plan{Bounds: plan.Box{Max: corner(g.Width, g.Height)}, Edges: make([]plan.Edge, 0, len(alongX)+len(alongY))}
	add := func(r run, a, b geom.Vec) {
		p.Edges = append(p.Edges, plan.Edge{Segment: geom.Segment{A: a, B: b}, Traits: plan.Traits{Left: plan.Flat(r.left), Right: plan.Flat(r.right)}})
	}
	for _, r := range alongX {
		add(r, corner(int(r.from), int(r.line)), corner(int(r.to), int(r.line)))
	}
	for _, r := range alongY {
		add(r, corner(int(r.line), int(r.from)), corner(int(r.line), int(r.to)))
	}
	return p, nil
}

// runs visits each vertex once, in the order of memory, and gives up past the limit.
func (g *Grid) runs() (alongX, alongY []run, ok bool) {
	startsY := map[int]int32{}
	var above []plan.Kind
	for y := 0; y <= g.Height; y++ {
		below := g.Cells[y*g.Width : min(y+1, g.Height)*g.Width]
		var startX int32
		var a, c plan.Kind // the cells around the vertex are a, b above and c, d below
		for x := 0; x <= g.Width; x++ {
			b, d := at(above, x), at(below, x)
			if a != b || c != d {
				if a != c {
					alongX = append(alongX, run{int32(y), startX, int32(x), c, a})
				}
				if startX = int32(x); a != c || b != d {
					if a != b {
						alongY = append(alongY, run{int32(x), startsY[x], int32(y), a, b})
					}
					if startsY[x] = int32(y); len(alongX)+len(alongY) > plan.MaxEdges || len(startsY) > 2*plan.MaxEdges {
						return nil, nil, false
					}
				}
			}
			a, c = b, d
		}
		above = below
	}
	return alongX, alongY, true
}

func at(row []plan.Kind, x int) plan.Kind {
	if x < len(row) {
		return row[x]
	}
	return plan.Void
}

func corner(x, y int) geom.Vec { return geom.Vec{X: float64(x), Y: float64(y)} }
