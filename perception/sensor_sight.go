package perception

import (
	"cmp"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/cover"
)

// An agent keeps track of only the nearest few.
const (
	maxThreats = 3
	maxAllies  = 8
)

// threat is an enemy as it was last sensed.
type threat struct {
	ID       int64
	Body     cover.Upright
	Velocity geom.Vec
	Age      float64
	Visible  bool
}

// threats are the enemies that an agent remembers. It attends to the first.
type threats struct {
	Count uint8
	List  [maxThreats]threat
}

func (t *threats) all() []threat { return t.List[:t.Count] }

func (t *threats) find(id int) int {
	return slices.IndexFunc(t.all(), func(known threat) bool { return known.ID == int64(id) })
}

func (t *threats) forget(i int) { t.Count = uint8(len(slices.Delete(t.all(), i, i+1))) }

// age lets time pass, in which nobody has been seen yet.
func (t *threats) age(dt, memory float64) {
	for i := int(t.Count) - 1; i >= 0; i-- {
		t.List[i].Age, t.List[i].Visible = t.List[i].Age+dt, false
		if t.List[i].Age > memory {
			t.forget(i)
		}
	}
}

// place returns where to remember a newly seen enemy, or -1 if all the known ones matter more.
// One that is out of sight gives way first, and then the farthest; never the one attended to.
func (t *threats) place(from geom.Vec, distance float64) int {
	if t.Count < maxThreats {
		return int(t.Count)
	}
	place := -1
	for i := 1; i < maxThreats; i++ {
		if !t.List[i].Visible {
			return i
		}
		if d := t.List[i].Body.At.Dist(from); d > distance {
			place, distance = i, d
		}
	}
	return place
}

// attend stays with an enemy that is in sight, and otherwise turns to the nearest that is.
func (t *threats) attend(from geom.Vec, knewOne bool) {
	if knewOne && t.List[0].Visible {
		return
	}
	for i := 1; i < int(t.Count); i++ {
		first, other := &t.List[0], &t.List[i]
		if other.Visible && (!first.Visible || other.Body.At.Dist(from) < first.Body.At.Dist(from)) {
			*first, *other = *other, *first
		}
	}
}

// look senses the enemy and the allies.
func (s *Sensor) look(crowd *Crowd, self *Body) {
	p, known, eyes := &s.percept, &s.state.Threats, self.upright()
	p.Allies = p.Allies[:0]
	knewOne := known.Count > 0
	for other := range crowd.Near(self.Position, s.config.Sight) {
		switch {
		case other.is(self) || !geom.From(other.Position).Finite() || !s.inField(geom.From(other.Position)):
		case self.Hostile(other):
			s.lookAtEnemy(eyes, other)
		case s.config.Needs&NeedAllies != 0 && !other.Dead:
			s.lookAtAlly(eyes, other)
		}
	}
	p.Enemy = Enemy{}
	if known.Count == 0 {
		return
	}
	known.attend(eyes.At, knewOne)
	enemy := &known.List[0]
	distance := enemy.Body.At.Dist(eyes.At)
	p.Enemy = Enemy{
		Known:    true,
		Visible:  enemy.Visible,
		Missing:  enemy.Age > 0 && distance <= s.config.Sight && s.inField(enemy.Body.At) && s.terrain.Sees(eyes.At, eyes.Eye(), enemy.Body),
		ID:       int(enemy.ID),
		Position: enemy.Body.At.Vec2(),
		Velocity: enemy.Velocity.Vec2(),
		Distance: distance,
		Age:      enemy.Age,
	}
}

// inField reports whether a point lies in the field of view, its edges included.
func (s *Sensor) inField(at geom.Vec) bool {
	offset := at.Sub(geom.From(s.percept.Self.Position))
	return offset.Dot(geom.From(s.percept.Self.Facing)) >= (s.cosField-1e-12)*offset.Len()
}

func (s *Sensor) lookAtEnemy(eyes cover.Upright, other *Body) {
	known, body := &s.state.Threats, other.upright()
	i := known.find(other.ID)
	isKnown := i >= 0
	if !isKnown && !other.Dead {
		i = known.place(eyes.At, body.At.Dist(eyes.At))
	}
	if i < 0 {
		return
	}
	visible := s.terrain.Sees(eyes.At, eyes.Eye(), body)
	switch {
	// Watching for an enemy, it glimpses one that can see its shoulder or its scalp, though it cannot shoot back.
	case !visible && (!isKnown || cover.Hidden(s.terrain, body, eyes, s.percept.Self.Radius)):
	case other.Dead:
		known.forget(i)
	default:
		known.List[i] = threat{ID: int64(other.ID), Body: body, Velocity: finiteOrZero(other.Velocity), Visible: visible}
		known.Count = max(known.Count, uint8(i+1))
	}
}

// lookAtAlly keeps the nearest allies in view, nearest first.
func (s *Sensor) lookAtAlly(eyes cover.Upright, other *Body) {
	allies, distance := s.percept.Allies, geom.From(other.Position).Dist(eyes.At)
	if len(allies) == maxAllies && distance >= allies[maxAllies-1].Distance || !s.terrain.Sees(eyes.At, eyes.Eye(), other.upright()) {
		return
	}
	i, _ := slices.BinarySearchFunc(allies, distance, func(a Ally, d float64) int { return cmp.Compare(a.Distance, d) })
	s.percept.Allies = slices.Insert(allies[:min(len(allies), maxAllies-1)], i, Ally{other.Position, finiteOrZero(other.Velocity).Vec2(), distance})
}

// hidden reports whether the body is wholly out of sight of where the enemy is believed to be.
func (s *Sensor) hidden(self *Body) bool {
	known := &s.state.Threats
	return known.Count > 0 && cover.Hidden(s.terrain, known.List[0].Body, self.upright(), s.percept.Self.Radius)
}
