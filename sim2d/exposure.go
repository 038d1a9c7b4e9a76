package sim2d

import (
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// exposed reports whether any enemy has some part of a body in range and in line of sight.
func (w *World) exposed(body *perception.Body) bool {
	agent := &w.agents[body.ID]
	if last := &w.bodies[agent.watcher]; last != body && !last.Dead && body.Hostile(last) && w.watches(last, body) {
		return true
	}
	for other := range w.crowd.Enemies(body, w.farthest) {
		if w.watches(other, body) {
			agent.watcher = other.ID
			return true
		}
	}
	return false
}

func (w *World) watches(watcher, body *perception.Body) bool {
	distance := geom.From(watcher.Position).Dist(geom.From(body.Position))
	return (distance <= w.shortest || distance <= w.agents[watcher.ID].Sight) && !w.walls.Hidden(watcher, body)
}
