package perception

// Among few bodies an agent looks at every one, on every tick. In a crowd that would cost more than all else, so
// there it glances round about eight times a second. A glance is just as thorough; in between it follows those that
// it saw, and asks the walls nothing.

import (
	"math"

	"github.com/skulk-go/skulk/internal/points"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/cover"
	"github.com/skulk-go/skulk/perception/internal/ground"
)

const (
	maxAllies   = 8
	glancePause = 0.125         // seconds, give or take a quarter
	quickGlance = 12 * lineWork // a glance that takes more work is followed by a pause
)

// lineRadii is how wide the line of fire is to each side, before a shot spreads.
const lineRadii = 1.5

// The sites of a sensor's own random draws.
const (
	siteGlance = 1<<61 + iota
	siteSearch
)

// gaze is what an agent keeps from its last glance.
type gaze struct {
	Pause     float64 // seconds until the next
	Since     float64 // and since the last
	Hidden    bool    // from where the enemy is believed to be
	AllyCount uint8
	Allies    [maxAllies]Ally
}

// look senses bodies, and reports whether it glanced round.
func (s *Sensor) look(crowd *Crowd, self *Body) (glanced bool) {
	g := &s.state.Gaze
	g.Pause, g.Since = g.Pause-s.percept.Dt, g.Since+s.percept.Dt
	if g.Pause <= s.percept.Dt/2 {
		s.glance(crowd, self)
		g.Since = 0
		return true
	}
	if len(s.state.Enemies) > 0 {
		s.state.Enemies[0].follow(crowd)
	}
	if self.Hurt {
		s.blame()
	}
	for i := range g.Allies[:g.AllyCount] { // they are taken to have gone straight on
		ally := &g.Allies[i]
		at := geom.From(ally.Position).Add(geom.From(ally.Velocity).Scale(s.percept.Dt))
		put(&ally.Position, at)
		ally.Distance = at.Dist(geom.From(self.Position))
	}
	return false
}

func (s *Sensor) glance(crowd *Crowd, self *Body) {
	g, me := &s.state.Gaze, &s.percept.Self
	v := view{field: s.field, eyes: self.upright(), facing: geom.From(me.Facing), radius: me.Radius, sight: s.reach.sight, terrain: s.terrain, gradual: s.notice > 0}
	if crowd.sorted {
		v.shade.walls, v.shade.at, v.shade.eye = s.indexed.index, v.eyes.At, v.eyes.Eye()
	}
	if s.needs&NeedEnemy != 0 {
		s.seeEnemies(&v, crowd, self)
	}
	if s.needs&NeedAllies != 0 {
		s.seeAllies(&v, crowd, self)
	}
	if s.needs&NeedThings != 0 {
		s.seeThings(&v, crowd, self)
	}
	if g.Pause = 0; crowd.sorted && v.work > quickGlance {
		g.Pause = glancePause * (0.75 + float64(0.5*s.percept.Random(siteGlance)))
	}
}

func (s *Sensor) seeEnemies(v *view, crowd *Crowd, self *Body) {
	known := &s.state.Enemies
	known.locate(crowd, func(body *Body) bool { return self.Hostile(body) && !body.is(self) })
	for i := len(*known) - 1; i >= 0; i-- {
		c := &(*known)[i]
		body := crowd.at(c.Index)
		if c.Visible = false; body == nil || !v.notices(body) {
			continue
		}
		// Watching for an enemy, it glimpses one that can see its shoulder or its scalp, though it cannot shoot back.
		if visible := v.sees(body.upright()); visible || i < cover.MaxThreats && !c.Glimpse && !ground.Hidden(s.ground, body.upright(), v.eyes, v.radius) {
			if c.note(body, c.Index, visible); body.Dead {
				s.state.Things.admit(c, v.eyes.At)
				known.forget(i)
			}
		}
	}
	if self.Hurt && !s.blame() { // its attacker may be farther off than all that it has room for
		known.discover(v, crowd, crowd.enemiesOf(self), true, func(body *Body) bool {
			return self.isEnemy(body) && aiming(geom.From(body.Position), body.facing(), v.eyes.At) >= aimedAt
		})
		s.blame()
	}
	known.discover(v, crowd, crowd.enemiesOf(self), false, self.isEnemy)
	if v.gradual {
		s.heed(v, crowd)
	}
	s.attend()
	for i := range *known {
		if c := &(*known)[i]; i == 0 || s.needs&NeedEnemies != 0 {
			c.Missing = c.Age > 0 && v.inField(c.Body.At) && s.terrain.Sees(v.eyes.At, v.eyes.Eye(), c.Body)
		}
	}
	if s.needs&(NeedHidden|NeedCover) != 0 {
		s.state.Gaze.Hidden = len(*known) > 0 && ground.Hidden(s.knownGround(), (*known)[0].Body, v.eyes, v.radius)
	}
}

