package sim2d

import (
	"slices"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/internal/pack"
)

// Stats is what an agent has done so far. Times are counted in ticks.
type Stats struct {
	DamageTaken float64
	Shots, Hits int     // hits on enemies only
	Distance    float64 // walked, in level units
	Exposed     int     // a living enemy, whichever way it faced, had some part of it in range and in line of sight
	Stuck       int     // it wanted a fifth of its speed or more, and got under a tenth of what it wanted; or it went in circles
	Collisions  int     // times that it ran into a wall or a body; sliding on along it is the same collision
	Led         []Lead

	touching bool
}

// Lead counts the ticks on which one behavior led.
type Lead struct {
	Behavior string
	Ticks    int
}

func (s *Stats) fields(c *pack.Coder) {
	c.Fields(&s.DamageTaken, &s.Shots, &s.Hits, &s.Distance, &s.Exposed, &s.Stuck, &s.Collisions, &s.touching)
	pack.List(c, &s.Led, func(lead *Lead) { c.Fields(&lead.Behavior, &lead.Ticks) })
}

func (s *Stats) count(e *behaviors.Explanation, exposed bool) {
	if exposed {
		s.Exposed++
	}
	if len(s.Led) == 0 && len(e.Levels) > 0 {
		s.Led = make([]Lead, 0, len(e.Levels))
		for _, level := range e.Levels {
			s.Led = append(s.Led, Lead{Behavior: level.Name})
		}
	}
	if e.Leader == "" {
		return
	}
	i := slices.IndexFunc(s.Led, func(lead Lead) bool { return lead.Behavior == e.Leader })
	if i < 0 {
		i, s.Led = len(s.Led), append(s.Led, Lead{Behavior: e.Leader})
	}
	s.Led[i].Ticks++
}

// leastEffort is the share of its speed from which an agent wants to get somewhere.
const leastEffort = 0.2

// travel counts one tick's move. Effort is the share of a full stride that the agent asked for.
func (s *Stats) travel(moved, effort, stride float64, touched, circling bool) {
	if touched && !s.touching {
		s.Collisions++
	}
	s.Distance, s.touching = s.Distance+moved, touched
	if circling || effort >= leastEffort && moved < 0.1*effort*stride {
		s.Stuck++
	}
}
