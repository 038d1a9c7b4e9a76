package sim2d

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/sim2d/level"
)

// Spec describes an agent to add to a world. Lengths are in level units and angles in radians.
type Spec struct {
	Name, Kind string
	Team       int // different teams are enemies, and team 0 is everyone's enemy
	At         mgl64.Vec2
	Facing     float64 // from +x toward +y

	// These take their defaults unless they are above 0.
	Radius      float64 // 0.4 m
	Height      float64 // 1.75 m
	Speed       float64 // 5 m a second
	TurnRate    float64 // 3π a second
	Health      float64 // 100; it may be infinite
	Sight       float64 // 32 m
	FieldOfView float64 // π

	Rays       int     // in its fan; 32
	RangeNoise float64 // the standard deviation of their readings; 0

	Differential bool // it has wheels, and moves only along its facing
	Immobile     bool // it can only turn
	Unarmed      bool

	// These are for the kind to read.
	Route          []mgl64.Vec2
	Loop           bool
	Params, Inputs map[string]any // float64, bool, mgl64.Vec2, a slice of one of those, or a string
}

// WithDefaults returns s with its unset measures filled in for a level.
func (s Spec) WithDefaults(l *level.Level) Spec {
	for _, field := range [...]struct {
		value    *float64
		fallback float64
	}{
		{&s.Radius, 0.4 * l.Metre},
		{&s.Height, 1.75 * l.Metre},
		{&s.Speed, 5 * l.Metre},
		{&s.Sight, 32 * l.Metre},
		{&s.TurnRate, 3 * math.Pi},
		{&s.Health, 100},
		{&s.FieldOfView, math.Pi},
	} {
		if !(*field.value > 0) {
			*field.value = field.fallback
		}
	}
	return s
}

// Kind is one kind of agent.
type Kind struct {
	// Add adds one to a world.
	Add func(w *World, spec Spec) error
	// Brain, unless nil, returns the brain that Add gives one, so that it can get a new one in a run.
	Brain func(spec Spec) (behaviors.Behavior, error)
	// Measure, unless nil, fills in the kind's own size and health, before Spec.WithDefaults and the search for a place.
	Measure func(spec Spec, l *level.Level) (Spec, error)
	// Snap, unless nil, returns where one stands that is put at a point, such as the middle of that cell, and
	// whether that will do for a place drawn at random.
	Snap func(at mgl64.Vec2, l *level.Level) (mgl64.Vec2, bool)
	// Clan, unless empty, makes one team of all agents of the kinds that share it, where a scenario names no team.
	Clan string
	// Things are the types of a Doom level's things that it stands for.
	Things []int
}

// Roster holds the kinds that a scenario may name.
type Roster map[string]Kind

// SpecError is a Kind's refusal of one part of a Spec.
type SpecError struct {
	Key     string // as a scenario writes it, such as "route" or "params.patience"
	Problem string // with its remedy
}

func (e *SpecError) Error() string { return e.Problem }

// Thinking returns the Kind whose agents each get a brain from newBrain.
func Thinking(newBrain func(Spec) (behaviors.Behavior, error)) Kind {
	return Kind{Brain: newBrain, Add: func(w *World, spec Spec) error {
		brain, err := newBrain(spec)
		if err == nil {
			w.Add(spec, brain)
		}
		return err
	}}
}
