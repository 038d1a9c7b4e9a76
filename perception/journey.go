package perception

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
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

	Wary    shyness  // as last asked for
	Shunned geom.Vec // the eye, as planned for

	Scouted geom.Vec // where it last looked for a passage
	Manners traffic.Manners
	Huddle  huddle

	steered bool // on this tick, to this vector
	vector  geom.Vec
}

const (
	lookPause = 0.1  // seconds
	brake     = 0.08 // seconds, over which it slows for the end
	politeFor = 20   // radii that it could walk
	shunRadii = 8    // that an eye may move before a way that shuns it is planned again
	siteYield = 1<<61 + 16
)

func (j *journey) lookAround(street *traffic.Street, crowd *Crowd, self *Body) {
	j.Huddle.Joined = false
	if j.Planned && j.Left == 0 {
		j.Huddle.watch(street, j.End, crowd, self)
	}
	if j.Planned && j.Look <= street.Dt {
		j.watchPassage(street, crowd, self)
	}
}

func (j *journey) update(w *ways, dt float64) {
	body := &w.body
	if moved := j.Goal.Dist(j.Aim); moved > 0 {
		if moved > body.Radius {
			j.Arrived, j.Huddle = false, huddle{}
		}
		j.Stale = j.Stale || j.Left == 0 || moved > max(body.Radius, 0.1*(j.Length(body.At)+j.Beyond))
	}
	j.Look, j.Stale = j.Look-dt, j.Stale || j.Wary.Eye.Dist(j.Shunned) > shunRadii*body.Radius
	if near := 2*body.Radius + float64(w.street.Speed*dt); j.Planned && (j.Look <= 0 && !j.Wary.Shy || j.Left > 0 && body.At.Dist(j.Next()) < near) {
		j.Advance(body, true)
	}
	if j.Planned && j.Look <= 0 {
		_, open := w.walls.index.leg(geom.Segment{A: body.At, B: j.Next()}, route.Sliding*body.Radius, w.walls.walking, true)
		j.Stale, j.Look = j.Stale || !open || j.Beyond > 0 && j.Left < route.MaxBends/3, lookPause
	}
	if j.Stale || !j.Planned {
		j.plan(w)
	}
	j.Arrived, j.Polite = j.Arrived || j.Length(body.At) < exactly*body.Radius, max(j.Polite-dt, 0)
	if j.Arrived && w.street.Pushed() {
		j.Polite, j.Arrived = politeFor*body.Radius/w.street.Speed, false
	}
}

func (j *journey) plan(w *ways) {
	body := &w.body
	switch {
	case body.Terrain.Clear(body.At, j.Goal, body.Radius) && !j.shows(body):
		j.Way, j.Beyond = route.Way{End: j.Goal}, 0
	case w.mayPlan:
		search := w.walls.graph(body.Radius, w.doorCost).From(body.At)
		defer search.Close()
		if j.Wary.Shy {
			v := borrowVigil(*body, j.Wary.Eye)
			defer v.release()
			search.Price = v.price
		}
		search.Toward(j.Goal)
		j.Way, _ = route.Through(search.Points)
		j.Beyond = route.Length(j.End, search.Points[j.Left+1:])
	default:
		return
	}
	j.Aim, j.Shunned, j.Planned, j.Stale, j.Look = j.Goal, j.Wary.Eye, true, false, lookPause
}

// shows reports whether an eye that it shuns would see some of the straight way.
func (j *journey) shows(body *ground.Walker) bool {
	if !j.Wary.Shy {
		return false
	}
	v := borrowVigil(*body, j.Wary.Eye)
	defer v.release()
	return v.exposed(body.At, j.Goal, coarse) > 0
}

// follow returns this tick's vector, or zero for a nil journey.
func (j *journey) follow(p *Percept) mgl64.Vec2 {
	if j == nil {
		return mgl64.Vec2{}
	}
	if !j.steered {
		j.vector, j.steered = j.steer(p).Scale(p.ways.street.Share), true
	}
	return j.vector.Vec2()
}

func (j *journey) leftToWalk(w *ways) float64 {
	switch at := w.body.At; {
	case !j.Planned:
		return at.Dist(j.Goal)
	case j.Huddle.Joined && !j.Huddle.Skirts && w.street.Settle(j.End.Sub(at).Unit()) == geom.Vec{}:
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
	wish := j.wish(&w.body, float64(w.street.Speed*p.Dt), float64(w.street.Speed*brake))
	if j.Huddle.Joined {
		if j.Huddle.Skirts {
			wish = wish.Scale(0.4).Sub(wish.Left())
		}
		return w.street.Settle(wish)
	}
	return w.street.Walk(&j.Manners, wish, left, p.Random(siteYield))
}

// wish heads for the next point. However long its stride, it overshoots only a bend that it can go on from.
func (j *journey) wish(body *ground.Walker, stride, braking float64) geom.Vec {
	offset := j.Next().Sub(body.At)
	if j.Left == 0 {
		stride = max(stride, braking)
	} else if offset.Len() < stride {
		past := body.At.Add(offset.Unit().Scale(stride))
		if body.Terrain.Clear(j.Next(), past, body.Radius) && body.Terrain.Clear(past, j.Stop(int(j.Left)-1), body.Radius) {
			return offset.Unit()
		}
	}
	return offset.Div(max(offset.Len(), stride))
}

func (j *journey) appendWay(points []mgl64.Vec2, w *ways) []mgl64.Vec2 {
	for n := int(j.Left); n >= 0; n-- {
		points = append(points, j.Stop(n).Vec2())
	}
	if j.Beyond > 0 {
		search := w.walls.graph(w.body.Radius, w.doorCost).From(j.End)
		defer search.Close()
		search.Toward(j.Aim)
		for _, at := range search.Points {
			points = append(points, at.Vec2())
		}
	}
	return points
}
