package sim2d

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level"
)

// Spec describes an agent to add to a world. Lengths are in level units and angles in radians.
type Spec struct {
	Name, Kind string
	Team       int // different teams are enemies, and team 0 is everyone's enemy
	At         mgl64.Vec2
	Facing     float64 // from +x toward +y

	// These take their defaults if left at zero.
	Radius      float64 // 0.4 m
	Height      float64 // 1.75 m
	Speed       float64 // 5 m a second
	TurnRate    float64 // 3π a second
	Health      float64 // 100; it may be infinite
	Sight       float64 // 32 m
	FieldOfView float64 // π
	Memory      float64 // seconds until it forgets an enemy or a noise; 20
	Notice      float64 // seconds, as in perception.Config; at once
	Gun         Gun

	Rays       int     // in its fan; 32
	RayArc     float64 // that they span about its facing; 2π
	RayRange   float64 // 25 radii
	RangeNoise float64 // the standard deviation of their readings; 0

	Acceleration     float64 // a second squared; at once
	TurnAcceleration float64 // likewise

	Mapless bool // it plans only on what its rays have shown

	Differential bool // it has wheels, and moves only along its facing
	Immobile     bool // it can only turn
	Unarmed      bool

	// These are for the kind to read.
	Route          []mgl64.Vec2
	Loop           bool
	Params, Inputs map[string]any // of the types in Kind.Params and Kind.Inputs, or else float64, bool, mgl64.Vec2, string, slices and maps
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
		{&s.Gun.Damage, 5},
		{&s.Gun.Period, 0.3},
		{&s.Gun.Spread, perception.UsualSpread},
		{&s.Gun.Range, cmp.Or(s.Sight, 32*l.Metre)},
		{&s.Gun.Reload, 1.5},
	} {
		*field.value = cmp.Or(*field.value, field.fallback)
	}
	return s
}

// Validate returns a *SpecError for the first part of s that cannot be meant, such as NaN or an angle in degrees.
func (s Spec) Validate() error {
	const (
		finite   = math.MaxFloat64
		fullTurn = 6.3 // as people round it
		length   = "a finite length in level units, not below 0"
		time     = "a finite time in seconds, not below 0"
		place    = "finite coordinates in level units"
	)
	type part struct {
		key, field         string
		value, least, most float64
		unit               string
	}
	parts := []part{
		{"at", "At", s.At[0], -finite, finite, place},
		{"at", "At", s.At[1], -finite, finite, place},
		{"facing", "Facing", s.Facing, -finite, finite, "a finite angle in radians"},
		{"radius", "Radius", s.Radius, 0, finite, length},
		{"height", "Height", s.Height, 0, finite, length},
		{"speed", "Speed", s.Speed, 0, finite, "a finite speed in level units a second, not below 0"},
		{"turn_rate", "TurnRate", s.TurnRate, 0, finite, "a finite rate in radians a second, not below 0"},
		{"health", "Health", s.Health, 0, math.Inf(1), "hit points, not below 0"},
		{"sight", "Sight", s.Sight, 0, finite, length},
		{"field_of_view", "FieldOfView", s.FieldOfView, 0, fullTurn, "an angle in radians, from 0 to 2π"},
		{"memory", "Memory", s.Memory, 0, math.Inf(1), "a time in seconds, not below 0"},
		{"notice", "Notice", s.Notice, 0, 1e9, time},
		{"gun.damage", "Gun.Damage", s.Gun.Damage, 0, finite, "finite hit points, not below 0"},
		{"gun.period", "Gun.Period", s.Gun.Period, 0, finite, time},
		{"gun.spread", "Gun.Spread", s.Gun.Spread, 0, 1, "an angle in radians, from 0 to 1"},
		{"gun.range", "Gun.Range", s.Gun.Range, 0, finite, length},
		{"gun.magazine", "Gun.Magazine", float64(s.Gun.Magazine), 0, finite, "a count, not below 0"},
		{"gun.reload", "Gun.Reload", s.Gun.Reload, 0, finite, time},
		{"rays", "Rays", float64(s.Rays), 0, perception.MaxRays, fmt.Sprint("a count from 0 to ", perception.MaxRays)},
		{"ray_arc", "RayArc", s.RayArc, 0, fullTurn, "an angle in radians, from 0 to 2π"},
		{"ray_range", "RayRange", s.RayRange, 0, finite, length},
		{"acceleration", "Acceleration", s.Acceleration, 0, finite, "finite level units a second squared, not below 0"},
		{"turn_acceleration", "TurnAcceleration", s.TurnAcceleration, 0, finite, "finite radians a second squared, not below 0"},
		{"range_noise", "RangeNoise", s.RangeNoise, 0, finite, length},
	}
	for _, p := range parts {
		if !(p.value >= p.least && p.value <= p.most) {
			return &SpecError{p.key, fmt.Sprintf("Spec.%s holds %g; give %s", p.field, p.value, p.unit)}
		}
	}
	if i := slices.IndexFunc(s.Route, func(at mgl64.Vec2) bool { return !geom.From(at).Finite() }); i >= 0 {
		return &SpecError{fmt.Sprint("route.", i), fmt.Sprintf("Spec.Route holds %v; give %s", s.Route[i], place)}
	}
	return nil
}

// SpecError is a Kind's refusal of one part of a Spec, or a Clan's of one of its keys.
type SpecError struct {
	Key     string // as a scenario writes it, such as "route" or "params.patience"
	Problem string // with its remedy
}

func (e *SpecError) Error() string { return e.Problem }
