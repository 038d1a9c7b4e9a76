package perception

import (
	"math"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
)

// contact is an enemy or a thing as it was last sensed.
type contact struct {
	Age     float64
	Menace  float64 // seconds for which it still counts as an attacker
	Doubt   float64 // 1 less its awareness
	Glimpse bool    // it has yet to be wholly aware of it
	Visible bool    // at the last glance
	Missing bool    // its place was in view then, and it was not
	Chosen  bool    // attended to
	heard   bool    // on this tick
	concern float64 // at the last glance

	ID               int
	Index            int // where it last was in the list of bodies, or gone
	Body             ground.Upright
	Velocity, Facing geom.Vec
	Health           float64
	Kind             string // of a thing
}

const gone = -1

// note records where a body is now, given its place in the list.
func (c *contact) note(body *Body, index int, visible bool) {
	c.ID, c.Index, c.Body, c.Kind = body.ID, index, body.outline(), body.kind()
	c.Velocity, c.Facing, c.Health = finiteOrZero(body.Velocity), body.facing(), body.health()
	c.Age, c.Visible, c.Missing = 0, visible, false
}

// follow keeps up, between glances, with a body that was in sight at the last.
func (c *contact) follow(crowd *Crowd) {
	if body := c.followed(crowd); body != nil {
		c.note(body, c.Index, true)
	} else if c.Age > 0 {
		c.Visible = false
	}
}

// followed returns the body that follow would note, or nil.
func (c *contact) followed(crowd *Crowd) *Body {
	if body := crowd.at(c.Index); c.Visible && c.Age > 0 && body != nil && body.ID == c.ID && body.kind() == c.Kind && geom.From(body.Position).Finite() {
		return body
	}
	return nil
}

func (c *contact) describe(e *Enemy, from geom.Vec) {
	e.Known, e.Visible, e.Missing, e.Awareness = !c.Glimpse, c.Visible && !c.Glimpse, c.Missing && c.Age > 0, 1-c.Doubt
	e.ID, e.Health, e.Distance, e.Age = c.ID, c.Health, c.Body.At.Dist(from), c.Age
	put(&e.Position, c.Body.At)
	put(&e.Velocity, c.Velocity)
	put(&e.Facing, c.Facing)
}

// couldBe reports whether a body may be the one that is remembered. One with no ID must have been able to get there.
func (c *contact) couldBe(body *Body) bool { return c.couldBeAfter(body, c.Age) }

func (c *contact) couldBeAfter(body *Body, seconds float64) bool {
	return body.ID == c.ID && (c.ID != 0 || c.offset(body) <= 2*(body.radius()+float64(body.speed()*seconds)))
}

func (c *contact) offset(body *Body) float64 { return c.Body.At.Dist(geom.From(body.Position)) }

// contacts are those that an agent remembers. It can hold as many as the list has room for.
type contacts []contact

func (cs *contacts) forget(i int) { *cs = slices.Delete(*cs, i, i+1) }

// age lets time pass.
func (cs *contacts) age(dt, memory float64) {
	for i := len(*cs) - 1; i >= 0; i-- {
		c := &(*cs)[i]
		if c.Age, c.Menace, c.heard = c.Age+dt, max(c.Menace-dt, 0), false; c.Age > memory {
			cs.forget(i)
		}
	}
}

// locate finds each one again in the list of bodies, which may have been reordered.
func (cs contacts) locate(crowd *Crowd, eligible func(*Body) bool) {
	for i := range cs {
		c := &cs[i]
		body := crowd.at(c.Index)
		stayed := body != nil && body.ID == c.ID && eligible(body)
		if c.Index == gone || stayed && c.couldBe(body) {
			continue
		}
		if !stayed {
			c.Index = gone
		}
		nearest := math.Inf(1)
		for index := range crowd.bodies {
			if body := &crowd.bodies[index]; c.couldBe(body) && eligible(body) && c.offset(body) < nearest {
				c.Index, nearest = index, c.offset(body)
			}
		}
	}
	for i := range cs { // of two that take one body for their own, the nearer is right
		for j := range i {
			if a, b := &cs[i], &cs[j]; a.Index == b.Index && a.Index != gone {
				if body := crowd.at(a.Index); a.offset(body) < b.offset(body) {
					a = b
				}
				a.Index = gone
			}
		}
	}
}

