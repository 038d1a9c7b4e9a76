// Package sight outlines what is seen from a place, for the page and for debug drawing.
package sight

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

const (
	farthest = 400 // radii
	spacing  = math.Pi / 180
	arcStep  = 6 * spacing  // between two rays, where no wall ends
	finest   = spacing / 32 // gap between two rays that end on different walls
	fewWalls = 90           // up to which it is quicker to look past each one's ends than all round
	mostLegs = 24           // openings that one ray looks through
)

// Outline returns the far edge of a watcher's view, over a field in radians about its facing, and as far as reach. It ends on each wall behind which a body of some height would be
// hidden, though one farther off may be seen again over a low wall.
func Outline(walls *perception.Index, watcher *perception.Body, height, reach, field float64) (polygon []mgl64.Vec2) {
	e := eye{walls, watcher, height, min(reach, farthest*watcher.Radius)}
	first := geom.From(watcher.Facing).Angle() - field/2
	var kept []end
	add := func(next end) { // of three that lie on one wall, the middle one adds nothing
		if n := len(kept); n >= 2 && next.wall != perception.NoWall && kept[n-1].wall == next.wall && kept[n-2].wall == next.wall {
			kept = kept[:n-1]
		}
		kept = append(kept, next)
	}
	last := e.look(first)
	sweep := func(next end) {
		if last.wall != perception.NoWall || kept == nil || next.angle-kept[len(kept)-1].angle > arcStep {
			add(last)
		}
		if before, after := last, next; last.wall != next.wall {
			for after.angle-before.angle > finest {
				if middle := e.look((before.angle + after.angle) / 2); middle.wall == last.wall {
					before = middle
				} else {
					after = middle
				}
			}
			if add(before); before.at.Dist(after.at) > watcher.Radius/2 || after.wall == perception.NoWall {
				add(after)
			} else {
				kept = append(kept, end{after.angle, before.at, after.wall}) // one corner, on both walls
			}
		}
		last = next
	}
	for _, turn := range e.turns(first, field) {
		next := e.look(first + turn)
		for next.angle-last.angle > arcStep && (next.wall != last.wall || next.wall == perception.NoWall) {
			sweep(e.look(last.angle + 0.99*arcStep))
		}
		sweep(next)
	}
	add(last)
	for i, k := range kept {
		if i == 0 || k.at != kept[i-1].at {
			polygon = append(polygon, k.at.Vec2())
		}
	}
	return polygon
}

type eye struct {
	walls         *perception.Index
	watcher       *perception.Body
	height, reach float64
}

type end struct {
	angle float64
	at    geom.Vec
	wall  perception.WallID
}

// turns returns the angles to look along after the first, counted from that one and in order, up to a field.
func (e *eye) turns(first, field float64) (turns []float64) {
	if e.walls.Len() > fewWalls {
		for turn := spacing; turn < field; turn += spacing {
			turns = append(turns, turn)
		}
	} else {
		last := e.watcher.Position
		for id := range e.walls.Len() {
			wall := e.walls.Wall(perception.WallID(id))
			for _, corner := range [...]mgl64.Vec2{wall.A, wall.B} {
				if corner != last {
					turn := geom.From(corner.Sub(e.watcher.Position)).Angle() - first
					turn -= 2 * math.Pi * math.Floor(turn/(2*math.Pi))
					turns, last = append(turns, turn-finest/4, turn+finest/4), corner
				}
			}
		}
	}
	turns = slices.DeleteFunc(turns, func(turn float64) bool { return !(turn > 0 && turn < field) })
	slices.Sort(turns)
	return append(slices.Compact(turns), field)
}

// look follows the top of a body's head along a ray, up and down any steps behind which it would still be seen.
func (e *eye) look(angle float64) end {
	from, way := geom.From(e.watcher.Position), geom.Polar(angle)
	far, body := from.Add(way.Scale(e.reach)), perception.Body{Feet: e.watcher.Feet, Height: e.height}
	for leg := 0; ; leg++ {
		along, wall := e.walls.Cast(from.Vec2(), far.Vec2(), perception.Looking(body.Feet+0.98*e.height))
		if body.Feet > e.watcher.Feet { // a body may be hidden where the ground drops again
			if drop, edge := e.walls.Cast(from.Vec2(), far.Vec2(), perception.Walking(0, 0)); drop < along {
				along, wall = drop, edge
			}
		}
		hit := from.Lerp(far, along)
		from = hit.Add(way.Scale(e.watcher.Radius / 16))
		if wall == perception.NoWall || leg == mostLegs || hit.Dist(far) < e.watcher.Radius {
			return end{angle, hit, wall}
		}
		behind := hit.Add(way.Scale(e.watcher.Radius)).Vec2()
		if body.Position, body.Feet = behind, e.walls.Floor(behind); !e.walls.Sees(e.watcher.Sightline(&body)) {
			return end{angle, hit, wall}
		}
	}
}

// Threat returns the enemy of a percept as the agent takes it to be: where it was last sensed, and as tall as the agent.
func Threat(walls *perception.Index, self *perception.Body, at mgl64.Vec2) perception.Body {
	return perception.Body{Position: at, Feet: walls.Floor(at), Radius: self.Radius, Height: self.Height}
}
