package perception

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/cover"
)

// Config sets up a Sensor. A field that is not above 0 takes its default; lengths are in level units.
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

// forBody fills in the defaults.
func (c Config) forBody(radius float64) Config {
	c.Sight = positiveOr(c.Sight, float64(80*radius))
	c.RayRange = min(positiveOr(c.RayRange, float64(25*radius)), maxRadii*radius)
	c.CoverRange = min(positiveOr(c.CoverRange, float64(50*radius)), maxRadii*radius)
	c.RangeNoise = measureOr(c.RangeNoise, 0)
	c.Step = positiveOr(c.Step, radius)
	c.FieldOfView = min(positiveOr(c.FieldOfView, math.Pi), 2*math.Pi)
	c.RayField = min(positiveOr(c.RayField, 2*math.Pi), 2*math.Pi)
	c.Memory = positiveOr(c.Memory, 20)
	c.Rays = min(int(positiveOr(float64(c.Rays), 32)), MaxRays)
	if c.Needs == 0 {
		c.Needs = NeedAll
	}
	if c.Needs&(NeedHidden|NeedCover) != 0 {
		c.Needs |= NeedEnemy
	}
	return c
}

// Sensor is one agent's senses and memory. It belongs to one goroutine at a time.
type Sensor struct {
	config    Config // for the body's present radius
	given     lengths
	fieldEdge float64 // the cosine of half the field of view, times its own size
	terrain   terrain
	ground    cover.Terrain // the same, converted once, since Go may allocate to convert
	indexed   indexTerrain  // what both point to, unless the walls are a game's own
	whiskers  whiskers
	edits     uint64 // of the walls, when its cover was last checked
	percept   Percept
	state     sensorState
}

// lengths are the parts of a Config whose defaults depend on the radius, as the game gave them.
type lengths struct{ sight, rays, cover, step float64 }

// sensorState is all that a sensor carries from one tick to the next. Its fields are exported for encoding/binary.
type sensorState struct {
	Ticks   uint64
	Threats threats
	Gaze    gaze
	Hearing hearing
	Refuge  refuge
	Haunts  haunts
}

// NewSensor returns a sensor for one agent. Walls is an *Index, or a game's own ray cast, which knows no heights.
func NewSensor(walls RayCaster, config Config) *Sensor {
	s := &Sensor{given: lengths{config.Sight, config.RayRange, config.CoverRange, config.Step}, config: config.forBody(defaultRadius)}
	s.terrain = newTerrain(walls, &s.indexed)
	s.ground = s.terrain
	cos := geom.Cos(s.config.FieldOfView/2) - 1e-12
	s.fieldEdge = cos * math.Abs(cos)
	s.percept.Seed = config.Seed
	if s.config.Needs&(NeedRays|NeedRaysOnDemand) != 0 {
		s.whiskers = whiskers{fan: sharedFan(s.config.Rays, s.config.RayField), room: make([]Ray, 0, s.config.Rays)}
	}
	return s
}

// Sense moves time on by dt seconds and returns what the agent knows, which lasts until the next call.
// Others may include the agent's own body.
//
// Bad numbers do no lasting harm. A dt that is negative, NaN or infinite counts as 0. A velocity that is not finite
// counts as zero. At a position that is not finite, the agent is taken to be where it was, and others are not sensed.
func (s *Sensor) Sense(self Body, others []Body, dt float64) *Percept {
	return s.SenseIn(&Crowd{bodies: others}, &self, dt)
}

// SenseIn is Sense for an agent among many, which looks only at the part of the crowd that is near it.
func (s *Sensor) SenseIn(crowd *Crowd, self *Body, dt float64) *Percept {
	p := &s.percept
	if !(dt > 0) || !geom.Finite(dt) {
		dt = 0
	}
	p.Dt, p.Tick = dt, s.state.Ticks
	s.state.Ticks++

	if !geom.From(self.Position).Finite() {
		lost := *self
		lost.Position = s.state.Hearing.Ear.Vec2()
		self = &lost
	}
	s.senseSelf(self)
	needs := s.config.Needs
	s.listen(self)
	glanced := needs&(NeedEnemy|NeedAllies) != 0 && s.look(crowd, self)
	if needs&(NeedHidden|NeedCover) != 0 {
		if glanced {
			s.state.Gaze.Hidden = s.hidden(self)
		}
		p.Self.Hidden = s.state.Gaze.Hidden && p.Enemy.Known
	}
	if needs&NeedCover != 0 {
		s.senseCover(crowd, self, glanced)
	}
	s.forgetRays()
	if needs&NeedRays != 0 {
		p.CastRays()
	}
	return p
}

func (s *Sensor) senseSelf(self *Body) {
	radius := self.radius()
	if radius != s.percept.Self.Radius {
		c := s.config
		c.Sight, c.RayRange, c.CoverRange, c.Step = s.given.sight, s.given.rays, s.given.cover, s.given.step
		s.config = c.forBody(radius)
	}
	s.terrain.fit(self.height(), s.config.Step)
	facing := geom.From(self.Facing).Unit()
	if facing == (geom.Vec{}) {
		facing.X = 1
	}
	me := &s.percept.Self
	me.ID, me.Position, me.Radius, me.Hurt, me.Hidden = self.ID, self.Position, radius, self.Hurt, false
	me.Speed, me.Health = measureOr(self.Speed, speedPerRadii*radius), min(positiveOr(self.Health, 0), 1)
	put(&me.Velocity, finiteOrZero(self.Velocity))
	put(&me.Facing, facing)
}
