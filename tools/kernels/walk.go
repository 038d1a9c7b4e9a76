package main

// The kernel that walks a path through the grid. Its portable twins, begin, nextPortable and sift, explain it.

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// walkKernel holds the fields of a walk that change as it goes.
type walkKernel struct {
	walk         reg.Register
	row, at, end reg.GPVirtual
	x            reg.VecVirtual
}

func (k walkKernel) field(name string) memory { return field(k.walk, "walk_"+name) }

func next() {
	asm.Function("nextAVX2")
	asm.Attributes(attr.NOSPLIT)
	asm.SignatureExpr("func(w *byte) (b *byte, near, crosses uint32)")
	k := walkKernel{walk: pointer("w"), x: asm.XMM()}
	k.row, k.at, k.end = word(k.field("row")), word(k.field("at")), word(k.field("end"))
	asm.VMOVSD(k.field("x"), k.x)
	blocks, block, near, crosses := zeroWord(), zeroWord(), zeroWord(), zeroWord()
	findStrip := func() reg.Register {
		strip := element(word(k.field("strips")), k.row, "strip__size")
		asm.MOVQ(field(strip, "strip_blocks"), blocks)
		return strip
	}

	asm.CMPQ(k.field("step"), operand.U8(0))
	asm.JEQ(label("begin"))
	asm.CMPQ(k.at, k.end)
	asm.JGE(label("strip"))
	findStrip()
	asm.JMP(label("block"))

	asm.Label("begin")
	k.begin()

	asm.Label("strip")
	asm.CMPQ(k.row, k.field("last"))
	asm.JEQ(label("done"))
	asm.ADDQ(k.field("step"), k.row)
	k.findRun(word(field(findStrip(), "strip_starts")))

	asm.Label("block")
	asm.MOVQ(k.at, block)
	asm.SHRQ(operand.U8(3), block)
	asm.MOVQ(element(blocks, block, "block__size"), block)
	asm.ADDQ(operand.U8(lanes), k.at)
	touch, cross := k.sift(block)
	asm.VMOVMSKPS(touch, near.As32())
	asm.TESTL(near.As32(), near.As32())
	asm.JNZ(label("found"))
	asm.CMPQ(k.at, k.end)
	asm.JLT(label("block"))
	asm.JMP(label("strip"))

	asm.Label("found")
	asm.VMOVMSKPS(cross(), crosses.As32())
	asm.MOVQ(k.row, k.field("row"))
	asm.VMOVSD(k.x, k.field("x"))
	asm.JMP(label("return"))
	asm.Label("done")
	asm.XORL(block.As32(), block.As32())
	asm.Label("return")
	asm.MOVQ(k.at, k.field("at"))
	asm.MOVQ(k.end, k.field("end"))
	asm.Store(near.As32(), asm.Return("near"))
	asm.Store(crosses.As32(), asm.Return("crosses"))
	finish(block)
}

