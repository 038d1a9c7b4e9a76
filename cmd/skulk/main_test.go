package main

import (
	"errors"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/skulk-go/skulk/internal/fixture"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"skulk": main}) }

var scriptCommands = map[string]func(*testscript.TestScript, bool, []string){
	// "await FILE SIZE" waits until a file has that many bytes.
	"await": func(ts *testscript.TestScript, _ bool, args []string) {
		size, err := strconv.ParseInt(args[1], 10, 64)
		ts.Check(err)
		for range 3000 {
			if info, err := os.Stat(ts.MkAbs(args[0])); err == nil && info.Size() >= size {
				return
			}
			time.Sleep(10 * time.Millisecond)
		}
		ts.Fatalf("%s never reached %d bytes", args[0], size)
	},
	// "refuse STATUS ARGS..." requires skulk to print one line of error and nothing else, and to exit with that status.
	"refuse": func(ts *testscript.TestScript, _ bool, args []string) {
		var exit *exec.ExitError
		if err := ts.Exec("skulk", args[1:]...); !errors.As(err, &exit) || strconv.Itoa(exit.ExitCode()) != args[0] {
			ts.Fatalf("want exit status %s, got %v", args[0], err)
		}
		if ts.ReadFile("stdout") != "" || strings.Count(ts.ReadFile("stderr"), "\n") != 1 {
			ts.Fatalf("want one line of error and no other output")
		}
	},
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata", Cmds: scriptCommands, Condition: func(condition string) (bool, error) {
		_, err := os.Stat(strings.TrimPrefix(condition, "exists:"))
		return err == nil, nil
	}})
}

func TestRealLevels(t *testing.T) {
	wad, grid := fixture.Freedoom(t, "freedoom1.wad"), fixture.Shared(t, "levels/movingai/hog2/dao/den312d.map")
	testscript.Run(t, testscript.Params{Dir: "testdata/real", Cmds: scriptCommands, Setup: func(env *testscript.Env) error {
		env.Setenv("WAD", wad)
		env.Setenv("GRID", grid)
		return nil
	}})
}
