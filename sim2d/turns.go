package sim2d

import (
	"math"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/schedule"
)

// Schedule makes the agents that have brains think less often, the farther they are from some bodies.
// Between turns an agent goes on doing what it last decided. A hit wakes it.
func (w *World) Schedule(scheduler *schedule.Scheduler, around ...int) {
	w.minds.scheduler, w.minds.around = scheduler, around
}

// Rested reports whether the schedule gave an agent no turn on the last tick.
func (w *World) Rested(id int) bool {
	if m := w.minds.of(id); m != nil {
		return m.rests
	}
	d, ok := w.driverOf(id).(Recaller)
	return ok && d.Rested(id)
}

// dealTurns tells each mind whether it thinks on this tick.
func (d *minds) dealTurns(w *World) {
	if d.scheduler == nil {
		return
	}
	turns := d.scheduler.Turns(w.Dt(), len(d.byID), func(id int) float64 {
		m, body := d.byID[id], &w.bodies[id]
		if m == nil || body.Dead {
			return -1
		}
		if m.rests, m.hurt = true, m.hurt || body.Hurt; m.hurt {
			return 0
		}
		nearest := math.Inf(1)
		for _, other := range d.around {
			nearest = min(nearest, geom.From(w.bodies[other].Position).Dist(geom.From(body.Position)))
		}
		return nearest
	})
	for _, turn := range turns {
		d.byID[turn.Agent].rests, d.byID[turn.Agent].dt = false, turn.Dt
	}
}

// restingFields are what a mind carries over the ticks on which it does not think.
func (m *mind) restingFields(c *pack.Coder) {
	actions := m.proposal.Action.AppendNames(nil)
	c.Fields(&m.hurt, &m.proposal.Vector, &m.proposal.Face, &m.claim)
	pack.List(c, &actions, func(name *string) { c.Fields(name) })
	m.proposal.Action = 0
	for _, name := range actions {
		action, err := behaviors.NewAction(name)
		c.Fail(err)
		m.proposal.Action |= action
	}
}
