//go:build !purego

package tree

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/simd"
)

func TestKernelsAgreeWithPortableCodeToTheBit(t *testing.T) {
	if !simd.AVX2 {
		t.Skip("the processor has no AVX2")
	}
	sweeps, declined := 0, 0
	fixture.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		anyOf := func(values ...float64) float64 { return values[random.IntN(len(values))] }
		corner, unit := anyOf(0, -3, 1e6), anyOf(0.05, 1, 1e4)
		point := func() geom.Vec {
			x, y := 30*random.Float64(), 30*random.Float64()
			if random.IntN(2) == 0 {
				x, y = math.Floor(x), math.Floor(y)
			}
			return geom.Vec{X: corner + x*unit, Y: corner + y*unit}
		}
		walls := make([]Wall, int(anyOf(0, 1, 30, 500)))
		for i := range walls {
			a, way := point(), geom.Vec{X: anyOf(0, 1, random.NormFloat64()), Y: anyOf(0, -1, random.NormFloat64())}
			walls[i] = Wall{geom.Segment{A: a, B: a.Add(way.Scale(unit * anyOf(1, 1, 1, 1, 1, 1, 1e-4, 1e5)))}, int32(i), [2]Gate{Shut, Shut}}
			if random.IntN(20) == 0 {
				walls[i].Gates = [2]Gate{{anyOf(0, 1), anyOf(1, 2)}, Open}
			}
		}
		tree := New(walls, 2*unit)

		for range 6 {
			dirs := make([]geom.Vec, int(anyOf(1, 2, 7, 32, 33, 64)))
			start, step := anyOf(0, -7*random.Float64()), anyOf(1, 1, 0, 1e-5, random.Float64())*2*math.Pi/float64(len(dirs))
			for i := range dirs {
				dirs[i] = geom.Polar(start + step*float64(i))
			}
			rays, height, origin := NewRays(dirs, step), anyOf(0.5, 1), point().Add(geom.Vec{X: anyOf(0, 0, 0, -100) * unit})
			s := sweep{hits: make([]Hit, len(dirs)), tree: tree, rays: &rays}
			s.aim(origin, geom.Polar(anyOf(0, math.Pi/4, 7*random.Float64())), float32(anyOf(0, 1, 9, 200, math.Inf(1))*unit), Key{random.IntN(2), height, height})

			want := s.everyWall()
			s.castPortable()
			require.Equal(t, want, s.hits, "portable")
			clear(s.hits)
			if sweeps++; castAVX2(&s) {
				require.Equal(t, want, s.hits, "AVX2")
			} else {
				declined++
			}

			high := origin.Add(geom.Vec{X: 9 * unit, Y: 5 * unit})
			a := area{tree.boxAround(geom.Segment{A: origin, B: high}), origin, high}
			n, c := &tree.nodes[random.IntN(len(tree.nodes))], &tree.chunks[random.IntN(len(tree.chunks))]
			require.Equal(t, childrenInPortable(n, &a), childrenInAVX2(n, &a))
			require.Equal(t, wallsInPortable(c, &a), wallsInAVX2(c, &a))
		}
	})
	require.Less(t, declined, sweeps/4, "the kernel must do most of the sweeps itself")
}
