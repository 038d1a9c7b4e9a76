package main

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d/record"
	"github.com/skulk-go/skulk/sim2d/scenario"
	"github.com/skulk-go/skulk/sim2d/trace"
)

// TestRecordingsOfOtherReleases has one from this release with a sentry for its rusher, and those of the first release.
// Never write the files again.
func TestRecordingsOfOtherReleases(t *testing.T) {
	roster := agents.Roster()
	roster["rusher"] = roster["sentry"]
	s, err := scenario.Parse(nil, "old.yaml", []byte("{level: {size: [20, 9]}, duration: 1s, agents: [{kind: rusher, at: [2, 4], facing: 0}, {kind: sentry, at: [18, 4]}]}"))
	require.NoError(t, err)
	run, err := s.Start(roster, 1)
	require.NoError(t, err)
	var recording, lines bytes.Buffer
	w, err := record.NewWriter(&recording, run)
	require.NoError(t, err)
	require.NoError(t, run.Play(t.Context(), w.Observe, trace.To(&lines)))
	require.NoError(t, w.Close())
	inputs := map[string][]byte{"old.skr": recording.Bytes(), "old.jsonl": lines.Bytes()}
	stored, err := filepath.Glob("testdata/older/*.skr")
	require.NoError(t, err)
	for _, path := range append(stored, "../../sim2d/record/testdata/version1.skr") {
		inputs[filepath.Base(path)], err = os.ReadFile(path)
		require.NoError(t, err)
	}

	testscript.Run(t, testscript.Params{Dir: "testdata/older", Setup: func(env *testscript.Env) error {
		for name, content := range inputs {
			if err := os.WriteFile(filepath.Join(env.WorkDir, name), content, 0o600); err != nil {
				return err
			}
		}
		return nil
	}, Cmds: map[string]func(*testscript.TestScript, bool, []string){"digest": func(ts *testscript.TestScript, _ bool, args []string) {
		if sum := fmt.Sprintf("%.8x", sha256.Sum256([]byte(ts.ReadFile(args[0])))); sum != args[1] {
			ts.Fatalf("%s has the digest %s", args[0], sum)
		}
	}}})
}
