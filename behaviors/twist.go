package behaviors

import (
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// Twist returns what a robot on wheels should do next about a proposal, as a ROS Twist has it: linear.x in level units a second,
// and angular.z in radians a second from +x toward +y. Both are within the limits of the sensor's Config.Drive, from the
// velocity that the body was sensed with. For a proposal that is idle or not finite, it brakes.
func (p Proposal) Twist(percept *perception.Percept) (forward, turn float64) {
	me := &percept.Self
	if !(p.Activation > 0) || !geom.From(p.Vector).Finite() || !geom.From(p.Face).Finite() {
		p = Proposal{}
	}
	drive := perception.Drive{Wheeled: true, Acceleration: me.Acceleration, TurnRate: me.TurnRate, TurnAcceleration: me.TurnAcceleration}
	m := perception.Motion{Pace: geom.From(me.Velocity).Div(me.Speed).Vec2(), Facing: me.Facing, Spin: me.Spin}
	drive.Steer(&m, p.Vector, p.Face, me.Speed, percept.Dt)
	if turn = m.Spin; me.TurnAcceleration == 0 {
		from, to := geom.From(me.Facing), geom.From(m.Facing)
		turn = geom.Div(geom.Atan2(from.Cross(to), from.Dot(to)), percept.Dt)
	}
	return geom.From(m.Pace).Len() * me.Speed, turn
}
