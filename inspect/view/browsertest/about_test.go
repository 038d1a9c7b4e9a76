package browsertest

import (
	"fmt"
	"path/filepath"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const north = "a_long_name_with_the_north_in_its_middle_and_a_long_tail_after"

const crowd = `
level: {size: [60, 40]}
duration: 2s
agents:
  - {name: ` + north + `, kind: skaarj, team: a, at: [5, 5], facing: 0, health: .inf}
  - {name: a_long_name_with_the_south_in_its_middle_and_a_long_tail_after, kind: sentry, team: b, at: [12, 5], facing: 180, health: .inf}
  - {name: extra, kind: sentry, team: a, count: 17, at: random, armed: false, health: .inf}
  - {name: last, kind: sentry, team: a, at: [58, 38]}
`

const selected = "byId('agent').selectedOptions[0].text"

func TestTheTimelineOfACrowd(t *testing.T) {
	b := newTab(t)
	b.write("s.yaml", crowd)
	b.open(b.page("run", "s.yaml") + "#t=0&agent=" + north)
	b.until("/agents 1 to \\d of 20/.test(byId('timeline').ariaLabel)")
	assert.Equal(t, 21.0, b.eval("new Set([...byId('agent').options].map(o => o.text)).size"), "no two names read alike")
	b.click("#timeline", 0.5, 0.5)
	b.await("#states", "shoot")
	b.await("#kind", "skaarj")
	b.inView(".chip:last-child")
	b.click("#timeline", 0.02, 0.15)
	b.until(selected + ".includes('south')")

	// The last is far from where the map then looks.
	b.press("++++++++" + kb.ArrowUp + kb.ArrowUp)
	b.until(selected + " === 'last' && byId('timeline').ariaLabel.includes('to 20 of')")
	b.press(kb.Escape)
	b.click("#map", 0.5, 0.5)
	b.until(selected + " === 'last'")
}

func TestKeysWorkWhereverTheFocusIs(t *testing.T) {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(1366, 650))
	b.show("run")
	b.press(kb.PageDown)
	b.until("byId('panel').scrollTop > 0")
	b.eval("byId('agent').focus()")
	b.press(kb.ArrowRight)
	b.awaitTick(2)
	b.press(kb.Escape)
	b.until("document.activeElement === byId('map') && getComputedStyle(byId('map')).outlineStyle === 'solid'")

	assert.Equal(t, 301.0, b.eval(`unpack(byId('run').textContent).then(film => {
		film.frames = [1, 301].map(tick => ({...film.first, tick}));
		const viewer = Object.assign(Object.create(Viewer.prototype), {film, tick: 1});
		viewer.leap(1);
		return viewer.tick;
	})`), "a second goes at least a frame")
}

func TestSmallWindowsAndTouch(t *testing.T) {
	b := newTab(t)
	b.write("s.yaml", centred)
	b.show("run", "s.yaml")
	for _, size := range [][3]int64{{844, 390, 240}, {420, 760, 260}} {
		b.do(chromedp.EmulateViewport(size[0], size[1]))
		b.until(fmt.Sprintf("innerWidth === %d && byId('map').clientHeight >= %d", size[0], size[2]))
		for _, part := range []string{"#gist", "#play", "#timeline", "#help"} {
			b.inView(part)
		}
	}
	b.redraws(func() { b.click("#zoom button", 0.5, 0.5) })

	// A pinch about an agent keeps it in place, and makes it large enough to be picked from afar.
	x, y := b.place("#map", 0.5, 0.5)
	touch := func(kind input.DispatchTouchEventType, gaps ...float64) {
		points := []*input.TouchPoint{}
		for _, gap := range gaps {
			points = append(points, &input.TouchPoint{X: x + gap, Y: y})
		}
		_, err := chromedp.Call(b.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
		require.NoError(t, err)
	}
	touch(input.DispatchTouchEventTypeTouchStart, -10, 10)
	for gap := 20.0; gap <= 100; gap += 10 {
		touch(input.DispatchTouchEventTypeTouchMove, -gap, gap)
	}
	touch(input.DispatchTouchEventTypeTouchEnd)
	for _, across := range []float64{0.41, 0.59} {
		b.press(kb.Escape)
		b.await("#hint", "Click an agent")
		b.click("#map", across, 0.5)
		b.await("#kind", "skaarj")
	}
}

func TestTheLegendAndTheLayersFitTheAgent(t *testing.T) {
	b := newTab(t)
	b.write("s.yaml", "level: {size: [20, 20]}\nduration: 1s\nagents: [{name: hunter, kind: skaarj, at: [15, 5]}, {kind: doom/imp, at: [5, 5]}]")
	b.show("run", "s.yaml", "--agent", "hunter")
	for _, mark := range []string{"a ray", "wish with a share", "trail", "shot", "dead"} {
		b.await("#marks", mark)
	}
	b.press(kb.ArrowDown)
	b.await("#kind", "doom/imp")
	b.until("['rays', 'cover', 'vectors'].every(layer => byId('show-' + layer).disabled) && !byId('marks').innerText.includes('a ray')")

	dungeon, err := filepath.Abs("../../../examples/dungeon.yaml")
	require.NoError(t, err)
	b.do(chromedp.Navigate(b.page("run", dungeon, "--to", "1s") + "?again"))
	for _, mark := range []string{"door", "stairs down", "teleporter"} {
		b.await("#marks", mark)
	}
}

func TestABrainIsSelectedBeforeAnItem(t *testing.T) {
	b := newTab(t)
	b.show("run", "--duration", "1s")
	assert.Equal(t, []any{9.0, []any{"key"}}, b.eval(`unpack(byId('run').textContent).then(({scene, first: {poses: [hunter]}}) => {
		const film = new Film(scene), key = {...hunter, behaviors: null, leader: '', who: {...hunter.who, kind: 'key', neutral: true}};
		film.add({tick: 1, poses: [...Array(9).fill(key), hunter]});
		return [film.lead(), [...film.items]];
	})`))
}
