package view

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

const duel = `
level: {size: [30, 20], walls: [box: [7, 13, 10, 16]]}
duration: 4s
agents:
  - {name: hunter, kind: skaarj, team: a, at: [12, 10], facing: 0}
  - {name: target, kind: sentry, team: b, at: [25, 10], facing: 180, health: .inf}
`

func start(t testing.TB, yaml string) *scenario.Run {
	s, err := scenario.Parse(nil, "test", []byte(yaml))
	require.NoError(t, err)
	run, err := s.Start(agents.Roster(), 1)
	require.NoError(t, err)
	return run
}

func pageOf(t testing.TB, run *scenario.Run, title string, observers ...scenario.Observer) string {
	page, out := Page{Ticks: run.Ticks}, &strings.Builder{}
	require.NoError(t, run.Play(t.Context(), append(observers, fed(page.Observe))...))
	require.NoError(t, page.EncodeHTML(out, title))
	return out.String()
}

// shown is a frame as a page sees it, with the changes applied.
type shown struct {
	changes
	poses []pose
}

func unpack(t *testing.T, html string) (frames []shown) {
	packed := regexp.MustCompile(`id="run"[^>]*>([^<]*)<`).FindStringSubmatch(html)[1]
	lines, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(packed)))
	require.NoError(t, err)
	fields := map[int]map[string]any{}
	for decoder := json.NewDecoder(lines); ; {
		var m message
		if require.NoError(t, decoder.Decode(&m)); m.Scene != nil {
			return frames
		}
		s := shown{*m.Frame, make([]pose, len(m.Frame.Poses))}
		for id, changes := range m.Frame.Poses {
			for name, value := range fields[id] {
				if _, changed := changes[name]; !changed {
					changes[name] = value
				}
			}
			fields[id] = changes
			whole, _ := json.Marshal(changes)
			require.NoError(t, json.Unmarshal(whole, &s.poses[id]))
		}
		frames = append(frames, s)
	}
}

func TestAPageHoldsEveryTickAndChangesNoResult(t *testing.T) {
	run, plain := start(t, duel), start(t, duel)
	var bodies []perception.Body
	var leaders []string
	frames := unpack(t, pageOf(t, run, "duel", func(w *sim2d.World) error {
		bodies, leaders = append(bodies, w.Bodies()[0]), append(leaders, w.Agents()[0].Explanation.Leader)
		return nil
	}))
	require.Len(t, frames, 240)
	shots, running := 0, 0
	for i, f := range frames {
		p := f.poses[0]
		assert.InDeltaSlice(t, bodies[i].Position[:], p.At, 0.0051)
		assert.Equal(t, leaders[i], p.Leader)
		if shots += len(f.Shots); p.Leader == "run_for_cover" && p.Vectors != nil && bodies[i].Velocity.Len() > 4.9 {
			var x, y float64
			for j := 0; j < len(p.Vectors); j += 3 {
				x, y = x+float64(p.Vectors[j]*p.Vectors[j+2])/1e4, y+float64(p.Vectors[j+1]*p.Vectors[j+2])/1e4
			}
			assert.InDeltaSlice(t, bodies[i].Velocity[:], []float64{5 * x, 5 * y}, 0.6, "the shares add up to the motion")
			running++
		}
	}
	assert.Greater(t, running, 20)
	assert.Equal(t, run.World.Agents()[0].Stats.Shots+run.World.Agents()[1].Stats.Shots, shots)

	require.NoError(t, plain.Play(t.Context()))
	want, _ := plain.World.Hash()
	got, _ := run.World.Hash()
	assert.Equal(t, want, got)
}

func TestAPageIsSentWhatAnAgentSees(t *testing.T) {
	frames := unpack(t, pageOf(t, start(t, duel), "duel"))
	hunter := frames[len(frames)-1].poses[0]
	inside := func(outline []float64, x, y float64) (in bool) {
		for i, n := 0, len(outline); i < n; i += 2 {
			ax, ay, bx, by := outline[i], outline[i+1], outline[(i+2)%n], outline[(i+3)%n]
			in = in != (ay > y != (by > y) && x < ax+(y-ay)/(by-ay)*(bx-ax))
		}
		return in
	}
	require.True(t, hunter.Hidden)
	assert.False(t, inside(hunter.Lit, hunter.At[0], hunter.At[1]))
	assert.True(t, inside(hunter.Lit, 12, 10))
	assert.False(t, inside(hunter.View, 25, 10))
	assert.True(t, inside(hunter.View, 1, 19))
	assert.Less(t, len(hunter.Lit), 2*24, "a wall takes two points")
	assert.Len(t, hunter.Rays, 4+32)
	assert.Contains(t, slices.Collect(slices.Chunk(hunter.Corners, 2)), []float64{7, 13})
}

func TestALongRunIsThinnedButKeepsItsShotsAndItsEnd(t *testing.T) {
	run := start(t, duel)
	page, out := Page{Ticks: 7 * maxPoses / 2}, &strings.Builder{}
	require.NoError(t, run.Play(t.Context(), fed(page.Observe)))
	require.NoError(t, page.EncodeHTML(out, "duel"))
	frames, shots := unpack(t, out.String()), 0
	for _, f := range frames {
		shots += len(f.Shots)
	}
	assert.InDelta(t, 240/7, len(frames), 4, "and one for each change of leader")
	assert.Equal(t, []int{1, 2, 240}, []int{frames[0].Tick, frames[1].Tick, frames[len(frames)-1].Tick})
	assert.Equal(t, run.World.Agents()[0].Stats.Shots+run.World.Agents()[1].Stats.Shots, shots)
}

