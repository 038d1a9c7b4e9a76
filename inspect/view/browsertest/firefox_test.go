package browsertest

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// firefox is driven by Marionette, its own protocol of JSON over TCP, which needs no driver.
type firefox struct {
	*testing.T
	link *bufio.ReadWriter
}

func newFirefox(t *testing.T) *firefox {
	profile := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(`user_pref("marionette.port", 0);`), 0o600))
	browser := exec.Command(findBrowser(t, "SKULK_FIREFOX", "firefox-esr", "firefox"), "--headless", "--marionette", "--no-remote", "--profile", profile)
	browser.Env = append(os.Environ(), "HOME="+profile)
	require.NoError(t, browser.Start())
	t.Cleanup(func() {
		defer time.AfterFunc(20*time.Second, func() { _ = browser.Process.Kill() }).Stop()
		_ = browser.Wait()
	})

	var port []byte
	require.Eventually(t, func() bool {
		port, _ = os.ReadFile(filepath.Join(profile, "MarionetteActivePort"))
		return len(port) > 0
	}, time.Minute, 20*time.Millisecond)
	conn, err := net.Dial("tcp", "127.0.0.1:"+string(port))
	require.NoError(t, err)
	f := &firefox{t, bufio.NewReadWriter(bufio.NewReader(conn), bufio.NewWriter(conn))}
	f.receive() // its greeting
	f.call("WebDriver:NewSession", nil)
	t.Cleanup(func() {
		f.call("Marionette:Quit", nil)
		_ = conn.Close()
	})
	return f
}

func (f *firefox) receive() []byte {
	var size int
	_, err := fmt.Fscanf(f.link, "%d:", &size)
	require.NoError(f, err)
	message := make([]byte, size)
	_, err = io.ReadFull(f.link, message)
	require.NoError(f, err)
	return message
}

func (f *firefox) call(command string, params map[string]any) any {
	if params == nil {
		params = map[string]any{}
	}
	message, err := json.Marshal([]any{0, 1, command, params})
	require.NoError(f, err)
	_, _ = fmt.Fprintf(f.link, "%d:%s", len(message), message) // Flush reports it
	require.NoError(f, f.link.Flush())
	var result struct{ Value any }
	var failure any
	require.NoError(f, json.Unmarshal(f.receive(), &[]any{nil, nil, &failure, &result}))
	require.Nil(f, failure, command)
	return result.Value
}

func (f *firefox) eval(expression string) any {
	return f.call("WebDriver:ExecuteScript", map[string]any{"script": "return " + expression, "args": []any{}})
}

// await waits until the element with an ID shows some text.
func (f *firefox) await(id, text string) {
	f.Helper()
	for deadline := time.Now().Add(30 * time.Second); f.eval(fmt.Sprintf("document.getElementById(%q).innerText.includes(%q)", id, text)) != true; time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			f.Fatalf("%s never said %q; the page says:\n%s", id, text, f.eval("document.body.innerText"))
		}
	}
}

func TestBothPagesWorkInFirefox(t *testing.T) {
	f, w := newFirefox(t), workshop{t, t.TempDir()}
	const painted = "new Set(new Uint32Array((map => map.getContext('2d').getImageData(0, 0, map.width, map.height))(document.getElementById('map')).data.buffer)).size"

	f.call("WebDriver:Navigate", map[string]any{"url": w.page("run", "--duration", "5s") + "#agent=hunter&t=4"})
	f.await("gist", "hide leads, because")
	f.await("marks", "occlusion point") // it is drawn last
	assert.Greater(t, f.eval(painted), 100.0)

	url, _ := w.serve()
	f.call("WebDriver:Navigate", map[string]any{"url": url})
	f.await("verdict", "enemies are out there")
	f.eval("document.getElementById('begin').click()")
	f.await("play", "Pause")
	f.await("time", "1.")
	f.eval("document.getElementById('play').click()")
	f.await("gist", " leads")
	assert.Greater(t, f.eval(painted), 100.0)
}
