package sim2d

// An agent is going in circles if it walks on and on in a small area, and neither rests, shoots nor gets where it is going.
// To wait in mid-journey is no rest.

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

const (
	// The areas, in radii from where it was. The wide one holds only for an agent with a planned way, since another
	// may be strolling.
	tightArea, wideArea = 4, 12

	// Walks, in sizes of the area. From the first to the one that counts, a patrol has time to show that it gets somewhere.
	suspectWalk, tightWalk, wideWalk = 2, 9, 5

	// Waiting on its way, as for a turn at a door, takes this many times as long as walking to count.
	waiting = 4
)

type circling struct {
	tight, wide tether
	goal        geom.Vec // the end of its way, when its walk in the wide area became suspect
	left        float64  // the length of that way; 0 until then
	waits       bool     // on its way
}

// tether measures the walk, in sizes of an area, since a body was last outside it.
type tether struct {
	anchor geom.Vec
	walked float64
}

func (t *tether) follow(at geom.Vec, walked, area float64) {
	if t.walked = max(t.walked+walked/area, 0); t.walked == 0 || at.Sub(t.anchor).Len2() > area*area {
		*t = tether{anchor: at}
	}
}

func (c *circling) fields(coder *pack.Coder) {
	coder.Fields(&c.tight.anchor, &c.tight.walked, &c.wide.anchor, &c.wide.walked, &c.goal, &c.left, &c.waits)
}

// circles takes in the move that a mind has just made, and reports whether it was part of a circle.
func (d *minds) circles(w *World, m *mind, body *perception.Body, moved float64) bool {
	c, at := &m.circling, geom.From(body.Position)
	pauses, shoots := m.move.wish.Len() < frame.LeastEffort, m.proposal.Action.Has(behaviors.Shoot)
	if !m.rests {
		c.waits = pauses && !shoots && d.underWay(m, body)
	}
	switch stride := float64(body.Speed * w.Dt()); {
	case c.waits:
		moved = stride / waiting
	case pauses || shoots:
		moved = float64(-wideArea * stride) // a short pause makes up for a long walk
	}
	c.tight.follow(at, moved, float64(tightArea*body.Radius))
	c.wide.follow(at, moved, float64(wideArea*body.Radius))
	if c.wide.walked <= suspectWalk {
		c.left = 0
	}
	if max(c.tight.walked, c.wide.walked) > suspectWalk && !m.rests { // only then, since it may cost a search
		d.way = m.percept.AppendWay(d.way[:0])
		c.excuse(d.way, body, m.dt)
	}
	return c.tight.walked > tightWalk || c.wide.walked > wideWalk
}

// underWay reports whether an agent follows a way whose end it has yet to reach.
func (d *minds) underWay(m *mind, body *perception.Body) bool {
	d.way = m.percept.AppendWay(d.way[:0])
	return len(d.way) > 0 && geom.From(d.way[len(d.way)-1]).Dist(geom.From(body.Position)) > tightArea*body.Radius
}

// excuse forgets the walk if the agent's way shows that it is getting somewhere.
func (c *circling) excuse(way []mgl64.Vec2, body *perception.Body, dt float64) {
	goal, left := geom.From(body.Position), 0.0
	for _, at := range way {
		goal, left = geom.From(at), left+goal.Dist(geom.From(at))
	}
	switch {
	case len(way) == 0:
		c.wide.walked = 0
	case left < body.Radius+float64(body.Speed*dt):
		c.tight.walked, c.wide.walked = 0, 0
	case c.left == 0:
		c.goal, c.left = goal, left
	case goal.Dist(c.goal) > body.Radius || c.left-left > 2*wideArea*body.Radius: // it has a new goal, or the way winds
		c.wide.walked = 0
	}
}
