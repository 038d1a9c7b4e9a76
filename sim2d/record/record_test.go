package record

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
	"github.com/skulk-go/skulk/sim2d/render"
	"github.com/skulk-go/skulk/sim2d/scenario"
	"github.com/skulk-go/skulk/sim2d/trace"
)

const fight = `
level: {size: [30, 20], walls: [box: [8, 6, 10, 12], {box: [18, 8, 22, 10], height: 1.1}]}
duration: 12s
agents:
  - {name: hunter, kind: skaarj, at: [12, 14], facing: 0}
  - {name: you, kind: player, at: [26, 14], facing: 180, health: .inf}
  - {name: bait, kind: rusher, at: [26, 3], health: 10}
  - {name: hive, kind: hive, at: [3, 3]}
`

// hive does all that a driver may: it spawns, edits walls, launches and has facts.
type hive struct{ queen, beats int }

func roster() sim2d.Roster {
	r := agents.Roster()
	r["hive"] = sim2d.Kind{Add: func(w *sim2d.World, spec sim2d.Spec) error {
		h := &hive{}
		h.queen = w.Spawn(h, sim2d.Agent{Name: spec.Name, Kind: spec.Kind, Health: 1e6}, perception.Body{Team: spec.Team, Position: spec.At, Radius: 0.5, Height: 2})
		return nil
	}}
	return r
}

func (h *hive) Act(w *sim2d.World) {
	if h.beats++; h.beats == 350 {
		w.Spawn(h, sim2d.Agent{Name: "drone", Kind: "drone", Health: 5}, perception.Body{Position: mgl64.Vec2{3, 17}, Radius: 0.3, Height: 1})
	}
	h.build(w, h.beats)
}

func (h *hive) build(w *sim2d.World, beat int) {
	door := w.Level().Walls[0]
	switch beat {
	case 100:
		door.Opening = perception.Above(1)
		w.Walls().Set(0, door)
	case 200:
		w.Walls().Add(perception.Wall{A: mgl64.Vec2{1, 6}, B: mgl64.Vec2{5, 6}})
	case 400:
		w.Walls().Set(0, door)
		w.Walls().Remove(1)
	}
}

func (h *hive) LoadState(w *sim2d.World, state []byte) error {
	err := pack.Load(state, func(c *pack.Coder) { c.Fields(&h.beats) })
	for beat := range h.beats + 1 {
		h.build(w, beat)
	}
	return err
}

func (h *hive) AppendState(state []byte) ([]byte, error) {
	return pack.Append(state, func(c *pack.Coder) { c.Fields(&h.beats) })
}

func (h *hive) AppendFacts(facts []sim2d.Fact, _ int) []sim2d.Fact {
	return append(facts, sim2d.Fact{Name: "beats", Value: -h.beats}, sim2d.Fact{Name: "old", Value: h.beats > 50}, sim2d.Fact{Name: "mood", Value: "busy"})
}

func (h *hive) AppendProjectiles(flying []sim2d.Shot) []sim2d.Shot {
	return append(flying, sim2d.Shot{Shooter: h.queen, Victim: sim2d.Nobody, To: mgl64.Vec2{float64(h.beats), 0}, Projectile: true})
}

func (*hive) Think(*sim2d.World, int)             {}
func (*hive) Explain(int, *behaviors.Explanation) {}

// witness keeps all that an observer can see of each tick.
type witness map[int]sight

type sight struct {
	trace         string
	walls         []perception.Wall
	shots, flying []sim2d.Shot
}

func (seen witness) observe(w *sim2d.World) error {
	var lines strings.Builder
	err := trace.To(&lines)(w)
	s := sight{trace: lines.String(), shots: append([]sim2d.Shot(nil), w.Shots()...), flying: w.AppendProjectiles(nil)}
	for id := range perception.WallID(w.Walls().Len()) {
		if w.Walls().Has(id) {
			s.walls = append(s.walls, *w.Walls().Wall(id))
		}
	}
	seen[w.Tick()] = s
	return err
}

func start(t testing.TB, yaml string) *scenario.Run {
	s, err := scenario.Parse(nil, "fight.yaml", []byte(yaml))
	require.NoError(t, err)
	run, err := s.Start(roster(), 1)
	require.NoError(t, err)
	return run
}

func film(t testing.TB, run *scenario.Run, observers ...scenario.Observer) []byte {
	var file bytes.Buffer
	w, err := NewWriter(&file, run)
	require.NoError(t, err)
	require.NoError(t, run.Play(context.Background(), append([]scenario.Observer{w.Observe}, observers...)...))
	require.NoError(t, w.Close())
	return file.Bytes()
}

func read(t testing.TB, file []byte) *Recording {
	r, err := Read("f.skr", bytes.NewReader(file))
	require.NoError(t, err)
	return r
}

func simulate(t testing.TB, r *Recording) *Replay {
	p, err := r.Replay(roster(), 1)
	require.NoError(t, err)
	return p
}

func playBack(t testing.TB, r *Recording) *Replay {
	p, err := r.Playback()
	require.NoError(t, err)
	return p
}

