//go:build unix

package main

import (
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestNoEndingLeavesATemporaryFile(t *testing.T) {
	run := []string{"run", "--duration", "24h", "--explain", "--trace", "t.jsonl", "--html", "p.html"}
	batch := []string{"batch", "--seeds", "1-100000", "--workers", "1", "-o", "r.csv"}
	for name, c := range map[string]struct {
		args    []string
		signals []os.Signal // with none, the pipe of standard output closes
		want    []string    // at least
	}{
		"hang-up":       {run, []os.Signal{syscall.SIGHUP, syscall.SIGHUP}, []string{"p.html", "skulk.png", "t.jsonl"}},
		"quit":          {run, []os.Signal{syscall.SIGQUIT}, nil},
		"two signals":   {run, []os.Signal{syscall.SIGINT, syscall.SIGTERM}, nil},
		"closed pipe":   {run, nil, nil},
		"batch hang-up": {batch, []os.Signal{syscall.SIGHUP}, []string{"r.csv"}},
		"batch quit":    {batch, []os.Signal{syscall.SIGQUIT}, []string{"r.csv"}},
	} {
		t.Run(name, func(t *testing.T) {
			signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP) // or else skulk would inherit a nohup
			defer signal.Reset(syscall.SIGHUP)
			command := exec.CommandContext(t.Context(), "skulk", c.args...)
			command.Dir = t.TempDir()
			listing := func() (names []string) {
				paths, _ := filepath.Glob(filepath.Join(command.Dir, "*"))
				for _, path := range paths {
					names = append(names, filepath.Base(path))
				}
				return names
			}
			grown := func(name string) bool {
				info, err := os.Stat(filepath.Join(command.Dir, name))
				return err == nil && info.Size() > 0
			}
			if c.signals == nil {
				out, in, err := os.Pipe()
				require.NoError(t, err)
				defer in.Close()
				command.Stdout = in
				require.NoError(t, out.Close())
			}
			require.NoError(t, command.Start())
			if c.signals != nil {
				require.Eventually(t, func() bool { return slices.ContainsFunc(listing(), grown) }, time.Minute, 10*time.Millisecond)
			}
			for _, s := range c.signals {
				require.NoError(t, command.Process.Signal(s))
			}
			assert.Error(t, command.Wait())
			assert.Subset(t, listing(), c.want)
			assert.Subset(t, []string{"p.html", "r.csv", "skulk.png", "t.jsonl"}, listing())
		})
	}
}
