package behaviors_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

var drives = map[string]string{
	"mass":            "acceleration: 6",
	"wheels":          "drive: differential, turn_rate: 120",
	"mass and wheels": "drive: differential, turn_rate: 180, acceleration: 4, turn_acceleration: 500",
}

func heavy(t *testing.T, walls, body string, rate int, brain behaviors.Behavior) scene.Lines {
	return scene.Play(t, fmt.Sprintf("level: {size: [30, 20], walls: [%s]}\nrate: %d\nduration: 25s\nagents: [{name: b, kind: b, facing: 0, %s}]\nexpect: [b.collisions == 0]",
		walls, rate, body), scene.Brains{"b": func() behaviors.Behavior { return brain }}).Of("b")
}

func eachDrive(t *testing.T, test func(t *testing.T, drive string, rate int)) {
	for name, drive := range drives {
		for _, rate := range []int{5, 20, 120} {
			t.Run(fmt.Sprint(name, " at ", rate), func(t *testing.T) { test(t, drive, rate) })
		}
	}
}

func TestAHeavyBodyStopsOnItsGoalAndNotPastIt(t *testing.T) {
	eachDrive(t, func(t *testing.T, drive string, rate int) {
		for _, brain := range []behaviors.Behavior{behaviors.NewArrive(vec{29.4, 10}), behaviors.NewGoTo(vec{29.4, 10})} {
			lines := heavy(t, "", "at: [2, 10], "+drive, rate, brain)
			assert.Less(t, lines.Between(8, 9)[0].From(vec{29.4, 10}), 0.03)
			for _, line := range lines {
				assert.Less(t, line.X, 29.42)
			}
		}
	})
}

func TestAHeavyBodyTakesCornersAtSpeedAndTouchesNone(t *testing.T) {
	eachDrive(t, func(t *testing.T, drive string, rate int) {
		lines := heavy(t, "box: [8, 0, 9, 15], box: [14, 5, 15, 20], box: [20, 0, 21, 15]", "at: [3, 3], "+drive, rate, behaviors.NewGoTo(vec{27, 3}))
		assert.Less(t, lines.Last().From(vec{27, 3}), 0.03)
		for i, line := range lines[1:] {
			if line.Y > 5 {
				assert.Greater(t, line.From(lines[i].At())*float64(rate), 0.5, "at %.2f s", line.Time)
			}
		}
	})
}

func TestAHeavyBodyKeepsClear(t *testing.T) {
	eachDrive(t, func(t *testing.T, drive string, rate int) {
		for _, wish := range []behaviors.Behavior{behaviors.NewWander(), behaviors.NewFollowWall(), behaviors.NewSeek(vec{99, 30})} {
			lines := heavy(t, "box: [8, 5, 10, 15], box: [18, 0, 19, 12]", "at: [3, 10], "+drive, rate, behaviors.NewKeepClear(wish))
			assert.Greater(t, lines.Between(10, 11)[0].From(vec{3, 10})+lines.Last().From(vec{3, 10}), 4.0)
		}
	})
}

func TestSlowWheelsReachANearGoalAndStandStill(t *testing.T) {
	for _, goal := range []vec{{10, 11.2}, {9, 10}, {10.3, 9.6}} {
		for _, brain := range []behaviors.Behavior{behaviors.NewArrive(goal), behaviors.NewGoTo(goal)} {
			lines := heavy(t, "", "at: [10, 10], drive: differential, turn_rate: 30", 60, brain)
			assert.Less(t, lines.Last().From(goal), 0.03)
			assert.Equal(t, lines.Between(15, 16)[0].Facing, lines.Last().Facing)
		}
	}
}

func TestABodyKeepsWithinItsLimits(t *testing.T) {
	const rate = 50
	lines := heavy(t, "box: [8, 0, 9, 15]", "at: [3, 3], "+drives["mass and wheels"], rate, behaviors.NewGoTo(vec{12, 3}))
	var speed, spin, fastest float64
	for i, line := range lines[1:] {
		v, w := line.From(lines[i].At())*rate, math.Remainder(line.Facing-lines[i].Facing, 360)*rate
		if i > 0 {
			assert.LessOrEqual(t, math.Abs(v-speed)*rate, 4.001)
			assert.LessOrEqual(t, math.Abs(w-spin)*rate, 500.001)
		}
		assert.LessOrEqual(t, math.Abs(w), 180.001)
		speed, spin, fastest = v, w, max(fastest, v)
	}
	assert.InDelta(t, 5, fastest, 1e-6)
}

func TestTwist(t *testing.T) {
	for name, c := range map[string]struct {
		drive         perception.Drive
		proposal      behaviors.Proposal
		forward, turn float64
	}{
		"straight on":  {perception.Drive{}, behaviors.Proposal{Vector: vec{0.5, 0}, Activation: 1}, 1, 0},
		"to the right": {perception.Drive{TurnRate: 2}, behaviors.Proposal{Vector: vec{0, -1}, Activation: 1}, 0, -2},
		"only a face":  {perception.Drive{TurnRate: 2, TurnAcceleration: 5}, behaviors.Proposal{Face: vec{0, 1}, Activation: 1}, 0, 0.5},
		"gaining":      {perception.Drive{Acceleration: 3}, behaviors.Proposal{Vector: vec{1, 0}, Activation: 1}, 1.3, 0},
		"idle":         {perception.Drive{Acceleration: 3}, behaviors.Proposal{Vector: vec{1, 0}}, 0.7, 0},
		"not finite":   {perception.Drive{}, behaviors.Proposal{Vector: vec{math.NaN(), 0}, Activation: 1}, 0, 0},
	} {
		p := perception.NewSensor(nil, perception.Config{Drive: c.drive}).Sense(perception.Body{Speed: 2, Velocity: vec{1, 0}}, nil, 0.1)
		forward, turn := c.proposal.Twist(p)
		assert.InDeltaSlice(t, []float64{c.forward, c.turn}, []float64{forward, turn}, 1e-9, name)
	}
}
