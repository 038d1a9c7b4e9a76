package sim2d_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/scene"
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

// menagerie has a body of each family, so that its state has a part from every driver.
const menagerie = `
level: {size: [14, 9], walls: [{box: [6, 3, 7, 5]}]}
schedule: {around: sentry, near: 3, budget: 2}
agents:
  - {kind: sentry, at: [2, 2], health: .inf}
  - {kind: skaarj, at: [11, 7], facing: 200, team: b}
  - {kind: dungeon/mummy, at: [4, 1], team: b}
  - {kind: dungeon/party, at: [1, 7], route: [[9, 7]]}
  - {kind: doom/imp, at: [12, 1], facing: 180, team: b}`

// FuzzLoadState stands for a checkpoint from other code: one that loads must be safe to hash.
func FuzzLoadState(f *testing.F) {
	state, err := scene.Play(f, menagerie+"\nduration: 2s").World.AppendState(nil)
	require.NoError(f, err)
	f.Add(uint16(0), []byte{})
	f.Fuzz(func(t *testing.T, at uint16, patch []byte) {
		changed := slices.Clone(state)
		copy(changed[int(at)%len(changed):], patch)
		if w := scene.Start(t, menagerie).World; w.LoadState(changed) == nil {
			_, err := w.Hash()
			require.NoError(t, err)
		}
	})
}
