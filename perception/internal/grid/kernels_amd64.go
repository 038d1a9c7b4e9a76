//go:build !purego

package grid

import "github.com/skulk-go/skulk/perception/internal/simd"

var useAVX2 = simd.AVX2

//go:noescape
func scanAVX2(grid *Grid, s *scan, finds *Finds, count int, solid []bool) int

// splats is the kernel's constants.
type splats struct {
	zero, turn [lanes]pair // the second negates y
	swap       [32]uint8   // x with y
}

var splat = func() (s splats) {
	for i := range s.turn {
		s.zero[i], s.turn[i] = 0, newPair(1, -1)
	}
	for i := range s.swap {
		s.swap[i] = uint8(i%16 ^ 2)
	}
	return s
}()

var _ = splat // read by the assembly
