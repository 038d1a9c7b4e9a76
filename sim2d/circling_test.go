package sim2d_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
)

// heading is a brain that only chooses a vector.
type heading func(p *perception.Percept) geom.Vec

func (h heading) Propose(p *perception.Percept) behaviors.Proposal {
	return behaviors.Proposal{Vector: h(p).Vec2(), Activation: 1}
}

// orbit runs round a circle at 5 m a second, and asks the way to any goals.
func orbit(metres float64, goals ...vec) heading {
	return func(p *perception.Percept) geom.Vec {
		for _, goal := range goals {
			p.Travel(goal)
		}
		return geom.Polar(float64(p.Tick) * p.Dt * 5 / metres)
	}
}

func TestGoingInCirclesIsBeingStuck(t *testing.T) {
	for name, c := range map[string]struct {
		brain       behaviors.Behavior
		least, most float64 // of 30 s
	}{
		"a tight orbit":               {orbit(0.6), 27, 30},
		"a wide one, short of a goal": {orbit(2, vec{18, 18}), 24, 30},
		"a wide one round the goal":   {orbit(2, vec{10, 12}), 24, 30},
		"a wide one for its own sake": {orbit(2), 0, 0},
		"dithering between two goals": {heading(func(p *perception.Percept) geom.Vec {
			return geom.From(p.Travel(vec{float64(2 + 16*(p.Tick/10%2)), 10}))
		}), 26, 30},
		"waiting for ever on its way": {heading(func(p *perception.Percept) geom.Vec {
			return geom.From(p.Travel(vec{18, 18})).Scale(0)
		}), 17, 20},
		"trembling":         {heading(func(p *perception.Percept) geom.Vec { return geom.Vec{X: float64(p.Tick%2) - 0.5} }), 24, 30},
		"a step and a rest": {heading(func(p *perception.Percept) geom.Vec { return geom.Vec{X: [...]float64{1, -1, 0}[p.Tick/15%3]} }), 0, 0},
	} {
		w := room(t, sim2d.Config{})
		w.Add(sim2d.Spec{At: vec{10, 10}}, c.brain)
		run(w, 30)
		assert.InDelta(t, (c.least+c.most)/2, float64(w.Agents()[0].Stats.Stuck)/w.Rate(), (c.most-c.least)/2, name)
	}
}

func TestHonestWalksInASmallAreaAreNotCircles(t *testing.T) {
	const comb = "[box: [1.2, 0, 1.3, 5], box: [2.4, 1, 2.5, 6], box: [3.6, 0, 3.7, 5], box: [4.8, 1, 4.9, 6], box: [6, 0, 6.1, 5]]"
	for name, yaml := range map[string]string{
		"a tiny loop":   "level: {size: [9, 9]}\nagents: [{kind: patrol, at: [4, 4], route: [[4, 4], [5, 4], [5, 5], [4, 5]], loop: true}]",
		"a small loop":  "level: {size: [9, 9]}\nagents: [{kind: patrol, at: [3, 3], route: [[3, 3], [6, 3], [5, 6]], loop: true}]",
		"to and fro":    "level: {size: [9, 9]}\nagents: [{kind: patrol, at: [4, 4], route: [[4, 4], [5, 4]], loop: true}]",
		"a winding way": "level: {size: [7.2, 6], walls: " + comb + "}\nagents: [{kind: patrol, at: [0.6, 0.6], route: [[6.6, 0.6], [0.6, 0.6]], loop: true}]",
		"an explorer":   "level: {size: [5, 5]}\nagents: [kind: explorer]",
		"a skaarj": `level: {size: [30, 20], walls: [box: [7, 13, 10, 16]]}
agents: [{kind: skaarj, at: [10, 10], health: .inf}, {kind: sentry, at: [24, 10], facing: 180, health: .inf}]`,
	} {
		for seed := range 5 {
			w := scene.Start(t, fmt.Sprintf("seed: %d\n%s", seed, yaml)).World
			run(w, 60)
			stats := w.Agents()[0].Stats
			assert.Greater(t, stats.Distance, 20.0, name)
			assert.Less(t, stats.Stuck, 6, name)
		}
	}
}

func TestAWandererIsNotGoingInCircles(t *testing.T) {
	for seed := range 5 {
		w := scene.Start(t, fmt.Sprintf("{seed: %d, level: {size: [4, 4]}}", seed)).World
		w.Add(sim2d.Spec{At: vec{2, 2}}, behaviors.NewAvoidWalls(behaviors.NewWander()))
		run(w, 60)
		assert.Greater(t, w.Agents()[0].Stats.Distance, 100.0)
		assert.Less(t, w.Agents()[0].Stats.Stuck, 6)
	}
}

func TestASaveKeepsTheCountOfACircle(t *testing.T) {
	var worlds [2]*sim2d.World
	for i := range worlds {
		worlds[i] = room(t, sim2d.Config{})
		worlds[i].Add(sim2d.Spec{At: vec{10, 10}}, orbit(2, vec{18, 18}))
	}
	run(worlds[0], 3)
	state, err := worlds[0].AppendState(nil)
	require.NoError(t, err)
	require.NoError(t, worlds[1].LoadState(state))
	run(worlds[0], 4)
	run(worlds[1], 4)
	assert.Positive(t, worlds[0].Agents()[0].Stats.Stuck)
	assert.Equal(t, worlds[0].Agents()[0].Stats.Stuck, worlds[1].Agents()[0].Stats.Stuck)
}
