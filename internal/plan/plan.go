// Package plan is what every level reader produces: edges that know the ground on each side.
// Walls, the ground at a point, and shapes laid on top all follow from that, whatever the format.
package plan

import (
	"fmt"
	"math"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// MaxEdges is the most edges that the outlines of a grid may have. A replay takes about 2 KB for each.
const MaxEdges = 1_000_000

// StepMetres is how high a walker climbs, unless the format says.
const StepMetres = 0.4

// CheckMetre returns what is wrong with a number of level units in a metre. 0 stands for the default.
func CheckMetre(metre float64) error {
	const least, most = 1e-6, 1e6
	if metre == 0 || metre >= least && metre <= most {
		return nil
	}
	return fmt.Errorf("metre is %v; give the number of level units in a metre, from %v to %v", metre, least, most)
}

// Kind says what fills a region.
type Kind uint8

// The kinds of region.
const (
	Void  Kind = iota // inside a wall, or outside the level
	Land              // where bodies walk
	Water             // seen across, but not entered
	Cover             // a platform that no steps lead up to
)

// Ground describes a region. The zero Ground is the void.
type Ground struct {
	Kind           Kind
	Floor, Ceiling float64
}

// Flat returns a region at height 0 under the open sky.
func Flat(kind Kind) Ground {
	if kind == Void {
		return Ground{}
	}
	return Ground{Kind: kind, Ceiling: math.Inf(1)}
}

// Solid reports whether the region has no place for a body.
func (g Ground) Solid() bool { return g.Kind == Void || g.Kind == Cover || g.Ceiling <= g.Floor }

// Edge parts two regions. Left is the turn from +x toward +y, looking from A to B.
type Edge struct {
	geom.Segment
	Traits
}

// Traits is all of an edge but its position.
type Traits struct {
	Left, Right Ground
	Barrier     float64 // how far a thin wall on the edge rises above the higher floor
	Fence       bool    // always stops walking
	Curtain     bool    // always stops sight, and leaves walking alone
	Source      int     // the file's own line, counted from 1; 0 if it has none
}

// Wall returns the wall that stands on the edge.
func (e Edge) Wall() perception.Wall {
	left, right := e.Left, e.Right
	wall := perception.Wall{A: e.A.Vec2(), B: e.B.Vec2(), LeftFloor: left.Floor, RightFloor: right.Floor}
	shore := (left.Kind == Water) != (right.Kind == Water)
	switch {
	case left.Kind == Void:
		wall.LeftFloor = right.Floor
	case right.Kind == Void:
		wall.RightFloor = left.Floor
	case math.IsInf(e.Barrier, 1):
	case e.Curtain:
		if e.Barrier == 0 && !e.Fence {
			wall.Material = perception.Curtain
		}
	case shore && left.Floor == right.Floor && e.Barrier == 0:
		wall.Material = perception.Glass
	default:
		wall.Opening = perception.Opening{Bottom: max(left.Floor, right.Floor) + e.Barrier, Top: min(left.Ceiling, right.Ceiling)}
		if shore || e.Fence {
			wall.Material = perception.Fence
		}
	}
	return wall
}

// Plan is a level's geometry.
type Plan struct {
	Edges   []Edge
	Loose   []perception.Wall // put in by hand; they part no regions
	Outside Ground            // beyond every edge
	Bounds  Box
}

// Ground indexes the plan and returns a function that finds the ground at a point.
func (p *Plan) Ground() func(geom.Vec) Ground {
	segments := make([]geom.Segment, len(p.Edges))
	for i, edge := range p.Edges {
		segments[i] = edge.Segment
	}
	locator := NewLocator(segments)
	return func(at geom.Vec) Ground {
		switch i, left := locator.Facing(at); {
		case i < 0:
			return p.Outside
		case left:
			return p.Edges[i].Left
		default:
			return p.Edges[i].Right
		}
	}
}

// OpenShare estimates how much of the bounds is not solid, from 0 to 1.
func (p *Plan) OpenShare() float64 {
	const side = 61 // samples; a prime, so as not to fall in step with a grid
	ground, size, open := p.Ground(), p.Bounds.Max.Sub(p.Bounds.Min), 0
	for i := range side * side {
		at := geom.Vec{X: (float64(i%side) + 0.5) * size.X / side, Y: (float64(i/side) + 0.5) * size.Y / side}
		if !ground(p.Bounds.Min.Add(at)).Solid() {
			open++
		}
	}
	return float64(open) / (side * side)
}
