package view

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	show "github.com/skulk-go/skulk/inspect/view"
	"github.com/skulk-go/skulk/sim2d/record"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

const (
	yard = `
level: {size: [200, 20]}
agents:
  - {name: me, kind: player, team: a, at: [5, 5], facing: 0}
  - {name: walker, kind: walker.grl, team: b, at: [5, 15]}
  - {name: hunter, kind: skaarj, team: b, at: [20, 5], facing: 180, health: .inf}
`
	// Its activation counts its first hundred ticks.
	walker = `behavior walker(pace = 0.5, keen = true) {
    state ticks = 0
    ticks = ticks + 1
    vector: vec(if keen then pace else 0, 0)
    activation: min(ticks/100, 1)
}
`
)

// rig is a server of the test's own, and one page that is open on it.
type rig struct {
	*testing.T
	dir, url string
	lines    *bufio.Reader
	status   show.Status
	tick     int
	first    int // the tick of the first frame
	scenes   int
	fields   map[int]map[string]any
}

func serve(t *testing.T) *rig {
	r := &rig{T: t, dir: t.TempDir()}
	r.save("yard.yaml", yard)
	r.save("walker.grl", walker)
	ctx, stop := context.WithTimeout(t.Context(), 30*time.Second)
	ready, done := make(chan string), make(chan error, 1)
	live := Live{Roster: agents.Roster(), Ready: func(url string) { ready <- url },
		Open: func() (*scenario.Scenario, error) { return scenario.Load(filepath.Join(r.dir, "yard.yaml")) }}
	go func() { done <- live.Serve(ctx) }()
	select {
	case r.url = <-ready:
	case err := <-done:
		t.Fatal(err)
	}
	t.Cleanup(func() {
		stop()
		assert.NoError(t, <-done)
	})
	return r.open()
}

// open opens another page on the same server.
func (r *rig) open() *rig {
	events, err := http.Get(r.url + "events")
	require.NoError(r, err)
	r.Cleanup(func() { _ = events.Body.Close() })
	page := &rig{T: r.T, dir: r.dir, url: r.url, lines: bufio.NewReader(events.Body), fields: map[int]map[string]any{}}
	page.until(func() bool { return page.status.Speed > 0 })
	return page
}

// save writes a file as a careful editor does, by renaming.
func (r *rig) save(name, content string) {
	path := filepath.Join(r.dir, name)
	require.NoError(r, os.WriteFile(path+"~", []byte(content), 0o600))
	require.NoError(r, os.Rename(path+"~", path))
}

// until reads messages until something holds.
func (r *rig) until(holds func() bool) {
	for !holds() {
		line, err := r.lines.ReadBytes('\n')
		require.NoError(r, err)
		var m struct {
			Scene  *struct{}
			Status *show.Status
			Frame  *struct {
				Tick  int
				Poses []map[string]any
			}
		}
		if data, ok := bytes.CutPrefix(line, []byte("data: ")); ok {
			require.NoError(r, json.Unmarshal(data, &m))
		}
		switch {
		case m.Scene != nil:
			r.scenes++
		case m.Status != nil:
			r.status = *m.Status
		case m.Frame != nil:
			r.tick, r.first = m.Frame.Tick, cmp.Or(r.first, m.Frame.Tick)
			for id, changes := range m.Frame.Poses {
				for name, value := range changes {
					if r.fields[id] == nil {
						r.fields[id] = map[string]any{}
					}
					r.fields[id][name] = value
				}
			}
		}
	}
}

func (r *rig) request(method, path, body string, header ...string) (int, string) {
	request, err := http.NewRequest(method, r.url+path, strings.NewReader(body))
	require.NoError(r, err)
	for pair := range slices.Chunk(header, 2) {
		if request.Header.Set(pair[0], pair[1]); pair[0] == "Host" {
			request.Host = pair[1] // the connection still goes to the test's server
		}
	}
	answer, err := http.DefaultTransport.RoundTrip(request)
	require.NoError(r, err)
	defer answer.Body.Close()
	content, err := io.ReadAll(answer.Body)
	require.NoError(r, err)
	return answer.StatusCode, string(content)
}

