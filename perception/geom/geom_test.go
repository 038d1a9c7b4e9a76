package geom_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception/geom"
)

func TestElementaryFunctionsAgreeWithPackageMath(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		x, y := rapid.Float64Range(-700, 700).Draw(t, "x"), rapid.Float64Range(-700, 700).Draw(t, "y")
		assert.InDelta(t, math.Sin(x), geom.Sin(x), 1e-15)
		assert.InDelta(t, math.Cos(x), geom.Cos(x), 1e-15)
		assert.InEpsilon(t, math.Exp(x), geom.Exp(x), 1e-15)
		if math.Abs(y) > 1e-300 {
			assert.InDelta(t, math.Atan2(y, x), geom.Atan2(y, x), 1e-15)
		}
	})
}

func TestElementaryEdgeCases(t *testing.T) {
	inf := math.Inf(1)
	assert.Equal(t, geom.Vec{X: 1}, geom.Polar(0))
	assert.InDelta(t, 1, geom.Polar(1e300).Len(), 1e-15)
	assert.True(t, math.IsNaN(geom.Sin(inf)))
	assert.True(t, math.IsNaN(geom.Atan2(math.NaN(), 1)))
	assert.Equal(t, []float64{0, math.Pi, math.Pi / 4}, []float64{geom.Atan2(0, 0), geom.Atan2(0, -1), geom.Atan2(inf, inf)})
	assert.Equal(t, []float64{0, 1, inf}, []float64{geom.Exp(-inf), geom.Exp(0), geom.Exp(inf)})
}

func TestUnitIsZeroWithoutADirection(t *testing.T) {
	for _, v := range []geom.Vec{{}, {X: math.NaN()}, {Y: math.Inf(-1)}} {
		assert.Zero(t, v.Unit(), "%v", v)
	}
}

func TestSegmentWithin(t *testing.T) {
	segment := func(ax, ay, bx, by float64) geom.Segment {
		return geom.Segment{A: geom.Vec{X: ax, Y: ay}, B: geom.Vec{X: bx, Y: by}}
	}
	base := segment(0, 0, 10, 0)
	for name, c := range map[string]struct {
		other geom.Segment
		want  bool
	}{
		"crossing":      {segment(5, -5, 5, 5), true},
		"end near side": {segment(5, 0.9, 5, 5), true},
		"just touching": {segment(0, 1, 10, 1), false},
		"in line":       {segment(12, 0, 20, 0), false},
		"a point":       {segment(10.5, 0, 10.5, 0), true},
	} {
		assert.Equal(t, c.want, base.Within(c.other, 1), name)
		assert.Equal(t, c.want, c.other.Within(base, 1), name)
	}
}

func ExampleVec_Unit() {
	fmt.Println(geom.Vec{X: 3, Y: 4}.Unit(), geom.Vec{}.Unit())
	// Output: {0.6 0.8} {0 0}
}
