package layout_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/perception"
)

type vec = mgl64.Vec2

func TestALevelMadeByHand(t *testing.T) {
	walls := []perception.Wall{
		{A: vec{1, 2}, B: vec{5, 2}},
		{A: vec{5, 2}, B: vec{5, 9}, Opening: perception.Above(1.1), Material: perception.Fence, Door: true, LeftFloor: 0.3},
	}
	for name, c := range map[string]struct {
		shapes   []layout.Shape
		min, max vec
	}{
		"as it is":   {nil, vec{1, 2}, vec{5, 9}},
		"with a box": {[]layout.Shape{layout.Box(vec{4, 1}, vec{6, 3})}, vec{-9, -9}, vec{16, 19}},
	} {
		t.Run(name, func(t *testing.T) {
			l := &layout.Level{Walls: walls}
			var err error
			if c.shapes != nil {
				l, err = l.With(c.shapes...)
				require.NoError(t, err)
			}
			data, err := l.MarshalBinary()
			require.NoError(t, err)
			var loaded layout.Level
			require.NoError(t, loaded.UnmarshalBinary(data))
			assert.Equal(t, l.Walls, loaded.Walls)
			assert.Equal(t, walls, loaded.Walls[:2])
			assert.Equal(t, []any{1.0, 0.4, c.min, c.max}, []any{loaded.Metre, loaded.Step, loaded.Min, loaded.Max})
			assert.Len(t, loaded.Outlines().Solid, len(c.shapes))
			assert.Equal(t, c.shapes != nil, loaded.Solid(vec{4.5, 1.5}))
			assert.Nil(t, loaded.Dungeon)
		})
	}
}
