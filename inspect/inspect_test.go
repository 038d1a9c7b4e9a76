package inspect_test

import (
	"bytes"
	"fmt"
	"image/color"
	"image/png"
	"io"
	"math"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/inspect"
	"github.com/skulk-go/skulk/inspect/explain"
	"github.com/skulk-go/skulk/inspect/record"
	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/perception"
)

var names = map[int]string{31: "skaarj31", 32: "guard32", 33: "soldier33", 34: "run_for_cover34"}

func open(t testing.TB, file []byte) (*record.Recording, *record.Playback) {
	recording, err := record.Read("game.skr", bytes.NewReader(file))
	require.NoError(t, err)
	return recording, recording.Playback(perception.NewIndex(recording.Level.Walls))
}

func kept(t testing.TB, g *game) []byte {
	var file bytes.Buffer
	require.NoError(t, g.spy.WriteRecording(&file))
	return file.Bytes()
}

// tally counts what is drawn.
type tally map[string]int

func (c tally) Line(_, _ vec, _ color.NRGBA)           { c["line"]++ }
func (c tally) Circle(_ vec, _ float64, _ color.NRGBA) { c["circle"]++ }
func (c tally) Polygon(_ []vec, _ color.NRGBA)         { c["polygon"]++ }
func (c tally) Text(_ vec, text string, _ color.NRGBA) { c[text]++ }

func TestItChangesNoResult(t *testing.T) {
	plain, watched := newGame().play(300), newGame().attach(t, inspect.Config{})
	for range 30 {
		watched.play(10).spy.Draw(tally{}, inspect.All)
	}
	assert.Equal(t, plain.bodies, watched.bodies)
}

func TestARecordingExplainsEveryTickAsAWitnessInTheGameDid(t *testing.T) {
	var file bytes.Buffer
	g, witnesses, want := newGame().attach(t, inspect.Config{Record: &file}), map[int]*grl.Witness{}, map[string]string{}
	g.thought = func(m *mind, p *perception.Percept) {
		var err error
		if witnesses[m.id] == nil {
			witnesses[m.id], err = grl.NewWitness(m.brain)
		} else if err = witnesses[m.id].Observe(p); g.tick%7 == 0 {
			want[fmt.Sprint(names[m.id], g.tick)] = witnesses[m.id].Why().Full()
		}
		require.NoError(t, err)
	}
	require.NoError(t, g.play(420).spy.Close())

	recording, playback := open(t, file.Bytes())
	f, err := playback.Seek(1)
	require.NoError(t, err)
	follower, err := explain.Follow(f)
	require.NoError(t, err)
	for tick := 2; tick <= recording.Ticks; tick++ {
		_, err := playback.Seek(tick)
		require.NoError(t, err)
		require.NoError(t, follower.Observe(f))
		for _, name := range names {
			if account, asked := want[fmt.Sprint(name, tick)]; asked {
				report, err := follower.Why(name, "")
				require.NoError(t, err)
				require.Equal(t, account, report.Account.Full(), "%s on tick %d", name, tick)
			}
		}
	}
	assert.Equal(t, []string{"medkit900", "body77"}, []string{f.Agents[0].Name, f.Agents[1].Name})
	assert.Zero(t, f.Bodies[0].Radius, "it has gone")
	assert.Equal(t, 1, f.Enemy(2))
	assert.Positive(t, f.Agents[2].Stats.Hits)
	assert.False(t, f.Walls.Has(g.door))
	t.Log(file.Len()/7/4, "bytes a second for each agent")
}

func TestItKeepsTheLastSecondsForABugReport(t *testing.T) {
	g := newGame().attach(t, inspect.Config{Keep: 3 * time.Second}).play(490)
	recording, playback := open(t, kept(t, g))
	assert.Equal(t, []int{300, 490}, []int{recording.First, recording.Ticks})
	report, err := explain.At(playback.Seek, recording.First, recording.Rate, 301, "skaarj31", "jump_out")
	require.NoError(t, err)
	assert.Contains(t, report.String(), "std/combat.grl:")
	assert.Contains(t, report.Sensed, "body77")
	_, err = playback.Seek(299)
	assert.EqualError(t, err, "game.skr: has no tick 299; choose from 300 to 490")

	var picture bytes.Buffer
	require.NoError(t, g.spy.WritePicture(&picture))
	_, err = png.Decode(&picture)
	assert.NoError(t, err)
}

func TestAFailedRecordingLeavesWhatIsKept(t *testing.T) {
	var logged []string
	_, broken := io.Pipe()
	require.NoError(t, broken.Close())
	g := newGame().attach(t, inspect.Config{Record: broken, Log: func(line string) { logged = append(logged, line) }}).play(70)
	assert.ErrorIs(t, g.spy.Close(), io.ErrClosedPipe)
	assert.Len(t, logged, 1)
	assert.Equal(t, 70, lastFrame(t, g).Tick)
}

