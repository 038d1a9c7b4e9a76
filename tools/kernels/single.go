package main

// The kernels of the single queries. Each has a portable twin of the same name that explains it.

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
)

func sift() {
	asm.Function("siftAVX2")
	asm.Attributes(attr.NOSPLIT)
	asm.SignatureExpr("func(p *byte, blocks []byte) uint64")
	p := pointer("p")
	block, count := asm.Load(asm.Param("blocks").Base(), asm.GP64()), asm.Load(asm.Param("blocks").Len(), asm.GP64())
	probe := func(name string) vector { return broadcast(field(p, "probe_"+name)) }
	pathX, pathY := probe("halfX"), probe("halfY")
	wide, tall := abs(pathX), abs(pathY)
	near, shift := zeroWord(), zeroWord()

	asm.Label("block")
	offsetX, offsetY := sub(probe("midX"), field(block, "block_midX")), sub(probe("midY"), field(block, "block_midY"))
	halfX, halfY := load(field(block, "block_halfX")), load(field(block, "block_halfY"))
	wallWide, wallTall := abs(halfX), abs(halfY)
	beyond := most(sub(abs(offsetX), add(wide, wallWide)), sub(abs(offsetY), add(tall, wallTall)))
	length := add(wallWide, wallTall)
	pad := add(probe("pad"), mul(length, constant("slack")))
	touch, skew := notAbove(beyond, pad), abs(cross(halfX, halfY, pathX, pathY))
	touch = and(touch, notAbove(abs(cross(offsetX, offsetY, halfX, halfY)), add(skew, mul(pad, length))))
	touch = and(touch, notAbove(abs(cross(offsetX, offsetY, pathX, pathY)), add(skew, mul(pad, add(wide, tall)))))
	bits := bitsOf(touch)
	asm.SHLXQ(shift, bits, bits)
	asm.ORQ(bits, near)
	asm.ADDQ(operand.U8(lanes), shift)
	asm.LEAQ(field(block, "block__size"), block)
	asm.DECQ(count)
	asm.JNZ(label("block"))
	finish(near)
}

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
