//go:build !purego

package tree

import (
	"math"

	"github.com/skulk-go/skulk/perception/internal/simd"
)

func (s *sweep) cast() {
	if !simd.AVX2 || !castAVX2(s) {
		s.castPortable()
	}
}

func childrenIn(n *node, a *area) uint32 {
	if simd.AVX2 {
		return childrenInAVX2(n, a)
	}
	return childrenInPortable(n, a)
}

func wallsIn(c *chunk, a *area) uint32 {
	if simd.AVX2 {
		return wallsInAVX2(c, a)
	}
	return wallsInPortable(c, a)
}

// castAVX2 returns false if it meets more boxes at once than it has room for.
//
//go:noescape
func castAVX2(s *sweep) bool

//go:noescape
func childrenInAVX2(n *node, a *area) uint32

//go:noescape
func wallsInAVX2(c *chunk, a *area) uint32

// The kernel's arctangent is an odd polynomial from -1 to 1, which gives a bearing.
const (
	atan1 = 0.995354 * perRadian
	atan3 = -0.288679 * perRadian
	atan5 = 0.079331 * perRadian

	perRadian = 1 << 32 / (2 * math.Pi)
)

// splats is the kernels' constants.
type splats struct {
	zero, largest, infinity           simd.Lanes
	ones, sign, magnitude, afterFirst simd.Lanes // bit masks
	lastInHalf                        simd.Lanes // an integer: the last ray of the 32 that a lane holds
	never                             simd.Lanes // a distance whose bits are above any other's
	unpacked                          [32]uint8  // undoes the order in which VPACKSSWB leaves pairs of rays
	atan1, atan3, atan5               simd.Lanes
	nearMargin, ringGrowth            simd.Lanes
	widening, grazing, touching       simd.Lanes
}

var splat = splats{
	zero: simd.Splat(0), largest: simd.Splat(math.MaxFloat32), infinity: simd.Splat(infinity),
	ones: splatBits(math.MaxUint32), sign: splatBits(signBit), magnitude: splatBits(signBit - 1), afterFirst: splatBits(math.MaxUint32 - 1),
	lastInHalf: splatBits(MaxRays/2 - 1), never: splatBits(infinityBits + 1),
	unpacked: [32]uint8{0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15, 0, 1, 8, 9, 2, 3, 10, 11, 4, 5, 12, 13, 6, 7, 14, 15},
	atan1:    simd.Splat(atan1), atan3: simd.Splat(atan3), atan5: simd.Splat(atan5),
	nearMargin: simd.Splat(1 + 2*nearError), ringGrowth: simd.Splat(1.8),
	widening: simd.Splat(widening), grazing: simd.Splat(grazing), touching: simd.Splat(touching),
}

var _, _ = splat, packing // read by the assembly

func splatBits(bits uint32) simd.Lanes { return simd.Splat(math.Float32frombits(bits)) }

// packing lists, for each set of lanes, the lanes in it. As a permutation it moves them to the front.
var packing = func() (table [1 << lanes][lanes]uint8) {
	for set := range table {
		members := table[set][:0]
		for lane := range uint8(lanes) {
			if set>>lane&1 != 0 {
				members = append(members, lane)
			}
		}
	}
	return table
}()
