package duel

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
)

const (
	lastingRange = 12   // metres of walking, as for the cover that a duel starts near
	floodStep    = 0.25 // metres
	routeStep    = 0.5  // metres
)

// hasLastingCover reports whether the first agent of a duel that has not begun can walk to a place that is hidden
// from where its opponents stand and from all of the last one's route. It knows what the agent cannot, and tries everywhere.
func hasLastingCover(w *sim2d.World, route []mgl64.Vec2) bool {
	l, walls, body := w.Level(), w.Walls(), w.Bodies()[0]
	watchers := slices.Clone(w.Bodies()[1:])
	for _, corner := range route {
		watcher := watchers[len(watchers)-1]
		for at := geom.From(watcher.Position); at.Dist(geom.From(corner)) > routeStep*l.Metre/2; {
			at = at.Add(geom.From(corner).Sub(at).Limit(routeStep * l.Metre))
			watcher.Position, watcher.Feet = at.Vec2(), walls.Floor(at.Vec2())
			watchers = append(watchers, watcher)
		}
	}
	hides := func(at mgl64.Vec2) bool {
		crouched := body
		crouched.Position, crouched.Feet, crouched.Crouching = at, walls.Floor(at), true
		for i := range watchers {
			if !walls.Hidden(&watchers[i], &crouched) {
				return false
			}
		}
		return true
	}

	type cell struct{ x, y float64 }
	place := func(c cell) mgl64.Vec2 {
		return geom.From(body.Position).Add(geom.Vec{X: c.x, Y: c.y}.Scale(floodStep * l.Metre)).Vec2()
	}
	walked := map[cell]float64{{}: 0}
	for queue := []cell{{}}; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		if hides(place(from)) {
			return true
		}
		for _, step := range []geom.Vec{{X: 1}, {Y: 1}, {X: -1}, {Y: -1}, {X: 1, Y: 1}, {X: 1, Y: -1}, {X: -1, Y: 1}, {X: -1, Y: -1}} {
			to, metres := cell{from.x + step.X, from.y + step.Y}, walked[from]+floodStep*step.Len()
			if _, seen := walked[to]; !seen && metres <= lastingRange && walls.Clear(place(from), place(to), body.Radius, perception.Walking(body.Height, l.Step)) {
				walked[to], queue = metres, append(queue, to)
			}
		}
	}
	return false
}
