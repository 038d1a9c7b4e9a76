package sim2d_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/sim2d"
)

func TestAFarAgentThinksLessOftenAndKeepsTime(t *testing.T) {
	run := scene.Start(t, `
level: {size: [300, 20]}
duration: 10s
schedule: {around: player}
agents:
  - {name: player, kind: sentry, team: a, at: [5, 10]}
  - {name: near, kind: patrol, team: a, at: [10, 10], speed: 1, route: [[30, 10]]}
  - {name: far, kind: patrol, team: a, at: [210, 10], speed: 1, route: [[230, 10]]}
expect: [near.distance > 9.9, far.distance > 9.4]`)
	var turns, told [3]float64
	scene.Direct(t, run, func(w *sim2d.World) {
		for id := range turns {
			if !w.Rested(id) {
				turns[id], told[id] = turns[id]+1, told[id]+w.Percept(id).Dt
			}
		}
		switch w.Tick() {
		case 599:
			w.Damage(2, sim2d.Nobody, 1)
		case 600:
			assert.True(t, !w.Rested(2) && w.Percept(2).Self.Hurt, "a hit wakes it")
		}
	})
	assert.InDeltaSlice(t, []float64{600, 600, 21}, turns[:], 1)
	assert.InDeltaSlice(t, []float64{10, 10, 10}, told[:], 1e-9)
}
