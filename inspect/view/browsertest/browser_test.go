// Package browsertest uses the skulk command's pages in headless Chromium, and briefly in Firefox. It is a module of its own, so that
// chromedp never reaches a user. Run it with -count=1, because go test cannot see the command change.
package browsertest

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var skulk string // the command, built for these tests

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "skulk")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	skulk = filepath.Join(dir, "skulk.exe")
	if out, err := exec.Command("go", "build", "-C", "../../..", "-o", skulk, "./cmd/skulk").CombinedOutput(); err != nil {
		panic(fmt.Sprint(err, "\n", string(out)))
	}
	m.Run()
}

// findBrowser looks at a variable of the environment, or else for some names on the PATH.
func findBrowser(t *testing.T, variable string, names ...string) string {
	for _, name := range names {
		if path, err := exec.LookPath(cmp.Or(os.Getenv(variable), name)); err == nil {
			return path
		}
	}
	missing := fmt.Sprintf("there is no browser; install %s, or name one in %s", names[0], variable)
	if os.Getenv("SKULK_INSTALLED") != "" {
		t.Fatal(missing)
	}
	t.Skip(missing)
	return ""
}

// tab is a page in a browser. Any message on its console fails the test.
type tab struct {
	workshop
	ctx context.Context

	refusals int  // of orders, which the browser is expected to log
	cutOff   bool // the server has been stopped, which it logs too
}

func newTab(t *testing.T) *tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(findBrowser(t, "SKULK_BROWSER", "chromium", "chromium-browser", "google-chrome")), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("disable-gpu", true), chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 { // Chromium refuses to start otherwise
		options = append(options, chromedp.NoSandbox)
	}
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	b := &tab{workshop: workshop{t, t.TempDir()}, ctx: ctx}
	b.do(chromedp.EmulateViewport(1200, 800))
	return b
}

func (b *tab) open(url string) {
	const last = "the test is over"
	messages := chromedp.Console(b.ctx)
	b.Cleanup(func() {
		b.eval(fmt.Sprintf("console.log(%q)", last))
		for message, err := range messages {
			if require.NoError(b, err); message.Text == last {
				return
			}
			if b.refusals > 0 && strings.Contains(message.Text, "status of 400") {
				b.refusals--
				continue
			}
			if !b.cutOff || !strings.Contains(message.Text, "net::ERR_") {
				assert.Fail(b, "a message on the console", message.String())
			}
		}
	})
	b.do(chromedp.Navigate(url))
	b.await("#time", "s")
}

func (b *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	b.Helper()
	require.NoError(b, chromedp.Do(b.ctx, actions...))
}

// eval returns the value of an expression, once it has settled.
func (b *tab) eval(expression string) any {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[[]any]("(async () => [await ("+expression+")])()", chromedp.EvalAwaitPromise))
	require.NoError(b, err, expression)
	return value[0]
}

func (b *tab) until(condition string) {
	b.Helper()
	for deadline := time.Now().Add(30 * time.Second); b.eval("Boolean("+condition+")") != true; time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("it never came true that %s; the page says:\n%s", condition, b.eval("document.body.innerText"))
		}
	}
}

// await waits until an element shows some text.
func (b *tab) await(selector, text string) {
	b.Helper()
	b.until(fmt.Sprintf("(e => e?.checkVisibility() && e.innerText.includes(%q))(document.querySelector(%q))", text, selector))
}

func (b *tab) awaitTick(tick int) {
	b.Helper()
	b.until(fmt.Sprintf("byId('tick').textContent === 'tick %d'", tick))
}

// inView waits until all of an element is in the window, with nothing over its middle.
func (b *tab) inView(selector string) {
	b.Helper()
	b.until(fmt.Sprintf(`(e => (r => r.top >= 0 && r.left >= 0 && r.bottom <= innerHeight && r.right <= innerWidth &&
		e.contains(document.elementFromPoint(r.x + r.width/2, r.y + r.height/2)))(e.getBoundingClientRect()))(document.querySelector(%q))`, selector))
}

// place returns a point of an element, given as shares of its width and height. It waits for the layout to rest, or a click could miss.
func (b *tab) place(selector string, across, down float64) (x, y float64) {
	for still := 0; still < 3; still++ {
		at := b.eval(fmt.Sprintf("new Promise(requestAnimationFrame).then(() => (e => (e.scrollIntoView({block: 'center'}), (r => [r.x + %g*r.width, r.y + %g*r.height])(e.getBoundingClientRect())))(document.querySelector(%q)))",
			across, down, selector)).([]any)
		if at[0] != x || at[1] != y {
			x, y, still = at[0].(float64), at[1].(float64), 0
		}
	}
	return x, y
}

func (b *tab) click(selector string, across, down float64) {
	b.do(chromedp.MouseClickXY(b.place(selector, across, down)))
}

func (b *tab) press(keys string) { b.do(chromedp.KeyEvent(keys)) }

// hold presses a key, and returns what lets go of it.
func (b *tab) hold(code, key string) (release func()) {
	send := func(kind input.DispatchKeyEventType) {
		_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, Key: key})
		require.NoError(b, err)
	}
	send(input.DispatchKeyEventTypeKeyDown)
	return func() { send(input.DispatchKeyEventTypeKeyUp) }
}

// redraws requires that the map looks different after something is done.
func (b *tab) redraws(act func()) {
	b.Helper()
	b.eval("new Promise(requestAnimationFrame).then(() => void (window.before = byId('map').toDataURL()))")
	act()
	b.until("byId('map').toDataURL() !== window.before")
}
