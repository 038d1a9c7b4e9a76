package layout

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/perception/geom"
)

// Outlines are a level's ground as closed loops, to fill by the even-odd rule.
type Outlines struct {
	Solid, Low, Water [][]mgl64.Vec2 // a shut door is not among the solid ones, since it may open
	Enclosed          bool           // all that lies beyond the loops is solid, so they turn Solid inside out
}

// Outlines returns the shapes from which to draw the level at any scale.
func (l *Level) Outlines() Outlines {
	if l.plan == nil {
		return Outlines{}
	}
	return Outlines{l.loops(plan.Void), l.loops(plan.Cover), l.loops(plan.Water), l.plan.Outside.Kind == plan.Void}
}

// loops joins the edges that have one kind of ground on just one side.
func (l *Level) loops(kind plan.Kind) (loops [][]mgl64.Vec2) {
	var starts []geom.Vec
	onward := map[geom.Vec][]geom.Vec{} // with that ground on the left
	for _, e := range l.plan.Edges {
		if e.Right.Kind == kind {
			e.A, e.B = e.B, e.A
		}
		if (e.Left.Kind == kind) != (e.Right.Kind == kind) {
			starts, onward[e.A] = append(starts, e.A), append(onward[e.A], e.B)
		}
	}
	for _, at := range starts {
		var loop []mgl64.Vec2
		for len(onward[at]) > 0 {
			next := onward[at]
			loop, onward[at] = append(loop, at.Vec2()), next[1:]
			at = next[0]
		}
		if len(loop) > 0 {
			loops = append(loops, append(loop, at.Vec2()))
		}
	}
	return loops
}
