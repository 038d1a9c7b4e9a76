package inspect_test

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/skaarj"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/inspect"
	"github.com/skulk-go/skulk/perception"
)

// page talks to a game that runs on the test's goroutine.
type page struct {
	*testing.T
	*game
	url    string
	logged []string
}

func serve(t *testing.T, g *game) *page {
	p := &page{T: t, game: g}
	g.attach(t, inspect.Config{Log: func(line string) { p.logged = append(p.logged, line) }})
	var err error
	p.url, err = g.spy.Serve(0)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, g.spy.Close()) })
	g.play(60)
	return p
}

// until plays, as far as the page lets it, until something holds.
func (p *page) until(holds func() bool) {
	for start := time.Now(); !holds(); time.Sleep(time.Millisecond) {
		require.Less(p, time.Since(start), 30*time.Second)
		if !p.spy.Paused() {
			p.play(1)
		}
	}
}

func (p *page) ask(path, orders string) (code int, answer string) {
	done := make(chan bool, 1)
	go func() {
		request, _ := http.NewRequest(map[bool]string{true: "GET", false: "POST"}[orders == ""], p.url+path, strings.NewReader(orders))
		if response, err := http.DefaultClient.Do(request); assert.NoError(p, err) {
			body, _ := io.ReadAll(response.Body)
			code, answer = response.StatusCode, string(body)
			assert.NoError(p, response.Body.Close())
		}
		done <- true
	}()
	p.until(func() bool { return len(done) > 0 })
	<-done
	return code, answer
}

func TestThePageOfAGameShowsItAndAnswersWhy(t *testing.T) {
	p := serve(t, newGame())
	events, err := http.Get(p.url + "events")
	require.NoError(t, err)
	defer events.Body.Close()
	lines, text := bufio.NewReader(events.Body), ""
	for !strings.Contains(text, `"status"`) {
		line, err := lines.ReadString('\n')
		require.NoError(t, err)
		text += line
	}
	for _, part := range []string{`"name":"skaarj31"`, `"view":[`, `"rays":[`, `"vectors":[`, `"game":true`, `"name":"caution"`} {
		assert.Contains(t, text, part)
	}

	code, answer := p.ask("why?agent=run_for_cover34&tick=20", "")
	assert.Equal(t, http.StatusOK, code)
	assert.Contains(t, answer, `"combat.grl:`)
	_, answer = p.ask("recording", "")
	recording, _ := open(t, []byte(answer))
	assert.GreaterOrEqual(t, recording.Ticks, 60)

	p.ask("orders", `[{"paused": true}, {"agent": "skaarj31", "param": "caution", "value": 0.9}]`)
	assert.Equal(t, 0.9, p.minds[0].brain.(*skaarj.Skaarj).Caution)
	paused := p.tick
	p.ask("orders", `[{"step": true}]`)
	p.until(p.spy.Paused)
	assert.Equal(t, paused+1, p.tick)

	code, answer = p.ask("orders", `[{"agent": "skaarj31", "param": "caution", "value": 50}]`)
	assert.Equal(t, http.StatusBadRequest, code)
	assert.Contains(t, answer, "from 0 to 1")

	stranger, err := http.Get(p.url[:strings.LastIndex(p.url[:len(p.url)-1], "/")] + "/events")
	require.NoError(t, err)
	assert.NoError(t, stranger.Body.Close())
	assert.Equal(t, http.StatusForbidden, stranger.StatusCode)
}

func TestASavedFileIsSwappedIntoAnInterpretedBrain(t *testing.T) {
	const source = `input push float
behavior walker(pace = 0.25, gain = 1) {
    state ticks = 0
    ticks += 1
    vector: vec(pace*gain + push, 0)
    activation: ticks/1e6
}`
	path := filepath.Join(t.TempDir(), "walker.grl")
	save := func(old, edited string) {
		require.NoError(t, os.WriteFile(path, []byte(strings.Replace(source, old, edited, 1)), 0o600))
	}
	save("", "")
	program, err := grl.Load(path)
	require.NoError(t, err)
	network, err := program.Network("")
	require.NoError(t, err)
	walker, err := network.New(map[string]any{"gain": 0.5})
	require.NoError(t, err)
	push, err := grl.Input[float64](walker, "push")
	require.NoError(t, err)

	g := newGame()
	g.minds = nil
	g.add(5, vec{0, 12}, walker, perception.Config{})
	p := serve(t, g)

	save("vec(", "vex(")
	p.until(func() bool { return len(p.logged) > 0 })
	assert.Contains(t, p.logged[0], "walker.grl:5:13")
	save("0.25", "0.125")
	p.until(func() bool { return len(p.logged) > 1 })
	assert.Equal(t, "swapped in walker.grl", p.logged[1])

	*push = 0.5
	assert.Equal(t, 5*(0.125*0.5+0.5), g.play(2).body(5).Velocity[0])
	_, answer := p.ask(fmt.Sprint("why?agent=walker5&tick=", g.tick), "")
	assert.Contains(t, answer, `"ticks = `)
	assert.Equal(t, float64(g.tick+1)/1e6, walker.Propose(&perception.Percept{}).Activation, "it kept its state")
}
