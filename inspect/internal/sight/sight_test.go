package sight_test

import (
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/inspect/internal/sight"
	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/perception"
)

func TestALowWallEndsTheViewOfOneWhoCrouchesAndNotOfOneWhoStands(t *testing.T) {
	low := layout.Box(mgl64.Vec2{10, 5}, mgl64.Vec2{11, 15})
	low.Height = 1.1
	level, err := new(layout.Level).With(layout.Room(mgl64.Vec2{30, 20}), low)
	require.NoError(t, err)
	watcher := perception.Body{Position: mgl64.Vec2{2, 10}}.WithDefaults()
	for height, end := range map[float64]float64{1.75: 30, 0.875: 11} {
		outline := sight.Outline(perception.NewIndex(level.Walls), &watcher, height, math.Inf(1), 0.2)
		require.Len(t, outline, 2)
		assert.False(t, slices.ContainsFunc(outline, func(at mgl64.Vec2) bool { return math.Abs(at[0]-end) > 1e-6 }), outline)
	}
}

func TestAThinPostFarOffCastsAShadow(t *testing.T) {
	level, err := new(layout.Level).With(layout.Room(mgl64.Vec2{60, 20}), layout.Box(mgl64.Vec2{50, 10.2}, mgl64.Vec2{50.1, 10.3}))
	require.NoError(t, err)
	watcher := perception.Body{Position: mgl64.Vec2{2, 10}}.WithDefaults()
	outline := sight.Outline(perception.NewIndex(level.Walls), &watcher, watcher.Height, math.Inf(1), 2*math.Pi)
	assert.True(t, slices.ContainsFunc(outline, func(at mgl64.Vec2) bool { return math.Abs(at[0]-50) < 1e-6 }), outline)
	assert.Less(t, len(outline), 16)
}
