package sim2d

import (
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/internal/points"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// Of more sounds than this around it on one tick, an agent is offered only one of the nearest, and its ears then ring.
const (
	din     = 16
	ringing = 0.1 // seconds in which it picks nothing out of a din
)

var callOut = behaviors.MustAction("call_out")

const earshot = 40 // metres that a call carries in the open

// sounds are those made since the agents last thought. Each agent picks out its own as it thinks, because
// taking each sound to all in earshot would cost the square of a crowd.
type sounds struct {
	list    []sound
	calls   []perception.Enemy
	grid    points.Grid
	longest float64 // range
}

type sound struct {
	at           geom.Vec
	reach        float64
	source, team int // source is Nobody if there is none
	call         int // 1 + its place among the calls, or 0
}

// Sound makes a noise, which the agents that have brains hear on the next tick.
// One that is amid more than 16 on a tick picks out a near one in each tenth of a second.
func (w *World) Sound(made perception.Sound) {
	s := sound{at: geom.From(made.Position), reach: made.Range, source: Nobody}
	if made.Source != nil {
		s.source, s.team = made.Source.ID, made.Source.Team
	}
	if made.Call != nil && uint(s.source) < uint(len(w.bodies)) {
		w.sounds.calls = append(w.sounds.calls, *made.Call)
		s.call = len(w.sounds.calls)
	}
	w.sounds.list = append(w.sounds.list, s)
	for _, l := range w.listeners {
		l.Hear(w, made)
	}
}

func (s *sounds) sort() {
	s.grid.Clear()
	s.longest = 0
	for i, made := range s.list {
		s.grid.Add(made.at, i)
		s.longest = max(s.longest, made.reach)
	}
	s.grid.Sort()
}

// offer tells a sensor of the nearest sounds that reach its body from another side, and of its allies' calls.
func (s *sounds) offer(w *World, to *mind, body *perception.Body) {
	if to.ringing = max(to.ringing-1, 0); len(s.list) > din && to.ringing > 0 {
		return
	}
	ear := geom.From(body.Position)
	loud := len(s.list) > din && s.grid.About(ear, s.longest) > din
	var source perception.Body
	s.grid.Outward(ear, s.longest, func(p points.Point) bool {
		made := &s.list[p.Index]
		if made.source == body.ID || made.team == body.Team && made.team != 0 && made.call == 0 || p.At.Sub(ear).Len2() > made.reach*made.reach {
			return true
		}
		heard := perception.Sound{Position: made.at.Vec2(), Range: made.reach}
		if made.call > 0 {
			heard.Source, heard.Call = &w.bodies[made.source], &s.calls[made.call-1]
		} else if made.source != Nobody {
			source.ID, source.Team, heard.Source = made.source, made.team, &source
		}
		if to.sensor.Hear(heard); loud {
			to.ringing = int32(ringing * w.config.Rate)
		}
		return !loud
	})
}

func (s *sounds) fields(c *pack.Coder, bodies int) {
	pack.List(c, &s.calls, func(e *perception.Enemy) {
		c.Fields(&e.Known, &e.Visible, &e.Missing, &e.ID, &e.Position, &e.Velocity, &e.Facing, &e.Health, &e.Distance, &e.Age, &e.Awareness)
	})
	pack.List(c, &s.list, func(made *sound) {
		c.Fields(&made.at, &made.reach, &made.source, &made.team, &made.call)
		c.Require(made.call == 0 || uint(made.call) <= uint(len(s.calls)) && uint(made.source) < uint(bodies))
	})
}
