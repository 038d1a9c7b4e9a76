package perception

import (
	"cmp"
	"math"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/cover"
	"github.com/skulk-go/skulk/perception/internal/ground"
	"github.com/skulk-go/skulk/perception/internal/traffic"
)

// Sensor is one agent's senses and memory. It belongs to one goroutine at a time.
// The zero Sensor has the default Config, in an open field.
type Sensor struct {
	needs   Needs
	listed  int32   // how many enemies the percept may list
	given   lengths // by the game
	reach   lengths // with the defaults for the body's present radius
	memory  float64 // seconds
	notice  float64 // seconds, or 0
	gun     Gun     // as given
	field   field
	concern func(*Self, Threat) float64
	costs   *cover.Costs

	terrain    terrain
	ground     ground.Terrain // the same, converted once, since Go may allocate to convert
	indexed    indexTerrain   // what both point to, unless the walls are a game's own
	chart      *chart         // nil if it has the map
	mapless    bool           // it finds cover and spots on the chart too
	wallsMoved bool           // since the tick before
	edits      uint64         // of the walls, when they were last counted
	height     float64        // of the body, standing
	whiskers   whiskers
	ways       ways // what the percept points to

	percept Percept
	state   state

	// Room for its lists, so that they lie together in memory.
	contacts [usualEnemies]contact
	journey  [1]journey
}

// state is all that a sensor carries from one tick to the next. A save holds it by the names of its fields.
type state struct {
	Ticks   uint64
	Enemies contacts // the one attended to comes first
	Things  contacts
	Gaze    gaze
	Hearing hearing
	Shelter shelter
	Picked  Claim // by a query, on this tick
	Roles   Roles // asked for on this tick
	Looks   looks
	Facing  geom.Vec // on the last tick, if it has a TurnAcceleration
	Command command

	// These are only in a save.
	Journeys []journey
	Chart    survey
}

const (
	usualEnemies = 8
	maxThings    = 8
)

// NewSensor returns a sensor for one agent. Walls is an *Index, or a game's own ray cast, which knows no heights.
// It panics if Config.Validate fails. Nothing that a sensor is given after that makes it panic.
func NewSensor(walls RayCaster, config Config) *Sensor {
	must(config.Validate())
	s := new(Sensor)
	s.setUp(walls, &config)
	return s
}

func (s *Sensor) setUp(walls RayCaster, c *Config) {
	s.needs, s.given, s.memory, s.listed = c.Needs.withImplied(), c.lengths(), cmp.Or(c.Memory, 20), int32(cmp.Or(c.Enemies, usualEnemies))
	s.field, s.costs, s.percept.Seed = newField(cmp.Or(c.FieldOfView, math.Pi)), c.CoverCosts.resolved(), c.Seed
	if s.concern, s.notice = c.Concern, c.Notice; s.concern == nil {
		s.concern = UsualConcern
	}
	s.setUpWalls(walls, c)
	me, drive := &s.percept.Self, c.Drive
	me.Wheeled, me.Acceleration, me.TurnRate, me.TurnAcceleration = drive.Wheeled, drive.Acceleration, drive.TurnRate, drive.TurnAcceleration

	if kept := max(int(s.listed), cover.MaxThreats); kept <= len(s.contacts) {
		s.state.Enemies = s.contacts[:0:kept]
	} else {
		s.state.Enemies = make(contacts, 0, kept)
	}
	if s.needs&NeedEnemies != 0 {
		s.percept.Enemies = make([]Enemy, 0, cap(s.state.Enemies))
	}
	if s.needs&NeedThings != 0 {
		s.state.Things, s.percept.Things = make(contacts, 0, maxThings), make([]Thing, 0, maxThings)
	} else if s.needs&NeedEnemy != 0 {
		s.state.Things = make(contacts, 0, 2) // the last that it saw die, of which nobody need tell it
	}
	if s.needs&(NeedClaims|NeedLooks) != 0 {
		s.percept.tactics = new(tactics)
	}
	if t := s.percept.tactics; s.needs&NeedClaims != 0 {
		t.claims, t.taken, t.social = make([]allyClaim, 0, cover.MaxClaims), make([]allyRole, 0, 16), true
	}
	if s.needs&NeedLooks != 0 {
		s.state.Looks = make(looks, 0, maxLooks)
	}
	s.percept.Self.Spread = cmp.Or(c.Spread, UsualSpread)
	if rays := cmp.Or(c.Rays, 32); s.needs&(NeedRays|NeedFan) != 0 || s.chart != nil {
		s.whiskers = whiskers{fan: sharedFan(rays, min(cmp.Or(c.RayField, 2*math.Pi), 2*math.Pi)), noise: c.RangeNoise, room: make([]Ray, 0, rays),
			robotic: drive.Wheeled || c.Mapless}
	}
}

func (s *Sensor) setUpWalls(walls RayCaster, c *Config) {
	s.terrain = newTerrain(walls, &s.indexed)
	own, plans := s.terrain != &s.indexed, s.needs&NeedWays != 0
	if s.mapless = c.Mapless || !own && s.indexed.index == nil; s.mapless || own && plans {
		s.chart = newChart(c.RangeNoise)
	}
	if !own && s.indexed.index == nil { // with no walls at all, it sees among those that it has scanned
		s.indexed.index = s.chart.walls.index
	}
	s.ground, s.height = s.terrain, new(Body).height()
	if known := &s.indexed; plans {
		if s.percept.Self.Mapped = s.chart == nil; s.chart != nil {
			known = &s.chart.walls
		}
		s.ways = ways{walls: known, chart: s.chart, street: traffic.Street{Walls: known}, doorCost: c.DoorCost, rayNoise: c.RangeNoise, journeys: s.journey[:0]}
		s.percept.ways = &s.ways
	}
}

