//go:build !purego

package grid

import (
	"math"

	"github.com/skulk-go/skulk/perception/internal/simd"
)

func (w *walk) next() (b *block, near, crosses uint32) {
	if !simd.AVX2 {
		return w.nextPortable()
	}
	b, near, crosses = nextAVX2(w)
	if w.step == 0 && w.begin() {
		return nextAVX2(w)
	}
	return b, near, crosses
}

// nextAVX2 begins a walk itself only if the path keeps within the inner cells.
//
//go:noescape
func nextAVX2(w *walk) (b *block, near, crosses uint32)

// splats is the kernel's constants.
type splats struct {
	zero, magnitude, slack simd.Lanes
	half64, guard64        [2]float64
	magnitude64, unswapped [2]uint64
}

var splat = splats{
	zero:      simd.Splat(0),
	magnitude: simd.Splat(math.Float32frombits(math.MaxInt32)), slack: simd.Splat(slack),
	half64: [2]float64{0.5, 0.5}, guard64: [2]float64{guard, guard},
	magnitude64: [2]uint64{math.MaxInt64, math.MaxInt64},
	unswapped:   [2]uint64{0, 2}, // as VPERMILPD reads it
}

var _ = splat // read by the assembly
