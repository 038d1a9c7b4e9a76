package perception

import (
	"cmp"
	"errors"
	"fmt"
	"math"
)

// Config sets up a Sensor. A field left at zero takes its default; lengths are in level units.
type Config struct {
	Needs Needs  // the parts of the percept to fill; all by default
	Seed  uint64 // for Percept.Random

	Sight       float64 // how far it sees; 80 radii
	FieldOfView float64 // radians, up to 2π; π
	Memory      float64 // seconds until it forgets an enemy or a noise; 20

	Rays       int     // in the fan, up to MaxRays; 32
	RayField   float64 // radians that the fan spans, up to 2π; 2π
	RangeNoise float64 // the standard deviation of an error added to each reading that hits, as in a range finder; 0
	RayRange   float64 // how far they reach, up to 1,000 radii; 25 radii

	CoverRange float64 // the longest walk to cover, up to 1,000 radii; 50 radii
	Step       float64 // the height that it climbs; 1 radius
}

// MaxRays is the most rays that a sensor casts.
const MaxRays = 360

const maxRadii = 1000

// Validate returns what cannot be meant in c, such as an angle in degrees. NewSensor panics with that error,
// so call Validate first on settings that come from a file or a player.
func (c Config) Validate() error {
	const length = "a length in level units"
	return errors.Join(
		within("Config.Sight", c.Sight, math.Inf(1), length),
		checkField("Config.FieldOfView", c.FieldOfView),
		within("Config.Memory", c.Memory, math.Inf(1), "a time in seconds"),
		within("Config.Rays", float64(c.Rays), MaxRays, fmt.Sprintf("a count of up to %d", MaxRays)),
		checkField("Config.RayField", c.RayField),
		within("Config.RangeNoise", c.RangeNoise, math.MaxFloat64, length),
		within("Config.RayRange", c.RayRange, math.Inf(1), length),
		within("Config.CoverRange", c.CoverRange, math.Inf(1), length),
		within("Config.Step", c.Step, math.Inf(1), length),
	)
}

func within(name string, value, most float64, unit string) error {
	if value >= 0 && value <= most {
		return nil
	}
	return fmt.Errorf("perception: %s is %g; give %s, and not below 0", name, value, unit)
}

func checkField(name string, radians float64) error {
	const fullTurn = 6.3 // as people round it
	if radians > fullTurn && radians <= 360 {
		return fmt.Errorf("perception: %s is %g, but it is in radians, up to 2π; for degrees write %[2]g * math.Pi / 180", name, radians)
	}
	return within(name, radians, fullTurn, "an angle in radians, up to 2π")
}

// forBody fills in the defaults.
func (c Config) forBody(radius float64) Config {
	c.Sight = cmp.Or(c.Sight, float64(80*radius))
	c.RayRange = min(cmp.Or(c.RayRange, float64(25*radius)), maxRadii*radius)
	c.CoverRange = min(cmp.Or(c.CoverRange, float64(50*radius)), maxRadii*radius)
	c.Step = cmp.Or(c.Step, radius)
	c.FieldOfView = min(cmp.Or(c.FieldOfView, math.Pi), 2*math.Pi)
	c.RayField = min(cmp.Or(c.RayField, 2*math.Pi), 2*math.Pi)
	c.Memory = cmp.Or(c.Memory, 20)
	c.Rays = cmp.Or(c.Rays, 32)
	c.Needs = cmp.Or(c.Needs, NeedAll)
	if c.Needs&(NeedHidden|NeedCover) != 0 {
		c.Needs |= NeedEnemy
	}
	return c
}

// must refuses a setting that a program has got wrong, where it is given.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
