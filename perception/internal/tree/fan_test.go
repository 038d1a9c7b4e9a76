package tree

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/perception/geom"
)

// everyWall casts a sweep with no box skipped.
func (s *sweep) everyWall() (hits []Hit) {
	for ray := range s.rays.count {
		x, y := s.direction(ray)
		end := newEnd(s.reach, -1)
		for i := range s.tree.chunks {
			c := &s.tree.chunks[i]
			for lane := range lanes {
				var f face
				f.set(s, c, lane)
				if w := s.tree.get(^ref(i), lane); w.ID >= 0 && (s.key.Low <= w.Gates[s.key.Kind].Low || s.key.High >= w.Gates[s.key.Kind].High) && f.meets(x, y) {
					end = min(end, newEnd(f.distance(x, y), w.ID))
				}
			}
		}
		hits = append(hits, end.hit())
	}
	return hits
}

// Rays go far through dust, and meet more boxes than the kernel or the portable code can list.
func TestFanThroughDustSkipsNoWall(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	point := func() geom.Vec { return geom.Vec{X: 100 * random.Float64(), Y: 100 * random.Float64()} }
	walls := make([]Wall, 20_000)
	for i := range walls {
		a := point()
		walls[i] = Wall{geom.Segment{A: a, B: a.Add(geom.Polar(7 * random.Float64()).Scale(0.02))}, int32(i), [2]Gate{Shut, Shut}}
	}
	dirs := make([]geom.Vec, MaxRays)
	for i := range dirs {
		dirs[i] = geom.Polar(2 * math.Pi * float64(i) / MaxRays)
	}
	rays := NewRays(dirs, 2*math.Pi/MaxRays)
	s := sweep{hits: make([]Hit, MaxRays), tree: New(walls, 1), rays: &rays}
	for range 4 {
		s.aim(point(), geom.Polar(7*random.Float64()), infinity, Key{})
		want := s.everyWall()
		s.cast()
		require.Equal(t, want, s.hits)
		s.castPortable()
		require.Equal(t, want, s.hits, "portable")
	}
}