// known returns the walls among which it looks for cover and other spots.
func (s *Sensor) known() terrain {
	if s.mapless {
		return &s.chart.walls
	}
	return s.terrain
}

func (s *Sensor) knownGround() ground.Terrain {
	if s.mapless {
		return &s.chart.walls
	}
	return s.ground
}

// ready sets up a zero Sensor.
func (s *Sensor) ready() {
	if s.terrain == nil {
		s.setUp(nil, &Config{})
	}
}

// Sense moves time on by dt seconds and returns what the agent knows, which lasts until the next call.
// Others are the bodies and items around it, and may include its own body.
//
// Bad numbers do no lasting harm. A dt that is negative, NaN or infinite counts as 0. A velocity that is not finite
// counts as zero. At a position that is not finite, the agent is taken to be where it was, and others are not sensed.
func (s *Sensor) Sense(self Body, others []Body, dt float64) *Percept {
	return s.SenseIn(&Crowd{bodies: others}, &self, dt)
}

// SenseIn is Sense for an agent among many, which looks only at the part of the crowd that is near it.
func (s *Sensor) SenseIn(crowd *Crowd, self *Body, dt float64) *Percept {
	s.ready()
	p := &s.percept
	p.Dt, p.Tick, p.sensor = measureOr(dt, 0), s.state.Ticks, s
	s.state.Ticks++
	s.state.Picked = Claim{}
	if !geom.From(self.Position).Finite() {
		lost := *self
		lost.Position = s.state.Hearing.Ear.Vec2()
		self = &lost
	}

	edits := s.terrain.edits()
	s.wallsMoved, s.edits = edits != s.edits || edits == untold, edits
	first := p.Self.Radius == 0
	if s.senseSelf(self); first {
		s.prepareWays()
	}
	s.state.Enemies.age(p.Dt, s.memory)
	s.state.Things.age(p.Dt, s.memory)
	s.listen(self)
	glanced := s.needs&(NeedEnemy|NeedAllies|NeedThings) != 0 && s.look(crowd, self)
	s.report(crowd)
	if s.senseRays(crowd, self); s.chart != nil {
		s.learn(crowd, self)
	}
	if s.needs&NeedCover != 0 {
		s.keepCover(crowd, self, glanced)
	}
	if p.ways != nil {
		s.senseWays(crowd, self)
	}
	if p.tactics != nil {
		s.senseTactics(crowd, self)
	}
	if s.needs&NeedLooks != 0 {
		s.senseLooks(self)
	}
	return p
}

// Arm tells the agent of its gun, from the next Sense on. A save does not hold that.
func (s *Sensor) Arm(gun Gun) {
	s.gun = Gun{gun.Range, max(gun.Ammo, 0), max(gun.Magazine, 0), gun.Reloading}
}

func (s *Sensor) senseSelf(self *Body) {
	me := &s.percept.Self
	if radius := self.radius(); radius != me.Radius {
		me.Radius, s.reach = radius, s.given.forBody(radius)
	}
	s.percept.Gun, me.Sight, s.height = s.gun, s.reach.sight, self.height()
	s.percept.Gun.Range = positiveOr(s.gun.Range, me.Sight)
	s.terrain.fit(s.height, s.reach.step)
	me.ID, me.Position, me.Hurt, me.Speed, me.Health = self.ID, self.Position, self.Hurt, self.speed(), self.health()
	put(&me.Velocity, finiteOrZero(self.Velocity))
	put(&me.Facing, self.facing())
	s.senseSpin()
}

// report copies what it remembers into the percept.
func (s *Sensor) report(crowd *Crowd) {
	p, at := &s.percept, geom.From(s.percept.Self.Position)
	if p.Enemy = (Enemy{}); len(s.state.Enemies) > 0 {
		s.state.Enemies[0].describe(&p.Enemy, at)
	}
	p.Self.Hidden = s.state.Gaze.Hidden && p.Enemy.Known
	p.Allies = s.state.Gaze.Allies[:s.state.Gaze.AllyCount]
	if s.needs&NeedEnemies != 0 {
		s.listEnemies(crowd)
	}
	if s.needs&NeedThings != 0 {
		p.Things = p.Things[:0]
		for _, c := range s.state.Things {
			c.follow(crowd)
			p.Things = append(p.Things, Thing{c.Kind, c.Visible, c.ID, c.Body.At.Vec2(), c.Velocity.Vec2(), c.Body.At.Dist(at), c.Age})
		}
		slices.SortStableFunc(p.Things, func(a, b Thing) int { return cmp.Compare(a.Distance, b.Distance) })
	}
}

// listEnemies puts them nearest first. It follows those in sight without noting them down, which is for glances to do.
func (s *Sensor) listEnemies(crowd *Crowd) {
	known, at := s.state.Enemies, geom.From(s.percept.Self.Position)
	list := s.percept.Enemies[:len(known)]
	for i := range known {
		c, e := &known[i], &list[i]
		c.describe(e, at)
		if body := c.followed(crowd); body != nil {
			e.catchUp(body, at)
		} else if c.Age > 0 {
			e.Visible = false
		}
	}
	for i := range list { // a library's sort would copy each of them for every comparison
		next, place := list[i], i
		for ; place > 0 && list[place-1].Distance > next.Distance; place-- {
			list[place] = list[place-1]
		}
		list[place] = next
	}
	s.percept.Enemies = list[:min(len(list), int(s.listed))]
}

func (e *Enemy) catchUp(body *Body, from geom.Vec) {
	e.Position, e.Health, e.Distance, e.Age, e.Missing = body.Position, body.health(), geom.From(body.Position).Dist(from), 0, false
	put(&e.Velocity, finiteOrZero(body.Velocity))
	put(&e.Facing, body.facing())
}
