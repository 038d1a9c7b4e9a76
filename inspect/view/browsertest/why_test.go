package browsertest

import (
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

func TestTheOfflinePageOpensAtAnAddressAndSaysWhy(t *testing.T) {
	b := newTab(t)
	b.do(chromedp.EmulateViewport(1366, 650))
	b.open(b.page("run") + "#agent=hunter&t=4.5")
	b.awaitTick(270)
	b.await("#play", "Play")
	b.await("#gist", "hide leads, because the agent is out of the enemy's sight")
	assert.Equal(t, false, b.eval("byId('reasons').checkVisibility()"), "the tree is folded")

	b.click(".bar:last-child", 0.2, 0.3)
	b.await("#gist", "shoot is inactive: no enemy is in view.")
	b.await(".bar[aria-pressed=true]", "shoot")
	b.inView("#gist")
	b.click("#grounds > summary", 0.1, 0.5)
	b.await("#reasons", "enemy.visible = false")
	b.click("#dated", 0.5, 0.5)
	b.await(".bar:last-child .outcome", "no enemy is in view")

	b.eval("location.hash = 'agent=player&t=0'")
	b.await("#gist", "follow_route leads")
	b.eval("location.hash = 'agent=nobody'")
	b.await("#news", "no agent named nobody")
}

func TestAnAgentInTheAddressLeavesTheMapAsItIs(t *testing.T) {
	b := newTab(t)
	var maps []any
	for _, address := range []string{"?plain#t=4.5", "?named#agent=hunter&t=4.5"} {
		b.do(chromedp.EmulateViewport(20, 20)) // a new tab may load before it has its size
		b.open(b.page("run") + address)
		b.await("#gist", "hide leads")
		b.redraws(func() { b.do(chromedp.EmulateViewport(1366, 650)) })
		maps = append(maps, b.eval("byId('map').toDataURL()"))
	}
	assert.Len(t, slices.Compact(maps), 1, "they are drawn alike")
}

const gated = `input near bool
behavior _flee() { vector: vec(1, 0); activation: 1 }
behavior _hide() { activation: 0.5 }
behavior gated() = highest(if near then _flee() else idle, _hide())
`

func TestABehaviorThatIsShutOutIsMarked(t *testing.T) {
	b := newTab(t)
	b.write("gated.grl", gated)
	b.write("s.yaml", "level: {size: [20, 20]}\nduration: 1s\nagents: [{kind: gated.grl, at: [5, 5]}]")
	b.show("run", "s.yaml")
	b.press(kb.End)
	b.await(".bar.shut .share", "shut out")
	b.await(".bar.leads .share", "100%")
	b.click(".bar.shut", 0.2, 0.3)
	b.await("#gist", "flee is shut out by an if: near is false.")
}

func TestTheStepAfterAChangeIsExplained(t *testing.T) {
	b := newTab(t)
	b.watchGuard()
	b.press(" ")
	b.await("#gist", "first leads, because urge is 0.8.")
	b.retype("0.25")
	b.until("!byId('reset').hidden")
	b.press(kb.End + kb.ArrowRight)
	b.await("#gist", "second leads")

	b.write("guard.grl", guard+"\n")
	b.await("#news", "swapped in")
	b.press(kb.ArrowRight)
	b.click(".bar", 0.2, 0.3)
	b.await("#gist", "first is outranked by second")
}