func summary(t testing.TB, of interface {
	Summary() (*scenario.Summary, error)
}) *scenario.Summary {
	s, err := of.Summary()
	require.NoError(t, err)
	s.Wall = 0
	return s
}

// skaarjFile writes the skaarj's source, with each old text replaced by a new one.
func skaarjFile(t testing.TB, oldnew ...string) string {
	source, err := os.ReadFile("../../agents/skaarj/skaarj.grl")
	require.NoError(t, err)
	for i := 0; i < len(oldnew); i += 2 {
		require.Contains(t, string(source), oldnew[i])
	}
	path := filepath.Join(t.TempDir(), "changed.grl")
	require.NoError(t, os.WriteFile(path, []byte(strings.NewReplacer(oldnew...).Replace(string(source))), 0o600))
	return path
}

// meddle steers, tunes and swaps as a person at the live view would, also on the ticks of checkpoints and the last.
func meddle(t testing.TB, run *scenario.Run) scenario.Observer {
	bold := skaarjFile(t, "chase = 100", "chase = 100, nerve = 1", "burst: 1.2s", "burst: nerve*2s")
	plain := skaarjFile(t)
	steering := &scenario.Steering{}
	return func(w *sim2d.World) error {
		switch tick := w.Tick(); {
		case tick == 40 || tick == 720:
			return run.Apply(scenario.Event{Agent: "hunter", Param: "patience", Value: float64(tick) / 80})
		case tick == 130:
			return run.Swap(bold)
		case tick == 300:
			return run.Apply(scenario.Event{Agent: "hunter", Param: "nerve", Value: 0.7})
		case tick == 500:
			return run.Swap(plain)
		case tick%50 == 0:
			*steering = scenario.Steering{Vector: mgl64.Vec2{-0.1, float64(tick%150-50) / 170}, Face: mgl64.Vec2{-1, 0}, Actions: []string{"shoot", "wave"}[:tick%3]}
			return run.Apply(scenario.Event{Agent: "you", Steer: steering})
		}
		return nil
	}
}

func TestAReplayAndAPlaybackShowWhatHappened(t *testing.T) {
	run, want := start(t, fight), witness{}
	r := read(t, film(t, run, want.observe, meddle(t, run)))
	assert.Equal(t, 720, r.Ticks)
	assert.False(t, r.CutShort)
	assert.Contains(t, want[720].trace, `"agent":"drone"`)
	assert.Contains(t, want[210].trace, `"action":["shoot","wave"],"leader":"steer"`)

	for name, p := range map[string]*Replay{"replay": simulate(t, r), "playback": playBack(t, r)} {
		got := witness{}
		require.NoError(t, p.Play(t.Context(), got.observe))
		for tick := 1; tick <= r.Ticks; tick++ {
			require.Equal(t, want[tick], got[tick], "%s, tick %d", name, tick)
		}
		assert.Equal(t, summary(t, run), summary(t, p), name)

		for _, tick := range []int{601, 1, 300, 301, 302, 650, 720, 349, 600, 150} {
			got := witness{}
			require.NoError(t, p.Seek(t.Context(), tick))
			require.NoError(t, got.observe(p.World))
			require.Equal(t, want[tick], got[tick], "%s, after a seek to %d", name, tick)
			require.Nil(t, p.Difference)
			require.True(t, p.Exact)
		}
		assert.ErrorContains(t, p.Seek(t.Context(), 721), "f.skr: has no tick 721; choose from 0 to 720")
	}
}

func TestStepsFollowTheRecording(t *testing.T) {
	run := start(t, fight)
	r := read(t, film(t, run, meddle(t, run)))
	for name, p := range map[string]*Replay{"replay": simulate(t, r), "playback": playBack(t, r)} {
		for range r.Ticks {
			require.NoError(t, p.Step())
		}
		assert.Equal(t, summary(t, run), summary(t, p), name)
		assert.Nil(t, p.Difference)
		assert.Zero(t, p.CheckedFrom)
		assert.ErrorContains(t, p.Step(), "has no tick 721")
	}
}

func TestAnEventChangesAReplayUntilASeekBack(t *testing.T) {
	r := read(t, film(t, start(t, fight)))
	walk := scenario.Event{Agent: "you", Steer: &scenario.Steering{Vector: mgl64.Vec2{0, 1}}}
	assert.ErrorContains(t, playBack(t, r).Apply(walk), "f.skr: a playback simulates nothing")

	p := simulate(t, r)
	require.NoError(t, p.Apply(walk))
	require.NoError(t, p.Seek(t.Context(), 700))
	require.NotNil(t, p.Difference)
	assert.Equal(t, 1, p.Difference.Tick)
	require.NoError(t, p.Seek(t.Context(), 650))
	assert.Nil(t, p.Difference)
}

func TestASeekStartsFromACheckpoint(t *testing.T) {
	run := start(t, fight)
	p := simulate(t, read(t, film(t, run, meddle(t, run))))
	require.NoError(t, p.Seek(t.Context(), 610))
	assert.Equal(t, 600, p.CheckedFrom)
	require.NoError(t, p.Play(t.Context()))
	assert.Equal(t, summary(t, run), summary(t, p))
}

