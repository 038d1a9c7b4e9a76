package sim2d_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/sim2d"
)

func TestRangeNoiseIsSeededAndOfTheGivenSize(t *testing.T) {
	errorsOf := func(seed int) (errors []float64) {
		run := scene.Start(t, fmt.Sprintf(`{level: {size: [9, 9]}, seed: %d, agents: [{kind: statue, at: [5, 5], speed: 0, turn_rate: 1e-9, rays: 4, range_noise: 0.1}]}`, seed),
			scene.Brains{"statue": func() behaviors.Behavior { return behaviors.NewFollowWall() }})
		scene.Direct(t, run, func(w *sim2d.World) {
			assert.Len(t, w.Percept(0).CastRays(), 4)
			for _, ray := range w.Percept(0).CastRays() {
				if ray.Angle == 0 {
					errors = append(errors, ray.Distance-4)
				}
			}
		})
		return errors
	}
	errors, sum, squares := errorsOf(1), 0.0, 0.0
	for _, e := range errors {
		sum, squares = sum+e, squares+e*e
	}
	assert.InDelta(t, 0, sum/float64(len(errors)), 0.01)
	assert.InDelta(t, 0.1, math.Sqrt(squares/float64(len(errors))), 0.01)
	assert.Equal(t, errors, errorsOf(1))
	assert.NotEqual(t, errors, errorsOf(2))
}

func TestSlidingAlongAWallIsOneCollision(t *testing.T) {
	scene.Play(t, `
level: {size: [40, 9]}
duration: 4s
agents: [{name: careless, kind: seeker, at: [1, 7]}, {name: careful, kind: robot, at: [9, 7], drive: differential}]
expect: [careless.collisions == 1, careful.collisions == 0, careful.distance > 15]`, scene.Brains{
		"seeker": func() behaviors.Behavior { return behaviors.NewSeek([2]float64{1000, 1000}) },
		"robot":  func() behaviors.Behavior { return behaviors.NewKeepClear(behaviors.NewSeek([2]float64{1000, 1000})) },
	})
}

func TestARobotsRaysShowBodiesAndSpanItsArc(t *testing.T) {
	for keys, want := range map[string][]float64{"drive: holonomic": {3, 7, 3}, "drive: differential": {3, 2.6, 3}, "knows_map: false": {3, 2.6, 3}} {
		w := scene.Start(t, `{level: {size: [20, 6]}, agents: [{kind: b, at: [2, 3], facing: 0, rays: 3, ray_arc: 180, ray_range: 7, `+keys+`}, {kind: sentry, at: [5, 3]}]}`,
			scene.Brains{"b": func() behaviors.Behavior { return behaviors.NewFollowWall() }}).World
		w.Step()
		for i, ray := range w.Percept(0).CastRays() {
			assert.InDelta(t, want[i], ray.Distance, 1e-5, keys)
		}
	}
}
