package perception

// Among few bodies an agent looks at every one, on every tick. In a crowd that would cost more than all else, so
// there it glances round about eight times a second: at the nearest bodies first, and only until it has seen
// enough. In between it follows those that it saw, and asks the walls nothing.

import (
	"math"
	"slices"

	"github.com/skulk-go/skulk/internal/points"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/cover"
)

const (
	maxAllies   = 8
	glancePause = 0.125 // seconds, give or take a quarter
	quickGlance = 8     // bodies in the field of view; a glance at more is followed by a pause
	nearEnemies = 32    // that a glance tries before it takes its chances with farther ones
	farEnemies  = 8
	nearAllies  = 8
	lineAllies  = 96 // that a glance tries for one in the line of fire
)

// The line of fire is this wide to each side: so many radii, and a share of the distance for a shot's spread.
// The stock behavior shoot holds its fire for the same width.
const (
	lineRadii  = 1.5
	lineSpread = 0.06
)

// The sites of a sensor's own random draws.
const (
	siteGlance = 1<<61 + iota
	siteSearch
	siteFarEnemies
)

// gaze is what an agent keeps from its last glance.
type gaze struct {
	Pause                    float64 // seconds until the next
	InSight, Missing, Hidden bool    // the enemy, its place, and the agent
	AllyCount                uint8
	Allies                   [maxAllies]Ally
}

// look senses the enemy and the allies, and reports whether it looked all round.
func (s *Sensor) look(crowd *Crowd, self *Body) (glanced bool) {
	known, g, eyes := &s.state.Threats, &s.state.Gaze, self.upright()
	knewOne := known.Count > 0
	g.Pause -= s.percept.Dt
	alliesMet := 0
	if glanced = g.Pause <= 0; glanced {
		alliesMet = s.glance(crowd, self, eyes)
	} else {
		s.followEnemy(crowd)
		s.followAllies(eyes)
	}
	s.reportEnemy(eyes, knewOne, glanced)
	if alliesMet >= nearAllies && s.percept.Enemy.Visible {
		s.findAllyInLine(crowd, self, eyes)
	}
	s.percept.Allies = g.Allies[:g.AllyCount]
	return glanced
}

func (s *Sensor) glance(crowd *Crowd, self *Body, eyes cover.Upright) (alliesMet int) {
	g := &s.state.Gaze
	s.lookAgain(crowd, self, eyes)
	met := 0
	if s.config.Needs&NeedEnemy != 0 {
		for layer := range crowd.enemyLayers(self) {
			met += s.findEnemies(crowd, layer, self, eyes)
		}
	}
	if s.config.Needs&NeedAllies != 0 {
		alliesMet = s.findAllies(crowd, self, eyes)
	}
	g.Pause = 0
	if crowd.sorted && met+alliesMet > quickGlance {
		g.Pause = glancePause * (0.75 + float64(0.5*s.percept.Random(siteGlance)))
	}
	return alliesMet
}

// lookAgain looks for the known enemies.
func (s *Sensor) lookAgain(crowd *Crowd, self *Body, eyes cover.Upright) {
	known := &s.state.Threats
	for i := int(known.Count) - 1; i >= 0; i-- {
		other := crowd.find(&known.List[i].Mark)
		if other == nil || other.is(self) || !self.Hostile(other) {
			continue
		}
		if at := geom.From(other.Position); at.Dist(eyes.At) <= s.config.Sight && s.inField(at) {
			s.lookAtEnemy(eyes, other, int(known.List[i].Mark.Index), i)
		}
	}
}

// findEnemies looks for new enemies in one layer of the crowd, and returns how many it met.
func (s *Sensor) findEnemies(crowd *Crowd, layer int, self *Body, eyes cover.Upright) (met int) {
	known := &s.state.Threats
	seesOne := func() bool { return slices.ContainsFunc(known.all(), func(t threat) bool { return t.Visible }) }
	try := func(p points.Point) bool {
		if !s.inField(p.At) {
			return true
		}
		other := &crowd.bodies[p.Index]
		if other.Dead || !self.Hostile(other) || other.is(self) {
			return true
		}
		if i := known.find(other.ID); i < 0 {
			if i = known.place(eyes.At, p.At.Dist(eyes.At)); i >= 0 && s.terrain.Sees(eyes.At, eyes.Eye(), other.upright()) {
				known.List[i].sight(other, p.Index, true)
				known.Count = max(known.Count, uint8(i+1))
			}
		} else if known.List[i].Mark.Index != int32(p.Index) { // it had gone from the list, or it shares its ID
			s.lookAtEnemy(eyes, other, p.Index, i)
		}
		met++
		return !crowd.sorted || met <= maxThreats || met < nearEnemies && !seesOne()
	}
	crowd.outward(layer, eyes.At, s.config.Sight, try)
	for i := uint64(0); crowd.sorted && met >= nearEnemies && i < farEnemies && !seesOne(); i++ {
		aside, far := s.percept.Random(siteFarEnemies+2*i)-0.5, math.Sqrt(s.percept.Random(siteFarEnemies+2*i+1))
		way := geom.From(s.percept.Self.Facing).Rotate(aside * s.config.FieldOfView).Scale(far * s.config.Sight)
		if p, ok := crowd.layers[layer].Anywhere(eyes.At.Add(way)); ok && p.At.Dist(eyes.At) <= s.config.Sight {
			try(p)
		}
	}
	return met
}

// lookAtEnemy looks at a known enemy, given its places in the crowd and among the threats.
func (s *Sensor) lookAtEnemy(eyes cover.Upright, other *Body, index, i int) {
	known, body := &s.state.Threats, other.upright()
	visible := s.terrain.Sees(eyes.At, eyes.Eye(), body)
	switch {
	// Watching for an enemy, it glimpses one that can see its shoulder or its scalp, though it cannot shoot back.
	case !visible && cover.Hidden(s.ground, body, eyes, s.percept.Self.Radius):
	case other.Dead:
		known.forget(i)
	default:
		known.List[i].sight(other, index, visible)
	}
}

