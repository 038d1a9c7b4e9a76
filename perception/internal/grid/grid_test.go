package grid

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception/geom"
)

// The levels are up to hundreds of cells long, so that ticks wrap, and paths pass within a few ticks of walls.
func TestAlongLosesNoWallAndInventsNoCrossing(t *testing.T) {
	paths, served := 0, 0
	fixture.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		anyOf := func(values ...float64) float64 { return values[random.IntN(len(values))] }
		corner, width := anyOf(0, -3, 1e7), anyOf(4, 40, 400)
		point := func() geom.Vec {
			return geom.Vec{X: corner + width*random.Float64(), Y: corner + 1600/width*random.Float64()}
		}
		way := func(length float64) geom.Vec {
			return geom.Polar(anyOf(0, math.Pi/2, 7*random.Float64())).Scale(length)
		}
		wall := func() geom.Segment {
			a, length := point(), anyOf(0, 1e-3, 1, 1, 1, 3)
			if random.IntN(100) == 0 {
				length = anyOf(30, 300, 1e15)
			}
			return geom.Segment{A: a, B: a.Add(way(length))}
		}
		walls, ids, solid := make([]geom.Segment, 600), make([]int32, 600), make([]bool, 600)
		for id := range walls {
			walls[id], ids[id], solid[id] = wall(), int32(id), random.IntN(20) == 0
		}
		g := New(walls, ids)
		for _, id := range ids[:int(anyOf(0, 300))] {
			g.Remove(id, walls[id])
			walls[id] = wall()
			g.Add(id, walls[id])
		}

		for range 60 {
			radius, target := anyOf(0, 0, 0.3, 8), walls[random.IntN(len(walls))]
			graze := target.A.Lerp(target.B, anyOf(0, 0, 1e-3)).Add(way(radius + anyOf(0, 1, 4, 8)*g.Cell()/ticks))
			along := way(anyOf(0, 0.01, 2, 25, 100))
			path := geom.Segment{A: graze.Sub(along.Scale(anyOf(0, 0.5, 1)))}
			path.B = path.A.Add(along)

			var finds, portable Finds
			count := g.Along(&finds, path.A, path.B, radius, solid)
			withoutKernel(func() { require.Equal(t, count, g.Along(&portable, path.A, path.B, radius, solid)) })
			require.Equal(t, portable, finds)
			paths++
			switch count {
			case Declined:
				continue
			case Blocked:
				require.True(t, slices.ContainsFunc(ids, func(id int32) bool { return solid[id] && path.Within(walls[id], 0) }))
			default:
				for _, find := range finds[:count] {
					require.True(t, !find.Crosses() || path.Within(walls[find.ID()], 0), "%v does not cross %v", path, walls[find.ID()])
				}
				for _, id := range ids {
					if path.Within(walls[id], radius+1e-8) && !slices.ContainsFunc(finds[:count], func(f Find) bool { return f.ID() == id }) {
						t.Fatalf("%v with radius %v lost %v", path, radius, walls[id])
					}
				}
			}
			served++
		}
	})
	require.Greater(t, served, paths*2/3, "the grid must serve most paths itself")
}

func withoutKernel(do func()) {
	defer func(was bool) { useAVX2 = was }(useAVX2)
	useAVX2 = false
	do()
}
