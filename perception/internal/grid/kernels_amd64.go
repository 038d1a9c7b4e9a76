//go:build !purego

package grid

import (
	"math"

	"github.com/skulk-go/skulk/perception/internal/simd"
)

func sift(p *probe, blocks []block) uint64 {
	if simd.AVX2 {
		return siftAVX2(p, blocks)
	}
	return siftPortable(p, blocks)
}

//go:noescape
func siftAVX2(p *probe, blocks []block) uint64

// splats is the kernel's constants.
type splats struct{ magnitude, slack simd.Lanes }

var splat = splats{magnitude: simd.Splat(math.Float32frombits(math.MaxInt32)), slack: simd.Splat(slack)}
