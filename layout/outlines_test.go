package layout_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/layout"
)

func insideLoops(loops [][]mgl64.Vec2, at mgl64.Vec2) (inside bool) {
	for _, loop := range loops {
		for i, b := range loop[1:] {
			if a := loop[i]; a[1] > at[1] != (b[1] > at[1]) && at[0] < a[0]+(at[1]-a[1])/(b[1]-a[1])*(b[0]-a[0]) {
				inside = !inside
			}
		}
	}
	return inside
}

func TestOutlinesFillWhatIsSolid(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		corner := func() mgl64.Vec2 {
			return mgl64.Vec2{float64(rapid.IntRange(0, 12).Draw(t, "x")), float64(rapid.IntRange(0, 12).Draw(t, "y"))}
		}
		var shapes []layout.Shape
		if rapid.Bool().Draw(t, "room") {
			shapes = append(shapes, layout.Room(mgl64.Vec2{14, 14}))
		}
		for range 6 {
			low := corner()
			box := layout.Box(low, low.Add(mgl64.Vec2{3, 2}))
			box.Height = rapid.SampledFrom([]float64{0, 1.1}).Draw(t, "height")
			shapes = append(shapes, box)
		}
		field, err := layout.New("field", 1)
		require.NoError(t, err)
		l, err := field.With(shapes...)
		require.NoError(t, err)
		o := l.Outlines()
		for range 20 {
			at := corner().Add(mgl64.Vec2{2.5, 2.5})
			require.Equal(t, l.Low(at), insideLoops(o.Low, at))
			require.Equal(t, l.Solid(at) && !l.Low(at), insideLoops(o.Solid, at) != o.Enclosed)
		}
	})
}
