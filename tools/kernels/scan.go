package main

// The kernel that scans the cells around a path. Its portable twin, scan, explains it.
//
// A scan is short, so a mispredicted branch is much of its time. All its rows are therefore one loop.

import (
	"github.com/mmcloughlin/avo/attr"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Eight pairs of int16, and the eight int32 that their dot products are.
var (
	sub16, abs16, more16, dot = binary(asm.VPSUBW), unary(asm.VPABSW), binary(asm.VPCMPGTW), binary(asm.VPMADDWD)
	add32, sub32, abs32       = binary(asm.VPADDD), binary(asm.VPSUBD), unary(asm.VPABSD)
	most32, more32, equal32   = binary(asm.VPMAXSD), binary(asm.VPCMPGTD), binary(asm.VPCMPEQD)
)

func swapped(pairs vector) vector { return binary(asm.VPSHUFB)(pairs, constant("swap")) }

func scan() {
	asm.Function("scanAVX2")
	asm.Attributes(attr.NOSPLIT)
	asm.SignatureExpr("func(grid, s, finds *byte, count int, solid []bool) int")
	grid, s, count := pointer("grid"), pointer("s"), asm.Load(asm.Param("count"), asm.GP64())
	starts, row, width, lastRow := word(field(grid, "Grid_starts")), word(field(s, "scan_first")), word(field(s, "scan_width")), word(field(s, "scan_last"))
	asm.LEAQ(memory{Base: starts, Index: row, Scale: 4}, row)
	asm.LEAQ(memory{Base: starts, Index: lastRow, Scale: 4}, lastRow)
	next, end := word32(memory{Base: row}), word32(memory{Base: row, Index: width, Scale: 4})

	mid, path, pad := broadcast(field(s, "scan_mid")), broadcast(field(s, "scan_half")), unary(asm.VPBROADCASTW)(field(s, "scan_pad"))
	pathAcross, pathSize := binary(asm.VPMULLW)(swapped(path), constant("turn")), abs16(path)
	pathMargin := dot(pathSize, pad)

	asm.Label("vector")
	limit := asm.GP64()
	asm.LEAQ(field(next, "const_crowded"), limit)
	asm.CMPQ(end, limit)
	asm.JGT(label("Declined"))
	entries := memory{Base: word(field(grid, "Grid_entries")), Index: next, Scale: 8}
	four := load(entries)
	offset, across := sub16(shuffle(four, entries.Offset(32), evenLanes), mid), shuffle(four, entries.Offset(32), oddLanes)
	acrossPath, acrossWall, skew := abs32(dot(offset, pathAcross)), abs32(dot(offset, across)), abs32(dot(across, path))
	size, unmeasured := abs16(across), equal32(across, constant("zero"))
	apart := more32(most32(sub32(acrossPath, pathMargin), sub32(acrossWall, dot(size, pad))), skew)
	near := bitsOf(unless(unmeasured, apart))
	asm.CMPB(near.As8(), operand.U8(0xff))
	asm.JNE(label("near"))

	asm.Label("sifted")
	following := word(field(grid, "Grid_stride"))
	asm.LEAQ(memory{Base: row, Index: following, Scale: 4}, following)
	asm.ADDQ(operand.U8(lanes), next)
	asm.CMPQ(next, end)
	asm.CMOVLGE(memory{Base: following}, next.As32())
	asm.CMOVLGE(memory{Base: following, Index: width, Scale: 4}, end.As32())
	asm.CMOVQGE(following, row)
	asm.CMPQ(row, lastRow)
	asm.JLS(label("vector"))
	finish(count)

	asm.Label("near")
	beside := equal32(more16(sub16(sub16(abs16(offset), swapped(size)), pathSize), pad), constant("zero"))
	blur := unary(asm.VPBROADCASTW)(field(grid, "Grid_wholeBlur"))
	crosses := more32(skew, most32(add32(acrossPath, dot(pathSize, blur)), add32(acrossWall, dot(size, blur))))
	near, inRun := bitsOf(inOrder(or(unless(apart, beside), unmeasured))), word(end)
	asm.SUBQ(next, inRun)
	asm.MOVQ(operand.U32(lanes), limit)
	asm.CMPQ(inRun, limit)
	asm.CMOVQGT(limit, inRun)
	asm.BZHIQ(inRun, near, near)
	asm.JZ(label("sifted"))
	record(grid, count, next, near, bitsOf(inOrder(crosses)))
	asm.JMP(label("sifted"))

	for _, result := range []string{"Blocked", "Declined"} {
		asm.Label(result)
		asm.MOVQ(operand.I32(0), count)
		nameImmediate("const_" + result)
		finish(count)
	}
}

// record adds the near entries of a vector to the finds.
func record(grid, count reg.Register, first, near, crosses reg.GPVirtual) {
	asm.Label("find")
	lane, id := asm.GP64(), word(field(grid, "Grid_ids"))
	asm.TZCNTQ(near, lane)
	asm.LEAQ(memory{Base: id, Index: first, Scale: 4}, id)
	asm.MOVL(memory{Base: id, Index: lane, Scale: 4}, id.As32())
	asm.SHRXQ(lane, crosses, lane)
	asm.ANDL(operand.U8(1), lane.As32())
	asm.CMPQ(id, asm.Load(asm.Param("solid").Len(), asm.GP64()))
	asm.JGE(label("passable"))
	asm.TESTB(lane.As8(), memory{Base: asm.Load(asm.Param("solid").Base(), asm.GP64()), Index: id, Scale: 1})
	asm.JNZ(label("Blocked"))
	asm.Label("passable")
	asm.CMPQ(count, operand.U32(0))
	nameImmediate("const_maxFinds")
	asm.JEQ(label("Declined"))
	asm.LEAL(memory{Base: lane, Index: id, Scale: 2}, id.As32())
	asm.MOVL(id.As32(), memory{Base: pointer("finds"), Index: count, Scale: 4})
	asm.INCQ(count)
	asm.BLSRQ(near, near)
	asm.JNZ(label("find"))
}