func TestRecordingChangesNoResult(t *testing.T) {
	recorded, plain := start(t, fight), start(t, fight)
	film(t, recorded)
	require.NoError(t, plain.Play(t.Context()))
	assert.Equal(t, summary(t, plain), summary(t, recorded))
}

func TestAPlaybackDrawsTheSamePicture(t *testing.T) {
	var live, stored render.Film
	p := playBack(t, read(t, film(t, start(t, fight), live.Observe)))
	require.NoError(t, p.Play(t.Context(), stored.Observe))
	assert.True(t, assert.ObjectsAreEqual(live.Image(""), stored.Image("")))
}

func TestOnlyAChangeOfBehaviorIsADifference(t *testing.T) {
	r := read(t, film(t, start(t, fight)))
	for name, c := range map[string]struct {
		edit []string
		want string
	}{
		"a copy":             {},
		"a renamed signal":   {edit: []string{"let move =", "let go =", "(move)", "(go)"}},
		"a renamed behavior": {edit: []string{"_lurk", "_idle"}},
		"a new signal":       {edit: []string{"let move =", "let burst = 1.2s - 0.8s*caution\n let move =", "burst: 1.2s - 0.8s*caution", "burst"}},
		"another order":      {edit: []string{"        _lurk(),\n", "", "        hide(),\n", "        _lurk(),\n        hide(),\n"}},
		"an activation":      {[]string{"activation: 0.05", "activation: 0.06"}, `^differs at tick 1 \(0.0166667 s\): hunter's activation of lurk was 0.05, is 0.06$`},
		"a reaction":         {[]string{"reaction: 100ms", "reaction: 50ms"}, `^differs at tick \d .*: hunter's action was none, is shoot$`},
	} {
		t.Run(name, func(t *testing.T) {
			p := simulate(t, r)
			require.NoError(t, p.Swap(skaarjFile(t, c.edit...)))
			require.NoError(t, p.Seek(t.Context(), 400))
			require.NoError(t, p.Seek(t.Context(), 350))
			require.NoError(t, p.Play(t.Context()))
			assert.Zero(t, p.CheckedFrom)
			if c.want == "" {
				assert.Nil(t, p.Difference)
			} else if assert.NotNil(t, p.Difference) {
				assert.Regexp(t, c.want, p.Difference.Error())
			}
		})
	}
}

func TestAChangeOfCodeIsADifference(t *testing.T) {
	r, kinds := read(t, film(t, start(t, fight))), roster()
	kinds["rusher"] = kinds["sentry"]
	p, err := r.Replay(kinds, 1)
	require.NoError(t, err)
	require.NoError(t, p.Seek(t.Context(), 700))
	require.NotNil(t, p.Difference)
	assert.Equal(t, "bait", p.Difference.Agent)
	assert.Zero(t, p.CheckedFrom, "the checkpoints do not fit")

	delete(kinds, "hive")
	_, err = r.Replay(kinds, 1)
	assert.ErrorContains(t, err, `f.skr: cannot be simulated by this program: fight.yaml:8:24: unknown kind "hive"`)
}

func TestADoomLevelIsRecordedWithoutItsWAD(t *testing.T) {
	s, err := scenario.Open(fixture.Freedoom(t, "freedoom1.wad"), level.Options{})
	require.NoError(t, err)
	s.Duration, s.Things, s.Keys, s.Replace = 8, true, map[string]string{"awake": "true"}, map[string]string{"imp": "skaarj"}
	run, err := s.Start(roster(), 1)
	require.NoError(t, err)
	file := film(t, run)
	assert.Less(t, len(file), 500_000)

	p := simulate(t, read(t, file))
	require.NoError(t, p.Seek(t.Context(), 480))
	assert.Positive(t, p.CheckedFrom)
	assert.Nil(t, p.Difference)
	assert.Equal(t, summary(t, run), summary(t, p))
	assert.Equal(t, s.Level.Name, p.World.Level().Name)
}

// BenchmarkSeek opens an hour's recording and goes to the tick before its last checkpoint, which is the worst case.
func BenchmarkSeek(b *testing.B) {
	const hour = `
level: {size: [60, 60], walls: [box: [10, 10, 16, 14], box: [40, 12, 43, 25], box: [15, 35, 18, 50], box: [28, 28, 34, 30]]}
duration: 60m
agents:
  - {name: red, kind: skaarj, team: red, count: N, health: .inf}
  - {name: blue, kind: rusher, team: blue, count: N, health: .inf}`
	for name, each := range map[string]string{"2 agents": "1", "20 agents": "10"} {
		b.Run(name, func(b *testing.B) {
			path, file := filepath.Join(b.TempDir(), "hour.skr"), film(b, start(b, strings.ReplaceAll(hour, "N", each)))
			require.NoError(b, os.WriteFile(path, file, 0o600))
			for b.Loop() {
				r, err := Open(path)
				require.NoError(b, err)
				require.NoError(b, simulate(b, r).Seek(b.Context(), r.Ticks-1))
				require.NoError(b, r.Close())
			}
			b.ReportMetric(float64(len(file))/1e6, "MB")
		})
	}
}
