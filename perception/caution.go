package perception

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/spares"
)

// caution tries out a move: one tick of it, and then braking to a stop. If that touches nothing, then on the next
// tick the body can still stop in time, whatever it wishes.
type caution struct {
	percept *Percept
	hazards []hazard
	sight   float64 // how far its centre may go, and the body be on ground that the rays have shown
}

// hazard is something in the way, by its offset from the body.
type hazard struct {
	geom.Segment
	least float64 // the distance that the body's centre must keep
}

var cautions = spares.Pool[caution]{New: func() *caution { return &caution{hazards: make([]hazard, 0, 512)} }}

// swerves are the turns from a wish, in radians, and the shares of its pace that are tried, the best first.
var swerves = [...]struct{ turn, pace float64 }{
	{0, 1}, {0.15, 1}, {0, 0.7}, {0.3, 0.8}, {0.15, 0.5}, {0, 0.35}, {0.5, 0.5}, {0.3, 0.25}, {0.7, 0.3}, {0, 0.12}, {0.5, 0.12}, {0.9, 0.2}, {1.15, 0.15}, {1.4, 0.12}, {1.7, 0.12},
}

// Cautious returns the vector nearest to a wish with which the body, by its Config.Drive, can still stop a margin clear of what its
// rays show, of the walls that it knows, and of other bodies as they brake too. The margin is in level units, and at least
// Config.RangeNoise. What is nearer than that already, it does not near further.
// If it can only brake, the vector is very short, and tells which way to turn.
func (p *Percept) Cautious(wish mgl64.Vec2, margin float64) mgl64.Vec2 {
	c := cautions.Get()
	defer func() { c.percept = nil; cautions.Put(c) }()
	c.percept = p
	c.gather(measureOr(margin, 0))
	return c.choose(finiteOrZero(wish).Limit(1)).Vec2()
}

func (c *caution) gather(margin float64) {
	p := c.percept
	me, at := &p.Self, geom.From(p.Self.Position)
	if p.ways != nil {
		margin = max(margin, p.ways.rayNoise)
	}
	speed := me.Speed
	if me.Acceleration > 0 {
		speed = min(speed, geom.From(me.Velocity).Len()+float64(me.Acceleration*p.Dt))
	}
	reach := p.brakingDistance(speed) + float64(1.5*me.Radius) + margin
	c.hazards, c.sight = c.hazards[:0], math.Inf(1)
	add := func(s geom.Segment, gap float64) {
		c.hazards = append(c.hazards, hazard{s, min(me.Radius+gap, math.Sqrt(s.Dist2(geom.Vec{})))})
	}
	for echo := range echoes(p.CastRays(), min(reach, p.rayReach()), me.Radius/16, me.Radius/2) {
		add(geom.Segment{A: echo, B: echo}, margin)
	}
	w := p.ways
	if w == nil {
		return
	}
	if !me.Mapped {
		c.sight = w.rayReach - me.Radius - margin
	}
	w.walls.near(at, reach, func(id WallID, _ geom.Vec) {
		wall := w.walls.index.walls[id].segment()
		add(geom.Segment{A: wall.A.Sub(at), B: wall.B.Sub(at)}, margin/2)
	})
	w.street.Each(func(offset, velocity geom.Vec, radius float64) {
		speed := velocity.Len()
		seconds := float64(2*p.Dt) + geom.Div(speed, 2*gently*me.Acceleration)
		add(geom.Segment{A: offset, B: offset}, radius+margin)
		add(geom.Segment{A: offset, B: offset.Add(velocity.Scale(seconds))}, radius+margin+float64(speed*seconds/3)) // it may turn
	})
}

// rayReach is the length of a ray that hits nothing. Where that is not known, the longest may be such a one.
func (p *Percept) rayReach() (reach float64) {
	if p.ways != nil {
		return p.ways.rayReach
	}
	for _, ray := range p.Rays {
		reach = max(reach, ray.Distance)
	}
	return reach
}

func (c *caution) choose(wish geom.Vec) geom.Vec {
	const braking = 0x1p-20 // a pace that is as good as none
	me := &c.percept.Self
	facing := geom.From(me.Facing)
	side := math.Copysign(1, wish.Cross(facing)) // that it has begun to turn to
	for i := 0; i < len(swerves) && wish != (geom.Vec{}) && c.overlooks(wish); i++ {
		for _, turn := range [...]float64{side * swerves[i].turn, -side * swerves[i].turn} {
			if v := wish.Rotate(turn).Scale(swerves[i].pace); c.intrusion(v, true) <= 0 {
				return v
			} else if turn == 0 {
				break
			}
		}
	}
	best, least := wish.Unit().Scale(braking), math.Inf(1)
	for _, v := range [...]geom.Vec{best, facing.Scale(braking), facing.Rotate(0.4).Scale(braking), facing.Rotate(-0.4).Scale(braking), facing.Left().Scale(braking), facing.Left().Scale(-braking)} {
		if depth := max(c.intrusion(v, false), 0); depth < least {
			best, least = v, depth
		}
	}
	return best
}

// overlooks reports whether the rays show the ground on both sides of a way. Wheels turn to a way before they take it.
func (c *caution) overlooks(way geom.Vec) bool {
	const straightOn = 0.2 // radians
	me, rays := &c.percept.Self, sweepOf(c.percept.Rays)
	arc := math.Abs(rays.step) * float64(len(rays.rays))
	return me.Wheeled || arc == 0 || arc > 1.95*math.Pi || math.Abs(angleBetween(geom.From(me.Facing), way)) < max(float64(arc/2)-math.Pi/2, straightOn)
}

// intrusion returns how far a move would take the body too near to anything. To be of use, a move must also lead on a little from there.
func (c *caution) intrusion(v geom.Vec, leadsOn bool) (depth float64) {
	const steps, ahead = 12, 0.15 // seconds
	p := c.percept
	me, drive, m := &p.Self, p.Self.drive(), p.Self.motion()
	var at geom.Vec
	depth = math.Inf(-1)
	walk := func(by geom.Vec) {
		leg := geom.Segment{A: at, B: at.Add(by)}
		for i := range c.hazards {
			h := &c.hazards[i]
			distance2 := min(h.Dist2(leg.B), leg.Dist2(h.A), leg.Dist2(h.B))
			if distance2 < float64(h.least*h.least) {
				depth = max(depth, h.least-math.Sqrt(distance2)-float64(0x1p-30*h.least))
			}
			if by.Len() > me.Radius && leg.Within(h.Segment, 0) {
				depth = max(depth, h.least)
			}
		}
		at = leg.B
	}
	drive.Steer(&m, v.Vec2(), v.Vec2(), me.Speed, p.Dt)
	walk(geom.From(m.Pace).Scale(float64(me.Speed * p.Dt)))
	dt := max(p.Dt, geom.Div(geom.From(m.Pace).Len()*me.Speed, steps*me.Acceleration))
	for range steps + 1 {
		was := geom.From(m.Pace)
		if was == (geom.Vec{}) || me.Acceleration == 0 || leadsOn && depth > 0 {
			break
		}
		drive.Steer(&m, mgl64.Vec2{}, v.Vec2(), me.Speed, dt)
		walk(was.Lerp(geom.From(m.Pace), 0.5).Scale(float64(me.Speed * dt)))
	}
	if depth = max(depth, at.Len()-c.sight); leadsOn && depth <= 0 {
		walk(v.Scale(ahead * me.Speed).Limit(me.Radius / 2))
	}
	return depth
}
