package skaarj_test

import (
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/skaarj"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

// The files hold a skaarj at (0, 0) that has watched an enemy at (20, 0) for a second, beside this wall.
// They are never written again: every release must open them.
func TestASaveOfVersion1GoesOn(t *testing.T) {
	walls := perception.NewIndex([]perception.Wall{{A: mgl64.Vec2{2, 1}, B: mgl64.Vec2{2, 5}}})
	brain := skaarj.New()
	senses := perception.NewSensor(walls, perception.Config{Needs: brain.Needs()})
	for file, part := range map[string]behaviors.Saver{"version1.brain": brain, "version1.sensor": senses} {
		saved, err := os.ReadFile("testdata/" + file)
		require.NoError(t, err)
		require.NoError(t, part.UnmarshalBinary(saved))
	}
	assert.True(t, senses.Claim().Held)

	p := senses.Sense(perception.Body{ID: 1}, nil, 0.01)
	assert.Equal(t, uint64(10), p.Tick)
	assert.Equal(t, perception.Enemy{Known: true, Awareness: 1, Missing: true, ID: 7, Position: mgl64.Vec2{20, 0}, Facing: mgl64.Vec2{1, 0}, Health: 1, Distance: 20, Age: 0.01}, p.Enemy)

	p = senses.Sense(perception.Body{ID: 1}, []perception.Body{{ID: 7, Position: mgl64.Vec2{20, 0}}}, 0.01)
	assert.True(t, brain.Propose(p).Action.Has(behaviors.Shoot), "a new one would need time to aim")
}
