package render

import (
	"slices"

	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/perception/geom"
)

const (
	maxPlans  = 200 // of one agent; past it, the oldest is dropped
	planPause = 0.1 // seconds between looks at a way, which may cost a search
)

// plan is the way to one goal: the part that an agent has passed, and then the part that it last had ahead.
type plan struct {
	points  []geom.Vec
	ahead   int
	reached bool
}

// wayOf returns where an agent is, and then the points that it means to walk through. It is nil if there are none.
func wayOf(w *frame.Frame, id int) (way []geom.Vec) {
	for i, at := range w.AppendWay(nil, id) {
		if i == 0 {
			way = append(way, geom.From(w.Bodies[id].Position))
		}
		way = append(way, geom.From(at))
	}
	return way
}

// notePlan keeps the ways that an agent has walked to their ends, and its latest. The ones that it gave up would
// fill the map, as it chased a goal that moves.
func (f *Film) notePlan(id int) {
	t, body, way := &f.tracks[id], &f.world.Bodies[id], wayOf(f.world, id)
	near := func(a, b geom.Vec) bool { return a.Dist(b) < body.Radius }
	if n := len(t.plans); n > 0 {
		last := &t.plans[n-1]
		goal := last.points[len(last.points)-1]
		last.reached = last.reached || goal.Dist(geom.From(body.Position)) < body.Radius+body.Speed*planPause
		switch {
		case way == nil:
		case near(goal, way[len(way)-1]):
			if !slices.EqualFunc(way[1:], last.points[max(len(last.points)-len(way)+1, 0):], near) {
				last.points = append(last.points[:min(len(last.points)-last.ahead, maxPlans)], way...)
			}
			last.ahead = len(way) - 1
			return
		case !last.reached:
			t.plans = t.plans[:n-1]
		}
	}
	if way != nil {
		t.plans = append(t.plans[max(len(t.plans)+1-maxPlans, 0):], plan{points: way, ahead: len(way) - 1})
	}
}

// drawPlans draws those of the featured agents, and of the others the way that each has ahead at the end.
func (p *picture) drawPlans() {
	type leg struct{ from, to geom.Vec }
	for _, id := range p.cast {
		plans, opacity := p.tracks[id].plans, 1.0
		if plans == nil {
			plans = []plan{{points: wayOf(p.world, id)}}
		}
		if p.crowded() && id != p.lead {
			opacity = 0.3
		}
		var drawn []leg // the laps of a patrol would fill each other's gaps
		near := func(a, b geom.Vec) bool {
			return a.Dist(b) < p.world.Bodies[id].Radius+p.world.Bodies[id].Speed*planPause
		}
		for _, plan := range plans {
			if len(plan.points) == 0 {
				continue
			}
			from, to := plan.points[0], plan.points[len(plan.points)-1]
			if !slices.ContainsFunc(drawn, func(l leg) bool { return near(l.from, from) && near(l.to, to) || near(l.from, to) && near(l.to, from) }) {
				drawn = append(drawn, leg{from, to})
				p.drawWay(plan.points, opacity)
			}
		}
	}
}

func (p *picture) drawWay(way []geom.Vec, opacity float64) {
	if len(way) == 0 {
		return
	}
	p.drawn[keyWay] = true
	for i := 1; i < len(way); i++ {
		x1, y1, x2, y2 := p.segment(way[i-1], way[i])
		if at, started := p.GetCurrentPoint(); !started || (geom.Vec{X: at.X - x1, Y: at.Y - y1}).Len() > 1 { // it was cut
			p.MoveTo(x1, y1)
		}
		p.LineTo(x2, y2)
	}
	p.strokeWay(opacity)
}

func (p *picture) strokeWay(opacity float64) {
	p.SetDash(6, 5)
	p.stroke(faded(ink, opacity), 1.3)
	p.SetDash()
}
