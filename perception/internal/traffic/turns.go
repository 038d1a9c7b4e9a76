package traffic

import (
	"cmp"
	"math"

	"github.com/skulk-go/skulk/perception/geom"
)

// Manners are what a walker remembers of its dealings with others. Times are the radii that it could walk in them.
type Manners struct {
	Passage Passage
	Held    float64 // for how long it has got nowhere
	Shove   float64 // for how long it still presses straight on
	Yield   float64 // for how long it still backs off from whoever is ahead
	Wait    float64 // for how long it still leaves the passage, or the left half of a wide one, to others
	Balked  float64 // how often it has backed off in vain
	Nearest float64 // how far it had to go when that began
	Side    float64 // 1 or -1 if it yields by going round to the left or the right
	Waited  float64 // since it was last through a narrow passage
}

// east settles who has right of way in a narrow passage. It lies along no axis or diagonal.
var east = geom.Polar(0.39)

// In radii, of length or of time.
const (
	shoveAfter   = 1.0
	shoveFor     = 3.0
	yieldAfter   = 2.0 // without right of way
	yieldAtLast  = 8.0
	yieldFor     = 6.0
	waitBriefly  = 4.0 // with right of way
	waitLong     = 12.0
	waitAtMost   = 400.0 // so that an endless stream does not keep a door
	clearing     = 7.0   // that those who wait leave before a narrow passage
	aisle        = 3.0   // and to each side of the way out
	waitingSpace = 2.0   // between them, so that one can pass
	lastStretch  = 5.0   // before its goal, on which it keeps to no lane
	lastStep     = 0.7   // on which it minds no space
)

// Meet tells a walker that somebody comes through its passage the other way.
func (s *Street) Meet(m *Manners) {
	switch p := &m.Passage; {
	case !s.narrow(p):
		m.Wait = waitLong
	case m.Wait == 0 && s.inside(p), m.Waited > waitAtMost:
	case p.Way.Dot(east) < 0:
		m.Wait = waitLong
	default:
		m.Wait = max(m.Wait, waitBriefly)
	}
}

// Walk is Steer for one that takes turns. Roll is a random number from 0 to 1.
func (s *Street) Walk(m *Manners, wish geom.Vec, distance, roll float64) geom.Vec {
	p, ahead, stride := &m.Passage, wish.Unit(), s.Crawl()*s.Dt/s.Radius
	narrow, lanes := s.narrow(p), p.Width > 0 && !s.narrow(p) && distance > lastStretch*s.Radius
	m.Wait = max(m.Wait-stride, 0)
	minor := false // it has no right of way
	switch {
	case narrow && m.Wait > 0:
		m.Held, m.Yield, m.Waited = 0, 0, m.Waited+stride
		return s.standBy(p)
	case narrow:
		minor = s.inside(p) && p.Way.Dot(east) < 0 && m.Waited <= waitAtMost
	case lanes:
		left := p.Way.Cross(s.At.Sub(p.Mouth)) / s.Radius
		if minor = left > 0; left > -1 && m.Wait > 0 {
			wish = wish.Sub(p.Way.Left().Scale(min(left+1, 1) * wish.Len())).Limit(1)
		}
		fallthrough
	default:
		m.Waited = 0
	}
	if s.count == 0 {
		m.Held, m.Shove, m.Yield = 0, 0, 0
		return s.confine(wish, 0)
	}
	oncoming := s.oncoming(ahead)
	if m.Yield > 0 {
		if m.Yield -= stride; oncoming != nil && minor {
			m.Yield = max(m.Yield, yieldFor/3)
		}
		if m.Side != 0 {
			return s.goRound(m, ahead)
		}
		return s.backOff(ahead, cmp.Or(oncoming, &s.neighbors[0]), lanes && minor)
	}

	var v geom.Vec
	switch {
	case distance < lastStep*s.Radius:
		v = s.confine(wish, 0)
	case narrow && !s.inside(p):
		v = s.queue(p, wish)
	case m.Shove > 0 && oncoming == nil:
		v = s.confine(s.spaced(wish, space, nil), 0)
	default:
		v = s.Steer(wish, distance)
	}
	const slow = 0.3 // of its wish, below which it is held up
	m.Held = max(m.Held+float64(stride*(1-geom.Div(v.Dot(ahead), slow*wish.Len()))), 0)
	if m.Shove = max(m.Shove-stride, 0); m.Held > shoveAfter {
		m.Shove = shoveFor
	}
	if minor && m.Held > yieldAfter || m.Held > yieldAtLast {
		if m.Held, m.Yield = 0, yieldFor*(0.5+roll); narrow && s.inside(p) {
			m.Wait = waitLong
		}
		s.balk(m, distance, roll)
	}
	return v
}

