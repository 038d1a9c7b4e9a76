package sim2d

import (
	"math"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// minds is the driver of every agent that has a behavior for a brain.
type minds struct {
	byID   []*mind // nil for the bodies of other drivers
	slider slider
}

type mind struct {
	brain    behaviors.Behavior
	senses   perception.Config
	sensor   *perception.Sensor
	percept  *perception.Percept
	proposal behaviors.Proposal
	faulty   bool
	gun      gun

	turn                   geom.Vec // the most that it turns in a tick
	differential, immobile bool
}

// Add adds an agent with a brain, and returns its ID.
func (w *World) Add(spec Spec, brain behaviors.Behavior) int {
	spec = spec.WithDefaults(w.level)
	config := perception.Config{Needs: wiring.NeedsOf(brain), Seed: w.config.Seed, Sight: spec.Sight, FieldOfView: spec.FieldOfView, Step: w.level.Step,
		Rays: spec.Rays, RayNoise: spec.RangeNoise}
	id := w.Spawn(&w.minds,
		Agent{Name: spec.Name, Kind: spec.Kind, Health: spec.Health, Sight: spec.Sight},
		perception.Body{Team: spec.Team, Position: spec.At, Facing: geom.Polar(spec.Facing).Vec2(), Radius: spec.Radius, Height: spec.Height, Speed: spec.Speed})
	w.minds.byID = append(w.minds.byID, make([]*mind, id-len(w.minds.byID))...)
	w.minds.byID = append(w.minds.byID, &mind{
		brain:        brain,
		senses:       config,
		sensor:       perception.NewSensor(w.walls, config),
		gun:          gun{missing: spec.Unarmed},
		turn:         geom.Polar(min(spec.TurnRate*w.Dt(), math.Pi)),
		differential: spec.Differential,
		immobile:     spec.Immobile,
	})
	return id
}

// Percept returns what an agent knew on the last tick. It is nil before then, and for one with no brain.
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

// SetBrain gives an agent that has a brain another, between ticks. The agent keeps its memory, and the new brain
// takes over the old one's state if it can load it.
func (w *World) SetBrain(id int, brain behaviors.Behavior) {
	m := w.minds.byID[id]
	handOver(m.brain, brain)
	m.brain = brain
	if needs := wiring.NeedsOf(brain); needs != m.senses.Needs {
		old := m.sensor
		m.senses.Needs = needs
		m.sensor = perception.NewSensor(w.walls, m.senses)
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
	m := d.byID[id]
	m.percept = m.sensor.SenseIn(&w.crowd, &w.bodies[id], w.Dt())
	p := wiring.Ask(m.brain, m.percept)
	m.faulty = !geom.From(p.Vector).Finite() || !geom.From(p.Face).Finite() || !geom.Finite(p.Activation)
	if m.faulty || p.Activation <= 0 {
		p = behaviors.Proposal{}
	}
	m.proposal = p
}

// Act moves everybody before anybody fires, and lets the newly dead fire, so that a low ID is no advantage.
func (d *minds) Act(w *World) {
	for id, m := range d.byID {
		if m == nil || m.percept == nil {
			continue
		}
		if body := &w.bodies[id]; body.Dead {
			m.proposal = behaviors.Proposal{}
		} else {
			w.agents[id].Action = m.proposal.Action
			body.Claim, body.Crouching = m.sensor.Claim(), m.proposal.Action.Has(behaviors.Crouch)
			d.move(w, body, m)
		}
	}
	for id, m := range d.byID {
		if m != nil && m.gun.fires(m.proposal.Action.Has(behaviors.Shoot), w.Dt()) {
			w.shoot(id)
		}
	}
}

func (d *minds) move(w *World, body *perception.Body, m *mind) {
	wish, look := geom.From(m.proposal.Vector).Limit(1), geom.From(m.proposal.Face)
	if look == (geom.Vec{}) || m.differential && wish.Len() > 0.05 {
		look = wish
	}
	facing := turned(geom.From(body.Facing), look.Unit(), m.turn)
	body.Facing = facing.Vec2()
	if m.immobile {
		return
	}
	if m.differential {
		// It slows to a stop as the error grows to 45°, or it would orbit a near goal.
		wish = facing.Scale(wish.Len() * max(0, (wish.Unit().Dot(facing)-0.7)/0.3))
	}

	from, stride := geom.From(body.Position), float64(body.Speed*w.Dt())
	to, touched := d.slider.slide(w, body, wish.Scale(stride))
	w.Place(body.ID, to.Vec2())
	body.Velocity = to.Sub(from).Scale(w.config.Rate).Vec2()
	w.agents[body.ID].Stats.travel(to.Dist(from), wish.Len(), stride, touched)
}

// turned returns facing after it has turned toward goal by no more than limit. All are unit vectors.
func turned(facing, goal, limit geom.Vec) geom.Vec {
	switch {
	case goal == geom.Vec{}:
		return facing
	case facing.Dot(goal) >= limit.X:
		return goal
	case facing.Cross(goal) < 0:
		limit.Y = -limit.Y
	}
	return facing.Turn(limit).Unit()
}

func (d *minds) Explain(id int, e *behaviors.Explanation) {
	m := d.byID[id]
	if explainer, ok := m.brain.(behaviors.Explainer); ok {
		explainer.Explain(e)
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
	for _, m := range d.byID {
		if m == nil {
			continue
		}
		c.Fields(&m.gun.wait)
		c.Saver(m.sensor)
		if brain, ok := m.brain.(pack.Saver); ok {
			c.Saver(brain)
		}
	}
}
