package soak

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

var patrolLevels = flag.Int("patrol-levels", 8, "on how many real levels patrols walk ten trips each")

func TestPatrolsWalkNearlyTheShortestWay(t *testing.T) {
	files, doom := realLevels(t)
	levels, r := slices.Concat(files, doom), rand.New(rand.NewPCG(3, 3))
	r.Shuffle(len(levels), func(i, j int) { levels[i], levels[j] = levels[j], levels[i] })
	trips, good, worst := 0, 0, 0.0
	for _, name := range levels[:min(*patrolLevels, len(levels))] {
		run, err := start("level: " + name)
		if !assert.NoError(t, err) {
			continue
		}
		l := run.World.Level()
		walls, body := perception.NewIndex(l.Walls), perception.Walker{Radius: 0.4 * l.Metre, Step: l.Step}
		for made, tries := 0, 0; made < 10 && tries < 2000; tries++ {
			from, to := somewhere(l, r), somewhere(l, r)
			fits := func(at mgl64.Vec2) bool {
				return l.Walkable(at) && walls.Clear(at, at, body.Radius, perception.Walking(1.75*l.Metre, l.Step))
			}
			if !fits(from) || !fits(to) {
				continue
			}
			shortest := walls.WalkingDistance(from, to, body)
			if math.IsInf(shortest, 1) || shortest < 5*l.Metre {
				continue
			}
			made, trips = made+1, trips+1
			over := patrol(l, from, to, shortest) / shortest
			if worst = max(worst, over); over <= 1.1 {
				good++
			} else {
				t.Log(fmt.Sprint(name, from, to), over)
			}
		}
	}
	t.Logf("%d of %d trips within 1.1 times the shortest way; the worst is %.3f", good, trips, worst)
	assert.GreaterOrEqual(t, float64(good), 0.99*float64(max(trips, 1)))
}

func somewhere(l *level.Level, r *rand.Rand) mgl64.Vec2 {
	return mgl64.Vec2{l.Min[0] + (l.Max[0]-l.Min[0])*r.Float64(), l.Min[1] + (l.Max[1]-l.Min[1])*r.Float64()}
}

// patrol returns how far one walked, or infinity if it did not arrive in good time.
func patrol(l *level.Level, from, to mgl64.Vec2, shortest float64) float64 {
	w := sim2d.New(l, sim2d.Config{Workers: 1})
	w.Add(sim2d.Spec{At: from}, behaviors.NewFollowRoute([]mgl64.Vec2{to}))
	for body := &w.Bodies()[0]; body.Position.Sub(to).Len() > body.Radius/4; w.Step() {
		if w.Time() > 1+1.2*shortest/body.Speed {
			return math.Inf(1)
		}
	}
	return w.Agents()[0].Stats.Distance
}
