package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/inspect"
	"github.com/skulk-go/skulk/perception"
)

// TestTheLastSecondsOfAGame has 3 s of 10, with a coin, a player, and a brain whose body leaves after 9 s.
func TestTheLastSecondsOfAGame(t *testing.T) {
	walls := perception.NewIndex([]perception.Wall{{A: mgl64.Vec2{-20, -20}, B: mgl64.Vec2{20, 20}}})
	spy, err := inspect.New(walls, inspect.Config{Keep: 3 * time.Second})
	require.NoError(t, err)
	bodies := []perception.Body{{ID: 1, Item: "coin"}, {ID: 2, Team: 1, Position: mgl64.Vec2{9, 0}}, {ID: 3, Team: 2, Position: mgl64.Vec2{5, 0}}}
	brain, senses := behaviors.NewGoTo(mgl64.Vec2{15, 0}), perception.NewSensor(walls, perception.Config{})
	for range 9 * 60 {
		p := senses.Sense(bodies[2], bodies, 1.0/60)
		spy.Watch(brain, p, brain.Propose(p))
		spy.Frame(bodies)
	}
	for range 60 {
		spy.Frame(bodies[1:2])
	}
	var recording bytes.Buffer
	require.NoError(t, spy.WriteRecording(&recording))

	testscript.Run(t, testscript.Params{Dir: "testdata/game", Setup: func(env *testscript.Env) error {
		return os.WriteFile(filepath.Join(env.WorkDir, "game.skr"), recording.Bytes(), 0o600)
	}})
}
