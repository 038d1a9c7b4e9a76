package browsertest

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

// show opens the page of a command, paused at its start.
func (b *tab) show(args ...string) {
	b.open(b.page(args...))
	b.press(kb.Home)
	b.awaitTick(1)
}

func TestPlayingSteppingAndScrubbing(t *testing.T) {
	b := newTab(t)
	b.show("run")
	b.await(".bar.leads", "lurk")
	b.press(kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
	b.awaitTick(2)
	b.press(kb.End)
	b.awaitTick(1800)

	b.click("#play", 0.5, 0.5) // from the end, it starts again
	b.await(".bar.leads", "run_for_cover")
	b.await(".bar.leads .share", "%")
	b.press(" ")
	b.await("#play", "Play")
	b.click("#scrub", 0.5, 0.5)
	b.until("Math.abs(parseFloat(byId('time').textContent) - 15) < 0.2")

	b.click("#timeline", 0.7, 0.5)
	b.until("Math.abs(parseFloat(byId('time').textContent) - 20.2) < 0.5")
	b.click("#timeline", 0.05, 0.5) // the second name
	b.await("#kind", "patrol")

	b.do(chromedp.Reload())
	b.await("#kind", "skaarj")
}

// centred has one agent in the middle of the map.
const centred = `
level: {size: [20, 20], walls: [box: [5, 12, 7, 14], {box: [12, 4, 13, 7], height: 1.1}]}
duration: 5s
agents:
  - {name: far, kind: sentry, team: a, at: [18, 10], facing: 180, health: .inf}
  - {name: middle, kind: skaarj, team: b, at: [10, 10], facing: 0}
`

func TestSelectingAndLookingAround(t *testing.T) {
	b := newTab(t)
	b.write("s.yaml", centred)
	b.show("run", "s.yaml")
	b.press(kb.Escape)
	b.await("#hint", "Click an agent")
	b.click("#map", 0.5, 0.5)
	b.await("#kind", "skaarj")
	b.press(kb.ArrowDown)
	b.await("#kind", "sentry")
	b.press(kb.ArrowUp)
	b.click("#scrub", 0.1, 0.5)
	b.await("#states", "sees far")

	for _, layer := range []string{"view", "rays", "cover", "vectors", "trails"} {
		b.redraws(func() { b.click("#show-"+layer, 0.5, 0.5) })
	}
	for _, key := range "+d0f" {
		b.redraws(func() { b.press(string(key)) })
	}
	b.press("?")
	b.await("#keys", "Play or pause")
}

func TestThePageShowsThePlannedWay(t *testing.T) {
	b := newTab(t)
	b.write("s.yaml", "level: {size: [20, 20], walls: [box: [9, 0, 11, 15]]}\nduration: 8s\nagents: [{kind: patrol, at: [3, 3], route: [[17, 3]]}]")
	b.show("run", "s.yaml")
	b.await("#legend", "planned way")
	b.redraws(func() { b.click("#show-ways", 0.5, 0.5) })

	// Once it has arrived, it has none.
	assert.Equal(t, []any{true, 17.0, 3.0, 0.0}, b.eval(`unpack(byId('run').textContent).then(({first, last}) =>
		[first.poses[0].way.some(y => y > 15 && y < 16), ...first.poses[0].way.slice(-2), last.poses[0].way.length])`))
}

const hostile = `</script><img src=x onerror=alert(1)>"'&amp;{{run}}`

func TestNamesStayText(t *testing.T) {
	b := newTab(t)
	const file = "<b onclick='x'>&lt;.yaml"
	b.write(file, fmt.Sprintf("level: {size: [20, 20]}\nduration: 1s\nagents:\n  - {name: __proto__, kind: sentry, at: [5, 5], facing: 0}\n  - {name: %q, kind: sentry, at: [9, 5]}", hostile))
	b.show("run", file, "--agent", "__proto__")
	b.await("#title", file)
	b.await("#states", "sees "+hostile[:10])
	assert.Equal(t, []any{"No agent", "__proto__", hostile[:18] + "…" + hostile[len(hostile)-17:]}, b.eval("[...byId('agent').options].map(o => o.text)"))
	assert.Equal(t, []any{0.0, 2.0}, b.eval("[document.images.length, document.scripts.length]"))
}

func TestAStoredDungeonShowsItsFacts(t *testing.T) {
	b := newTab(t)
	scenario, err := filepath.Abs("../../../examples/dungeon.yaml")
	assert.NoError(t, err)
	b.run("run", scenario, "--duration", "10s", "--no-png", "--record", "run.skr")
	b.show("replay", "run.skr", "--stored", "--agent", "mummy")
	b.await("#kind", "dungeon/mummy")
	b.press(kb.End)
	b.await("#facts", "cell")
}

func TestARunWithNobodyInIt(t *testing.T) {
	b := newTab(t)
	b.write("s.yaml", "level: {size: [20, 20]}\nduration: 1s")
	b.show("run", "s.yaml")
	b.press(kb.ArrowDown + kb.End)
	b.awaitTick(60)
	b.await("#about", "0 agents")
}
