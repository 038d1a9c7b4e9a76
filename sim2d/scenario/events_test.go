package scenario

import (
	"math"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
)

// startLive starts a player, and a walker that sets off along +x after a second. It returns the walker's file too.
func startLive(t *testing.T) (*Run, string) {
	folder := t.TempDir()
	save(t, filepath.Join(folder, "walk.grl"), "vec(pace, 0)")
	require.NoError(t, os.WriteFile(filepath.Join(folder, "s.yaml"), []byte(`
level: {size: [40, 40]}
agents: [{name: you, kind: player, at: [5, 30]}, {name: walker, kind: walk.grl, at: [5, 5]}, {kind: doom/imp, at: [35, 35]}]`), 0o600))
	s, err := Load(filepath.Join(folder, "s.yaml"))
	require.NoError(t, err)
	run, err := s.Start(agents.Roster(), 1)
	require.NoError(t, err)
	return run, filepath.Join(folder, "walk.grl")
}

func save(t *testing.T, path, vector string) {
	source := "behavior walk(pace = 1) {\n let waited = true_time(pace > 0)\n vector: " + vector + "\n activation: if waited > 1s then 1 else 0\n}\n"
	require.NoError(t, os.WriteFile(path, []byte(source), 0o600))
}

func velocityAfter(run *Run, ticks, id int) []float64 {
	for range ticks {
		run.Step()
	}
	return run.World.Bodies()[id].Velocity[:]
}

func TestAPlayerDoesAsItWasLastSteered(t *testing.T) {
	run, _ := startLive(t)
	assert.Equal(t, []float64{0, 0}, velocityAfter(run, 5, 0))
	require.NoError(t, run.Apply(Event{Agent: "you", Steer: &Steering{Vector: mgl64.Vec2{0, -1}, Actions: []string{"shoot"}}}))
	assert.InDeltaSlice(t, []float64{0, -5}, velocityAfter(run, 30, 0), 1e-9)
	assert.Equal(t, 2, run.World.Agents()[0].Stats.Shots)
}

func TestTuningAndSwappingKeepState(t *testing.T) {
	run, file := startLive(t)
	assert.InDeltaSlice(t, []float64{5, 0}, velocityAfter(run, 70, 1), 1e-9)
	require.NoError(t, run.Apply(Event{Agent: "walker", Param: "pace", Value: 0}))
	assert.InDeltaSlice(t, []float64{0, 0}, velocityAfter(run, 1, 1), 1e-9)
	require.NoError(t, run.Apply(Event{Agent: "walker", Param: "pace", Value: float32(0.5)}))
	velocityAfter(run, 70, 1)
	assert.InDeltaSlice(t, []float64{2.5, 0}, velocityAfter(run, 1, 1), 1e-9)

	save(t, file, "vec(0, pace)")
	require.NoError(t, run.Swap(file))
	assert.InDeltaSlice(t, []float64{0, 2.5}, velocityAfter(run, 1, 1), 1e-9)

	save(t, file, "vec(pase, 0)")
	assert.ErrorContains(t, run.Swap(file), "walk.grl:3:")
	assert.InDeltaSlice(t, []float64{0, 2.5}, velocityAfter(run, 1, 1), 1e-9)

	require.False(t, run.World.Percept(1).Enemy.Known)
	save(t, file, "unit(enemy.position - self.position)")
	require.NoError(t, run.Swap(file))
	run.Step()
	assert.True(t, run.World.Percept(1).Enemy.Known, "it senses what the new network reads")
}

func TestABadEventChangesNothing(t *testing.T) {
	run, _ := startLive(t)
	run.Applied = func([]Event) { t.Error("an event was applied") }
	before, _ := run.World.Hash()
	for want, event := range map[string]Event{
		`unknown agent "waker"; did you mean "walker"?`: {Agent: "waker", Steer: &Steering{}},
		"which cannot be steered":                       {Agent: "walker", Steer: &Steering{}},
		"give finite numbers":                           {Agent: "you", Steer: &Steering{Face: mgl64.Vec2{math.NaN()}}},
		`did you mean "pace"?`:                          {Agent: "walker", Param: "pase", Value: 1.0},
		"cannot be +Inf; give a finite number":          {Agent: "walker", Param: "pace", Value: math.Inf(1)},
		"cannot be 2s":                                  {Agent: "walker", Param: "pace", Value: 2 * time.Second},
		"cannot be <nil>":                               {Agent: "walker", Param: "pace"},
		"whose parameters cannot change":                {Agent: "doom/imp", Param: "fast", Value: true},
		"does nothing":                                  {Agent: "you"},
	} {
		assert.ErrorContains(t, run.Apply(Event{Agent: "you", Steer: &Steering{Vector: mgl64.Vec2{1, 0}}}, event), want)
	}
	after, _ := run.World.Hash()
	assert.Equal(t, before, after)
}
