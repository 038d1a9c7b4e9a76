package sim2d

// Each agent plans its move as it thinks, in parallel, as if the others stood still. The moves are then made in
// order, and the few that a neighbor has since got in the way of are worked out again.

import (
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// drive is how a body gets about.
type drive struct {
	*perception.Drive
	spin     float64 // radians a second
	immobile bool
}

// move is one tick's motion.
type move struct {
	facing, wish geom.Vec // the second as a fraction of top speed
	to           geom.Vec
	bulge        float32 // the most that its way strays from a straight one
	neighbors    neighbors
	touched      bool
	heaped       bool // among more bodies than could stand there, which it then passes through
	apart        bool // it overlapped nobody, and so it stays until the world is jolted
}

// neighbors are the bodies that may get in the way of a move.
type neighbors struct {
	ids   [5]int32
	count uint8 // more than there is room for means too many to list
}

func (n *neighbors) add(id int) {
	if int(n.count) < len(n.ids) {
		n.ids[n.count] = int32(id)
	}
	n.count = min(n.count+1, uint8(len(n.ids)+1))
}

func (m *move) plan(w *World, body *perception.Body, d *drive, proposal *behaviors.Proposal) {
	motion := perception.Motion{Facing: body.Facing, Spin: d.spin}
	if d.Acceleration > 0 {
		motion.Pace = geom.From(body.Velocity).Div(body.Speed).Vec2()
	}
	d.Steer(&motion, proposal.Vector, proposal.Face, body.Speed, w.Dt())
	if m.wish, m.facing, d.spin = geom.From(motion.Pace), geom.From(motion.Facing), motion.Spin; !d.immobile {
		m.slide(w, body)
	}
}

// mover is a worker's own.
type mover struct {
	perception.Mover
	_ [64]byte // keeps the next one out of its cache line
}

// slide finds where the move ends. It lists as neighbors the bodies that could come within its reach on this tick.
func (m *move) slide(w *World, body *perception.Body) {
	at := geom.From(body.Position)
	if m.to, m.touched, m.bulge = at, false, 0; m.wish == (geom.Vec{}) && m.apart && !w.jolted {
		return
	}
	mover := &w.minds.movers[w.seats[body.ID].worker]
	mover.Walls, mover.Step, mover.Seed, mover.Tick, mover.Drift = w.walls, w.level.Step, w.config.Seed, uint64(w.tick), w.drift
	m.neighbors.count = 0
	s := perception.Stride{Overlaps: !m.apart}
	mover.Plan(&s, &w.crowd, body, m.wish.Scale(float64(body.Speed*w.Dt())).Vec2(), w.Dt(), func(id int) {
		if id < body.ID { // it moves first
			m.neighbors.add(id)
		}
	})
	m.to, m.touched, m.heaped, m.apart = geom.From(s.To), s.Touched, s.Heaped, !s.Overlaps
	if m.touched { // a way of that length lies in an ellipse around its ends
		m.bulge = float32(geom.Sqrt(float64(s.Length*s.Length)-m.to.Sub(at).Len2()) / 2)
	}
}

// make carries out the plan, and returns how far the body went.
func (m *move) make(w *World, body *perception.Body, d *drive) float64 {
	if body.Facing[0], body.Facing[1] = m.facing.X, m.facing.Y; d.immobile {
		return 0
	}
	if m.crossed(w, body) {
		m.slide(w, body)
	}
	w.jolted = w.jolted || m.heaped
	from := geom.From(body.Position)
	if m.to != from {
		w.shift(body.ID, m.to, w.walls.Floor(m.to.Vec2()))
	}
	body.Velocity[0], body.Velocity[1] = (m.to.X-from.X)*w.config.Rate, (m.to.Y-from.Y)*w.config.Rate
	return m.to.Dist(from)
}

// crossed reports whether a body that has moved on this tick may now be in the way.
func (m *move) crossed(w *World, body *perception.Body) bool {
	way := geom.Segment{A: geom.From(body.Position), B: m.to}
	if way.A == way.B {
		return false
	}
	if m.heaped {
		return false
	}
	if int(m.neighbors.count) > len(m.neighbors.ids) {
		return true
	}
	for _, id := range m.neighbors.ids[:m.neighbors.count] {
		other := &w.bodies[id]
		apart := float64((body.Radius+other.Radius)*perception.Skin) + float64(m.bulge)
		if geom.From(other.Velocity) != (geom.Vec{}) && way.Dist2(geom.From(other.Position)) < apart*apart {
			return true
		}
	}
	return false
}
