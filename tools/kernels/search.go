package main

// The kernels that search the tree for a box. Each has a portable twin of the same name that explains it.

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
)

func childrenIn() {
	asm.Function("childrenInAVX2")
	asm.Attributes(attr.NOSPLIT)
	asm.SignatureExpr("func(n, a *byte) uint32")
	node, area := pointer("n"), pointer("a")
	meets := func(axis string) vector {
		low, high := broadcast(field(area, "area_rounded", "box_low"+axis)), broadcast(field(area, "area_rounded", "box_high"+axis))
		return and(notBelow(high, field(node, "node_low"+axis)), notAbove(low, field(node, "node_high"+axis)))
	}
	finish(bitsOf(and(meets("X"), meets("Y"))).As32())
}

func wallsIn() {
	asm.Function("wallsInAVX2")
	asm.Attributes(attr.NOSPLIT)
	asm.SignatureExpr("func(c, a *byte) uint32")
	chunk, area := pointer("c"), pointer("a")
	meets := func(axis string, coordinate, half int) vector {
		low, high := broadcast64(field(area, "area_low").Offset(coordinate)), broadcast64(field(area, "area_high").Offset(coordinate))
		a, b := load(field(chunk, "chunk_a"+axis).Offset(half)), load(field(chunk, "chunk_b"+axis).Offset(half))
		return and(notAbove64(least64(a, b), high), notBelow64(most64(a, b), low))
	}
	first, second := bitsOf64(and(meets("x", 0, 0), meets("y", 8, 0))), bitsOf64(and(meets("x", 0, 32), meets("y", 8, 32)))
	asm.SHLQ(operand.U8(4), second)
	asm.ORQ(second, first)
	finish(first.As32())
}
