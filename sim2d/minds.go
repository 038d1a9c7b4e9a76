package sim2d

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/schedule"
)

// minds is the driver of every agent that has a behavior for a brain.
type minds struct {
	byID   []*mind            // nil for the bodies of other drivers
	rays   [][]perception.Ray // by worker: the room that its agents share
	movers []mover            // by worker
	firing []int32            // on this tick
	way    []mgl64.Vec2       // room to look at one

	lastSenses *senses
	scheduler  *schedule.Scheduler // or nil
	around     []int
}

type mind struct {
	brain       behaviors.Behavior
	explainer   behaviors.Explainer // the brain, if it is one
	senses      *senses             // shared by agents that are alike
	sensor      *perception.Sensor
	percept     *perception.Percept
	proposal    behaviors.Proposal
	claim       perception.Claim
	dt          float64 // since it last thought
	ringing     int32   // ticks left, of its ears
	faulty      bool
	rests, hurt bool // on this tick; since it last thought
	armed       bool
	gun         gun
	drive       drive
	move        move
	circling    circling
}

func (d *minds) of(id int) *mind {
	if uint(id) < uint(len(d.byID)) {
		return d.byID[id]
	}
	return nil
}

func (d *minds) Think(w *World, id int) {
	m, body, ahead := d.byID[id], &w.bodies[id], d.lookAhead(w, id)
	w.sounds.offer(w, m, body)
	if !m.rests {
		m.sense(w, body, d.roomForRays(w.seats[id].worker))
		ahead.fetchSensor(0)
		m.decide()
		ahead.fetchSensor(1)
	}
	m.move.plan(w, body, &m.drive, &m.proposal)
	ahead.fetchBrain()
}

func (d *minds) roomForRays(worker int32) []perception.Ray {
	if d.rays[worker] == nil {
		d.rays[worker] = make([]perception.Ray, perception.MaxRays)
	}
	return d.rays[worker]
}

func (m *mind) sense(w *World, body *perception.Body, rays []perception.Ray) {
	m.sensor.LendRays(rays)
	m.sensor.Arm(m.gun.sensed())
	m.percept = m.sensor.SenseIn(&w.crowd, body, m.dt)
	m.percept.Self.Hurt, m.hurt = body.Hurt || m.hurt, false
}

func (m *mind) decide() {
	p := &m.proposal
	if *p = (behaviors.Proposal{}); m.brain != nil {
		*p = m.brain.Propose(m.percept)
	}
	m.sensor.LendRays(nil)
	m.faulty = !geom.From(p.Vector).Finite() || !geom.From(p.Face).Finite() || !geom.Finite(p.Activation)
	if m.faulty || p.Activation <= 0 {
		*p = behaviors.Proposal{}
	}
	m.claim = m.sensor.Claim()
}

// Act moves everybody before anybody fires, and lets the newly dead fire, so that a low ID is no advantage.
func (d *minds) Act(w *World) {
	for id, m := range d.byID {
		body := &w.bodies[id]
		if m == nil || body.Dead || body.Neutral {
			continue
		}
		w.agents[id].Action = m.proposal.Action
		body.Claim, body.Crouching = m.claim, m.proposal.Action.Has(behaviors.Crouch)
		if moved := m.move.make(w, body, &m.drive); !m.drive.immobile {
			w.countTravel(id, moved, m.move.wish.Len(), float64(body.Speed*w.Dt()), m.move.touched, d.circles(w, m, body, moved))
		}
		if m.armed && m.gun.fires(m.proposal.Action, w.Dt()) {
			d.firing = append(d.firing, int32(id))
		}
		if m.proposal.Action.Has(callOut) && !m.rests {
			w.Sound(perception.Sound{Position: body.Position, Range: earshot * w.level.Metre, Source: body, Call: &m.percept.Enemy})
		}
	}
	for _, id := range d.firing {
		w.shoot(int(id), d.byID[id].gun.Gun)
	}
	d.firing = d.firing[:0]
}

func (d *minds) Explain(id int, e *behaviors.Explanation) {
	m := d.byID[id]
	if m.rests {
		return
	}
	if m.explainer != nil {
		m.explainer.Explain(e)
		return
	}
	const name = "brain"
	e.Leader, e.Levels = "", append(e.Levels[:0], behaviors.Level{Name: name, Activation: min(m.proposal.Activation, 1), Faulty: m.faulty})
	if m.proposal.Activation > 0 {
		e.Leader = name
	}
}

func (d *minds) AppendWay(points []mgl64.Vec2, id int) []mgl64.Vec2 {
	if p := d.byID[id].percept; p != nil {
		return p.AppendWayOf(points, d.byID[id].proposal.Vector)
	}
	return points
}

func (d *minds) AppendState(state []byte) ([]byte, error) { return pack.Append(state, d.fields) }

func (d *minds) LoadState(_ *World, state []byte) error { return pack.Load(state, d.fields) }

func (d *minds) fields(c *pack.Coder) {
	if d.scheduler != nil {
		c.Saver(d.scheduler)
	}
	for _, m := range d.byID {
		if m == nil {
			continue
		}
		c.Fields(&m.gun.wait, &m.gun.fired, &m.gun.reloading, &m.ringing)
		m.circling.fields(c)
		c.Fields(&m.drive.spin)
		if d.scheduler != nil {
			m.restingFields(c)
		}
		c.Saver(m.sensor)
		if brain, ok := m.brain.(pack.Saver); ok {
			c.Saver(brain)
		}
	}
}
