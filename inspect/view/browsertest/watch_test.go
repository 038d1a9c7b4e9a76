package browsertest

import (
	"encoding/base64"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// watch opens the page of skulk watch.
func (b *tab) watch(args ...string) (stop func()) {
	url, stop := b.serve(args...)
	b.open(url)
	return stop
}

func TestPlayingTheDemoAndReplayingIt(t *testing.T) {
	b := newTab(t)
	b.watch()
	b.await("#card", "enemies are out there")
	b.click("#begin", 0.5, 0.5)
	b.await("#play", "Pause")
	b.await("#hint", "Pause")

	x, y := b.place("#map", 0.5, 0.5)
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMousePressed, x, y, chromedp.ButtonLeft))
	release := b.hold("KeyW", "w")
	b.until("!byId('tally').textContent.includes('your 0 shots') && parseFloat(byId('time').textContent) > 2")
	release()
	b.do(chromedp.MouseEvent(input.DispatchMouseEventTypeMouseReleased, x, y, chromedp.ButtonLeft))
	b.press(" ")
	b.await("#question", "Why ")
	b.do(chromedp.EmulateViewport(1200, 700))
	b.until("byId('tuning').getBoundingClientRect().top >= byId('why').getBoundingClientRect().bottom")

	saved := b.eval("fetch(byId('save').href).then(r => r.bytes()).then(bytes => btoa(Array.from(bytes, c => String.fromCharCode(c)).join('')))")
	recording, err := base64.StdEncoding.DecodeString(saved.(string))
	require.NoError(t, err)
	b.write("fight.skr", string(recording))
	summary := b.run("replay", "fight.skr", "--no-png")
	assert.Contains(t, summary, "bit for bit")
	assert.Regexp(t, `you +player +yes +\d+ +\d+/[1-9]\d* +[1-9]`, summary, "it shot and walked")

	b.press("r")
	b.awaitTick(1)
	b.await("#card", "Fight")
}

const guard = `behavior first(urge float) { activation: urge }
behavior second() { activation: 0.5 }
behavior guard(urge = 0.8) = highest(first(urge), second())
`

func TestEditingTuningAndAskingWhy(t *testing.T) {
	b := newTab(t)
	b.write("guard.grl", guard)
	b.write("s.yaml", fmt.Sprintf("level: {size: [20, 20]}\nagents: [{name: %q, kind: guard.grl, at: [5, 5]}]", hostile))
	b.watch("s.yaml")
	b.await(".bar.leads", "first")

	b.write("guard.grl", guard+"<img src=x>")
	b.await("#problem", "guard.grl:4:")
	saved := time.Now()
	b.write("guard.grl", strings.ReplaceAll(guard, "second", "other"))
	b.await("#bars", "other")
	t.Logf("the page showed the new network %v after the save", time.Since(saved))
	b.until("byId('problem').hidden && document.images.length === 0")

	b.click("#sliders [type=range]", 0.1, 0.5)
	b.await(".bar.leads", "other")
	b.press(" ")
	b.await("#question", "Why other")
	b.click(".bar", 0.2, 0.3)
	b.await("#gist", "first is outranked by other")
	b.click("#grounds > summary", 0.1, 0.5)
	b.await("#reasons", "urge")
	b.press(kb.Home)
	b.await("#question", "Why first")

	b.do(chromedp.Reload())
	b.await("#question", "Why other")
	b.until("document.querySelector('#sliders .number').value < 0.2")
	b.press(kb.Home)
	b.awaitTick(1) // the timeline has outlasted the reload

	b.eval("document.querySelector('#sliders .number').select()")
	b.press("0.9" + kb.Enter + " ")
	b.await("#play", "Pause")
	b.await(".bar.leads", "first")
	b.click("#reset", 0.5, 0.5)
	b.until("byId('reset').hidden && document.querySelector('#sliders .number').value === '0.8'")
	b.press(" ")
	b.await("#gist", "first leads") // or the question could reach a run that lacks the agent

	b.write("s.yaml", "level: {size: [20, 20]}\nagents: [{name: new, kind: sentry, at: [5, 5]}]")
	b.await("#kind", "sentry")
	b.awaitTick(1)
}

const picker = `enum mood { calm, wary }
behavior _look(manner mood) {
    let post = pick(p for p in spots(self.position, 6) if p.x < self.position.x || "<img src=x>" == "" by p.y)
    activation: if post.found && manner == wary then 0.9 else 0.1
}
plan picker(manner = calm, patience = 20s in 1s..60s, turn = 30deg in 0deg..90deg) {
    do _look(manner) for patience + turn
}
`

func TestRangesEnumsPlansAndQueries(t *testing.T) {
	b := newTab(t)
	b.write("picker.grl", picker)
	b.write("s.yaml", "level: {size: [20, 20]}\nagents: [{kind: picker.grl, at: [10, 10]}]")
	b.watch("s.yaml")
	b.await(".bar.leads", "0.10")

	const ends = "[...document.querySelectorAll('#sliders [type=range]')].map(r => `${r.min}..${r.value}..${r.max}`).join()"
	b.until(ends + " === '1..20..60,0..30..90'")
	b.eval("document.querySelector('#sliders .number').select()")
	b.refusals++
	b.press("99" + kb.Enter)
	b.await("#news", "patience cannot be 99; write a time from 1s to 60s")
	b.eval("document.querySelectorAll('#sliders .number')[1].select()")
	b.press("90" + kb.Enter)
	b.until(ends + " === '1..20..60,0..90..90' && !byId('reset').hidden")
	b.eval("document.querySelector('#sliders select').focus()")
	b.press("w" + kb.Escape)
	b.await(".bar.leads", "0.90")

	const asked = "performance.getEntriesByType('resource').some(r => r.name.includes('/picks'))"
	b.until("!" + asked)
	b.click("#show-queries", 0.5, 0.5)
	b.await("#scores", "scores of post: ")
	b.until(asked)
	b.press(" ")
	b.await("#gist", "look leads as step 1 of picker")
	b.click("#grounds > summary", 0.1, 0.5)
	b.await("#lines", "picker is at step 1")
	b.await("#lines", `"<img src=x>" == "" removed `)
	b.until("!byId('candidates').hidden && document.images.length === 0")
	b.redraws(func() { b.click("#show-queries", 0.5, 0.5) })
	b.until("byId('candidates').hidden")
}

func TestThereIsAFightAgainstEachKind(t *testing.T) {
	for _, kind := range []string{"guard", "soldier"} {
		b := newTab(t)
		b.watch("--against", kind)
		b.click("#begin", 0.5, 0.5)
		release := b.hold("KeyD", "d")
		b.until("parseFloat(byId('time').textContent) > 2")
		release()
		b.press(" ")
		b.await("#kind", kind)
	}
}
