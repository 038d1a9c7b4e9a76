package sim2d

import (
	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/internal/pack"
)

func statsFields(c *pack.Coder, s *Stats) {
	c.Fields(&s.DamageTaken, &s.Shots, &s.Hits, &s.Distance, &s.Exposed, &s.Stuck, &s.Collisions)
	pack.List(c, &s.Led, func(lead *frame.Lead) { c.Fields(&lead.Behavior, &lead.Ticks) })
}

// countTravel counts one tick's move. Effort is the share of a full stride that the agent asked for.
func (w *World) countTravel(id int, moved, effort, stride float64, touched, circling bool) {
	s, touching := &w.agents[id].Stats, &w.seats[id].touching
	if touched && !*touching {
		s.Collisions++
	}
	s.Distance, *touching = s.Distance+moved, touched
	if circling || frame.Stuck(moved, effort, stride) {
		s.Stuck++
	}
}
