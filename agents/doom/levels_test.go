package doom_test

import (
	"flag"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
	"github.com/skulk-go/skulk/sim2d/level/wad"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

func freedoom(t testing.TB, file, name string) *level.Level {
	l, err := level.LoadFile(fixture.Freedoom(t, file), level.Options{Map: name})
	require.NoError(t, err)
	return l
}

// awake fills a level with the monsters of skill 4, all awake.
func awake(t testing.TB, l *level.Level, workers int, replace map[string]string) *sim2d.World {
	s := scenario.Duel(l)
	s.Things, s.Keys, s.Replace = true, map[string]string{"skill": "4", "awake": "true"}, replace
	run, err := s.Start(agents.Roster(), workers)
	require.NoError(t, err)
	return run.World
}

func play(w *sim2d.World, seconds float64) {
	for range int(seconds / w.Dt()) {
		w.Step()
	}
}

func hash(t *testing.T, w *sim2d.World) string {
	sum, err := w.Hash()
	require.NoError(t, err)
	return sum
}

// isClear reports whether a living body is inside the level, with the disc in its square clear of all that is shut.
func isClear(w *sim2d.World, b *perception.Body) bool {
	if w.Level().Doom.SectorAt(b.Position) == wad.NoSector {
		return false
	}
	corner := geom.Vec{X: b.Radius, Y: b.Radius}
	at := geom.From(b.Position)
	return !slices.ContainsFunc(w.Walls().AppendNear(nil, at.Sub(corner).Vec2(), at.Add(corner).Vec2()), func(id perception.WallID) bool {
		wall, line := w.Walls().Wall(id), w.Level().Doom.Lines[id]
		shut := line.Back == wad.NoSector || !b.Dead && line.Flags&wad.TwoSided != 0 && wall.Opening.Top <= wall.Opening.Bottom
		return shut && geom.Segment{A: geom.From(wall.A), B: geom.From(wall.B)}.Dist2(at) < b.Radius*b.Radius*0.999
	})
}

func TestNobodyLeavesAFreedoomLevel(t *testing.T) {
	every, levels, monsters := 9, 0, 0
	if flag.Lookup("full").Value.String() == "true" {
		every = 1
	}
	for _, file := range []string{"freedoom1.wad", "freedoom2.wad"} {
		data, err := os.ReadFile(fixture.Freedoom(t, file))
		require.NoError(t, err)
		directory, err := wad.Parse(data)
		require.NoError(t, err)
		for names := range slices.Chunk(directory.Maps(), every) {
			w := awake(t, freedoom(t, file, names[0]), 1, nil)
			stuck := map[int]bool{}
			for id := range w.Bodies() {
				stuck[id] = !isClear(w, &w.Bodies()[id])
			}
			for range 12 {
				play(w, 5)
				for id, body := range w.Bodies() {
					require.True(t, stuck[id] || body.Neutral || isClear(w, &body), "%s at %v on %s", w.Agents()[id].Name, body.Position, w.Level().Name)
				}
			}
			for id, agent := range w.Agents() {
				if !w.Bodies()[id].Neutral && strings.HasPrefix(agent.Kind, "doom/") {
					monsters++
				}
			}
			levels++
		}
	}
	t.Logf("%d levels, %d monsters", levels, monsters)
}

func TestWorkersAndNotesChangeNothing(t *testing.T) {
	l, skaarj := freedoom(t, "freedoom2.wad", "MAP12"), map[string]string{"zombieman": "skaarj"}
	plain, watched := awake(t, l, 1, skaarj), awake(t, l, 4, skaarj)
	watched.TakeNotes(true)
	play(plain, 8)
	play(watched, 8)
	assert.Equal(t, hash(t, plain), hash(t, watched))
}

func TestALoadedLevelGoesOnAlike(t *testing.T) {
	l, skaarj := freedoom(t, "freedoom1.wad", "E1M3"), map[string]string{"zombieman": "skaarj"}
	first, second := awake(t, l, 1, skaarj), awake(t, l, 1, skaarj)
	for range 8 {
		state, err := first.AppendState(nil)
		require.NoError(t, err)
		play(second, 1) // so that it seeks back
		require.NoError(t, second.LoadState(state))
		play(first, 2.3)
		play(second, 2.3)
		require.Equal(t, hash(t, first), hash(t, second), "tick %d", first.Tick())
	}
	assert.NotZero(t, first.Walls().Edits(), "no door moved")
}

func TestAWarmTickAllocatesNothing(t *testing.T) {
	w := awake(t, freedoom(t, "freedoom1.wad", "E1M3"), 1, nil)
	play(w, 1)
	runtime.GC()
	assert.Zero(t, testing.AllocsPerRun(1, func() { play(w, 10) }))
	assert.NotZero(t, w.Walls().Edits(), "no door moved")
}

func BenchmarkTheFullestLevel(b *testing.B) {
	l := freedoom(b, "freedoom1.wad", "E4M7")
	for b.Loop() {
		play(awake(b, l, 1, nil), 60)
	}
}

// The world asks again only where something has changed, which a level with doors and a horde puts to the test.
func TestExposureMissesNothing(t *testing.T) {
	for _, replace := range []map[string]string{nil, {"sentry": "rusher"}} {
		w := awake(t, freedoom(t, "freedoom1.wad", "E1M3"), 1, replace)
		want := make([]int, len(w.Bodies()))
		for range 900 {
			for id, body := range w.Bodies() {
				if !body.Dead && slices.ContainsFunc(w.Bodies(), func(other perception.Body) bool {
					return other.Team != body.Team && !other.Dead && body.Hostile(&other) &&
						geom.From(other.Position).Dist(geom.From(body.Position)) <= w.Agents()[other.ID].Sight && !w.Walls().Hidden(&other, &body)
				}) {
					want[id]++
				}
			}
			w.Step()
		}
		assert.NotZero(t, want[0])
		for id, agent := range w.Agents() {
			require.Equal(t, want[id], agent.Stats.Exposed, agent.Name)
		}
	}
}
