package doom_test

import (
	"bytes"
	"flag"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
	wadfile "github.com/skulk-go/skulk/sim2d/level/wad"
	"github.com/skulk-go/skulk/sim2d/record"
	"github.com/skulk-go/skulk/sim2d/render"
	"github.com/skulk-go/skulk/sim2d/scenario"
	"github.com/skulk-go/skulk/sim2d/view"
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
		directory, err := wadfile.Parse(data)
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
	edits := w.Walls().Edits()
	runtime.GC()
	assert.Zero(t, testing.AllocsPerRun(1, func() { play(w, 10) }))
	assert.Greater(t, w.Walls().Edits(), edits, "no door moved")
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

// atADoor starts a scenario on E1M1, which has doors at (960, -24) and (544, 1024).
func atADoor(t *testing.T, workers int, yaml string) *scenario.Run {
	folder := os.DirFS(filepath.Dir(fixture.Freedoom(t, "freedoom1.wad")))
	s, err := scenario.Parse(folder, "doors.yaml", []byte("level: {file: freedoom1.wad, map: E1M1}\nduration: 30s\n"+yaml))
	require.NoError(t, err)
	run, err := s.Start(agents.Roster(), workers)
	require.NoError(t, err)
	return run
}

const porter = "agents: [{name: player, kind: patrol, health: .inf, at: [-160, 304], route: [[1100, -200], [-160, 304]], loop: true}]\n"

func TestAPatrolGoesThroughFreedoomsDoors(t *testing.T) {
	for _, things := range []string{"", "things: true\nskill: 1"} {
		run, inDoor := atADoor(t, 1, porter+things), false
		var file bytes.Buffer
		writer, err := record.NewWriter(&file, run)
		require.NoError(t, err)
		var film render.Film
		require.NoError(t, run.Play(t.Context(), writer.Observe, film.Observe, new(view.Page).Observe, func(w *sim2d.World) error {
			body := &w.Bodies()[0]
			inDoor = inDoor || w.Level().Solid(body.Position) // as the level was loaded
			require.True(t, isClear(w, body))
			return nil
		}))
		require.NoError(t, writer.Close())
		assert.True(t, inDoor, things)

		unwatched := atADoor(t, 4, porter+things).World
		play(unwatched, 30)
		assert.Equal(t, hash(t, run.World), hash(t, unwatched))

		path := filepath.Join(t.TempDir(), "doors.skr")
		require.NoError(t, os.WriteFile(path, file.Bytes(), 0o600))
		recording, err := record.Open(path)
		require.NoError(t, err)
		for _, from := range []int{0, 700, 1300} {
			replay, err := recording.Replay(agents.Roster(), 2)
			require.NoError(t, err)
			require.NoError(t, replay.Seek(t.Context(), from))
			require.NoError(t, replay.Play(t.Context()))
			assert.Nil(t, replay.Difference)
			assert.True(t, replay.Exact)
		}
	}
}

func TestOpeningDoorsAllocatesNothing(t *testing.T) {
	w := atADoor(t, 1, porter).World
	play(w, 120)
	edits := w.Walls().Edits()
	assert.Zero(t, testing.AllocsPerRun(1, func() { play(w, 60) }))
	assert.Greater(t, w.Walls().Edits(), edits, "no door moved")
}

func TestThePlayerOpensTheDoorThatItWalksInto(t *testing.T) {
	for vector, passes := range map[mgl64.Vec2]bool{{1, 0}: true, {0, 0.1}: false} {
		run := atADoor(t, 1, "agents: [{name: you, kind: player, at: [510, 1024]}]")
		edits := run.World.Walls().Edits()
		require.NoError(t, run.Apply(scenario.Event{Agent: "you", Steer: &scenario.Steering{Vector: vector}}))
		play(run.World, 2)
		assert.Equal(t, passes, run.World.Bodies()[0].Position[0] > 570)
		assert.Equal(t, passes, run.World.Walls().Edits() > edits)
	}
}
