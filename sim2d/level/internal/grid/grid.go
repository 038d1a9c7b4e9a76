// Package grid outlines the cells of a grid.
package grid

import (
	"fmt"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level/internal/plan"
)

// MaxCells is the most cells that a grid may have.
const MaxCells = 1 << 26

// Grid is a rectangle of unit cells from (0, 0), with the void around it.
type Grid struct {
	Width, Height int
	Cells         []plan.Kind // row by row
}

// Plan returns one edge for each straight run between two kinds of cell, in one pass along each axis.
// Cells that touch at a corner share that vertex exactly, so nothing slips between them.
func (g *Grid) Plan() (*plan.Plan, error) {
	p := &plan.Plan{Bounds: plan.Box{Max: corner(g.Width, g.Height)}}
	for y := 0; y <= g.Height && len(p.Edges) <= plan.MaxEdges; y++ {
		p.Edges = appendRuns(p.Edges, g.Width,
			func(x int) sides { return sides{g.at(x, y), g.at(x, y-1)} },
			func(x int) geom.Vec { return corner(x, y) })
	}
	for x := 0; x <= g.Width && len(p.Edges) <= plan.MaxEdges; x++ {
		p.Edges = appendRuns(p.Edges, g.Height,
			func(y int) sides { return sides{g.at(x-1, y), g.at(x, y)} },
			func(y int) geom.Vec { return corner(x, y) })
	}
	if len(p.Edges) > plan.MaxEdges {
		return nil, fmt.Errorf("the outlines need more than %d walls; crop the level or remove its specks", plan.MaxEdges)
	}
	return p, nil
}

type sides struct{ left, right plan.Kind }

// appendRuns walks along one grid line.
func appendRuns(edges []plan.Edge, length int, beside func(int) sides, vertex func(int) geom.Vec) []plan.Edge {
	start, run := 0, sides{}
	for i := 0; i <= length && len(edges) <= plan.MaxEdges; i++ {
		next := beside(i)
		if next == run {
			continue
		}
		if run.left != run.right {
			edges = append(edges, plan.Edge{
				Segment: geom.Segment{A: vertex(start), B: vertex(i)},
				Traits:  plan.Traits{Left: plan.Flat(run.left), Right: plan.Flat(run.right)},
			})
		}
		start, run = i, next
	}
	return edges
}

func (g *Grid) at(x, y int) plan.Kind {
	if x < 0 || x >= g.Width || y < 0 || y >= g.Height {
		return plan.Void
	}
	return g.Cells[y*g.Width+x]
}

func corner(x, y int) geom.Vec { return geom.Vec{X: float64(x), Y: float64(y)} }