func (r *rig) order(orders ...string) {
	code, answer := r.request("POST", "orders", "["+strings.Join(orders, ",")+"]")
	require.Equal(r, http.StatusOK, code, answer)
}

func (r *rig) step(ticks int) {
	want := r.tick + ticks
	r.order(slices.Repeat([]string{`{"step": true}`}, ticks)...)
	r.until(func() bool { return r.tick == want })
}

// stride steps, and returns how far the walker went along x.
func (r *rig) stride() float64 {
	x := func() float64 { return r.fields[1]["at"].([]any)[0].(float64) }
	before := x()
	r.step(12)
	return x() - before
}

func TestSavingANetworkSwapsItAndKeepsItsState(t *testing.T) {
	r := serve(t)
	assert.InDelta(t, 0.5, r.stride(), 0.02)

	r.save("walker.grl", strings.Replace(walker, "ticks + 1", "tiks + 1", 1))
	r.until(func() bool { return r.status.Problem != "" })
	assert.Contains(t, r.status.Problem, "walker.grl:3:")
	assert.InDelta(t, 0.5, r.stride(), 0.02, "the old network runs on")

	saved := time.Now()
	r.save("walker.grl", strings.Replace(walker, "then pace", "then -pace", 1))
	r.until(func() bool { return r.status.Problem == "" })
	t.Logf("swapped %v after the save", time.Since(saved))
	assert.Equal(t, "swapped in walker.grl", r.status.News)
	assert.InDelta(t, -0.5, r.stride(), 0.02)
	assert.Equal(t, []any{37.0}, r.fields[1]["levels"], "it has counted every tick")
	assert.Equal(t, 1, r.scenes)
}

func TestAFileThatAnEditBringsInIsWatchedToo(t *testing.T) {
	r := serve(t)
	r.save("walker.grl", "use \"./gait.grl\"\n"+strings.Replace(walker, "then pace", "then gait(pace)", 1))
	r.until(func() bool { return strings.Contains(r.status.Problem, "gait.grl") })
	for edition, factor := range []string{"2", "-2"} {
		require.NoError(t, os.WriteFile(filepath.Join(r.dir, "gait.grl"), []byte("func gait(x float) float = "+factor+"*x\n"), 0o600))
		r.until(func() bool { return r.status.Edition > edition })
		assert.InDelta(t, 1-2*edition, r.stride(), 0.02)
	}
}

func TestSavingTheScenarioRestarts(t *testing.T) {
	r := serve(t)
	r.step(5)
	r.save("yard.yaml", strings.Replace(yard, "kind: skaarj", "kind: skarj", 1))
	r.until(func() bool { return r.status.Problem != "" })
	assert.Contains(t, r.status.Problem, `did you mean "skaarj"?`)
	assert.Equal(t, 6, r.tick)

	r.save("yard.yaml", strings.Replace(yard, "[5, 15]", "[9, 15]", 1))
	r.until(func() bool { return r.status.Problem == "" })
	assert.Equal(t, []int{2, 1}, []int{r.scenes, r.tick})
	assert.Equal(t, []any{9.04, 15.0}, r.fields[1]["at"])
}