// like returns the one that a body most likely is, or nil.
func (cs contacts) like(body *Body, among func(*contact) bool) (likeliest *contact) {
	for i := range cs {
		if c := &cs[i]; c.ID == body.ID && among(c) && (likeliest == nil || c.offset(body) < likeliest.offset(body)) {
			likeliest = c
		}
	}
	return likeliest
}

// spare returns the place of the one to forget for a newcomer, and the distance within which a visible newcomer is
// worth that; an urgent one is at any distance. The longest unseen gives way first, and then the farthest; never the one
// attended to, or an attacker that is unseen or has only just struck.
func (cs contacts) spare(from geom.Vec, urgent bool) (place int, within float64) {
	if len(cs) < cap(cs) {
		return len(cs), math.Inf(1)
	}
	stalest, farthest2 := -1.0, 0.0
	for i := range cs {
		switch c := &cs[i]; {
		case c.Chosen || c.Menace > 0 && !c.Visible || c.Menace > grudge-2*glancePause:
		case !c.Visible && c.Age > stalest:
			place, stalest, farthest2 = i, c.Age, math.Inf(1)
		case c.Body.At.Sub(from).Len2() > farthest2:
			place, farthest2 = i, c.Body.At.Sub(from).Len2()
		}
	}
	if urgent && farthest2 > 0 {
		return place, math.Inf(1)
	}
	return place, math.Sqrt(farthest2)
}

// clear returns an empty contact at a place that spare gave.
func (cs *contacts) clear(place int) *contact {
	*cs = (*cs)[:max(len(*cs), place+1)]
	(*cs)[place] = contact{}
	return &(*cs)[place]
}

// admit adds a copy of one that is not among them yet, if there is room.
func (cs *contacts) admit(c *contact, from geom.Vec) {
	if place, within := cs.spare(from, true); within > 0 && !cs.holds(c.Index) {
		added := cs.clear(place)
		*added = *c
		added.Chosen, added.Menace = false, 0
	}
}

// Tell lets the agent know of an enemy that someone else sensed, such as the Enemy of an ally's percept. It is then
// known like one remembered, unless the agent's own knowledge, of it or of its death, is as fresh.
// The zero Enemy tells nothing, and nor does a glimpse.
func (s *Sensor) Tell(enemy Enemy) {
	s.ready()
	age := positiveOr(enemy.Age, 0)
	if enemy == (Enemy{}) || !enemy.Known && enemy.Awareness > 0 || !geom.From(enemy.Position).Finite() || age > s.memory {
		return
	}
	told := Body{ID: enemy.ID, Position: enemy.Position, Velocity: enemy.Velocity, Facing: enemy.Facing, Health: enemy.Health}
	if s.state.Things.like(&told, func(c *contact) bool { return c.Kind == Corpse && c.Age <= age && c.couldBeAfter(&told, age) }) != nil {
		return
	}
	c := s.state.Enemies.like(&told, func(c *contact) bool { return c.couldBe(&told) })
	if c == nil {
		c = s.learnOf(&told, false)
	} else if c.Glimpse = false; c.Visible || c.Age <= age {
		return
	}
	if c != nil {
		c.Body, c.Velocity, c.Facing, c.Health = c.Body.MovedTo(geom.From(told.Position), s.ground), finiteOrZero(told.Velocity), told.facing(), told.health()
		c.Age, c.Missing = age, false
	}
}

// learnOf adds an enemy that the agent has not seen, and takes it to be as tall as itself. It returns nil if all that
// it knows matter more. One that may be its attacker matters however far off it is.
func (s *Sensor) learnOf(enemy *Body, suspect bool) *contact {
	at, ear := geom.From(enemy.Position), s.state.Hearing.Ear
	place, within := s.state.Enemies.spare(ear, suspect)
	if !(at.Dist(ear) < within) {
		return nil
	}
	c, floor := s.state.Enemies.clear(place), s.terrain.Floor(at)
	c.ID, c.Index = enemy.ID, max(enemy.ID, 0) // in many games an ID is a place in the list
	c.Body, c.Facing, c.Health = ground.Upright{At: at, Feet: floor, Head: floor + s.height}, geom.Vec{X: 1}, 1
	return c
}
