package sim2d

// What a World offers for the agents that have a brain.

import (
	"slices"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// Add adds an agent with a brain, and returns its ID. It panics if Spec.Validate fails; a Kind's Add returns that error.
func (w *World) Add(spec Spec, brain behaviors.Behavior) int {
	must(spec.Validate())
	spec = spec.WithDefaults(w.level)
	given := w.minds.share(senses{wiring.NeedsOf(brain), spec.Sight, spec.FieldOfView, spec.Memory, spec.Notice, spec.RangeNoise, spec.RayArc, spec.RayRange, spec.Rays, spec.Mapless,
		perception.Drive{Wheeled: spec.Differential, Acceleration: spec.Acceleration, TurnRate: spec.TurnRate, TurnAcceleration: spec.TurnAcceleration}, spec.Gun})
	w.minds.firing = slices.Grow(w.minds.firing, len(w.minds.byID)+1)
	if w.minds.movers == nil {
		w.minds.movers = make([]mover, w.workers.count)
	}
	id := w.Spawn(&w.minds,
		Agent{Name: spec.Name, Kind: spec.Kind, Health: spec.Health, Sight: spec.Sight},
		perception.Body{Team: spec.Team, Position: spec.At, Facing: geom.Polar(spec.Facing).Vec2(), Radius: spec.Radius, Height: spec.Height, Speed: spec.Speed})
	w.minds.byID = append(w.minds.byID, make([]*mind, id-len(w.minds.byID))...)
	w.minds.byID = append(w.minds.byID, &mind{
		brain:  brain,
		sensor: perception.NewSensor(w.walls, w.sensing(given)),
		gun:    gun{Gun: &given.gun},
		armed:  !spec.Unarmed,
		drive:  drive{Drive: &given.drive, immobile: spec.Immobile},
		senses: given,
		dt:     w.Dt(),
	})
	w.minds.byID[id].explainer, _ = brain.(behaviors.Explainer)
	return id
}

// senses are the parts of a perception.Config that a world sets, and the gun.
type senses struct {
	needs                                          perception.Needs
	sight, fieldOfView, memory, notice, rangeNoise float64
	rayArc, rayRange                               float64
	rays                                           int
	mapless                                        bool
	drive                                          perception.Drive
	gun                                            Gun
}

func (w *World) sensing(s *senses) perception.Config {
	return perception.Config{Needs: s.needs, Seed: w.config.Seed, Sight: s.sight, FieldOfView: s.fieldOfView, Step: w.level.Step,
		Memory: s.memory, Notice: s.notice, Spread: s.gun.Spread, Rays: s.rays, RangeNoise: s.rangeNoise,
		RayField: s.rayArc, RayRange: s.rayRange, Mapless: s.mapless, Drive: s.drive}
}

func (d *minds) share(s senses) *senses {
	if d.lastSenses == nil || *d.lastSenses != s {
		d.lastSenses = new(s)
	}
	return d.lastSenses
}

// Percept returns what an agent knew on the last tick. It is nil before then, and for one with no brain.
// Read its rays through CastRays.
func (w *World) Percept(id int) *perception.Percept {
	if m := w.minds.of(id); m != nil {
		return m.percept
	}
	if d, ok := w.driverOf(id).(Perceiver); ok {
		return d.Percept(id)
	}
	return nil
}

func (w *World) driverOf(id int) Driver {
	if uint(id) < uint(len(w.seats)) {
		return w.seats[id].driver
	}
	return nil
}

// Brain returns an agent's brain, or nil if it has none.
func (w *World) Brain(id int) behaviors.Behavior {
	if m := w.minds.of(id); m != nil {
		return m.brain
	}
	if d, ok := w.driverOf(id).(Recaller); ok {
		return d.Brain(id)
	}
	return nil
}

// SetBrain gives an agent that has a brain another, between ticks. The agent keeps its memory, and the new brain
// takes over the old one's state if it can load it.
func (w *World) SetBrain(id int, brain behaviors.Behavior) {
	m := w.minds.byID[id]
	handOver(m.brain, brain)
	m.brain = brain
	m.explainer, _ = brain.(behaviors.Explainer)
	if needs := wiring.NeedsOf(brain); needs != m.senses.needs {
		old, given := m.sensor, *m.senses
		given.needs = needs
		m.senses, m.sensor = w.minds.share(given), perception.NewSensor(w.walls, w.sensing(&given))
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
