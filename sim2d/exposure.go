package sim2d

import (
	"math"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// exposure lets a body that was hidden on the last tick ask only about what has changed since.
type exposure struct {
	pose    pose
	stirred bool // its pose is new
	hidden  bool
	watcher int32 // who last had it in sight, and so is tried first
}

// pose is all of a body that a line of sight, or its place in the crowd, depends on.
type pose struct {
	x, y, feet, radius, height float64
	team                       int
	crouching, dead, neutral   bool
}

func (p *pose) isOf(b *perception.Body) bool {
	return p.x == b.Position[0] && p.y == b.Position[1] && p.feet == b.Feet && p.radius == b.Radius && p.height == b.Height &&
		p.team == b.Team && p.crouching == b.Crouching && p.dead == b.Dead && p.neutral == b.Neutral
}

// news is what changed on the last tick.
type news struct {
	rebuilt bool // some wall
	stirred bool // some body
	team    int  // of all the bodies that stirred, or 0 if they are of several
}

// survey begins a tick, in one pass over the bodies.
func (w *World) survey() (n news) {
	n.rebuilt, w.edits = w.edits != w.walls.Edits(), w.walls.Edits()
	for id := range w.bodies {
		b, seat := &w.bodies[id], &w.seats[id]
		b.Hurt, seat.hurt, seat.moved = seat.hurt, false, 0
		e := &seat.exposure
		if e.stirred = !e.pose.isOf(b); !e.stirred {
			continue
		}
		w.jolted = w.jolted || e.pose.radius != b.Radius || e.pose.dead
		e.pose = pose{b.Position[0], b.Position[1], b.Feet, b.Radius, b.Height, b.Team, b.Crouching, b.Dead, b.Neutral}
		if !n.stirred {
			n.stirred, n.team = true, b.Team
		} else if n.team != b.Team {
			n.team = 0
		}
	}
	return n
}

// watchers sets apart the few that see much farther than the rest, so that a search for the rest need not reach as far.
type watchers struct {
	counted    int // agents
	farsighted []int32
	usual      float64 // the greatest sight among the rest
}

func (ws *watchers) update(agents []Agent) {
	if ws.counted == len(agents) {
		return
	}
	exponents, seeing := 0, 0
	for i := range agents {
		if fraction, exponent := math.Frexp(agents[i].Sight); fraction > 0 {
			exponents, seeing = exponents+exponent, seeing+1
		}
	}
	far := math.Ldexp(4, exponents/max(seeing, 1)) // about four times the geometric mean
	ws.counted, ws.farsighted, ws.usual = len(agents), ws.farsighted[:0], 0
	for id := range agents {
		if sight := agents[id].Sight; sight > far {
			ws.farsighted = append(ws.farsighted, int32(id))
		} else {
			ws.usual = max(ws.usual, sight)
		}
	}
}

// exposed reports whether any enemy has some part of a body in range and in line of sight.
func (w *World) exposed(body *perception.Body) bool {
	e, n := &w.seats[body.ID].exposure, &w.news
	settled := e.hidden && !e.stirred && !n.rebuilt
	if settled && (!n.stirred || n.team == body.Team && n.team != 0) {
		return false
	}
	spots := func(other *perception.Body) bool {
		if settled && !w.seats[other.ID].exposure.stirred || !w.watches(other, body) {
			return false
		}
		e.hidden, e.watcher = false, int32(other.ID)
		return true
	}
	if !e.hidden && spots(&w.bodies[e.watcher]) {
		return true
	}
	for _, id := range w.watchers.farsighted {
		if spots(&w.bodies[id]) {
			return true
		}
	}
	for other := range w.crowd.Enemies(body, w.watchers.usual, w.walls) {
		if spots(other) {
			return true
		}
	}
	e.hidden = true
	return false
}

func (w *World) watches(watcher, body *perception.Body) bool {
	return watcher != body && !watcher.Dead && body.Hostile(watcher) &&
		geom.From(watcher.Position).Dist(geom.From(body.Position)) <= w.agents[watcher.ID].Sight && !w.walls.Hidden(watcher, body)
}
