package navigator_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/navigator"
	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d"
)

type vec = mgl64.Vec2

const jackal = `kind: navigator, knows_map: false, drive: differential, radius: 0.267, speed: 2, turn_rate: 229, acceleration: 4, turn_acceleration: 720, ` +
	`rays: 360, ray_arc: 270, ray_range: 30`

func yard(walls, more string, robots ...string) string {
	yaml := "level: {size: [16, 12], walls: [" + walls + "]}\n" + more + "\nagents:\n"
	for i, robot := range robots {
		yaml += fmt.Sprintf("  - {name: r%d, %s, %s}\n", i, jackal, robot)
	}
	yaml += "expect:\n"
	for i := range robots {
		yaml += fmt.Sprintf("  - r%d.collisions == 0\n", i)
	}
	return yaml
}

func TestItGoesIntoADeadEndAndComesOutAndGoesRound(t *testing.T) {
	lines := scene.PlayFile(t, "../../examples/navigator.yaml").Of("robot")
	assert.True(t, slices.ContainsFunc(lines, func(l scene.Line) bool { return l.X > 8.5 && l.Y < 5 && l.Time < 10 }), "it went in")
	assert.Less(t, lines.Last().From(vec{14, 5}), 0.03)
}

func TestItThreadsClutterAtAnyTickRate(t *testing.T) {
	var posts string
	for i := range 35 {
		x, y := 3+1.5*float64(i/7), 0.6+1.7*float64(i%7)+0.6*float64(i/7%2)
		posts += fmt.Sprintf("box: [%g, %g, %g, %g], ", x, y, x+0.5, y+0.8)
	}
	for _, rate := range []int{5, 10, 50, 200} {
		lines := scene.Play(t, yard(posts, fmt.Sprintf("rate: %d\nduration: 14s", rate), "at: [1, 2], range_noise: 0.02, params: {goal: [14, 9]}")).Of("r0")
		assert.Less(t, lines.Last().From(vec{14, 9}), 0.03, rate)
		assert.Equal(t, lines[len(lines)-rate].Facing, lines.Last().Facing, "it stands still, at %d Hz", rate)
	}
}

func TestTwoPassEachOtherAtADoorThatTakesOne(t *testing.T) {
	take := scene.Play(t, yard("box: [7.5, 0, 8.5, 5.55], box: [7.5, 6.45, 8.5, 12]", "rate: 20\nduration: 40s",
		"at: [3, 6], params: {goal: [14, 6]}", "at: [13, 6], facing: 180, params: {goal: [2, 6]}"))
	assert.Less(t, take.Of("r0").Last().From(vec{14, 6}), 0.1)
	assert.Less(t, take.Of("r1").Last().From(vec{2, 6}), 0.1)
}

func TestWallsThatItHasNotSeenChangeNothing(t *testing.T) {
	const screen = "box: [8, 2, 8.3, 10]"
	path := func(walls string) (places []vec) {
		for _, line := range scene.Play(t, yard(walls, "rate: 20\nduration: 2s", "at: [2, 6], params: {goal: [12, 6]}")).Of("r0") {
			places = append(places, line.At())
		}
		return places
	}
	assert.Equal(t, path(screen), path(screen+", box: [8.3, 8, 10, 8.3], box: [11, 5, 11.3, 7]"))
}

func TestItForgetsAWallThatHasGone(t *testing.T) {
	for name, c := range map[string]struct {
		walls string
		by    float64
	}{
		"in view":                  {"box: [8, 0, 8.3, 5], box: [8, 7, 8.3, 12]", 14},
		"while it was not looking": {"box: [8, 2, 8.3, 12]", 40},
	} {
		run := scene.Start(t, yard(c.walls, fmt.Sprintf("rate: 20\nduration: %gs", c.by), "at: [2, 6], params: {goal: [12, 6]}"))
		door := run.World.Walls().Add(perception.Wall{A: vec{8, 0}, B: vec{8, 12}})
		lines := scene.Direct(t, run, func(w *sim2d.World) {
			if w.Time() >= c.by*0.6 {
				w.Walls().Remove(door)
			}
		}).Of("r0")
		assert.Less(t, lines.Between(c.by*0.6, c.by)[0].X, 8.0, name)
		assert.Less(t, lines.Last().From(vec{12, 6}), 0.1, name)
	}
}

