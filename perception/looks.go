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
	lookRadii  = 4
	lookCosine = 0.87
	maxLooks   = 128
)

// looks are kept in no order.
type looks []look

// note adds a look, in the place of one like it or, if there is no room, of the oldest.
func (ls *looks) note(body *Body, radius float64) {
	eyes := body.upright()
	fresh, oldest := look{At: eyes.At, Facing: body.facing(), Eye: eyes.Eye()}, 0
	for i := range *ls {
		l := &(*ls)[i]
		if l.Facing.Dot(fresh.Facing) > lookCosine && l.At.Dist(fresh.At) < lookRadii*radius && l.Age < 1 {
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
	s.percept.tactics.looks, s.percept.tactics.field = s.state.Looks, s.field
}

// Looked reports whether the agent, or an ally whose call it heard, would have seen a body that crouched at a place,
// at some time in so many seconds past. It needs NeedLooks, and remembers a walk of about 300 radii.
func (p *Percept) Looked(at mgl64.Vec2, seconds float64) bool {
	place, body := geom.From(at), p.body()
	if p.tactics == nil || !plannable(body.At, place) {
		return false
	}
	target := body.Standing(place).Crouched()
	v := view{field: p.tactics.field, sight: p.Self.Sight}
	for _, l := range p.tactics.looks {
		if v.eyes.At, v.facing = l.At, l.Facing; l.Age <= seconds && v.inField(place) && body.Terrain.Sees(l.At, l.Eye, target) {
			return true
		}
	}
	return false
}
