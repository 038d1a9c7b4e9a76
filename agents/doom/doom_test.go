package doom_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

func TestMonstersAndOtherAgentsSeeBlockAndHurtEachOther(t *testing.T) {
	take := scene.Play(t, `
level: {size: [30, 3]}
duration: 12s
agents:
  - {name: baron, kind: doom/baron, at: [2, 1.5], facing: 180}
  - {name: rusher, kind: rusher, at: [28, 1.5], facing: 180, health: .inf}
expect: [baron.damage_taken > 50, baron.hits > 5, rusher.damage_taken > 50]`)
	baron, rusher := take.Of("baron"), take.Of("rusher")
	for i := range baron {
		require.GreaterOrEqual(t, baron[i].From(rusher[i].At()), 24.0/32+0.4)
	}
	assert.Equal(t, "idle", baron[0].Leader)
	assert.Subset(t, baron.Leaders(), []string{"chase", "attack", "flinch"})
	assert.Subset(t, baron.Last().Facts, map[string]any{"target": "rusher"})
	assert.Contains(t, []any{"damage", "noise"}, baron.Last().Facts["woke_by"])
}

func TestASkaarjHearsAMonstersAttack(t *testing.T) {
	take := scene.Play(t, `
level: {size: [30, 20], walls: [box: [0, 9, 22, 11]]}
duration: 6s
agents:
  - {kind: doom/zombieman, team: a, at: [2, 2]}
  - {kind: sentry, team: b, at: [12, 2], armed: false, health: .inf}
  - {name: skaarj, kind: skaarj, team: b, at: [5, 15]}`)
	assert.Contains(t, take.Of("skaarj").Leaders(), "investigate")
}

func TestNeitherTheMetreNorTheRateMatters(t *testing.T) {
	end := func(metre float64, rate int) []float64 {
		take := scene.Play(t, fmt.Sprintf(`
level: {metre: %v, size: [%v, %[2]v], walls: [{box: [%v, %[3]v, %v, %[4]v]}]}
duration: 15s
rate: %v
agents:
  - {name: imp, kind: doom/imp, at: [%[1]v, %[1]v], params: {awake: true}}
  - {name: player, kind: sentry, at: [%[6]v, %[6]v], armed: false, health: .inf}`, metre, 20*metre, 6*metre, 9*metre, rate, 18*metre))
		imp := take.Of("imp").Last()
		return []float64{imp.X / metre, imp.Y / metre, take.World.Agents()[1].Stats.DamageTaken}
	}
	want := end(1, 35)
	assert.NotZero(t, want[2])
	for metre, rate := range map[float64]int{32: 35, 1: 60, 16: 1, 0.25: 144} {
		assert.Equal(t, want, end(metre, rate))
	}
}

func start(t *testing.T, yaml string) (*scenario.Run, error) {
	path := filepath.Join(t.TempDir(), "s.yaml")
	require.NoError(t, os.WriteFile(path, []byte(yaml), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(filepath.Dir(path), "still.grl"), []byte("behavior still() {\n activation: 1\n}"), 0o600))
	s, err := scenario.Load(path)
	if err != nil {
		return nil, err
	}
	return s.Start(agents.Roster(), 1)
}

func TestThingsFillALevel(t *testing.T) {
	kinds := func(keys string) map[string]int {
		run, err := start(t, fmt.Sprintf("level: %s\nthings: true\n%s", fixture.Freedoom(t, "freedoom1.wad"), keys))
		require.NoError(t, err)
		assert.Equal(t, "player", run.World.Agents()[0].Name)
		counts := map[string]int{}
		for _, agent := range run.World.Agents() {
			counts[agent.Kind]++
		}
		return counts
	}
	easy, medium, hard := kinds("skill: 1"), kinds(""), kinds("skill: 5\nfast: true\npreset: article")
	assert.Less(t, easy["doom/imp"], hard["doom/imp"])
	assert.Subset(t, medium, map[string]int{"doom/imp": 7, "sentry": 1})
	assert.Subset(t, kinds("replace: {imp: skaarj, Shotgun Guy: demon, zombieman: still.grl}\nagents: [{name: player, kind: rusher}]"),
		map[string]int{"skaarj": 7, "doom/demon": medium["doom/demon"] + medium["doom/shotgun_guy"], "still.grl": medium["doom/zombieman"], "rusher": 1})
}

func TestBadScenarios(t *testing.T) {
	for keys, want := range map[string]string{
		"things: true":                           "s.yaml:2:9: s.yaml is not a Doom level",
		"skill: 6":                               "s.yaml:2:8: skill is",
		"fast: true":                             "s.yaml:2:7: fast is for Doom's monsters",
		"skil: 2":                                `s.yaml:2:1: unknown key "skil" in the scenario; did you mean "skill"?`,
		"skill: [2]":                             "s.yaml:2:8: skill is a list of 1; give it one value",
		"awake: 2":                               `s.yaml:2:8: awake is "2"; write true or false`,
		"preset: wiki":                           "write engine or article",
		"replace: [imp]":                         "such as {rusher: guard.grl}",
		"replace: {imp: skaarj}":                 "has no agent of a kind to replace",
		"replace: {imps: skaarj}":                `s.yaml:2:10: cannot replace: unknown kind "imps"; did you mean "doom/imp"?`,
		"replace: {imp: skarj}":                  `did you mean "skaarj"?`,
		"replace: {imp: demon, doom/imp: baron}": "doom/imp is replaced twice",
		"agents: [{kind: imp}]":                  `did you mean "doom/imp"?`,
		"agents: [{kind: doom/imp, radius: 1}]":  `s.yaml:2:35: a doom/imp follows Doom's rules, and takes no "radius"`,
		"agents: [{kind: doom/imp, params: {fats: true}}]":        `did you mean "fast"?`,
		"agents: [{kind: doom/imp, params: {fast: 2}}]":           "write true or false",
		"agents: [{kind: doom/imp, params: {preset: [1, 2, 3]}}]": "write engine or article",
		"agents: [{kind: doom/spiderdemon, at: [3, 3]}]":          "partly inside a wall",
	} {
		_, err := start(t, "level: {size: [20, 20]}\n"+keys)
		assert.ErrorContains(t, err, want, keys)
	}
}

func TestNobodyEntersTheWallsOfAFlatLevel(t *testing.T) {
	for seed := range 6 {
		run := scene.Start(t, fmt.Sprintf(`
level: {size: [40, 30], walls: [{box: [10, 10, 14, 12]}, {polygon: [[20, 5], [24, 5], [22, 9]]}, {box: [25, 18, 33, 21], height: 1.1}, {line: [[30, 0], [34, 12]]}]}
seed: %d
skill: 5
agents:
  - {kind: rusher, count: 3, team: players, health: .inf}
  - {kind: doom/cyberdemon}
  - {kind: doom/arch_vile, count: 2}
  - {kind: doom/pain_elemental, count: 3}
  - {kind: doom/barrel, count: 8}
  - {kind: doom/shotgun_guy, count: 10}`, seed))
		require.NoError(t, run.Play(t.Context(), func(w *sim2d.World) error {
			for id, body := range w.Bodies() {
				aloft := w.Level().Low(body.Position) && body.Feet >= 1.1-w.Level().Step // flown or thrown there
				if !body.Dead && w.Level().Solid(body.Position) && !aloft {
					return fmt.Errorf("%s is in a wall at %v", w.Agents()[id].Name, body.Position)
				}
			}
			return nil
		}))
	}
}
