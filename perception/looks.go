package perception

// An agent remembers where it has stood and which way it faced, and so can tell what it has had in view.

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
)

type look struct {
	At, Facing geom.Vec
	Eye        float64 // its height
	Age        float64
}

// Two looks that differ by less than these count as one.
const (
	lookRadii   = 4 // or 1 for a body that stands, so that where it stops is never left out
	lookCosine  = 0.87
	lookSeconds = 1
)

const maxLooks = 256

// looks are kept in no order.
type looks []look

// note adds a look, unless it renews one like it. If there is no room it takes the place of the oldest.
func (ls *looks) note(body *Body, radius float64) {
	eyes, apart := body.upright(), radius
	if finiteOrZero(body.Velocity).Len() > body.speed()/10 {
		apart *= lookRadii
	}
	fresh, oldest := look{At: eyes.At, Facing: body.facing(), Eye: eyes.Eye()}, 0
	for i := range *ls {
		l := &(*ls)[i]
		if l.Age < lookSeconds && l.Facing.Dot(fresh.Facing) > lookCosine && l.At.Dist(fresh.At) < apart {
			l.Age = 0
			return
		}
		if l.Age > (*ls)[oldest].Age {
			oldest = i
		}
	}
	if len(*ls) < cap(*ls) {
		*ls = append(*ls, fresh)
	} else if len(*ls) > 0 {
		(*ls)[oldest] = fresh
	}
}

func (s *Sensor) senseLooks(self *Body) {
	for i := range s.state.Looks {
		s.state.Looks[i].Age += s.percept.Dt
	}
	s.state.Looks.note(self, s.percept.Self.Radius)
	s.percept.tactics.looks = s.state.Looks
}

// Looked reports whether the agent, or an ally whose call it heard, would have seen a body that crouched at a place,
// at some time in so many seconds past. It needs NeedLooks, and keeps 256 looks: 1,000 radii of a straight walk.
func (p *Percept) Looked(at mgl64.Vec2, seconds float64) bool {
	place, body := geom.From(at), p.body()
	if p.tactics == nil || !plannable(body.At, place) {
		return false
	}
	target, felt := body.Standing(place).Crouched(), 2*body.Radius
	v := view{field: p.field(), sight: p.Self.Sight}
	for _, l := range p.tactics.looks {
		v.eyes.At, v.facing = l.At, l.Facing
		if l.Age <= seconds && (v.inField(place) || l.At.Sub(place).Len2() < felt*felt) && body.Terrain.Sees(l.At, l.Eye, target) {
			return true
		}
	}
	return false
}
