//go:build unix

package main

import (
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestWatchOpensABrowserAtItsPage(t *testing.T) {
	dir := t.TempDir()
	for _, opener := range []string{"xdg-open", "open"} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, opener), []byte("#!/bin/sh\nprintf %s \"$*\" >opened\n"), 0o700))
	}
	watch := exec.Command("skulk", "watch") // its output goes to a device, as on a terminal
	watch.Dir, watch.Env = dir, append(os.Environ(), "PATH="+dir)
	require.NoError(t, watch.Start())
	t.Cleanup(func() {
		_ = watch.Process.Kill()
		_ = watch.Wait()
	})

	var url []byte
	require.Eventually(t, func() bool {
		url, _ = os.ReadFile(filepath.Join(dir, "opened"))
		return len(url) > 0
	}, time.Minute, 10*time.Millisecond)
	require.Regexp(t, `^http://127\.0\.0\.1:\d+/\w+/$`, string(url))
	answer, err := http.Get(string(url))
	require.NoError(t, err)
	defer answer.Body.Close()
	page, err := io.ReadAll(answer.Body)
	require.NoError(t, err)
	assert.Contains(t, string(page), `<canvas id="map"`)
}
