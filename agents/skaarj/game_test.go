package skaarj_test

import (
	"bytes"
	"encoding/gob"
	"fmt"
	"math"
	"os"
	"os/exec"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/skaarj"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// game is a game of its own, with no simulator: a skaarj, a crate, and a player who circles it and makes noise.
type game struct {
	Tick          int
	Monster       perception.Body
	Brain, Senses []byte // while saved

	brain  *skaarj.Skaarj
	senses *perception.Sensor
}

const frame = 1.0 / 60

func newGame() *game {
	a, b, c, d := mgl64.Vec2{1, 1}, mgl64.Vec2{4, 1}, mgl64.Vec2{4, 4}, mgl64.Vec2{1, 4}
	walls := perception.NewIndex([]perception.Wall{{A: a, B: b}, {A: b, B: c}, {A: c, B: d}, {A: d, B: a}})
	return &game{
		Monster: perception.Body{ID: 1, Radius: 0.4, Speed: 5},
		brain:   skaarj.New(),
		senses:  perception.NewSensor(walls, perception.Config{}),
	}
}

func (g *game) player() perception.Body {
	return perception.Body{ID: 2, Position: geom.Polar(float64(g.Tick) * frame / 8).Scale(14).Vec2()}
}

func (g *game) step(self, player perception.Body, dt float64) behaviors.Proposal {
	move := g.brain.Propose(g.senses.Sense(self, []perception.Body{player}, dt))
	g.Monster.Position = geom.From(g.Monster.Position).Add(geom.From(move.Vector).Scale(5 * frame)).Vec2()
	g.Monster.Facing = move.Face
	if g.Tick++; g.Tick%250 == 0 {
		g.senses.Hear(perception.Sound{Position: player.Position, Range: 50, Source: &player})
	}
	return move
}

func (g *game) play(ticks int) (moves []behaviors.Proposal) {
	for range ticks {
		moves = append(moves, g.step(g.Monster, g.player(), frame))
	}
	return moves
}

const resuming = "SKULK_TEST_RESUME"

// TestMain lets the test binary stand for another process, which loads a game and prints its next moves.
func TestMain(m *testing.M) {
	if os.Getenv(resuming) == "" {
		os.Exit(m.Run())
	}
	g := newGame()
	fmt.Print(gob.NewDecoder(os.Stdin).Decode(g), g.brain.UnmarshalBinary(g.Brain), g.senses.UnmarshalBinary(g.Senses), g.play(1000))
}

func TestASaveInMidFightGoesOnAlikeInAnotherProcess(t *testing.T) {
	for _, ticks := range []int{7, 215, 250, 901} {
		g := newGame()
		g.play(ticks)
		var err error
		g.Brain, err = g.brain.MarshalBinary()
		require.NoError(t, err)
		g.Senses, err = g.senses.MarshalBinary()
		require.NoError(t, err)
		var saved bytes.Buffer
		require.NoError(t, gob.NewEncoder(&saved).Encode(g))

		other := exec.Command(os.Args[0])
		other.Env, other.Stdin = append(os.Environ(), resuming+"=1"), &saved
		resumed, err := other.Output()
		require.NoError(t, err)
		assert.True(t, fmt.Sprint(nil, nil, nil, g.play(1000)) == string(resumed), "saved after %d ticks", ticks)
	}
}

func TestBadNumbersDoNoLastingHarm(t *testing.T) {
	for _, bad := range []float64{math.NaN(), math.Inf(1), math.Inf(-1), -1, 0, 1e9, 1e300} {
		both := mgl64.Vec2{bad, bad}
		for name, spoil := range map[string]func(self, player *perception.Body, dt *float64){
			"dt":              func(_, _ *perception.Body, dt *float64) { *dt = bad },
			"position":        func(self, _ *perception.Body, _ *float64) { self.Position = both },
			"motion":          func(self, _ *perception.Body, _ *float64) { self.Velocity, self.Facing, self.Speed = both, both, bad },
			"size":            func(self, _ *perception.Body, _ *float64) { self.Radius, self.Height = bad, bad },
			"player's place":  func(_, player *perception.Body, _ *float64) { player.Position = both },
			"player's motion": func(_, player *perception.Body, _ *float64) { player.Velocity = both },
		} {
			g := newGame()
			g.play(10)
			self, player, dt := g.Monster, g.player(), frame
			spoil(&self, &player, &dt)
			move := g.step(self, player, dt)
			require.True(t, geom.From(move.Vector).Finite() && geom.From(move.Face).Finite(), "%s %v", name, bad)

			led := map[string]bool{}
			var why behaviors.Explanation
			for range 600 {
				g.play(1)
				g.brain.Explain(&why)
				led[why.Leader] = true
			}
			assert.True(t, led["hide"] && led["jump_out"] && !led[""], "%s %v: %v", name, bad, led)
		}
	}
}