// balk decides to go round, and farther each time, once backing off has not moved those who stand in the way.
func (s *Street) balk(m *Manners, distance, roll float64) {
	if m.Balked == 0 || distance < m.Nearest-s.Radius || distance > m.Nearest+float64(LookAhead*s.Radius) {
		m.Balked, m.Nearest, m.Side = 0, distance, 0
	}
	if m.Balked++; m.Balked < 2 || s.neighbors[0].velocity != (geom.Vec{}) {
		m.Side = 0
		return
	}
	m.Side, m.Yield = cmp.Or(-m.Side, math.Copysign(1, roll-0.5)), yieldFor*min(m.Balked, 10)
}

// goRound takes the first free heading to one side. It ends when the way ahead is free.
func (s *Street) goRound(m *Manners, ahead geom.Vec) geom.Vec {
	way, turn := ahead, geom.Polar(m.Side*math.Pi/12)
	for i := range 13 {
		if reach := s.Horizon(); s.room(way, 1, 0, reach) == reach {
			if i == 0 || !s.Walls.Clear(s.At, s.At.Add(way.Scale(s.Radius)), 0.9*s.Radius) {
				m.Yield = 0
			}
			break
		}
		way = way.Turn(turn)
	}
	return s.confine(way, 0)
}

// oncoming returns the nearest neighbor ahead that comes the other way, or nil.
func (s *Street) oncoming(ahead geom.Vec) *neighbor {
	for i := range s.count {
		if n := &s.neighbors[i]; n.offset.Dot(ahead) > 0 && n.velocity.Dot(ahead) < -0.3*s.Crawl() {
			return n
		}
	}
	return nil
}

// backOff steps back and aside for a neighbor, if that is close ahead.
func (s *Street) backOff(ahead geom.Vec, n *neighbor, keepRight bool) geom.Vec {
	var off geom.Vec
	if n.offset.Dot(ahead) > 0 && n.gap < 2*s.Radius {
		if off = ahead.Left().Scale(0.7); keepRight || off.Dot(n.offset) > 0 {
			off = off.Neg()
		}
		off = off.Sub(ahead.Scale(0.5))
	}
	return s.confine(s.spaced(off, wideSpace, nil), 0)
}

// queue minds only those who are nearer to a passage. So the first is never held up, and no arch forms.
func (s *Street) queue(p *Passage, wish geom.Vec) geom.Vec {
	mouth := p.Mouth.Sub(s.At)
	return s.confine(s.spaced(wish, space, func(n *neighbor) bool {
		return n.offset.Dist(mouth) < mouth.Len() || n.offset.Sub(mouth).Dot(p.Way) > 0
	}), 0)
}

// standBy keeps out of a passage, and out of the way of those who come through it.
func (s *Street) standBy(p *Passage) geom.Vec {
	offset, side := s.At.Sub(p.Mouth), p.Way.Left()
	if side.Dot(offset) < 0 {
		side = side.Neg()
	}
	var off geom.Vec
	switch {
	case s.inside(p):
		off = p.Way.Neg()
	case offset.Len() < clearing*s.Radius:
		off = offset.Unit().Add(side).Unit()
	case side.Dot(offset) < aisle*s.Radius:
		off = side
	}
	return s.confine(s.spaced(off, waitingSpace, nil), 0)
}