func TestSavedInMidJourneyItGoesOnAlike(t *testing.T) {
	yaml := yard("box: [5, 2, 5.3, 10], box: [9, 0, 9.3, 7]", "rate: 20", "at: [2, 6], range_noise: 0.02, params: {goal: [12, 2]}")
	first, second := scene.Start(t, yaml).World, scene.Start(t, yaml).World
	for range 60 {
		first.Step()
	}
	saved, err := first.AppendState(nil)
	require.NoError(t, err)
	require.NoError(t, second.LoadState(saved))
	for range 150 {
		first.Step()
		second.Step()
	}
	assert.Equal(t, first.Bodies(), second.Bodies())
}

func TestItsMemoryIsBounded(t *testing.T) {
	senses, ranges := perception.NewSensor(nil, perception.Config{}), slices.Repeat([]float64{3}, 360)
	var p *perception.Percept
	for step := range 400 { // a new room on every tick
		senses.Scan(ranges, 0, math.Pi/180)
		p = senses.Sense(perception.Body{Position: vec{20 * float64(step), 0}}, nil, 0.1)
	}
	assert.Equal(t, 2*8192, p.Chart().Len())
	assert.InDelta(t, perception.NoWay, p.Walk(p.Self.Position, vec{0, 50}), 0, "it knows the last room")
}

func TestItTouchesNothingWithOtherBodiesAndSenses(t *testing.T) {
	for name, keys := range map[string]string{
		"the default body":                  "facing: 90",
		"no wheels, and its back to a wall": "radius: 0.267, speed: 2, acceleration: 4, turn_rate: 229, ray_arc: 270",
		"rays shorter than its braking":     "drive: differential, radius: 0.267, speed: 2, acceleration: 2, ray_range: 0.7, facing: 180",
	} {
		take := scene.Play(t, "level: {size: [9, 6], walls: [box: [2, 1.2, 2.2, 4.8]]}\nduration: 20s\nexpect: [r.collisions == 0]\n"+
			"agents: [{name: r, kind: navigator, knows_map: false, at: [4, 3], params: {goal: [1, 3]}, "+keys+"}]")
		assert.Less(t, take.Of("r").Last().From(vec{1, 3}), 0.05, name)
	}
}

func TestItDrivesToAGoalUnderItsOwnBody(t *testing.T) {
	assert.Less(t, scene.Play(t, yard("", "duration: 3s", "at: [3, 3], params: {goal: [3, 3.2]}")).Of("r0").Last().From(vec{3, 3.2}), 0.03)
}

func TestARealRobotMayObeyLateOrLoseItsRangeFinder(t *testing.T) {
	for name, c := range map[string]struct {
		late, blindFrom int // ticks
		failed          float64
	}{"late": {2, 600, 0}, "NaN": {0, 20, math.NaN()}, "zero": {0, 20, 0}} {
		brain, robot, orders := navigator.NewNavigator(vec{6, 0}), newRobot(), make([][2]float64, c.late)
		senses := perception.NewSensor(nil, perception.Config{RayRange: 10, Drive: perception.Drive{Wheeled: true, Acceleration: 1, TurnRate: 2, TurnAcceleration: 4}})
		for tick := range 400 {
			ranges := robot.scan()
			if tick >= c.blindFrom {
				ranges = slices.Repeat([]float64{c.failed}, len(ranges))
			}
			senses.Scan(ranges, firstAngle, angleStep)
			p := senses.Sense(perception.Body{Position: robot.position, Facing: robot.facing(), Velocity: robot.facing().Mul(robot.speed), Radius: 0.2, Speed: 0.8}, nil, 0.05)
			forward, turn := brain.Propose(p).Twist(p)
			orders = append(orders, [2]float64{forward, turn})
			robot.drive(orders[tick][0], orders[tick][1], 0.05)
		}
		assert.False(t, robot.touched, name)
		assert.Less(t, robot.position.Sub(brain.Goal).Len(), 0.05, name)
	}
}
