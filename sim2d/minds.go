package sim2d

import (
	"math"
	"slices"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/schedule"
)

// minds is the driver of every agent that has a behavior for a brain.
type minds struct {
	byID   []*mind            // nil for the bodies of other drivers
	rays   [][]perception.Ray // by worker: the room that its agents share
	firing []int32            // on this tick

	lastSenses *perception.Config
	scheduler  *schedule.Scheduler // or nil
	around     []int
}

type mind struct {
	brain       behaviors.Behavior
	explainer   behaviors.Explainer // the brain, if it is one
	senses      *perception.Config  // shared by agents that are alike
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
}

// Add adds an agent with a brain, and returns its ID.
func (w *World) Add(spec Spec, brain behaviors.Behavior) int {
	spec = spec.WithDefaults(w.level)
	config := perception.Config{Needs: wiring.NeedsOf(brain), Seed: w.config.Seed, Sight: spec.Sight, FieldOfView: spec.FieldOfView, Step: w.level.Step,
		Rays: spec.Rays, RayNoise: spec.RangeNoise}
	w.minds.firing = slices.Grow(w.minds.firing, len(w.minds.byID)+1)
	id := w.Spawn(&w.minds,
		Agent{Name: spec.Name, Kind: spec.Kind, Health: spec.Health, Sight: spec.Sight},
		perception.Body{Team: spec.Team, Position: spec.At, Facing: geom.Polar(spec.Facing).Vec2(), Radius: spec.Radius, Height: spec.Height, Speed: spec.Speed})
	w.minds.byID = append(w.minds.byID, make([]*mind, id-len(w.minds.byID))...)
	w.minds.byID = append(w.minds.byID, &mind{
		brain:  brain,
		sensor: perception.NewSensor(w.walls, config),
		armed:  !spec.Unarmed,
		drive:  drive{geom.Polar(min(spec.TurnRate*w.Dt(), math.Pi)), spec.Differential, spec.Immobile},
		senses: w.minds.share(config),
		dt:     w.Dt(),
	})
	w.minds.byID[id].explainer, _ = brain.(behaviors.Explainer)
	return id
}

func (d *minds) share(config perception.Config) *perception.Config {
	if d.lastSenses == nil || *d.lastSenses != config {
		d.lastSenses = new(config)
	}
	return d.lastSenses
}

// Percept returns what an agent knew on the last tick. It is nil before then, and for one with no brain.
// Read its rays through CastRays.
func (w *World) Percept(id int) *perception.Percept {
	if m := w.minds.of(id); m != nil {
		return m.percept
	}
	if id < len(w.agents) {
		if d, ok := w.agents[id].driver.(Perceiver); ok {
			return d.Percept(id)
		}
	}
	return nil
}

// Brain returns an agent's brain, or nil if it has none.
func (w *World) Brain(id int) behaviors.Behavior {
	if m := w.minds.of(id); m != nil {
		return m.brain
	}
	return nil
}

// Senses returns the settings of an agent's sensor. They are zero for one with no brain.
func (w *World) Senses(id int) perception.Config {
	if m := w.minds.of(id); m != nil {
		return *m.senses
	}
	return perception.Config{}
}

// SetBrain gives an agent that has a brain another, between ticks. The agent keeps its memory, and the new brain
// takes over the old one's state if it can load it.
func (w *World) SetBrain(id int, brain behaviors.Behavior) {
	m := w.minds.byID[id]
	handOver(m.brain, brain)
	m.brain = brain
	m.explainer, _ = brain.(behaviors.Explainer)
	if needs := wiring.NeedsOf(brain); needs != m.senses.Needs {
		old := m.sensor
		config := *m.senses
		config.Needs = needs
		m.senses, m.sensor = w.minds.share(config), perception.NewSensor(w.walls, config)
		handOver(old, m.sensor)
	}
}

func handOver(from, to any) {
	saver, saves := from.(pack.Saver)
	if loader, loads := to.(pack.Saver); saves && loads {
		if state, err := saver.MarshalBinary(); err == nil {
			_ = loader.UnmarshalBinary(state) // another behavior starts afresh
		}
	}
}

func (d *minds) of(id int) *mind {
	if id < len(d.byID) {
		return d.byID[id]
	}
	return nil
}

func (d *minds) Think(w *World, id int) {
	m, body, ahead := d.byID[id], &w.bodies[id], d.lookAhead(w, id)
	w.sounds.offer(m, body, w.config.Rate)
	if !m.rests {
		m.sense(w, body, d.roomForRays(w.agents[id].worker))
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
		if m == nil || body.Dead {
			continue
		}
		w.agents[id].Action = m.proposal.Action
		body.Claim, body.Crouching = m.claim, m.proposal.Action.Has(behaviors.Crouch)
		m.move.make(w, body, &m.drive)
		if m.gun.fires(m.armed && m.proposal.Action.Has(behaviors.Shoot), w.Dt()) {
			d.firing = append(d.firing, int32(id))
		}
	}
	for _, id := range d.firing {
		w.shoot(int(id))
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
		c.Fields(&m.gun.wait, &m.ringing)
		if d.scheduler != nil {
			m.restingFields(c)
		}
		c.Saver(m.sensor)
		if brain, ok := m.brain.(pack.Saver); ok {
			c.Saver(brain)
		}
	}
}
