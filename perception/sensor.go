package perception

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/cover"
)

// Sensor is one agent's senses and memory. It belongs to one goroutine at a time.
// The zero Sensor has the default Config, in an open field.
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
// It panics if Config.Validate fails. Nothing that a sensor is given after that makes it panic.
func NewSensor(walls RayCaster, config Config) *Sensor {
	must(config.Validate())
	s := new(Sensor)
	s.setUp(walls, config)
	return s
}

func (s *Sensor) setUp(walls RayCaster, config Config) {
	s.given, s.config = lengths{config.Sight, config.RayRange, config.CoverRange, config.Step}, config.forBody(defaultRadius)
	s.terrain = newTerrain(walls, &s.indexed)
	s.ground = s.terrain
	cos := geom.Cos(s.config.FieldOfView/2) - 1e-12
	s.fieldEdge = cos * math.Abs(cos)
	s.percept.Seed = config.Seed
	if s.config.Needs&(NeedRays|NeedFan) != 0 {
		s.whiskers = whiskers{fan: sharedFan(s.config.Rays, s.config.RayField), room: make([]Ray, 0, s.config.Rays)}
	}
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
	if s.terrain == nil {
		s.setUp(nil, Config{})
	}
	p := &s.percept
	if !(dt > 0) || !geom.Finite(dt) {
		dt = 0
	}
	p.Dt, p.Tick, p.sensor = dt, s.state.Ticks, s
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
	s.senseRays()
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
	me.Speed, me.Health = self.speed(), min(positiveOr(self.Health, 0), 1)
	put(&me.Velocity, finiteOrZero(self.Velocity))
	put(&me.Facing, facing)
}
