package perception

import (
	"cmp"
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
)

// Drive is how a body gets about. A limit left at zero is none, so the zero Drive takes any velocity and facing at once.
type Drive struct {
	Wheeled          bool    // it moves only forward, along its facing
	Acceleration     float64 // level units a second squared, in braking too
	TurnRate         float64 // radians a second
	TurnAcceleration float64 // radians a second squared
}

func (d Drive) validate() error {
	return errors.Join(
		within("Drive.Acceleration", d.Acceleration, math.MaxFloat64, "finite level units a second squared"),
		within("Drive.TurnRate", d.TurnRate, math.MaxFloat64, "finite radians a second"),
		within("Drive.TurnAcceleration", d.TurnAcceleration, math.MaxFloat64, "finite radians a second squared"))
}

// nimble reports whether the body goes wherever it wishes, at once.
func (d Drive) nimble() bool { return !d.Wheeled && d.Acceleration == 0 }

// Motion is how a body moves on one tick.
type Motion struct {
	Pace   mgl64.Vec2 // its velocity, as a share of its top speed
	Facing mgl64.Vec2 // a unit vector
	Spin   float64    // radians a second, from +x toward +y; kept only with a TurnAcceleration
}

// Steer changes a motion toward a proposal's vector and face, as far as the drive allows in dt seconds. The body turns first,
// and then moves. On wheels it turns toward the vector, and slows to a stop as the error grows to 45°.
func (d *Drive) Steer(m *Motion, vector, face mgl64.Vec2, speed, dt float64) {
	wish, look, facing := geom.From(vector).Limit(1), geom.From(face), geom.From(m.Facing)
	if look == (geom.Vec{}) || d.Wheeled && wish.Len() > 0.05 {
		look = wish
	}
	was := geom.From(m.Pace)
	if d.Wheeled {
		was = geom.Vec{X: max(was.Dot(facing), 0)}
	}
	facing = d.turn(facing, look.Unit(), &m.Spin, dt)
	if d.Wheeled {
		wish = geom.Vec{X: wish.Len() * max(0, (wish.Unit().Dot(facing)-0.7)/0.3)}
	}
	if d.Acceleration > 0 {
		wish = was.Add(wish.Sub(was).Limit(geom.Div(float64(d.Acceleration*dt), speed)))
	}
	if d.Wheeled {
		wish = facing.Scale(wish.X)
	}
	put(&m.Pace, wish)
	put(&m.Facing, facing)
}

// turn returns a facing after it has turned toward a goal, which may be zero.
func (d *Drive) turn(facing, goal geom.Vec, spin *float64, dt float64) geom.Vec {
	most, across, along := float64(cmp.Or(d.TurnRate, math.MaxFloat32)*dt), facing.Cross(goal), facing.Dot(goal)
	if d.TurnAcceleration > 0 {
		off := geom.Atan2(across, along+0) // with no goal, -0 would be a half turn
		wanted := math.Copysign(min(geom.Div(most, dt), stoppable(math.Abs(off), 0.9*d.TurnAcceleration, dt)), off)
		change := float64(d.TurnAcceleration * dt)
		*spin = min(max(wanted, *spin-change), *spin+change)
		return facing.Rotate(float64(*spin * dt)).Unit()
	}
	switch {
	case goal == geom.Vec{}:
		return facing
	case most >= math.Pi || math.Abs(across) <= most*along: // an angle is less than its tangent
		return goal
	}
	limit := geom.Polar(math.Copysign(most, across+0))
	if along >= limit.X {
		return goal
	}
	return facing.Turn(limit).Unit()
}

// stoppable returns the highest speed at which it can go for a tick, and still stop within a distance.
func stoppable(distance, braking, dt float64) float64 {
	half := float64(braking * dt / 2)
	return min(math.Sqrt(float64(half*half)+float64(2*float64(braking*distance)))-half, distance/max(dt, math.SmallestNonzeroFloat32))
}

// gently is the share of its limits that a body plans on, which leaves some for corrections.
const gently = 0.75

func (s *Self) drive() Drive { return Drive{s.Wheeled, s.Acceleration, s.TurnRate, s.TurnAcceleration} }

func (s *Self) motion() Motion {
	return Motion{geom.From(s.Velocity).Div(s.Speed).Vec2(), s.Facing, s.Spin}
}

func angleBetween(from, to geom.Vec) float64 { return geom.Atan2(from.Cross(to), from.Dot(to)) }

// StoppingIn slows a wish so that the body's mass and wheels let it come to rest on the point that is a distance along it.
func (p *Percept) StoppingIn(wish mgl64.Vec2, distance float64) mgl64.Vec2 {
	if p.Self.drive().nimble() {
		return wish
	}
	return p.stoppingIn(geom.From(wish), distance).Vec2()
}

func (p *Percept) stoppingIn(wish geom.Vec, distance float64) geom.Vec {
	const there = 0.03 // radii; nearer than that, wheels would turn on the spot for ever
	me, speed := &p.Self, p.Self.Speed
	if !(distance > there*me.Radius) {
		return geom.Vec{}
	}
	if me.Acceleration > 0 {
		speed = min(speed, stoppable(distance, gently*me.Acceleration, p.Dt))
	}
	if across := math.Abs(wish.Unit().Cross(geom.From(me.Facing))); me.Wheeled && me.TurnRate > 0 && across > 0 {
		speed = min(speed, gently*me.TurnRate*distance/(2*across)) // on the arc through the point
	}
	return wish.Limit(geom.Div(speed, me.Speed))
}

// brakingDistance is how far the body goes from some speed before it stands, with a tick to react.
func (p *Percept) brakingDistance(speed float64) float64 {
	return float64(speed*p.Dt) + geom.Div(float64(speed*speed), 2*gently*p.Self.Acceleration)
}

// command is what the wheels were last told.
type command struct {
	Forward, Turn float64
	Due           uint64 // the tick after that
}

// Command is Proposal.Twist for a vector and a face. It changes the speeds from those that it gave on the last tick, if it did,
// and not from those that were sensed: real wheels obey late, and would then brake too gently, and weave.
func (p *Percept) Command(vector, face mgl64.Vec2) (forward, turn float64) {
	me, drive, m := &p.Self, p.Self.drive(), p.Self.motion()
	if p.commanded() {
		put(&m.Pace, geom.From(me.Facing).Scale(p.sensor.state.Command.Forward/me.Speed))
	}
	drive.Wheeled = true
	drive.Steer(&m, vector, face, me.Speed, p.Dt)
	if forward, turn = geom.From(m.Pace).Len()*me.Speed, m.Spin; me.TurnAcceleration == 0 {
		turn = geom.Div(angleBetween(geom.From(me.Facing), geom.From(m.Facing)), p.Dt)
	}
	if p.sensor != nil {
		p.sensor.state.Command = command{forward, turn, p.Tick + 1}
	}
	return forward, turn
}

func (p *Percept) commanded() bool {
	return p.sensor != nil && p.Tick > 0 && p.sensor.state.Command.Due == p.Tick
}

func (s *Sensor) senseSpin() {
	p, me := &s.percept, &s.percept.Self
	if me.TurnAcceleration == 0 || p.Dt == 0 {
		return
	}
	switch facing := geom.From(me.Facing); {
	case p.commanded():
		me.Spin = s.state.Command.Turn
	case s.state.Facing != geom.Vec{}:
		me.Spin = angleBetween(s.state.Facing, facing) / p.Dt
	default:
		me.Spin = 0
	}
	s.state.Facing = geom.From(me.Facing)
}
