package behaviors_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
)

type vec = mgl64.Vec2

func goingTo(goal vec) scene.Brains {
	return scene.Brains{"walker": func() behaviors.Behavior { return behaviors.NewGoTo(goal) }}
}

// walk sends one agent to a goal in a 30 m by 20 m room, and returns its lines up to its arrival.
func walk(t *testing.T, walls string, from, goal vec, rate int) scene.Lines {
	t.Helper()
	lines := scene.Play(t, fmt.Sprintf(`
level: {size: [30, 20], walls: [%s]}
rate: %d
duration: 25s
agents: [{kind: walker, at: [%v, %v]}]
expect: [walker.stuck_s < 1]
`, walls, rate, from[0], from[1]), goingTo(goal)).Of("walker")
	arrival := slices.IndexFunc(lines, func(l scene.Line) bool { return l.From(goal) < 0.4 })
	require.Positive(t, arrival, "it ended at %v", lines.Last().At())
	return lines[:arrival+1]
}

// reversals counts how often a path turns back along y by more than a tenth of a radius.
func reversals(lines scene.Lines) (count int) {
	extreme, way := lines[0].Y, 0.0
	for _, line := range lines {
		if step := line.Y - extreme; step*way > 0 {
			extreme = line.Y
		} else if math.Abs(step) > 0.04 {
			if way != 0 {
				count++
			}
			extreme, way = line.Y, step
		}
	}
	return count
}

var obstacles = map[string]struct {
	walls      string
	from, goal vec
}{
	"a pillar dead ahead": {"box: [14, 9, 16, 11]", vec{5, 10}, vec{25, 10}},
	"a U":                 {"line: [[10, 6], [18, 6], [18, 14], [10, 14]]", vec{5, 10}, vec{25, 10}},
	"a 30-degree corner":  {"line: [[10, 7.32], [20, 10], [10, 12.68]]", vec{5, 10}, vec{25, 10}},
	"a goal by a wall":    {"box: [14, 5, 16, 15]", vec{5, 10}, vec{16.4, 10}},
	"a spiral":            {"line: [[12, 8], [8, 8], [8, 12], [15, 12], [15, 5], [5, 5], [5, 15]]", vec{10, 10}, vec{25, 10}},
}

func TestGoToGetsPastObstaclesAtAnyTickRate(t *testing.T) {
	for name, c := range obstacles {
		t.Run(name, func(t *testing.T) {
			usual := walk(t, c.walls, c.from, c.goal, 60).Last().Time
			for _, rate := range []int{10, 30, 240} {
				assert.InEpsilon(t, usual, walk(t, c.walls, c.from, c.goal, rate).Last().Time, 0.05, "at %d Hz", rate)
			}
		})
	}
}

func TestItPicksOneSideOfAPillarAndKeepsIt(t *testing.T) {
	for name, brain := range map[string]func() behaviors.Behavior{
		"go_to":       func() behaviors.Behavior { return behaviors.NewGoTo(vec{25, 10}) },
		"avoid_walls": func() behaviors.Behavior { return behaviors.NewAvoidWalls(behaviors.NewArrive(vec{25, 10})) },
	} {
		lines := scene.Play(t, `
level: {size: [30, 20], walls: [polygon: [[14, 9.6], [14.6, 9], [15.4, 9], [16, 9.6], [16, 10.4], [15.4, 11], [14.6, 11], [14, 10.4]]]}
duration: 6s
agents: [{kind: walker, at: [12, 10]}]
expect: [walker.stuck_s == 0]
`, scene.Brains{"walker": brain}).Of("walker")
		assert.Greater(t, math.Abs(lines.Between(0.5, 1)[0].Y-10), 0.4, name)
		assert.Equal(t, 1, reversals(lines), name)
		assert.Less(t, lines.Last().From(vec{25, 10}), 0.4, name)
	}
}

func door(bodies float64) string {
	return fmt.Sprintf("box: [14.75, 0, 15.25, %v], box: [14.75, %v, 15.25, 20]", 10-0.4*bodies, 10+0.4*bodies)
}

func TestDoorways(t *testing.T) {
	for _, bodies := range []float64{1.2, 1.5, 2} {
		for _, y := range [][2]float64{{10, 10}, {7, 13}, {10.3, 10.3}, {12, 9}, {14, 6.5}} {
			t.Run(fmt.Sprint(bodies, " bodies wide, from ", y), func(t *testing.T) {
				lines := walk(t, door(bodies), vec{8, y[0]}, vec{22, y[1]}, 60)
				assert.LessOrEqual(t, reversals(lines), 2)
				assert.Less(t, lines.Last().Time, 5.0)
			})
		}
	}
}

func TestTwoCrowdsGetThroughOneDoor(t *testing.T) {
	for _, bodies := range []float64{1.2, 1.5, 2} {
		for seed := range 3 {
			yaml := fmt.Sprintf("level: {size: [30, 20], walls: [%s]}\nseed: %d\nrate: 30\nduration: 60s\nagents:\n", door(bodies), seed)
			for i := range 10 {
				y := 5.5 + float64(i)
				yaml += fmt.Sprintf("  - {name: east%d, kind: patrol, team: a, at: [10, %v], route: [[15, 10], [26, %v]]}\n", i, y, y)
				yaml += fmt.Sprintf("  - {name: west%d, kind: patrol, team: a, at: [20, %v], route: [[15, 10], [4, %v]]}\n", i, y, y)
			}
			take := scene.Play(t, yaml)
			for i := range 10 {
				assert.Greater(t, take.Of(fmt.Sprint("east", i)).Last().X, 25.0, "%v bodies wide, seed %d", bodies, seed)
				assert.Less(t, take.Of(fmt.Sprint("west", i)).Last().X, 5.0, "%v bodies wide, seed %d", bodies, seed)
			}
		}
	}
}

func TestACrowdAtOnePointComesToRest(t *testing.T) {
	goal := vec{15, 10}
	arriving := scene.Brains{"walker": func() behaviors.Behavior { return behaviors.NewArrive(goal) }}
	for name, brains := range map[string]scene.Brains{"arrive": arriving, "go_to": goingTo(goal)} {
		take := scene.Play(t, `{level: {size: [30, 20]}, duration: 15s, agents: [{kind: walker, count: 30}]}`, brains)
		for i := range 30 {
			settled := take.Of(fmt.Sprint("walker", i+1)).Between(10, 16)
			assert.Less(t, settled[0].From(goal), 3.5, name)
			for _, line := range settled {
				require.LessOrEqual(t, line.From(settled[0].At()), 0.004, name)
			}
		}
	}
}

func TestSeekAndFleeThatCancelDoNotFreezeIt(t *testing.T) {
	lines := scene.Play(t, `{level: {size: [30, 20]}, duration: 1s, agents: [{kind: walker, at: [15, 10]}]}`,
		scene.Brains{"walker": func() behaviors.Behavior {
			return arbiter.Blend(behaviors.NewFlee(vec{5, 10}), behaviors.NewFlee(vec{25, 10}))
		}}).Of("walker")
	assert.InDelta(t, 20, lines.Last().X, 1e-9)
}
