package grid

import (
	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/perception/geom"
)

// Frame says where a grid lies in its level.
type Frame struct {
	Origin geom.Vec // of the corner (0, 0)
	Cell   float64  // the side of a cell, in level units
	Yaw    float64  // radians about the origin, from +x toward +y
}

// PlanIn is Plan in the level's coordinates.
func (g *Grid) PlanIn(f Frame) (*plan.Plan, error) {
	p, err := g.Plan()
	if err != nil {
		return nil, err
	}
	turn := geom.Polar(f.Yaw)
	place := func(v geom.Vec) geom.Vec { return v.Scale(f.Cell).Turn(turn).Add(f.Origin) }
	for i := range p.Edges {
		edge := &p.Edges[i]
		edge.A, edge.B = place(edge.A), place(edge.B)
	}
	a, b, c, d := f.Origin, place(corner(g.Width, 0)), place(corner(0, g.Height)), place(corner(g.Width, g.Height))
	p.Bounds.Min = geom.Vec{X: min(a.X, b.X, c.X, d.X), Y: min(a.Y, b.Y, c.Y, d.Y)}
	p.Bounds.Max = geom.Vec{X: max(a.X, b.X, c.X, d.X), Y: max(a.Y, b.Y, c.Y, d.Y)}
	return p, nil
}
