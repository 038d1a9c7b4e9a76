package wiring

import (
	"fmt"
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
)

var edges = []float64{math.Inf(-1), -2, -1, math.Copysign(0, -1), 0, 0.5, 1, 2, math.Inf(1), math.NaN()}

func TestClampEqualsMinAndMax(t *testing.T) {
	for _, limits := range [][2]float64{{0, 1}, {-1, 0}, {-1, 1}} {
		for _, x := range edges {
			assert.Equal(t, fmt.Sprint(min(max(x, limits[0]), limits[1])), fmt.Sprint(Clamp(x, limits[0], limits[1])), "%v in %v", x, limits)
		}
	}
}

func TestLevelEqualsSettle(t *testing.T) {
	for _, x := range edges {
		assert.Equal(t, fmt.Sprint((&Wish{Activation: x}).Settle(1)), fmt.Sprint(Level(x)), x)
	}
}
