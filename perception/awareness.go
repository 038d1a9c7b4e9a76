package perception

// With Config.Notice, an enemy in view is at first only glimpsed, and becomes known when the agent is wholly aware of it.

import "github.com/skulk-go/skulk/perception/geom"

const (
	noticeRadii = 25   // the distance at which noticing takes Config.Notice
	edgeOfView  = 0.35 // how fast it notices there, against the middle
	running     = 3    // and one that moves at the agent's own top speed, against one that stands
	crouching   = 0.4
	fading      = 6 // times Config.Notice, in which full awareness is lost
)

// heed lets awareness rise or fade, for the time since the last glance. It forgets a glimpse that has faded.
func (s *Sensor) heed(v *view, crowd *Crowd) {
	known, seconds := &s.state.Enemies, s.state.Gaze.Since
	for i := len(*known) - 1; i >= 0; i-- {
		c := &(*known)[i]
		switch {
		case !c.Visible:
			c.Doubt = min(c.Doubt+seconds/float64(fading*s.notice), 1)
		case c.Glimpse && !v.touches(crowd.at(c.Index)):
			c.Doubt = max(c.Doubt-float64(s.conspicuousness(v, crowd.at(c.Index))*seconds)/s.notice, 0)
		default:
			c.Doubt = 0
		}
		if c.Glimpse = c.Glimpse && c.Doubt > 0; c.Glimpse && c.Doubt == 1 && !c.Visible {
			known.forget(i)
		}
	}
}

// conspicuousness is 1 for a body that stands still in the middle of the view, noticeRadii away.
func (s *Sensor) conspicuousness(v *view, body *Body) float64 {
	offset := geom.From(body.Position).Sub(v.eyes.At)
	aside := min(geom.Div(1-offset.Unit().Dot(v.facing), 1-v.edge.X), 1)
	pace := min(finiteOrZero(body.Velocity).Len()/s.percept.Self.Speed, 1)
	share := (1 - float64((1-edgeOfView)*aside)) * (1 + float64((running-1)*pace))
	if body.Crouching {
		share *= crouching
	}
	return float64(share*noticeRadii*v.radius) / offset.Len()
}
