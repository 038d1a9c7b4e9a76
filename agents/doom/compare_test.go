package doom_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// This measures the table in docs/doom.md.
func TestASkaarjOutlivesAZombieman(t *testing.T) {
	const seeds = 100
	survived := map[string]float64{}
	for _, kind := range []string{"zombieman", "skaarj"} {
		s, err := scenario.Load("../../docs/doom.yaml")
		require.NoError(t, err)
		s.Replace = map[string]string{"zombieman": kind}
		var exposed, taken, takenEarly, dealt, deaths float64
		for s.Seed = 1; s.Seed <= seeds; s.Seed++ {
			run, err := s.Start(agents.Roster(), 1)
			require.NoError(t, err)
			w := run.World
			monster, player := &w.Agents()[0], &w.Agents()[1]
			play(w, 5)
			takenEarly += monster.Stats.DamageTaken / seeds
			for w.Tick() < run.Ticks && monster.Health > 0 {
				w.Step()
			}
			if monster.Health <= 0 {
				deaths++
			}
			survived[kind] += w.Time() / seeds
			exposed += float64(monster.Stats.Exposed) * w.Dt() / seeds
			taken, dealt = taken+monster.Stats.DamageTaken/seeds, dealt+player.Stats.DamageTaken/seeds
		}
		t.Logf("%s: survived %.1f s, died in %.0f, exposed %.1f s (%.0f%%), took %.0f (%.0f in 5 s), dealt %.0f",
			kind, survived[kind], deaths, exposed, 100*exposed/survived[kind], taken, takenEarly, dealt)
	}
	assert.Greater(t, survived["skaarj"], 4*survived["zombieman"])
}
