package browsertest

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
)

const guarded = "level: {size: [20, 20]}\nagents: [{kind: guard.grl, at: [5, 5]}]"

// watchGuard opens the live page of one agent.
func (b *tab) watchGuard() (stop func()) {
	b.write("guard.grl", guard)
	b.write("s.yaml", guarded)
	stop = b.watch("s.yaml")
	b.await(".bar.leads", "first")
	return stop
}

// retype enters a value for the first parameter.
func (b *tab) retype(value string) {
	b.eval("document.querySelector('.number').select()")
	b.press(kb.Backspace + value + kb.Enter)
}

func TestAMistakeInAFileIsForgottenWithItsUse(t *testing.T) {
	b := newTab(t)
	b.watchGuard()
	const use = "use \"./extra.grl\"\n"
	b.write("extra.grl", "const extra = 1")
	b.write("guard.grl", use+guard)
	b.await("#news", "swapped in guard.grl")
	b.write("extra.grl", "const extra =")
	b.await("#problem", "extra.grl:1:")

	b.refusals++
	b.press("r")
	b.await("#news", "cannot restart while a file has a mistake")

	b.write("guard.grl", strings.ReplaceAll(guard, "second", "other"))
	b.await("#bars", "other")
	b.until("byId('problem').hidden")
	b.write("guard.grl", use+guard)
	b.await("#problem", "extra.grl:1:")
}

func TestAParameterSaysWhatBecameOfItsValue(t *testing.T) {
	b := newTab(t)
	b.watchGuard()
	for typed, told := range map[string]string{"abc": `"abc"`, "1e999": `"1e999"`, "1,5": `"1,5"`, "": "empty"} {
		b.retype(typed)
		b.await("#news", "urge cannot be "+told)
		assert.Equal(t, "0.8", b.eval("document.querySelector('.number').value"))
	}

	b.retype("0.95")
	b.until("!byId('reset').hidden")
	b.write("guard.grl", strings.Replace(guard, "0.8", "0.8 in 0..0.9", 1))
	b.await("#problem", "move that slider, or press Reset")
	assert.NotContains(t, b.eval("byId('problem').textContent"), "s.yaml")
	b.retype("0.6")
	b.until("byId('problem').hidden")

	b.write("s.yaml", guarded+"\n")
	b.await("#news", "the files' values replace the sliders' for urge")
}

func TestAPageSaysWhenItIsCutOff(t *testing.T) {
	b := newTab(t)
	stop := b.watchGuard()
	b.press("?")
	b.await("#play", "Play")
	b.press(kb.Escape)
	b.await("#play", "Pause")

	// The sixth stream takes the place of the first.
	b.eval("void (window.streams = Array.from({length: 5}, () => new EventSource('events')))")
	b.await("#problem", "Newer tabs have taken the place of this one")
	b.eval("void (streams.forEach(stream => stream.close()), location.reload())")
	b.until("!window.streams && document.getElementById('play')?.textContent === 'Pause'")

	b.cutOff = true
	stop()
	b.await("#problem", "open the new address")
	b.until("['#play', '#restart', '.number'].every(control => document.querySelector(control).matches(':disabled'))")
}
