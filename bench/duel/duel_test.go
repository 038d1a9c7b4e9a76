package duel

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level"
)

func realLevels(t *testing.T) []*level.Level {
	if testing.Short() {
		t.Skip("it simulates hours")
	}
	t.Parallel()
	levels, err := Levels(fixture.Shared(t, "levels/movingai/hog2"), filepath.Dir(fixture.Freedoom(t, "freedoom1.wad")))
	require.NoError(t, err)
	return levels
}

func TestDuelsAgainstASentry(t *testing.T) {
	var table Table
	for _, l := range realLevels(t) {
		require.NoError(t, table.Add(l, Opponents[0], 1, 20))
	}
	assert.GreaterOrEqual(t, float64(table.Believable)/float64(table.Duels), 0.95, "%q", table.Failures)
	assert.LessOrEqual(t, table.Damage, table.RusherDamage/3)
}

func TestAnExplorerRoamsTenMinutesWithoutSticking(t *testing.T) {
	for _, l := range realLevels(t) {
		d, err := Stage(l, 1, "explorer", Opponents[0])
		require.NoError(t, err)
		d.Agents = d.Agents[:1]
		w, err := d.Start()
		require.NoError(t, err)

		var stall Stall
		visited := map[[2]int]bool{} // squares of 2 m
		for range 600 * rate {
			w.Step()
			stall.Observe(w, 0)
			at := geom.From(w.Bodies()[0].Position).Scale(0.5 / l.Metre)
			visited[[2]int{int(at.X), int(at.Y)}] = true
		}
		t.Logf("%s: %d squares, stalled for %.2f s at most", l.Name, len(visited), stall.Longest)
		assert.LessOrEqual(t, stall.Longest, 1.0, l.Name)
		assert.Greater(t, w.Agents()[0].Stats.Distance/l.Metre, 1500.0, l.Name)
		assert.Greater(t, len(visited), 50, l.Name)
	}
}

func TestDuelsAgainstAPatrolWhereCoverLasts(t *testing.T) {
	var table Table
	for _, l := range realLevels(t) {
		require.NoError(t, table.Add(l, Opponents[1], 1, 8))
	}
	assert.GreaterOrEqual(t, float64(table.BelievableIfLasting)/float64(table.Lasting), 0.95, "%q", table.Failures)
	assert.LessOrEqual(t, table.Damage, table.RusherDamage/3)
}