// findAllies keeps the nearest allies in view, nearest first, and returns how many it met.
func (s *Sensor) findAllies(crowd *Crowd, self *Body, eyes cover.Upright) (met int) {
	allies := s.state.Gaze.Allies[:0]
	if self.Team != 0 {
		crowd.outward(crowd.layerOf(self.Team), eyes.At, s.config.Sight, func(p points.Point) bool {
			other := &crowd.bodies[p.Index]
			if !s.inField(p.At) || !allied(self, other) {
				return true
			}
			i, distance := len(allies), p.At.Dist(eyes.At)
			for i > 0 && allies[i-1].Distance >= distance {
				i--
			}
			if i < maxAllies && s.terrain.Sees(eyes.At, eyes.Eye(), other.upright()) {
				allies = allies[:min(len(allies)+1, maxAllies)]
				copy(allies[i+1:], allies[i:])
				allies[i].set(other, distance)
			}
			met++
			return !crowd.sorted || met < nearAllies
		})
	}
	s.state.Gaze.AllyCount = uint8(len(allies))
	return met
}

// findAllyInLine gives the last place to an ally in the line of fire, if nearer ones have kept it off the list.
func (s *Sensor) findAllyInLine(crowd *Crowd, self *Body, eyes cover.Upright) {
	g, enemy := &s.state.Gaze, &s.percept.Enemy
	allies, aim := g.Allies[:g.AllyCount], geom.From(enemy.Position).Sub(eyes.At).Unit()
	inLine := func(at geom.Vec) bool {
		offset := at.Sub(eyes.At)
		ahead := aim.Dot(offset)
		return ahead > 0 && math.Abs(aim.Cross(offset)) < float64(lineRadii*s.percept.Self.Radius)+float64(lineSpread*ahead)
	}
	if slices.ContainsFunc(allies, func(a Ally) bool { return a.Distance >= enemy.Distance || inLine(geom.From(a.Position)) }) {
		return
	}
	met := 0
	crowd.outward(crowd.layerOf(self.Team), eyes.At, enemy.Distance, func(p points.Point) bool {
		if other := &crowd.bodies[p.Index]; inLine(p.At) && s.inField(p.At) && allied(self, other) && s.terrain.Sees(eyes.At, eyes.Eye(), other.upright()) {
			g.AllyCount = min(g.AllyCount+1, maxAllies)
			g.Allies[g.AllyCount-1].set(other, p.At.Dist(eyes.At))
			return false
		}
		met++
		return !crowd.sorted || met < lineAllies
	})
}

func (a *Ally) set(body *Body, distance float64) {
	a.Position, a.Distance = body.Position, distance
	put(&a.Velocity, finiteOrZero(body.Velocity))
}

func allied(self, other *Body) bool {
	return !other.Dead && !other.Neutral && !self.Hostile(other) && !other.is(self)
}

// followEnemy keeps up with the enemy, if it was in sight at the last glance.
func (s *Sensor) followEnemy(crowd *Crowd) {
	if enemy := &s.state.Threats.List[0]; s.state.Gaze.InSight && s.state.Threats.Count > 0 {
		if other := crowd.find(&enemy.Mark); other != nil && !other.Dead && geom.From(other.Position).Finite() {
			enemy.sight(other, int(enemy.Mark.Index), true)
		}
	}
}

// followAllies takes those that the last glance found to have gone straight on.
func (s *Sensor) followAllies(eyes cover.Upright) {
	allies, dt := s.state.Gaze.Allies[:s.state.Gaze.AllyCount], s.percept.Dt
	for i := range allies {
		ally := &allies[i]
		at := geom.From(ally.Position).Add(geom.From(ally.Velocity).Scale(dt))
		put(&ally.Position, at)
		ally.Distance = at.Dist(eyes.At)
	}
}

func (s *Sensor) reportEnemy(eyes cover.Upright, knewOne, glanced bool) {
	p, known, g := &s.percept, &s.state.Threats, &s.state.Gaze
	p.Enemy = Enemy{}
	if known.Count == 0 {
		return
	}
	known.attend(eyes.At, knewOne)
	enemy := &known.List[0]
	distance := enemy.Body.At.Dist(eyes.At)
	if glanced {
		g.InSight = enemy.Visible
		g.Missing = enemy.Age > 0 && distance <= s.config.Sight && s.inField(enemy.Body.At) && s.terrain.Sees(eyes.At, eyes.Eye(), enemy.Body)
	}
	e := &p.Enemy
	e.Known, e.Visible, e.Missing = true, enemy.Visible, g.Missing && enemy.Age > 0
	e.ID, e.Distance, e.Age = int(enemy.Mark.ID), distance, enemy.Age
	put(&e.Position, enemy.Body.At)
	put(&e.Velocity, enemy.Velocity)
}

// inField reports whether a point lies in the field of view, its edges included.
func (s *Sensor) inField(at geom.Vec) bool {
	offset := at.Sub(geom.From(s.percept.Self.Position))
	ahead := offset.Dot(geom.From(s.percept.Self.Facing))
	return ahead*math.Abs(ahead) >= s.fieldEdge*offset.Len2()
}

// hidden reports whether the body is wholly out of sight of where the enemy is believed to be.
func (s *Sensor) hidden(self *Body) bool {
	known := &s.state.Threats
	return known.Count > 0 && cover.Hidden(s.ground, known.List[0].Body, self.upright(), s.percept.Self.Radius)
}
