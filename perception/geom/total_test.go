package geom

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTotalArithmetic(t *testing.T) {
	assert.Equal(t, []float64{0, 1.5, 0, 3}, []float64{Div(1, 0), Div(3, 2), Sqrt(-4), Sqrt(9)})
	assert.Equal(t, []Vec{{}, {1, 2}}, []Vec{Vec{2, 4}.Div(0), Vec{2, 4}.Div(2)})
	for _, c := range [][3]float64{{1, 3, 1}, {7, 3, 1}, {-7, 3, 2}, {7, -3, -2}, {-7, -3, -1}, {-6, 3, 0}, {1, 0, 0}, {-1e-30, 3, 0}} {
		assert.Equal(t, c[2], Mod(c[0], c[1]), "%g %% %g", c[0], c[1])
	}
}