func TestSlidersLastThroughARestart(t *testing.T) {
	r := serve(t)
	assert.Equal(t, []show.Tuning{
		{Agents: []string{"walker"}, Params: []show.Param{{Name: "pace", Value: 0.5}, {Name: "keen", Value: true}}},
		{Agents: []string{"hunter"}, Params: []show.Param{
			{Name: "caution", Value: 0.5, Range: []float64{0, 1}},
			{Name: "patience", Value: 2.8, Range: []float64{0, 60}, Unit: "time"},
			{Name: "chase", Value: 100.0, Range: []float64{0, 1000}},
		}},
	}, r.status.Tunings)
	r.order(`{"agent": "walker", "param": "pace", "value": 1}`, `{"agent": "hunter", "param": "chase", "value": 7}`)
	assert.InDelta(t, 1, r.stride(), 0.02)
	r.order(`{"restart": true}`)
	r.until(func() bool { return r.status.Edition == 1 })
	assert.InDelta(t, 1, r.stride(), 0.02)
	assert.Equal(t, show.Param{Name: "chase", Value: 7.0, Range: []float64{0, 1000}}, r.status.Tunings[1].Params[2])
}

func TestASliderOverrulesAnEditUntilItIsReset(t *testing.T) {
	r := serve(t)
	r.order(`{"agent": "walker", "param": "pace", "value": 1}`)
	r.save("walker.grl", strings.Replace(walker, "pace = 0.5", "pace = 0.25", 1))
	r.until(func() bool { return r.status.Edition == 1 })
	assert.Equal(t, "swapped in walker.grl; sliders overrule pace until Reset", r.status.News)
	r.order(`{"reset": true}`)
	r.until(func() bool { return !r.status.Tuned })
	assert.InDelta(t, 0.25, r.stride(), 0.02)
}

func TestAPageThatOpensLateGetsTheLastTwoMinutes(t *testing.T) {
	r := serve(t)
	r.save("yard.yaml", "rate: 2"+yard)
	r.until(func() bool { return r.status.Edition == 1 })
	for _, first := range []int{1, 1, 61, 161} {
		r.step(100)
		late := r.open()
		assert.Equal(t, []int{first, r.tick}, []int{late.first, late.tick})
		assert.Equal(t, r.fields, late.fields)
	}
}

func TestAPlayedFightReplays(t *testing.T) {
	r := serve(t)
	r.order(`{"speed": 16, "paused": false}`, `{"steer": {"vector": [0.1, 0], "face": [1, 0], "actions": ["shoot"]}}`)
	r.until(func() bool { return r.tick > 100 })
	r.order(`{"agent": "hunter", "param": "patience", "value": 0.5}`, `{"steer": {"vector": [0, 1], "actions": ["crouch"]}}`)
	r.save("walker.grl", strings.Replace(walker, "then pace", "then -pace", 1))
	r.until(func() bool { return r.status.Edition == 1 && r.tick > 320 })
	r.order(`{"paused": true}`, `{"agent": "walker", "param": "keen", "value": false}`)
	r.until(func() bool { return r.status.Paused })

	code, file := r.request("GET", "recording", "")
	require.Equal(t, http.StatusOK, code, file)
	recording, err := record.Read("fight.skr", strings.NewReader(file))
	require.NoError(t, err)
	replay, err := recording.Replay(agents.Roster(), 1)
	require.NoError(t, err)
	require.NoError(t, replay.Play(t.Context()))
	assert.Nil(t, replay.Difference)
	assert.True(t, replay.Exact)
	assert.Equal(t, r.tick, replay.World.Tick())
	assert.InDeltaSlice(t, r.fields[0]["at"], replay.World.Bodies()[0].Position[:], 0.01)
	assert.Positive(t, replay.World.Agents()[0].Stats.Shots)
}

func TestThePastIsExplainedAsThePresentWas(t *testing.T) {
	r := serve(t)
	r.order(`{"steer": {"vector": [1, 0]}}`)
	r.step(59)
	const question = "why?agent=hunter&tick=60"
	_, then := r.request("GET", question, "")
	r.step(30)
	_, later := r.request("GET", question, "")
	assert.JSONEq(t, then, later)
	assert.Contains(t, then, "hide is inactive: ")
}

