package scenario

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d/level"
)

func duelIn(t *testing.T, side float64, shapes ...level.Shape) (*Run, error) {
	l, err := level.New("room", 1)
	require.NoError(t, err)
	l, err = l.With(append(shapes, level.Room(mgl64.Vec2{side, side}))...)
	require.NoError(t, err)
	return Duel(l).Start(agents.Roster(), 1)
}

func TestADuelMakesTheBestOfItsLevel(t *testing.T) {
	pillar := func(at, side float64) []level.Shape {
		return []level.Shape{level.Box(mgl64.Vec2{at, at}, mgl64.Vec2{at + side, at + side})}
	}
	for _, c := range []struct {
		side, radius float64
		walls        []level.Shape
		note         string
	}{
		{20, 0.4, pillar(9, 2), ""},
		{2.5, 0.1, pillar(1.1, 0.3), "so took 0.1"},
		{8, 0.4, nil, "the fight is in the open"},
	} {
		run, err := duelIn(t, c.side, c.walls...)
		require.NoError(t, err)
		assert.Equal(t, c.radius, run.World.Bodies()[0].Radius)
		assert.Equal(t, c.note == "", run.Notes == nil)
		assert.Contains(t, strings.Join(run.Notes, "\n"), c.note)
	}
	_, err := duelIn(t, 1)
	assert.ErrorContains(t, err, "room: found no room for two bodies of radius 0.4")

	l, err := level.New("cell", 28)
	require.NoError(t, err)
	l, err = l.With(level.Room(mgl64.Vec2{28, 28}))
	require.NoError(t, err)
	_, err = Duel(l).Start(agents.Roster(), 1)
	assert.ErrorContains(t, err, "radius 11.2 to")
}

// Each search for cover among so many corners is slow, so trying every draw would take far too long.
func TestADuelInARoughRoomGivesUpOnCover(t *testing.T) {
	var teeth []level.Shape
	for i := range 50 {
		x := float64(i) / 10
		teeth = append(teeth, level.Box(mgl64.Vec2{x, 0}, mgl64.Vec2{x + 0.05, 0.05}), level.Box(mgl64.Vec2{0, x}, mgl64.Vec2{0.05, x + 0.05}))
	}
	run, err := duelIn(t, 5, teeth...)
	require.NoError(t, err)
	assert.Contains(t, strings.Join(run.Notes, "\n"), "in the open")
}
