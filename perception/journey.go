package perception

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/route"
	"github.com/skulk-go/skulk/perception/internal/traffic"
)

// journey is an agent's walk to one goal. It holds the first bends of the way, and plans again when the goal or the
// walls move, when it has been pushed off, and when those bends run out.
type journey struct {
	route.Way
	Goal    geom.Vec // as last asked for
	Aim     geom.Vec // as planned for
	Beyond  float64  // the walk from End on, if the way has more bends than it holds
	Asked   uint64   // 1 + the last tick on which it was
	Planned bool
	Stale   bool    // it is to be planned again
	Look    float64 // seconds until it next asks the walls
	Arrived bool    // it has been there, and so gives way to anybody
	Polite  float64 // seconds until it goes back there

	Taken    bool     // somebody holds End, and this agent has come up to those who stand round it
	Insisted float64  // radii that it could have walked while it pressed on somebody who stands across End
	Scouted  geom.Vec // where it last looked for a passage
	Manners  traffic.Manners

	steered bool // on this tick, to this vector
	vector  geom.Vec
}

const (
	lookPause = 0.1  // seconds
	brake     = 0.08 // seconds, over which it slows for the end
	politeFor = 20   // radii that it could walk
	patience  = 40   // likewise
	packRadii = 64   // the largest pack round one goal
	siteYield = 1<<61 + 16
)

// lookAround notes what the bodies beyond its neighbors mean for the journey.
func (j *journey) lookAround(w *ways, crowd *Crowd, self *Body) {
	street, passage := &w.street, &j.Manners.Passage
	if j.Taken = j.Planned && j.Left == 0 && j.isTaken(w, crowd, self); !j.Planned || j.Look > street.Dt {
		return
	}
	if j.Scouted.Dist(street.At) > 4*street.Radius {
		*passage = traffic.Passage{}
		for other := range crowd.Near(self.Position, 2*traffic.LookAhead*street.Radius, 0) {
			if other.hinders(self) {
				*passage, j.Scouted = street.FindPassage(&j.Way), street.At
				break
			}
		}
	}
	if passage.Width == 0 {
		return
	}
	stretch, within := street.Watch(passage)
	for other := range crowd.Near(stretch.A.Lerp(stretch.B, 0.5).Vec2(), stretch.A.Dist(stretch.B)/2+within, 0) {
		if geom.From(other.Velocity).Dot(passage.Way) < -0.4*min(other.speed(), street.Speed) && other.hinders(self) && stretch.Dist2(geom.From(other.Position)) < within*within {
			street.Meet(&j.Manners)
			break
		}
	}
}

// isTaken tells a body that has the same goal, and stands right on it, from one that was pushed there and will make room.
func (j *journey) isTaken(w *ways, crowd *Crowd, self *Body) bool {
	radius, distance := w.body.Radius, j.End.Dist(w.body.At)
	if distance > packRadii*radius || !w.street.InCompany() {
		return false
	}
	stands := func(other *Body) bool {
		return other.hinders(self) && geom.From(other.Velocity).Len() < 0.01*w.street.Speed
	}
	nearest := math.Inf(1)
	for other := range crowd.Near(j.End.Vec2(), radius, 0) {
		if stands(other) {
			nearest = min(nearest, geom.From(other.Position).Dist(j.End))
		}
	}
	if math.IsInf(nearest, 1) {
		j.Insisted = 0
		return false
	}
	if nearest > 0.3*radius && j.Insisted <= patience {
		j.Insisted += w.street.Speed * w.street.Dt / radius
		return false
	}
	chain := 3 * radius // how far from End those who stand nearer to it could reach
	for other := range crowd.Near(j.End.Vec2(), distance-radius, 0) {
		if stands(other) {
			if chain += float64(2.5 * other.radius()); chain > distance {
				return true
			}
		}
	}
	return false
}

func (j *journey) update(w *ways, dt float64) {
	body := &w.body
	if moved := j.Goal.Dist(j.Aim); moved > 0 {
		if moved > body.Radius {
			j.Arrived, j.Insisted = false, 0
		}
		j.Stale = j.Stale || j.Left == 0 || moved > max(body.Radius, 0.1*(j.Length(body.At)+j.Beyond))
	}
	j.Look -= dt
	if near := 2*body.Radius + float64(w.street.Speed*dt); j.Planned && (j.Look <= 0 || j.Left > 0 && body.At.Dist(j.Next()) < near) {
		j.Advance(body, true)
	}
	if j.Planned && j.Look <= 0 {
		_, open := w.walls.index.leg(geom.Segment{A: body.At, B: j.Next()}, 0.6*body.Radius, w.walls.walking, true)
		j.Stale, j.Look = j.Stale || !open || j.Beyond > 0 && j.Left < route.MaxBends/3, lookPause
	}
	if j.Stale || !j.Planned {
		j.plan(w)
	}
	j.Arrived, j.Polite = j.Arrived || j.Length(body.At) < body.Radius/2, max(j.Polite-dt, 0)
	if j.Arrived && w.street.Pressed() {
		j.Polite, j.Arrived = politeFor*body.Radius/w.street.Speed, false
	}
}

func (j *journey) plan(w *ways) {
	body := &w.body
	if body.Terrain.Clear(body.At, j.Goal, body.Radius) {
		j.Way, j.Beyond = route.Way{End: j.Goal}, 0
	} else if w.mayPlan {
		search := w.walls.graph(body.Radius, w.doorCost).From(body.At, body.Radius)
		defer search.Close()
		search.Toward(j.Goal)
		j.Way, _ = route.Through(search.Points)
		j.Beyond = route.Length(j.End, search.Points[j.Left+1:])
	} else {
		return
	}
	j.Aim, j.Planned, j.Stale, j.Look = j.Goal, true, false, lookPause
}

func (j *journey) leftToWalk(w *ways) float64 {
	switch at := w.body.At; {
	case !j.Planned:
		return at.Dist(j.Goal)
	case j.Taken && w.street.Settle(j.End.Sub(at).Unit()) == geom.Vec{}:
		return 0
	default:
		return j.Length(at) + j.Beyond
	}
}

func (j *journey) steer(p *Percept) geom.Vec {
	w := p.ways
	left := j.leftToWalk(w)
	if !j.Planned || left == 0 || j.Polite > 0 {
		return w.street.MakeRoom()
	}
	// It never overshoots, however long a tick is.
	offset, seconds := j.Next().Sub(w.body.At), p.Dt
	if j.Left == 0 {
		seconds = max(brake, p.Dt)
	}
	wish := offset.Div(max(offset.Len(), p.Self.Speed*seconds))
	if j.Taken {
		return w.street.Settle(wish)
	}
	return w.street.Walk(&j.Manners, wish, left, p.Random(siteYield))
}

func (j *journey) appendWay(points []mgl64.Vec2, w *ways) []mgl64.Vec2 {
	for n := int(j.Left); n >= 0; n-- {
		points = append(points, j.Stop(n).Vec2())
	}
	if j.Beyond > 0 {
		search := w.walls.graph(w.body.Radius, w.doorCost).From(j.End, w.body.Radius)
		defer search.Close()
		search.Toward(j.Aim)
		for _, at := range search.Points {
			points = append(points, at.Vec2())
		}
	}
	return points
}
