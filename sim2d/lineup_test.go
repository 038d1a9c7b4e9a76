package sim2d

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/skulk-go/skulk/perception"
)

func TestEverybodyThinksOnceAsACrowdGrowsAndShrinks(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	bodies := make([]perception.Body, vastCrowd+10)
	for id := range bodies {
		bodies[id].Position = mgl64.Vec2{r.Float64()*400 - 200, r.Float64()*400 - 200}
	}
	bodies[7].Position = mgl64.Vec2{math.NaN(), -1e300}

	var l lineup
	for _, step := range []struct {
		count, tick int
		byPlace     bool
	}{{100, 0, false}, {vastCrowd, 1, false}, {vastCrowd, lineupTicks, true}, {vastCrowd + 10, lineupTicks + 1, true}, {50, 3, false}} {
		l.update(bodies[:step.count], 1, step.tick)
		var ids []int
		neighbors := 0
		for place := 0; l.at(place) != Nobody; place++ {
			if ids = append(ids, l.at(place)); place > 0 && bodies[ids[place]].Position.Sub(bodies[ids[place-1]].Position).Len() < 2*tileSide {
				neighbors++
			}
		}
		assert.Equal(t, step.byPlace, neighbors > step.count*9/10, step)
		slices.Sort(ids)
		assert.Len(t, slices.Compact(ids), step.count, step)
		assert.Equal(t, step.count-1, slices.Max(ids), step)
	}
}