func TestOnlyTheWallsThatChangeAreSent(t *testing.T) {
	frames := unpack(t, pageOf(t, start(t, duel), "doors", func(w *sim2d.World) error {
		door := w.Level().Walls[2]
		switch w.Tick() {
		case 10:
			door.Opening = perception.Above(1)
			w.Walls().Set(2, door)
		case 20:
			w.Walls().Set(2, door)
		case 30:
			w.Walls().Remove(3)
		}
		return nil
	}))
	assert.Empty(t, frames[0].Walls)
	assert.Equal(t, []float64{1, 1e18}, frames[9].Walls[2][4:6])
	assert.Equal(t, []float64{0, 0}, frames[19].Walls[2][4:6])
	assert.Equal(t, map[int]*wall{3: nil}, frames[29].Walls)
}

const crowd = `
level: {size: [60, 40], walls: [box: [10, 10, 14, 12], box: [30, 20, 34, 26], box: [45, 8, 47, 14], box: [18, 28, 24, 30]]}
duration: 60s
agents:
  - {name: red, kind: skaarj, team: a, count: 10, at: random, health: .inf}
  - {name: blue, kind: explorer, team: b, count: 10, at: random, health: .inf}
`

func TestAWayIsSentOnlyWhenItHasChangedByMuch(t *testing.T) {
	frames := unpack(t, pageOf(t, start(t, `
level: {size: [60, 20]}
duration: 4s
agents:
  - {kind: rusher, at: [2, 10], facing: 0, speed: 1, armed: false}
  - {kind: patrol, at: [20, 10], route: [[50, 10]], speed: 1, armed: false}`), "chase"))
	sent := 0
	for i, f := range frames[1:] {
		if !slices.Equal(f.poses[0].Way, frames[i].poses[0].Way) {
			sent++
		}
	}
	assert.InDelta(t, 10, sent, 2, "once for each radius that its quarry has gone")
	assert.InDeltaSlice(t, []float64{24, 10}, frames[len(frames)-1].poses[0].Way, 0.5)
}

func TestADungeonsLevelsAreNamed(t *testing.T) {
	s, err := scenario.Load("../../examples/dungeon.yaml")
	require.NoError(t, err)
	run, err := s.Start(agents.Roster(), 1)
	require.NoError(t, err)
	captions := newScene(run.World.Frame()).Captions
	require.Len(t, captions, 3)
	assert.Equal(t, caption{"Level 2", s.Level.Dungeon.Floors[2].Origin}, captions[2])
}

func TestAMinuteOfTwentyAgentsIsUnderOneMegabyte(t *testing.T) {
	if testing.Short() {
		t.Skip("it takes a few seconds")
	}
	size := len(pageOf(t, start(t, crowd), "crowd"))
	t.Logf("%d bytes", size)
	assert.Less(t, size, 1_000_000)
}

func TestATitleStaysText(t *testing.T) {
	var out bytes.Buffer
	require.NoError(t, writeHTML(&out, `</title><script>{{script}}"`, nil))
	assert.Contains(t, out.String(), `<title>&lt;/title&gt;&lt;script&gt;{{script}}&#34;</title>`)
	assert.Equal(t, 2, strings.Count(out.String(), "</script"))
}

func TestAPageNeedsATick(t *testing.T) {
	assert.ErrorContains(t, new(Page).EncodeHTML(io.Discard, ""), "no tick")
}

func TestRoundingTamesWhatJSONLacks(t *testing.T) {
	for x, want := range map[float64]float64{1.23456: 1.23, math.Inf(-1): -1e18, math.NaN(): 0, 1e308: 1e18} {
		assert.Equal(t, want, grainFor(0.4).round(x))
	}
}

// fed makes an observer of the simulator from one of frames.
func fed(observe func(*frame.Frame) error) scenario.Observer {
	return func(w *sim2d.World) error { return observe(w.Frame()) }
}

func TestAPageHasAnAccountOfEachChangeOfLeader(t *testing.T) {
	s, err := scenario.Demo()
	require.NoError(t, err)
	run, err := s.Start(agents.Roster(), 1)
	require.NoError(t, err)
	run.Ticks = 900
	page, out, changes, leader := Page{Ticks: maxPoses}, &strings.Builder{}, map[int]string{}, "lurk"
	require.NoError(t, run.Play(t.Context(), fed(page.Observe), func(w *sim2d.World) error {
		if now := w.Agents()[0].Explanation.Leader; now != leader {
			leader, changes[w.Tick()] = now, now
		}
		return nil
	}))
	require.NoError(t, page.EncodeHTML(out, "demo"))
	require.Greater(t, len(changes), 5)
	for _, f := range unpack(t, out.String())[1:] {
		told := f.poses[0].Why
		require.Equal(t, f.poses[0].Leader, told.Leader)
		assert.Len(t, told.Answers, len(f.poses[0].Behaviors))
		delete(changes, told.Tick)
	}
	assert.Empty(t, changes)
}

func TestOnlyAWayThatIsFollowedIsShown(t *testing.T) {
	run := start(t, `
level: {size: [40, 20]}
duration: 6s
agents:
  - {kind: guard, team: a, at: [5, 10], facing: 0, route: [[30, 2], [5, 2]], health: .inf}
  - {kind: sentry, team: b, at: [20, 10], armed: false, health: .inf}`)
	led, shown := map[string]int{}, map[string]int{}
	for _, f := range unpack(t, pageOf(t, run, "guard")) {
		p := f.poses[0]
		if led[p.Leader]++; slices.Equal(p.Way, []float64{30, 2}) {
			shown[p.Leader]++
		}
	}
	assert.Positive(t, shown["rounds"])
	assert.Positive(t, led["fight"])
	assert.Zero(t, shown["fight"])
}
