package sim2d

import (
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// exposure lets a body that was hidden on the last tick ask only about what has changed since.
type exposure struct {
	pose    pose
	stirred bool // its pose is new
	hidden  bool
	watcher int // who last had it in sight, and so is tried first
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

// survey notes what has changed since the last tick, and reports whether any body has.
func (w *World) survey() (stirred bool) {
	w.rebuilt, w.edits = w.edits != w.walls.Edits(), w.walls.Edits()
	for id := range w.bodies {
		b, e := &w.bodies[id], &w.agents[id].exposure
		if e.stirred = !e.pose.isOf(b); e.stirred {
			e.pose, stirred = pose{b.Position[0], b.Position[1], b.Feet, b.Radius, b.Height, b.Team, b.Crouching, b.Dead, b.Neutral}, true
		}
	}
	return stirred
}

// exposed reports whether any enemy has some part of a body in range and in line of sight.
func (w *World) exposed(body *perception.Body) bool {
	e := &w.agents[body.ID].exposure
	settled := e.hidden && !e.stirred && !w.rebuilt
	if settled && w.still {
		return false
	}
	e.hidden = false
	if last := &w.bodies[e.watcher]; !settled && last != body && !last.Dead && body.Hostile(last) && w.watches(last, body) {
		return true
	}
	for other := range w.crowd.Enemies(body, w.farthest) {
		if (!settled || w.agents[other.ID].exposure.stirred) && w.watches(other, body) {
			e.watcher = other.ID
			return true
		}
	}
	e.hidden = true
	return false
}

func (w *World) watches(watcher, body *perception.Body) bool {
	distance := geom.From(watcher.Position).Dist(geom.From(body.Position))
	return (distance <= w.shortest || distance <= w.agents[watcher.ID].Sight) && !w.walls.Hidden(watcher, body)
}