// begin works on x and y together. It leaves a path that reaches the outermost cells to its portable twin.
func (k walkKernel) begin() {
	op := func(instruction func(...value), a, b value) reg.VecVirtual {
		result := asm.XMM()
		instruction(b, a, result)
		return result
	}
	op1 := func(instruction func(...value), a value) reg.VecVirtual {
		result := asm.XMM()
		instruction(a, result)
		return result
	}
	pair := func(m memory) reg.VecVirtual {
		result := asm.XMM()
		asm.VMOVSD(m, result)
		asm.VMOVHPD(m.Offset(8), result, result)
		return result
	}
	both := func(m value) reg.VecVirtual { return op1(asm.VMOVDDUP, m) }
	second := func(v value) reg.VecVirtual { return op(asm.VUNPCKHPD, v, v) }
	swapped := func(v value) reg.VecVirtual { return op(asm.VPERMILPD, v, operand.U8(1)) }
	magnitude := func(v value) reg.VecVirtual { return op(asm.VANDPD, v, constant("magnitude64")) }

	asm.Comment("Measure the path in cells.")
	grid := word(k.field("grid"))
	a, perUnit := pair(k.field("path")), both(field(grid, "Grid_perUnit"))
	half := op(asm.VMULPD, op(asm.VSUBPD, pair(k.field("path").Offset(16)), a), op(asm.VMULPD, perUnit, constant("half64")))
	mid := op(asm.VADDPD, op(asm.VMULPD, op(asm.VSUBPD, a, field(grid, "Grid_corner")), perUnit), half)
	// Within the inner cells, no extent is beyond the one that the grid's inner pad allows for.
	pad := op(asm.VADDPD, op(asm.VMULPD, both(k.field("radius")), perUnit), both(field(grid, "Grid_innerPad")))

	asm.Comment("Swap x and y if it is steep.")
	steep, size := asm.XMM(), magnitude(half)
	asm.VCMPPD(operand.U8(lessThan), both(swapped(size)), both(size), steep)
	order, which := op(asm.VXORPD, steep, constant("unswapped")), asm.GP64()
	mid, half = op(asm.VPERMILPD, mid, order), op(asm.VPERMILPD, half, order)
	asm.VMOVMSKPD(steep, which.As32())
	asm.ANDL(operand.U8(1), which.As32())
	asm.LEAQ(field(grid, "Grid_sheets"), grid)
	sheet := element(grid, which, "sheet__size")

	asm.Comment("Find the cells at the corners of its box.")
	reach := op(asm.VADDPD, magnitude(half), pad)
	low, high := op1(asm.VCVTTPD2DQX, op(asm.VSUBPD, mid, reach)), op1(asm.VCVTTPD2DQX, op(asm.VADDPD, mid, reach))
	corners := op(asm.VPUNPCKLQDQ, low, high) // NaN and overflow become negative
	inside := op(asm.VANDPS, op(asm.VPCMPGTD, corners, constant("zero")), op(asm.VPCMPGTD, both(field(sheet, "sheet_outermost")), corners))
	lanesInside := asm.GP32()
	asm.VMOVMSKPS(inside, lanesInside)
	asm.CMPL(lanesInside, operand.U8(0b1111))
	asm.JNE(label("done"))
	asm.MOVQ(word(field(sheet, "sheet_strips")), k.field("strips"))

	split := func(v reg.VecVirtual, cell memory) (row reg.GPVirtual) {
		row, x := asm.GP64(), asm.GP64()
		asm.VMOVQ(v, row)
		asm.MOVL(row.As32(), x.As32())
		asm.MOVQ(x, cell)
		asm.SHRQ(operand.U8(32), row)
		return row
	}
	bottom, top, halfY, step := split(low, k.field("left")), split(high, k.field("right")), second(half), asm.GP64()
	asm.VMOVQ(halfY, step)
	asm.MOVQ(bottom, k.row)
	asm.SARQ(operand.U8(63), step)
	asm.CMOVQMI(top, k.row)
	asm.CMOVQMI(bottom, top)
	asm.ORQ(operand.U8(1), step)
	asm.MOVQ(top, k.field("last"))
	asm.MOVQ(step, k.field("step"))

	asm.Comment("Find its slant.")
	signY := op(asm.VXORPD, halfY, magnitude(halfY))
	slope := op(asm.VDIVSD, half, op(asm.VADDSD, halfY, op(asm.VORPD, signY, constant("guard64"))))
	first := asm.XMM()
	asm.VCVTSI2SDQ(k.row, pad, first)
	asm.VADDSD(op(asm.VMULSD, op(asm.VSUBSD, op(asm.VADDSD, first, constant("half64")), second(mid)), slope), mid, k.x)
	asm.VMOVSD(op(asm.VADDSD, op(asm.VMULSD, op(asm.VADDSD, pad, constant("half64")), magnitude(slope)), pad), k.field("spread"))
	asm.VMOVSD(op(asm.VXORPD, slope, signY), k.field("shift"))
	asm.SUBQ(step, k.row)

	asm.VMOVSD(op1(asm.VCVTPD2PSX, mid), k.field("probe+probe_midX"))
	asm.VMOVSD(op1(asm.VCVTPD2PSX, half), k.field("probe+probe_halfX"))
	asm.VMOVSS(op1(asm.VCVTPD2PSX, pad), k.field("probe+probe_pad"))
}

// findRun sets the entries to sift in a strip. It goes on to the next strip if there are none.
func (k walkKernel) findRun(starts reg.Register) {
	cell := func(move func(...value)) reg.GPVirtual {
		edge, cell := asm.XMM(), asm.GP64()
		move(k.field("spread"), k.x, edge)
		asm.VCVTTSD2SIQ(edge, cell)
		asm.CMPQ(cell, k.field("left"))
		asm.CMOVQLT(k.field("left"), cell)
		asm.CMPQ(cell, k.field("right"))
		asm.CMOVQGT(k.field("right"), cell)
		return cell
	}
	asm.MOVL(memory{Base: starts, Index: cell(asm.VSUBSD), Scale: 4}, k.at.As32())
	asm.MOVL(memory{Base: starts, Index: cell(asm.VADDSD), Scale: 4, Disp: 4}, k.end.As32())
	asm.VADDSD(k.field("shift"), k.x, k.x)
	asm.CMPQ(k.at, k.end)
	asm.JEQ(label("strip"))
	asm.ANDQ(operand.I8(-lanes), k.at)
	limit := asm.GP64()
	asm.LEAQ(field(k.at, "const_crowded"), limit)
	asm.CMPQ(k.end, limit)
	asm.JGT(label("done"))
}

// sift returns the entries that may touch the path, and a function that emits the test for those that cross it.
func (k walkKernel) sift(block reg.Register) (touch vector, crosses func() vector) {
	probe := func(name string) vector { return broadcast(k.field("probe+probe_" + name)) }
	offsetX, offsetY := sub(probe("midX"), field(block, "block_midX")), sub(probe("midY"), field(block, "block_midY"))
	halfX, halfY, pathX, pathY := load(field(block, "block_halfX")), load(field(block, "block_halfY")), probe("halfX"), probe("halfY")
	skew := abs(cross(halfX, halfY, pathX, pathY))
	acrossWall, acrossPath := sub(abs(cross(offsetX, offsetY, halfX, halfY)), skew), sub(abs(cross(offsetX, offsetY, pathX, pathY)), skew)

	wallWide, wallTall, wide, tall := abs(halfX), abs(halfY), abs(pathX), abs(pathY)
	beyond := most(sub(abs(offsetX), add(wide, wallWide)), sub(abs(offsetY), add(tall, wallTall)))
	length := add(wallWide, wallTall)
	pad := add(probe("pad"), mul(length, constant("slack")))
	wallMargin, pathMargin := mul(pad, length), mul(pad, add(wide, tall))
	touch = and(and(notAbove(beyond, pad), notAbove(acrossWall, wallMargin)), notAbove(acrossPath, pathMargin))
	return touch, func() vector {
		return less(most(add(acrossWall, wallMargin), add(acrossPath, pathMargin)), constant("zero"))
	}
}
