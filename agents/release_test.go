package agents_test

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// everyKind has two of each kind that can stand in a yard, so that a new kind counts at once.
func everyKind() []byte {
	yaml, roster := "level: {size: [70, 50], walls: [{box: [20, 20, 26, 30]}, {box: [40, 8, 48, 9], height: 1.1}]}\nagents:\n", agents.Roster()
	for i, name := range slices.Sorted(maps.Keys(roster)) {
		if route := ""; !strings.HasPrefix(name, "dungeon/") {
			if roster[name].Role == "walker" {
				route = ", route: [[5, 5], [30, 5]]"
			} else if name == "navigator" {
				route = ", params: {goal: [30, 25]}, knows_map: false, drive: differential, acceleration: 8"
			}
			yaml += fmt.Sprintf("  - {kind: %s, count: 2, team: %d, health: 1000%s}\n", name, i%3, route)
		}
	}
	return []byte(yaml)
}

func TestTheReleaseIsThatOfTheseFights(t *testing.T) {
	digest := sha256.New()
	play := func(s *scenario.Scenario, err error) {
		require.NoError(t, err)
		s.Duration = min(s.Duration, 30)
		run, err := s.Start(agents.Roster(), 0)
		require.NoError(t, err)
		require.NoError(t, run.Play(t.Context()))
		summary, err := run.Summary()
		require.NoError(t, err)
		fmt.Fprintln(digest, summary.Hash)
	}
	play(scenario.Demo())
	play(scenario.Parse(nil, "kinds.yaml", everyKind()))
	examples, err := filepath.Glob("../examples/*.yaml")
	require.NoError(t, err)
	for _, path := range append(examples, "../testdata/families.yaml") {
		play(scenario.Load(path))
	}
	now := fmt.Sprintf("%.4x", digest.Sum(nil))
	assert.Equal(t, now, sim2d.Release, "runs or their states have changed; if that is meant, set Release in sim2d/release.go to %q", now)
}
