package sim2d_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/internal/scene"
)

const skirmish = `
level: {size: [30, 20], walls: [{box: [8, 6, 10, 12]}, {box: [18, 8, 22, 10], height: 1.1}, {box: [13, 15, 16, 17]}]}
agents:
  - {kind: skaarj, count: 4, team: a, health: 40}
  - {kind: skaarj, count: 3, team: b}
  - {kind: rusher, team: b, health: 10}`

func TestALoadedWorldGoesOnAlike(t *testing.T) {
	goesOnAlike(t, skirmish)
	goesOnAlike(t, skirmish+"\nschedule: {around: rusher, near: 3, budget: 3}")
}

func goesOnAlike(t *testing.T, skirmish string) {
	first := scene.Start(t, skirmish).World
	for range 12 {
		state, err := first.AppendState(nil)
		require.NoError(t, err)
		second := scene.Start(t, skirmish).World
		require.NoError(t, second.LoadState(state))
		for range 97 {
			first.Step()
			second.Step()
		}
		want, _ := first.Hash()
		got, _ := second.Hash()
		require.Equal(t, want, got, "tick %d", first.Tick())
	}
}

func TestACutOffStateIsAnError(t *testing.T) {
	state, err := scene.Play(t, skirmish+"\nduration: 1s").World.AppendState(nil)
	require.NoError(t, err)
	for size := 0; size < len(state); size += 97 {
		assert.Error(t, scene.Start(t, skirmish).World.LoadState(state[:size]), "%d bytes", size)
	}
}