func TestARecordingHasOnlyTheWallsThatTheGameUses(t *testing.T) {
	level, err := (&layout.Level{Walls: box(0, 0, 9, 9)}).With()
	require.NoError(t, err)
	g := (&game{walls: perception.NewIndex(level.Walls[:3])}).attach(t, inspect.Config{Level: level})
	g.spy.Frame(nil)
	assert.False(t, lastFrame(t, g).Walls.Has(3))
}

func TestGoingBackRestoresAWall(t *testing.T) {
	g := newGame().attach(t, inspect.Config{}).play(160)
	_, playback := open(t, kept(t, g))
	for _, tick := range []int{160, 140, 160} {
		f, err := playback.Seek(tick)
		require.NoError(t, err)
		assert.Equal(t, tick < 150, f.Walls.Has(g.door), tick)
	}
}

func TestEachLayerDrawsItsOwn(t *testing.T) {
	g := newGame().attach(t, inspect.Config{})
	g.spy.Draw(tally{}, inspect.All)
	g.play(30)
	for layer, want := range map[inspect.Layers]string{
		inspect.View: "polygon", inspect.Rays: "line", inspect.Path: "line", inspect.Cover: "circle", inspect.Queries: "circle", inspect.Vectors: "line",
	} {
		drawn := tally{}
		for range 8 {
			g.play(15).spy.Draw(drawn, layer)
		}
		assert.Positive(t, drawn[want], layer)
	}
	drawn := tally{}
	newGame().attach(t, inspect.Config{}).play(2).spy.Draw(drawn, inspect.Labels, "skaarj31")
	assert.Equal(t, tally{"skaarj31: run_for_cover": 1}, drawn)
}

func TestBodiesAsGamesGiveThem(t *testing.T) {
	var logged []string
	spy, err := inspect.New(perception.NewIndex(nil), inspect.Config{Log: func(line string) { logged = append(logged, line) }})
	require.NoError(t, err)
	spin := func() behaviors.Behavior {
		return arbiter.Func("spin", func(*perception.Percept) behaviors.Proposal { return behaviors.Proposal{Activation: 0.5} })
	}
	bodies, brains := []perception.Body{{Position: vec{1, 0}}, {Position: vec{9, 0}}}, []behaviors.Behavior{spin(), spin()}
	for tick := range 5 {
		for i, brain := range brains { // with no IDs, and on every other frame
			if p := new(perception.Sensor).Sense(bodies[1-i], nil, 0.1); tick%2 == 0 {
				spy.Watch(brain, p, brain.Propose(p))
			}
		}
		if tick == 3 {
			spy.Watch(spin(), &perception.Percept{Self: perception.Self{ID: 5}}, behaviors.Proposal{})
			spy.Frame([]perception.Body{{Position: vec{math.NaN(), 0}, Facing: vec{math.Inf(1), 0}}, bodies[1]})
		} else {
			spy.Frame(bodies)
		}
	}
	_, playback := open(t, kept(t, &game{spy: spy}))
	f, err := playback.Seek(4)
	require.NoError(t, err)
	assert.Equal(t, []string{"spin0#2", "spin0", "spin"}, []string{f.Agents[0].Name, f.Agents[1].Name, f.Agents[0].Explanation.Leader})
	assert.Equal(t, vec{1, 0}, f.Bodies[0].Position)
	assert.True(t, f.Rested(0))
	assert.Equal(t, []string{"a watched brain has no body; give Frame every body, with the ID that its sensor was given"}, logged)
}

func TestWrongSettingsAreNamed(t *testing.T) {
	for want, config := range map[string]inspect.Config{
		"Config.Keep is 30ns":    {Keep: 30},
		"Config.Rate is -1":      {Rate: -1},
		"holds no .grl file":     {Sources: fstest.MapFS{"a.txt": {}}},
		"ai/a.grl:1:16: unknown": {Sources: fstest.MapFS{"ai/a.grl": {Data: []byte("behavior a() = b()")}}},
	} {
		_, err := inspect.New(perception.NewIndex(nil), config)
		assert.ErrorContains(t, err, want)
	}
	_, err := inspect.New(perception.NewIndex([]perception.Wall{{A: vec{math.NaN(), 0}}}), inspect.Config{})
	assert.ErrorContains(t, err, "wall 0 runs from [NaN 0]")
}

func TestHiddenFilesAreNoSources(t *testing.T) {
	junk := &fstest.MapFile{Data: []byte{0, 5, 22, 7}}
	empty(t, inspect.Config{Sources: fstest.MapFS{
		"a.grl": {Data: []byte("behavior a() { activation: 1 }")}, "._a.grl": junk, ".history/a.grl": junk,
	}})
}

func BenchmarkFrame(b *testing.B) {
	for _, c := range []string{"alone", "unwatched", "watched"} {
		b.Run(c, func(b *testing.B) {
			g := newGame()
			if c != "alone" {
				g.attach(b, inspect.Config{})
			}
			if c == "unwatched" {
				g.minds = nil
				for id := range 994 {
					g.bodies = append(g.bodies, perception.Body{ID: 1000 + id})
				}
			}
			for b.Loop() {
				g.play(1)
			}
		})
	}
}
