package main

// Vector instructions as expressions, with operands in the order of the mathematics.
// Only the last operand of each may be in memory.

import (
	"slices"
	"strings"

	"github.com/mmcloughlin/avo/ir"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

type (
	vector = reg.VecVirtual
	value  = operand.Op
	memory = operand.Mem
)

const lanes = 8

// field addresses a field, given the go_asm.h names of the offsets that lead to it.
func field(base reg.Register, offsets ...string) memory {
	return memory{Base: base, Symbol: operand.Symbol{Name: strings.Join(offsets, "+")}}
}

// constant addresses a field of the package's variable "splat", which holds each constant in every lane.
func constant(name string) memory { return field(reg.StaticBase, "·splat", "splats_"+name) }

func at(m memory, index reg.Register, scale uint8) memory { return m.Idx(index, scale) }

func label(name string) operand.LabelRef { return operand.LabelRef(name) }

// count emits a loop that takes index from its present value up to a limit, which the body may raise.
func count(name string, index, limit reg.GPVirtual, step uint8, body func()) {
	asm.JMP(label(name + "Test"))
	asm.Label(name)
	body()
	asm.ADDQ(operand.U8(step), index)
	asm.Label(name + "Test")
	asm.CMPQ(index, limit)
	asm.JLT(label(name))
}

func unary(instruction func(...value)) func(value) vector {
	return func(a value) vector {
		result := asm.YMM()
		instruction(a, result)
		return result
	}
}

func binary(instruction func(...value)) func(a, b value) vector {
	return func(a, b value) vector {
		result := asm.YMM()
		instruction(b, a, result)
		return result
	}
}

func withImmediate(instruction func(...value), immediate uint8) func(a, b value) vector {
	return binary(func(ops ...value) { instruction(append([]value{operand.U8(immediate)}, ops...)...) })
}

// The predicates of VCMPPS and VCMPPD.
const (
	atMost, atLeast, greaterThan = 0x12, 0x1d, 0x1e // false for NaN
	notAtMost, notAtLeast        = 0x16, 0x19       // true for NaN
)

// Eight float32 or int32.
var (
	load, broadcast, sqrt = unary(asm.VMOVUPS), unary(asm.VBROADCASTSS), unary(asm.VSQRTPS)
	add, sub, mul, div    = binary(asm.VADDPS), binary(asm.VSUBPS), binary(asm.VMULPS), binary(asm.VDIVPS)
	and, or, xor          = binary(asm.VANDPS), binary(asm.VORPS), binary(asm.VXORPS)

	unless         = binary(asm.VANDNPS)                    // the second operand, except where the first is set
	least, most    = binary(asm.VMINPS), binary(asm.VMAXPS) // the second operand, if they are equal or either is NaN
	notAbove       = withImmediate(asm.VCMPPS, atMost)
	notBelow, more = withImmediate(asm.VCMPPS, atLeast), withImmediate(asm.VCMPPS, greaterThan)
)

// Four float64.
var (
	broadcast64     = unary(asm.VBROADCASTSD)
	sub64, mul64    = binary(asm.VSUBPD), binary(asm.VMULPD)
	least64, most64 = binary(asm.VMINPD), binary(asm.VMAXPD)
	notAbove64      = withImmediate(asm.VCMPPD, atMost)
	notBelow64      = withImmediate(asm.VCMPPD, atLeast)
)

func store(to memory, v vector) { asm.VMOVUPS(v, to) }

func abs(v vector) vector { return and(v, constant("magnitude")) }

const evenLanes, oddLanes = 0b10_00_10_00, 0b11_01_11_01

// shuffle fills each half of a vector with two lanes from that half of a, and two from b.
func shuffle(a vector, b value, order uint8) vector { return withImmediate(asm.VSHUFPS, order)(a, b) }

// inOrder puts the lanes that came from a before those from b, after a shuffle or a pack.
func inOrder(v vector) vector {
	result := asm.YMM()
	asm.VPERMQ(operand.U8(0b11_01_10_00), v, result)
	return result
}

func signOf(v vector) vector { return and(v, constant("sign")) }

func cross(ax, ay vector, bx, by value) vector { return sub(mul(ax, by), mul(ay, bx)) }

func choose(where, yes, no vector) vector {
	result := asm.YMM()
	asm.VBLENDVPS(where, yes, no, result)
	return result
}

// bitsOf returns a bit for each lane of a comparison.
func bitsOf(comparison vector) reg.GPVirtual {
	bits := asm.GP64()
	asm.VMOVMSKPS(comparison, bits.As32())
	return bits
}

func bitsOf64(comparison vector) reg.GPVirtual {
	bits := asm.GP64()
	asm.VMOVMSKPD(comparison, bits.As32())
	return bits
}

// emitted returns the function that is being written.
func emitted() *ir.Function {
	file, _ := asm.Result() // its errors are reported at the end
	return file.Functions()[len(file.Functions())-1]
}

// nameImmediate puts a name from go_asm.h, which avo cannot write, in place of the last instruction's number.
func nameImmediate(name string) {
	nodes := emitted().Nodes
	operands := nodes[len(nodes)-1].(*ir.Instruction).Operands
	operands[slices.IndexFunc(operands, func(op value) bool { _, is := op.(operand.Constant); return is })] = label("$" + name)
}

// element returns the address of an element of an array, given the go_asm.h name of its size.
func element(array value, index reg.GPVirtual, size string) reg.GPVirtual {
	address := asm.GP64()
	asm.IMUL3Q(operand.U32(0), index, address)
	nameImmediate(size)
	asm.ADDQ(array, address)
	return address
}

// together emits the instructions of several independent tasks in turn, one of each. The processor can hold only
// some dozens of instructions that wait for their operands, so it cannot overlap long chains that come one by one.
func together(tasks int, emit func(task int)) {
	function := emitted()
	merged, each := function.Nodes, make([][]ir.Node, tasks)
	total := len(merged)
	for task := range each {
		function.Nodes = nil
		emit(task)
		each[task] = function.Nodes
		total += len(function.Nodes)
	}
	for i := 0; len(merged) < total; i++ {
		for _, nodes := range each {
			if i < len(nodes) {
				merged = append(merged, nodes[i])
			}
		}
	}
	function.Nodes = merged
}

func word(from value) reg.GPVirtual {
	r := asm.GP64()
	asm.MOVQ(from, r)
	return r
}

func word32(from value) reg.GPVirtual {
	r := asm.GP64()
	asm.MOVL(from, r.As32())
	return r
}

func zeroWord() reg.GPVirtual {
	r := asm.GP64()
	asm.XORL(r.As32(), r.As32())
	return r
}

func pointer(param string) reg.Register { return asm.Load(asm.Param(param), asm.GP64()) }

func finishWith(result bool) {
	r := asm.GP8()
	asm.MOVB(map[bool]operand.U8{true: 1}[result], r)
	finish(r)
}

func finish(result reg.Register) {
	asm.Store(result, asm.ReturnIndex(0))
	asm.VZEROUPPER()
	asm.RET()
}