// seeThings also forgets a thing whose place it sees empty.
func (s *Sensor) seeThings(v *view, crowd *Crowd, self *Body) {
	known, isThing := &s.state.Things, func(body *Body) bool { return body.kind() != "" && (!body.Dead || !body.is(self)) }
	known.locate(crowd, isThing)
	for i := len(*known) - 1; i >= 0; i-- {
		c := &(*known)[i]
		if body := crowd.at(c.Index); body != nil && v.notices(body) && v.sees(body.outline()) {
			c.note(body, c.Index, true)
		} else if c.Visible = false; v.inField(c.Body.At) && v.sees(c.Body) {
			known.forget(i)
		}
	}
	known.discover(v, crowd, inertLayers, false, isThing)
}

// discover adds the wanted bodies in view that it has not looked at yet, keeping the nearest if there are too many.
// If it is urgent, the first gets in however far off it is.
func (cs *contacts) discover(v *view, crowd *Crowd, layers layerSet, urgent bool, wanted func(*Body) bool) {
	place, within := cs.spare(v.eyes.At, urgent)
	v.search(crowd, layers, within, func(p points.Point, distance float64) float64 {
		body := &crowd.bodies[p.Index]
		if distance >= within || cs.holds(p.Index) || !wanted(body) || !v.sees(body.outline()) {
			return within
		}
		c := cs.like(body, func(c *contact) bool { return c.Index == gone && c.couldBe(body) })
		if c == nil {
			if c = cs.clear(place); v.gradual && body.kind() == "" {
				c.Glimpse, c.Doubt = true, 1
			}
		}
		c.note(body, p.Index, true)
		place, within = cs.spare(v.eyes.At, false)
		return within
	})
}

func (cs contacts) holds(index int) bool {
	for i := range cs {
		if cs[i].Index == index {
			return true
		}
	}
	return false
}

// seeAllies keeps the nearest allies in view, nearest first.
func (s *Sensor) seeAllies(v *view, crowd *Crowd, self *Body) {
	g := &s.state.Gaze
	if g.AllyCount = 0; self.Team == 0 {
		return
	}
	if known := s.state.Enemies; len(known) > 0 && known[0].Visible {
		v.line = fireLine{v.eyes.At, known[0].Body.At.Sub(v.eyes.At).Unit(), lineRadii * v.radius, s.percept.Self.Spread}
	}
	within := math.Inf(1)
	v.search(crowd, crowd.alliesOf(self), within, func(p points.Point, distance float64) float64 {
		if body := &crowd.bodies[p.Index]; distance < within && self.isAlly(body) && s.seesAlly(v, body) {
			g.AllyCount = min(g.AllyCount+1, maxAllies)
			i := int(g.AllyCount) - 1
			for ; i > 0 && g.Allies[i-1].Distance >= distance; i-- {
				g.Allies[i] = g.Allies[i-1]
			}
			if g.Allies[i].set(body, distance); g.AllyCount == maxAllies {
				within = g.Allies[maxAllies-1].Distance
			}
		}
		return within
	})
	if g.AllyCount == maxAllies && v.line.aim != (geom.Vec{}) {
		s.seeAllyInLine(v, crowd, self)
	}
	v.line = fireLine{}
}

// seesAlly also counts a shoulder that juts into the line of fire.
func (s *Sensor) seesAlly(v *view, ally *Body) bool {
	body := ally.upright()
	return v.sees(body) || v.line.holds(body.At) && !ground.Hidden(s.ground, v.eyes, body, ally.radius())
}

// seeAllyInLine gives the last place to an ally in the line of fire, if nearer ones have kept it off the list.
func (s *Sensor) seeAllyInLine(v *view, crowd *Crowd, self *Body) {
	allies, within := &s.state.Gaze.Allies, s.state.Enemies[0].Body.At.Dist(v.eyes.At)
	for i := range allies {
		if allies[i].Distance >= within || v.line.holds(geom.From(allies[i].Position)) {
			return
		}
	}
	v.search(crowd, crowd.alliesOf(self), within, func(p points.Point, distance float64) float64 {
		if body := &crowd.bodies[p.Index]; v.line.holds(p.At) && self.isAlly(body) && s.seesAlly(v, body) {
			allies[maxAllies-1].set(body, distance)
			within = 0
		}
		return within
	})
}

func (a *Ally) set(body *Body, distance float64) {
	a.ID, a.Position, a.Health, a.Distance = body.ID, body.Position, body.health(), distance
	put(&a.Velocity, finiteOrZero(body.Velocity))
	put(&a.Facing, body.facing())
}
