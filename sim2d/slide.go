package sim2d

import (
	"math"

	"github.com/skulk-go/skulk/internal/dice"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// A body moves as a swept disc: on to its first contact, then along it with what is left of the move.
// Nothing is tested only at the end of a step, so no speed carries a body through a wall or another body.
// The distance to a segment is convex along a straight move, so a move that does not begin by closing on an
// obstacle can never touch it. That also lets a body that overlaps something leave.

const (
	skin      = 1.0005 // bodies stop at this many radii, so that rounding never leaves one in a wall
	maxSlides = 4
	liftOff   = 1e-6 // of a slide, away from the surface, so that rounding does not meet it again
	shove     = 0.5  // of top speed, at which overlapping bodies part
	heap      = 24   // bodies on top of one, past which it scatters, since to push off from each would cost the square of the heap
)

// obstacle is a segment that the moving centre must stay a distance from. Another body is a segment of no length.
type obstacle struct {
	geom.Segment
	distance float64
}

// slide finds where the move ends. It lists as neighbors the bodies that could come within its reach on this tick.
func (m *move) slide(w *World, body *perception.Body) {
	at := geom.From(body.Position)
	if m.to, m.touched, m.bulge = at, false, 0; m.wish == (geom.Vec{}) && m.apart && !w.jolted {
		return
	}
	var room [16]obstacle
	obstacles, move := m.gatherBodies(room[:0], w, body)
	if move == (geom.Vec{}) {
		return
	}
	obstacles = gatherWalls(obstacles, w, body, move)
	wish, length := move, 0.0
	for range maxSlides {
		first, normal := 1.0, geom.Vec{}
		for i := range obstacles {
			if t, n := obstacles[i].contact(at, move); t < first {
				first, normal = t, n
			}
		}
		at, length = at.Add(move.Scale(first)), length+float64(first*move.Len())
		if first == 1 {
			break
		}
		m.touched = true
		rest := move.Scale(1 - first)
		move = rest.Add(normal.Scale(float64(liftOff*rest.Len()) - rest.Dot(normal)))
		if move.Dot(wish) <= float64(2*liftOff*wish.Len2()) { // head on, or wedged
			break
		}
	}
	if m.to = at; m.touched { // a way of that length lies in an ellipse around its ends
		m.bulge = float32(geom.Sqrt(float64(length*length)-at.Sub(geom.From(body.Position)).Len2()) / 2)
	}
}

// gatherBodies lists the bodies in reach, and returns the move with a push away from any that it overlaps.
func (m *move) gatherBodies(obstacles []obstacle, w *World, body *perception.Body) ([]obstacle, geom.Vec) {
	move := m.wish.Scale(float64(body.Speed * w.Dt()))
	at, most := geom.From(body.Position), float64(shove*body.Speed*w.Dt())
	var push geom.Vec
	stride := move.Len() + most
	if m.heaped = (!m.apart || w.jolted) && inHeap(w, body); m.heaped {
		m.apart = false
		return obstacles, move.Add(scatter(w, body.ID).Scale(most))
	}
	m.neighbors.count, m.apart = 0, true
	for other := range w.Near(body.Position, float64(body.Radius*skin*skin)+stride) {
		if other.ID == body.ID || other.Dead {
			continue
		}
		if other.ID < body.ID { // it moves first
			m.neighbors.add(other.ID)
		}
		centre, apart := geom.From(other.Position), body.Radius+other.Radius
		offset := at.Sub(centre)
		if offset.Len2() >= apart*apart*0.999 {
			if reach := float64(apart*skin*skin) + stride; offset.Len2() < reach*reach {
				obstacles = append(obstacles, obstacle{geom.Segment{A: centre, B: centre}, apart * skin})
			}
			continue
		}
		m.apart = false
		away := offset.Unit()
		if away == (geom.Vec{}) {
			away = geom.Polar(2 * math.Pi * dice.Roll(w.config.Seed, uint64(body.ID), uint64(w.tick), drawParting))
		}
		push = push.Add(away.Scale(float64(apart*skin) - offset.Len()))
	}
	return obstacles, move.Add(push.Limit(most))
}

// inHeap reports whether more bodies overlap one than it can push off from. Smaller ones count by their area.
func inHeap(w *World, body *perception.Body) bool {
	count := 0.0
	for other := range w.crowd.Near(body.Position, body.Radius, 0) {
		if !other.Dead && geom.From(other.Position).Dist(geom.From(body.Position)) < 0.99*(body.Radius+other.Radius) {
			size := min(other.Radius/body.Radius, 1)
			if count += float64(size * size); count > heap {
				return true
			}
		}
	}
	return false
}

// scatter returns a body's own way out of a heap. The ways fill the unit disc evenly, so the heap thins all through.
func scatter(w *World, id int) geom.Vec {
	roll := func(purpose uint64) float64 { return dice.Roll(w.config.Seed, uint64(id), 0, purpose) }
	return geom.Polar(2 * math.Pi * roll(drawScatterWay)).Scale(math.Sqrt(roll(drawScatterPace)))
}

func gatherWalls(obstacles []obstacle, w *World, body *perception.Body, move geom.Vec) []obstacle {
	at, length, distance := geom.From(body.Position), move.Len(), float64(body.Radius*skin)
	reach := geom.Vec{X: distance + length, Y: distance + length}
	walking := perception.Walking(body.Height, w.level.Step)
	if w.walls.Clear(body.Position, body.Position, reach.X*skin, walking) {
		return obstacles
	}
	var room [64]perception.WallID
	for _, id := range w.walls.AppendNear(room[:0], at.Sub(reach).Vec2(), at.Add(reach).Vec2()) {
		wall := w.walls.Wall(id)
		if segment := (geom.Segment{A: geom.From(wall.A), B: geom.From(wall.B)}); segment.Dist2(at) < reach.X*reach.X*skin && walking.Stops(wall) {
			obstacles = append(obstacles, obstacle{segment, distance})
		}
	}
	return obstacles
}

// contact returns the fraction of a move at which it meets the obstacle, or 1 or more, and the surface's normal.
func (o *obstacle) contact(at, move geom.Vec) (float64, geom.Vec) {
	offset := at.Sub(o.closest(at))
	if offset.Dot(move) >= 0 {
		return 1, geom.Vec{}
	}
	if offset.Len2() <= o.distance*o.distance {
		return 0, offset.Unit()
	}
	t := entry(at, move, o.A, o.distance)
	if o.A != o.B {
		t = min(t, entry(at, move, o.B, o.distance), o.flankEntry(at, move))
	}
	if t >= 1 {
		return 1, geom.Vec{}
	}
	touch := at.Add(move.Scale(t))
	return t, touch.Sub(o.closest(touch)).Unit()
}

func (o *obstacle) closest(to geom.Vec) geom.Vec {
	if o.A == o.B {
		return o.A
	}
	return o.Closest(to)
}

// flankEntry returns the fraction of a move at which it meets the obstacle between its ends, or infinity.
func (o *obstacle) flankEntry(at, move geom.Vec) float64 {
	along := o.B.Sub(o.A)
	normal := along.Left().Unit()
	height, closing := at.Sub(o.A).Dot(normal), -move.Dot(normal)
	if height*closing > 0 {
		side := max(0, (math.Abs(height)-o.distance)/math.Abs(closing))
		if on := at.Add(move.Scale(side)).Sub(o.A).Dot(along); on >= 0 && on <= along.Len2() {
			return side
		}
	}
	return math.Inf(1)
}

// entry returns the fraction of a move at which it enters a circle, or infinity.
func entry(at, move, centre geom.Vec, radius float64) float64 {
	offset, length2 := centre.Sub(at), move.Len2()
	closing, miss := offset.Dot(move), offset.Cross(move)
	inside := float64(radius*radius*length2) - float64(miss*miss)
	if closing <= 0 || inside < 0 {
		return math.Inf(1)
	}
	return max(0, (closing-math.Sqrt(inside))/length2)
}
