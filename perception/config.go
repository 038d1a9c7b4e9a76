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
	Memory      float64 // seconds until it forgets an enemy, a thing or a noise; 20

	// Notice makes sight gradual. It is the seconds that the agent takes to notice an enemy that stands still in the middle
	// of its view, 25 radii away; see Enemy.Awareness. By default it notices at once.
	Notice float64

	Enemies int // how many it keeps in mind, up to 256; 8

	// Concern is the rule for Percept.Enemy, which is the known enemy that it gives the most; UsualConcern.
	Concern func(self *Self, threat Threat) float64

	Rays       int     // in the fan, up to MaxRays; 32
	RayField   float64 // radians that the fan spans, up to 2π; 2π
	RangeNoise float64 // the standard deviation of an error added to each reading that hits, as in a range finder; 0
	RayRange   float64 // how far they reach; 25 radii, and 1,000 if infinite

	CoverRange float64 // the longest walk to cover; 50 radii, and 1,000 if infinite
	CoverCosts CoverCosts
	Step       float64 // the height that it climbs; 1 radius
	DoorCost   float64 // how much farther it would walk to avoid a shut Wall.Door; 10 radii. If infinite, it opens none

	Drive Drive // its mass and wheels, which stock behaviors allow for

	// Mapless makes it plan only on what its own rays have shown, and take the rest for open. The walls then serve only
	// for it to see and cast rays among. With a game's own ray cast for its walls, or with none, it finds its way so anyhow.
	Mapless bool

	Spread float64 // radians by which its shots may stray to either side; UsualSpread
}

// UsualSpread is the default of Config.Spread, and the spread of the simulator's gun.
const UsualSpread = 0.06

// MaxRays is the most rays that a sensor casts.
const MaxRays = 1080

const (
	maxEnemies = 256
	boundless  = 1000 // radii
)

// Validate returns what cannot be meant in c, such as an angle in degrees. NewSensor panics with that error,
// so call Validate first on settings that come from a file or a player.
func (c Config) Validate() error {
	const length = "a length in level units"
	return errors.Join(
		within("Config.Sight", c.Sight, math.Inf(1), length),
		checkField("Config.FieldOfView", c.FieldOfView),
		within("Config.Memory", c.Memory, math.Inf(1), "a time in seconds"),
		within("Config.Notice", c.Notice, maxCoordinate, "a time in seconds"),
		within("Config.Enemies", float64(c.Enemies), maxEnemies, fmt.Sprintf("a count of up to %d", maxEnemies)),
		within("Config.Rays", float64(c.Rays), MaxRays, fmt.Sprintf("a count of up to %d", MaxRays)),
		checkField("Config.RayField", c.RayField),
		within("Config.RangeNoise", c.RangeNoise, math.MaxFloat64, length),
		within("Config.RayRange", c.RayRange, math.Inf(1), length),
		within("Config.CoverRange", c.CoverRange, math.Inf(1), length),
		c.CoverCosts.validate(),
		c.Drive.validate(),
		within("Config.DoorCost", c.DoorCost, math.Inf(1), length),
		within("Config.Spread", c.Spread, 1, "an angle in radians, up to 1"),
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

// lengths are the parts of a Config whose defaults depend on the body.
type lengths struct{ sight, rays, cover, step float64 }

func (c *Config) lengths() lengths { return lengths{c.Sight, c.RayRange, c.CoverRange, c.Step} }

// forBody fills in the defaults.
func (l lengths) forBody(radius float64) lengths {
	return lengths{
		sight: cmp.Or(l.sight, float64(80*radius)),
		rays:  measureOr(cmp.Or(l.rays, float64(25*radius)), boundless*radius),
		cover: measureOr(cmp.Or(l.cover, float64(50*radius)), boundless*radius),
		step:  cmp.Or(l.step, radius),
	}
}

// withImplied adds the parts that others are worked out from.
func (n Needs) withImplied() Needs {
	if n = cmp.Or(n, NeedAll); n&(NeedHidden|NeedCover|NeedEnemies) != 0 {
		n |= NeedEnemy
	}
	return n
}

// must refuses a setting that a program has got wrong, where it is given.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
