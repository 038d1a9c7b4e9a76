package sim2d

import (
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// fewEnemies is the most that are quicker to try one by one than to find in the crowd.
const fewEnemies = 16

// sides spares each of a horde the search among its fellows for one player.
type sides struct {
	horde  int   // the team of most living bodies, if one has most
	others []int // the living bodies of other teams; more than fewEnemies are not listed in full
}

func (s *sides) count(bodies []perception.Body) {
	lead := 0 // Boyer and Moore's vote
	for i := range bodies {
		switch b := &bodies[i]; {
		case b.Dead || b.Neutral:
		case lead == 0:
			s.horde, lead = b.Team, 1
		case b.Team == s.horde:
			lead++
		default:
			lead--
		}
	}
	if s.others == nil {
		s.others = make([]int, 0, fewEnemies+1)
	}
	s.others = s.others[:0]
	for i := 0; i < len(bodies) && len(s.others) <= fewEnemies; i++ {
		if b := &bodies[i]; b.Team != s.horde && !b.Dead && !b.Neutral {
			s.others = append(s.others, i)
		}
	}
}

func (w *World) exposed(body *perception.Body) bool {
	if s := &w.sides; body.Team == s.horde && s.horde != 0 && len(s.others) <= fewEnemies {
		for _, id := range s.others {
			if w.watches(&w.bodies[id], body) {
				return true
			}
		}
		return false
	}
	for other := range w.crowd.Near(body.Position, w.farthest) {
		if other.ID != body.ID && !other.Dead && body.Hostile(other) && w.watches(other, body) {
			return true
		}
	}
	return false
}

func (w *World) watches(watcher, body *perception.Body) bool {
	return geom.From(watcher.Position).Dist(geom.From(body.Position)) <= w.agents[watcher.ID].Sight && !w.walls.Hidden(watcher, body)
}