func TestTheServerAnswersOnlyItsOwnPage(t *testing.T) {
	r := serve(t)
	own, err := url.Parse(r.url)
	require.NoError(t, err)
	assert.Equal(t, "127.0.0.1", own.Hostname())
	for _, c := range []struct {
		method, path, body string
		header             []string
		want               int
	}{
		{"GET", "", "", nil, 200},
		{"GET", "", "", []string{"Host", "localhost:" + own.Port()}, 200},
		{"GET", "", "", []string{"Sec-Fetch-Site", "cross-site"}, 200}, // a link
		{"POST", "orders", "[]", []string{"Origin", "http://" + own.Host}, 200},

		{"GET", "", "", []string{"Host", "other.invalid:" + own.Port()}, 403},
		{"GET", "", "", []string{"Host", "localhost"}, 403},
		{"GET", "events", "", []string{"Origin", "http://other.invalid"}, 403},
		{"GET", "recording", "", []string{"Sec-Fetch-Site", "cross-site"}, 403},
		{"POST", "orders", `[{"step": true}]`, []string{"Origin", "null"}, 403},
		{"POST", "orders", `[{"step": true}]`, []string{"Origin", "http://localhost"}, 403},

		{"GET", "yard.yaml", "", nil, 404},
		{"GET", "page/film.js", "", nil, 404},
		{"GET", "%2e%2e/walker.grl", "", nil, 404},
		{"GET", "orders", "", nil, 405},

		{"POST", "orders", `{`, nil, 400},
		{"POST", "orders", `[{"files": {"a.grl": ""}}]`, nil, 400},
		{"POST", "orders", `[{"speed": 1e9}]`, nil, 400},
		{"POST", "orders", `[{"steer": {"actions": ["fly"]}}]`, nil, 400},
		{"POST", "orders", `[{"agent": "nobody", "param": "pace", "value": 1}]`, nil, 400},
		{"POST", "orders", `[{"agent": "walker", "param": "pace", "value": [1]}]`, nil, 400},
		{"GET", "why?agent=walker&tick=2", "", nil, 400},
		{"GET", "why?agent=nobody&tick=1", "", nil, 400},
	} {
		code, _ := r.request(c.method, c.path, c.body, c.header...)
		assert.Equal(t, c.want, code, "%+v", c)
	}
	r.step(1)
	assert.Equal(t, 2, r.tick, "no refused order was obeyed")
}

func TestEveryRouteNeedsTheToken(t *testing.T) {
	r := serve(t)
	own, err := url.Parse(r.url)
	require.NoError(t, err)
	token := strings.Trim(own.Path, "/")
	assert.GreaterOrEqual(t, len(token), 26)
	other, err := url.Parse(serve(t).url)
	require.NoError(t, err)

	stranger := rig{T: t, url: "http://" + own.Host}
	for _, prefix := range []string{"/", "//", other.Path, "/" + token[:25] + "/", "/" + token + "A/"} {
		for route, method := range map[string]string{"": "GET", "events": "GET", "why": "GET", "recording": "GET", "orders": "POST"} {
			code, body := stranger.request(method, prefix+route, "[]")
			assert.Equal(t, http.StatusForbidden, code, prefix+route)
			assert.NotContains(t, body, token)
		}
	}
	code, _ := stranger.request("GET", "/"+token, "")
	assert.Equal(t, http.StatusFound, code)
}

func TestTheTickAfterAChangeIsExplained(t *testing.T) {
	r := serve(t)
	for name, change := range map[string]func(){
		"a slider": func() { r.order(`{"agent": "walker", "param": "pace", "value": 0.2}`) },
		"an edit": func() {
			r.save("walker.grl", strings.Replace(walker, "/100", "/200", 1))
			r.until(func() bool { return strings.HasPrefix(r.status.News, "swapped") })
		},
	} {
		change()
		r.step(1)
		question := fmt.Sprint("why?agent=walker&tick=", r.tick)
		_, atOnce := r.request("GET", question, "")
		assert.Contains(t, atOnce, "walker leads, because ticks is", name)
		r.step(1)
		_, later := r.request("GET", question, "")
		assert.JSONEq(t, atOnce, later, name)
	}
}
