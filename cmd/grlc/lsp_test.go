package main

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/internal/fixture"
)

// TestMain has put grlc on the PATH.
func TestNeovimUsesTheServer(t *testing.T) {
	here, err := os.Getwd()
	require.NoError(t, err)
	home := filepath.Join(t.TempDir(), "my gäme #1")
	require.NoError(t, os.Mkdir(home, 0o700))
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()

	nvim := exec.CommandContext(ctx, fixture.Neovim(t), "--headless", "--clean", "-n", "-c", "lua dofile(vim.env.SCRIPT)")
	nvim.Dir = home
	nvim.Env = append(nvim.Environ(), "HOME="+home, "XDG_CACHE_HOME="+home, "XDG_STATE_HOME="+home,
		"SCRIPT="+filepath.Join(here, "testdata/neovim.lua"), "README="+filepath.Join(here, "../../editors/README.md"))
	out, err := nvim.CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.Contains(t, string(out), "all is well")
}
