package perception

import (
	"math"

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

	// These are for an agent with no map.
	Age      float64 // seconds since it was planned
	Forgot   int     // the chart's count, then
	Short    bool    // it knows no way to the goal itself
	Thwarted float64 // seconds for which it has stood at the end of such a way
	Doubts   float64 // how often it has then forgotten the walls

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

	// With no map, in seconds.
	rethink    = 2  // until it looks for a better way, if walls have gone
	firstDoubt = 10 // at the end of a way that falls short, until it forgets the walls and tries again; each time four times as long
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
			j.Arrived, j.Huddle, j.Doubts = false, huddle{}, 0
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
		j.Stale = j.Stale || w.chart != nil && j.barred(body)
	}
	if j.Age += dt; j.Stale || !j.Planned {
		j.plan(w)
	} else if w.chart != nil && j.Age > rethink && j.Forgot != w.chart.Forgot && (j.Left > 0 || j.Short) {
		j.reconsider(w)
	}
	j.Arrived, j.Polite = j.Arrived || j.Length(body.At) < exactly*body.Radius, max(j.Polite-dt, 0)
	if j.Arrived && w.street.Pushed() {
		j.Polite, j.Arrived = politeFor*body.Radius/w.street.Speed, false
	}
}

// barred reports whether walls that it has learned of stand in its way.
func (j *journey) barred(body *ground.Walker) bool {
	from := body.At
	if !body.Terrain.Clear(from, from, route.Snug*body.Radius) { // it is too near one already, and must be let off it
		from = from.Add(j.Next().Sub(from).Limit(body.Radius))
	}
	for n := int(j.Left); n >= 0; n-- {
		if !body.Terrain.Clear(from, j.Stop(n), route.Snug*body.Radius) {
			return true
		}
		from = j.Stop(n)
	}
	return false
}

// reconsider takes another way only if that is clearly better, or it would dither between two.
func (j *journey) reconsider(w *ways) {
	kept := *j
	j.plan(w)
	if old := kept.Length(w.body.At) + kept.Beyond; !kept.Short && (j.Short || j.Length(w.body.At)+j.Beyond > float64(0.95*old)-w.body.Radius) {
		j.Way, j.Beyond, j.Short, j.Aim = kept.Way, kept.Beyond, false, kept.Aim
	}
}

// despairs reports whether it is time to doubt the walls that keep it from its goal. They may have gone while it looked away.
func (j *journey) despairs(w *ways) bool {
	if j.Thwarted += w.street.Dt; !j.Short || j.Length(w.body.At)+j.Beyond > 2*w.body.Radius {
		j.Thwarted = 0
	}
	if j.Thwarted < math.Ldexp(firstDoubt, 2*int(min(j.Doubts, 20))) {
		return false
	}
	j.Thwarted, j.Doubts, j.Stale = 0, j.Doubts+1, true
	return true
}

func (j *journey) plan(w *ways) {
	body := &w.body
	switch {
	case body.Terrain.Clear(body.At, j.Goal, body.Radius) && !j.shows(body):
		j.Way, j.Beyond, j.Short = route.Way{End: j.Goal}, 0, false
	case w.mayPlan:
		search := w.walls.graph(body.Radius, w.doorCost).From(body.At)
		defer search.Close()
		if j.Wary.Shy {
			v := borrowVigil(*body, j.Wary.Eye)
			defer v.release()
			search.Price = v.price
		}
		j.Short = !search.Toward(j.Goal)
		j.Way, _ = route.Through(search.Points)
		j.Beyond = route.Length(j.End, search.Points[j.Left+1:])
	default:
		return
	}
	j.Aim, j.Shunned, j.Planned, j.Stale, j.Look, j.Age = j.Goal, j.Wary.Eye, true, false, lookPause, 0
	if w.chart != nil {
		j.Forgot = w.chart.Forgot
	}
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
	var wish geom.Vec
	if p.Self.drive().nimble() {
		wish = j.wish(&w.body, float64(w.street.Speed*p.Dt), float64(w.street.Speed*brake))
	} else {
		j.Pass(w.body.At, w.body.Radius)
		wish = p.drivenWish(&j.Way, left).Div(w.street.Share).Limit(1)
	}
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
