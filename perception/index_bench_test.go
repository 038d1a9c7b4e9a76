package perception

import (
	"math"
	"math/rand/v2"
	"runtime"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/perception/geom"
)

// spreads place wall i of n, about a unit long and a few units from the next, unless they say otherwise.
var spreads = []struct {
	name string
	wall func(r *rand.Rand, i, n int) Wall
}{
	{"even", func(r *rand.Rand, _, n int) Wall { return stick(r, 0, 2*math.Sqrt(float64(n)), 1) }},
	{"islands", func(r *rand.Rand, i, n int) Wall { return stick(r, 1e6*float64(i%4), math.Sqrt(float64(n)), 1) }},
	{"heap", func(r *rand.Rand, i, n int) Wall {
		return stick(r, 0, math.Sqrt(float64(n))*math.Pow(1000, float64(i%2)), math.Pow(1000, float64(i%2)))
	}},
	{"long", func(r *rand.Rand, i, n int) Wall {
		if i%1000 == 0 {
			return stick(r, 0, 2*math.Sqrt(float64(n)), 1e9)
		}
		return stick(r, 0, 2*math.Sqrt(float64(n)), 1)
	}},
	{"stripes", func(_ *rand.Rand, i, n int) Wall { return wallFrom(0, float64(i), float64(n), float64(i)) }},
}

func stick(r *rand.Rand, corner, side, length float64) Wall {
	a := geom.Vec{X: corner + side*r.Float64(), Y: corner + side*r.Float64()}
	return Wall{A: a.Vec2(), B: a.Add(geom.Polar(7 * r.Float64()).Scale(length)).Vec2()}
}

func spreadWalls(wall func(*rand.Rand, int, int) Wall, n int) []Wall {
	r, walls := rand.New(rand.NewPCG(1, 1)), make([]Wall, n)
	for i := range walls {
		walls[i] = wall(r, i, n)
	}
	return walls
}

func liveBytes() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func TestMemoryGrowsInStepWithWalls(t *testing.T) {
	for _, spread := range spreads {
		walls, before := spreadWalls(spread.wall, 10_000), liveBytes()
		x := NewIndex(walls)
		require.Less(t, (liveBytes()-before)/float64(x.Len()), 600.0, "bytes per wall, %s", spread.name)
		runtime.KeepAlive(walls)
	}
}

// BenchmarkIndex times short queries and edits among 100,000 walls.
func BenchmarkIndex(b *testing.B) {
	fan, step := NewFan(32, 2*math.Pi), mgl64.Vec2{2, 1}
	hits, ids := make([]Hit, 0, fan.Len()), make([]WallID, 0, 1000)
	for _, spread := range spreads {
		walls := spreadWalls(spread.wall, 100_000)
		walls[0].LeftFloor = 1
		x := NewIndex(walls)
		run := func(name string, operation func(id WallID, at mgl64.Vec2)) {
			b.Run(spread.name+"/"+name, func(b *testing.B) {
				for i := 0; b.Loop(); i++ {
					id := i % 2000
					operation(WallID(id), walls[id].A.Add(mgl64.Vec2{0.3, 0.4}))
				}
			})
		}
		run("NewIndex", func(WallID, mgl64.Vec2) { NewIndex(walls) })
		run("CastFan", func(_ WallID, at mgl64.Vec2) { x.CastFan(hits, fan, at, step, 12, Walking(2, 0.5)) })
		run("endless CastFan", func(_ WallID, at mgl64.Vec2) { x.CastFan(hits, fan, at, step, math.Inf(1), Filter{}) })
		run("Sees", func(_ WallID, at mgl64.Vec2) { x.Sees(Sightline{From: at, To: at.Add(step)}) })
		run("Cast", func(_ WallID, at mgl64.Vec2) { x.Cast(at, at.Add(step), Filter{}) })
		run("Clear", func(_ WallID, at mgl64.Vec2) { x.Clear(at, at.Add(step), 0.2, Filter{}) })
		run("AppendNear", func(_ WallID, at mgl64.Vec2) { x.AppendNear(ids, at, at.Add(step)) })
		run("Floor", func(_ WallID, at mgl64.Vec2) { x.Floor(at) })
		run("Set opening", func(id WallID, _ mgl64.Vec2) {
			w := *x.Wall(id)
			w.Opening.Top++
			x.Set(id, w)
		})
		run("Set ends", func(id WallID, _ mgl64.Vec2) {
			w := *x.Wall(id)
			w.A[0] += 0.01
			x.Set(id, w)
		})
	}
}
