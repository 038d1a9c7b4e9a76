package traffic

import "github.com/skulk-go/skulk/perception/geom"

// Manners are what a walker remembers of its dealings with others.
type Manners struct {
	Held  float64 // radii that it could have walked, and has not
	Shove float64 // radii of walking time for which it still presses straight on
	Yield float64 // radii of walking time for which it still gives way
}

var east = geom.Polar(0.39)

var (
	HeldShove = 1.0
	ShoveFor = 3.0
	Polite = 6.0
	HeldLow  = 2.0
	HeldHigh = 30.0
	YieldFor = 6.0
	Back     = 0.5
	Aside    = 0.7
	Oncoming = 0.3
)

// Walk is Steer for one that takes turns. Roll is a random number from 0 to 1.
func (s *Street) Walk(m *Manners, wish geom.Vec, distance, roll float64) geom.Vec {
	if s.count == 0 {
		*m = Manners{}
		return wish
	}
	ahead, stride := wish.Unit(), s.Speed*s.Dt/s.Radius
	minor := ahead.Dot(east) < 0
	var oncoming *neighbor
	for i := range s.count {
		if n := &s.neighbors[i]; n.offset.Dot(ahead) > 0 && n.velocity.Dot(ahead) < -Oncoming*s.Speed {
			oncoming = n
			break
		}
	}
	if m.Yield > 0 {
		m.Yield -= stride
		var aside geom.Vec
		n := &s.neighbors[0]
		if oncoming != nil {
			n = oncoming
			if minor {
				m.Yield = max(m.Yield, YieldFor/3)
			}
		}
		if n.offset.Dot(ahead) > 0 && n.gap < 2*s.Radius {
			aside = ahead.Left().Scale(Aside)
			if aside.Dot(n.offset) > 0 {
				aside = aside.Neg()
			}
			aside = aside.Sub(ahead.Scale(Back))
		}
		return s.confine(aside.Add(s.pressure(geom.Vec{}, 1.5*Space)).Limit(1))
	}
	var v geom.Vec
	if m.Shove > 0 && oncoming == nil {
		v = s.confine(wish.Add(s.pressure(ahead, Space)).Limit(1))
	} else {
		v = s.Steer(wish, distance)
	}
	m.Shove = max(m.Shove-stride, 0)
	progress := v.Dot(ahead) / max(wish.Len(), 1e-9)
	m.Held = max(m.Held+stride*(1-progress/0.3), 0)
	if m.Held > HeldShove {
		m.Shove = ShoveFor
	}
	if minor && m.Held > HeldLow || m.Held > HeldHigh {
		m.Held, m.Yield = 0, YieldFor*(0.5+roll)
	}
	return v
}
