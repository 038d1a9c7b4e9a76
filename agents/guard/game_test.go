package guard_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/guard"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

type vec = mgl64.Vec2

const frame = 1.0 / 60

var callOut = behaviors.MustAction("call_out")

// game is a game of its own, with no simulator: two guards, of whom one faces away, and a thief who slips behind a wall.
type game struct {
	tick   int
	bodies [3]perception.Body
	brains [2]*guard.Guard
	senses [2]*perception.Sensor
	found  bool
}

func newGame() *game {
	g := &game{bodies: [3]perception.Body{
		{ID: 1, Team: 1, Facing: vec{1, 0}, Speed: 5},
		{ID: 2, Team: 1, Position: vec{-3, 0}, Facing: vec{-1, 0}, Speed: 5},
		{ID: 3, Team: 2, Position: vec{8, 0}},
	}}
	walls := perception.NewIndex([]perception.Wall{{A: vec{6, 2}, B: vec{20, 2}}, {A: vec{6, 2}, B: vec{6, 12}}, {A: vec{6, -2}, B: vec{6, -12}}})
	for i := range g.brains {
		g.brains[i] = guard.New()
		g.senses[i] = perception.NewSensor(walls, g.brains[i].Senses())
	}
	return g
}

func (g *game) play(seconds int) {
	for range 60 * seconds {
		if g.tick++; g.tick == 90 {
			g.bodies[2].Position = vec{8, 4}
		}
		for i, brain := range g.brains {
			body, p := &g.bodies[i], g.senses[i].Sense(g.bodies[i], g.bodies[:], frame)
			move := brain.Propose(p)
			body.Velocity, body.Claim = move.Vector.Mul(body.Speed), g.senses[i].Claim()
			body.Position = body.Position.Add(body.Velocity.Mul(frame))
			if move.Face != (vec{}) {
				body.Facing = move.Face
			} else if move.Vector != (vec{}) {
				body.Facing = move.Vector
			}
			if move.Action.Has(callOut) {
				g.senses[1-i].Hear(perception.Sound{Position: body.Position, Range: 40, Source: body, Call: &p.Enemy})
			}
			g.found = g.found || g.tick > 90 && p.Enemy.Visible
		}
	}
}

func TestGuardsSearchInAGamesOwnLoop(t *testing.T) {
	g := newGame()
	g.play(2)
	assert.False(t, g.found)
	assert.Greater(t, g.bodies[1].Position[0], -2.0, "the one that faced away was called")
	g.play(15)
	assert.True(t, g.found)
}

func TestASavedSearchGoesOnAlike(t *testing.T) {
	g, restored := newGame(), newGame()
	g.play(3)
	restored.tick, restored.bodies = g.tick, g.bodies
	for i := range g.brains {
		brain, err := g.brains[i].MarshalBinary()
		require.NoError(t, err)
		require.NoError(t, restored.brains[i].UnmarshalBinary(brain))
		senses, err := g.senses[i].MarshalBinary()
		require.NoError(t, err)
		require.NoError(t, restored.senses[i].UnmarshalBinary(senses))
	}
	g.play(10)
	restored.play(10)
	assert.Equal(t, g.bodies, restored.bodies)
}

func TestAWarmTickAllocatesNothing(t *testing.T) {
	g := newGame()
	g.play(2)
	assert.Zero(t, testing.AllocsPerRun(1, func() { g.play(2) }))
	assert.Positive(t, g.bodies[0].Velocity.Len(), "it was still searching")
}
