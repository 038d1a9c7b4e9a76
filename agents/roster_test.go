package agents_test

import (
	"fmt"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

func TestASentryTurnsUntilItSeesAndThenShoots(t *testing.T) {
	sentry := scene.Play(t, `
level: {size: [20, 20]}
duration: 6s
agents:
  - {name: sentry, kind: sentry, at: [10, 10], facing: 0}
  - {name: target, kind: sentry, at: [4, 10], armed: false}
expect: [sentry.distance == 0, sentry.hits >= 5, target.shots == 0]
`).Of("sentry")
	assert.Equal(t, []string{"watch", "shoot"}, sentry.Leaders())
}

func TestAPatrolWalksItsRoute(t *testing.T) {
	const room = `
level: {size: [20, 20], walls: [box: [9, 0, 11, 6]]}
duration: 30s
agents: [{name: guard, kind: patrol, at: [2, 2], route: [[18, 2], [18, 18], [2, 18]], loop: %v}]
expect: [guard.stuck_s < 0.1]
`
	visits := func(lines scene.Lines, at mgl64.Vec2) (count int) {
		for i := 1; i < len(lines); i++ {
			if lines[i].From(at) < 0.4 && lines[i-1].From(at) >= 0.4 {
				count++
			}
		}
		return count
	}
	once := scene.Play(t, fmt.Sprintf(room, false)).Of("guard")
	assert.Equal(t, 1, visits(once, mgl64.Vec2{18, 2}))
	assert.Less(t, once.Last().From(mgl64.Vec2{2, 18}), 0.1)
	assert.Equal(t, 3, visits(scene.Play(t, fmt.Sprintf(room, true)).Of("guard"), mgl64.Vec2{18, 2}))
}

func TestARusherChargesAndShoots(t *testing.T) {
	rusher := scene.Play(t, `
level: {size: [30, 20]}
duration: 10s
agents:
  - {name: rusher, kind: rusher, at: [2, 10], facing: 0}
  - {name: target, kind: sentry, at: [28, 10], armed: false}
expect: [target.alive == false, rusher.stuck_s == 0]
`).Of("rusher")
	assert.InDelta(t, 2, rusher.Last().From(mgl64.Vec2{28, 10}), 0.2)
}

const melee = `
level:
  size: [60, 60]
  walls: [box: [10, 10, 16, 14], box: [40, 12, 43, 25], box: [15, 35, 18, 50], {box: [28, 28, 34, 29], height: 1.1}, polygon: [[40, 40], [50, 42], [45, 50]]]
duration: 4s
agents:
  - {kind: skaarj, team: red, count: 30, at: random, health: 60}
  - {name: blue, kind: skaarj, team: blue, count: 30, at: random, health: .inf}
  - {kind: rusher, team: blue, count: 5, at: random}
  - {kind: sentry, team: red, count: 5, at: random}
`

func startMelee(t *testing.T, seed uint64, workers int) *scenario.Run {
	s, err := scenario.Parse(nil, "melee", []byte(melee))
	require.NoError(t, err)
	s.Seed = seed
	run, err := s.Start(agents.Roster(), workers)
	require.NoError(t, err)
	return run
}

func TestTheSeedDecidesARunAndTheWorkersDoNot(t *testing.T) {
	hash := func(seed uint64, workers int) string {
		run := startMelee(t, seed, workers)
		require.NoError(t, run.Play(t.Context()))
		summary, err := run.Summary()
		require.NoError(t, err)
		return summary.Hash
	}
	alone := hash(1, 1)
	assert.Equal(t, alone, hash(1, 8))
	assert.NotEqual(t, alone, hash(2, 1))
}

func TestATickAllocatesNothingOnceWarm(t *testing.T) {
	world := startMelee(t, 1, 1).World
	second := func() {
		for range 60 {
			world.Step()
		}
	}
	second()
	runtime.GC() // which would empty a sync.Pool
	runtime.GC()
	assert.Zero(t, testing.AllocsPerRun(1, func() {
		for range 3 {
			second()
		}
	}))
}

func TestAPatrolPassesOverPointsThatItCannotStandOn(t *testing.T) {
	guard := scene.Play(t, `
level: {size: [20, 20], walls: [box: [10, 10, 14, 14]]}
duration: 12s
agents:
  - {name: guard, kind: patrol, team: a, at: [2, 12], route: [[9.9, 12], [5, 5], [18, 2]]}
  - {name: ally, kind: sentry, team: a, at: [5, 5]}
`).Of("guard")
	assert.Less(t, guard.Last().From(mgl64.Vec2{18, 2}), 0.1)
}

// The runtime makes a few objects of its own for goroutines, when it likes, so this rounds down by the tick.
func TestWorkersAddNoAllocationToATick(t *testing.T) {
	world := startMelee(t, 1, 2).World
	for range 60 {
		world.Step()
	}
	assert.Zero(t, testing.AllocsPerRun(180, world.Step))
}
