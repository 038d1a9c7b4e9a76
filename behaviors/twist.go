package behaviors

import (
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// Twist returns what a robot on wheels should do next about a proposal, as a ROS Twist has it: linear.x in level units a second,
// and angular.z in radians a second from +x toward +y. Call it once a tick. Both are within the limits of the sensor's Config.Drive,
// and the first is never negative. For a proposal that is idle or not finite, it brakes.
func (p Proposal) Twist(percept *perception.Percept) (forward, turn float64) {
	if !(p.Activation > 0) || !geom.From(p.Vector).Finite() || !geom.From(p.Face).Finite() {
		p = Proposal{}
	}
	return percept.Command(p.Vector, p.Face)
}
