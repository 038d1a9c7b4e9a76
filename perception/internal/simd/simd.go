// Package simd tells which vector instructions the kernels may use.
package simd

import "golang.org/x/sys/cpu"

// AVX2 reports whether the processor has AVX2, and the bit instructions that came with it.
var AVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

// Lanes is one vector of float32.
type Lanes [8]float32

// Splat returns a vector with x in every lane.
func Splat(x float32) Lanes { return Lanes{x, x, x, x, x, x, x, x} }
