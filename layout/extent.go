package layout

import "github.com/skulk-go/skulk/perception/geom"

// Extent returns the part of the level where anything can happen: its box or, where that is mostly a solid margin as on a
// robot's map, the box around its walls.
func (l *Level) Extent() (low, high geom.Vec) {
	first, last := geom.From(l.Min), geom.From(l.Max)
	low, high = last, first
	for _, w := range l.Walls {
		low = geom.Vec{X: min(low.X, w.A[0], w.B[0]), Y: min(low.Y, w.A[1], w.B[1])}
		high = geom.Vec{X: max(high.X, w.A[0], w.B[0]), Y: max(high.Y, w.A[1], w.B[1])}
	}
	walled, whole := high.Sub(low), last.Sub(first)
	if 4*walled.X*walled.Y < whole.X*whole.Y && l.Solid(last.Add(whole).Vec2()) {
		return low, high
	}
	return first, last
}
