package main

// The fan kernel's lists of boxes.

import "github.com/mmcloughlin/avo/reg"

// boxes describes eight boxes. A set of 64 rays takes two lanes.
type boxes struct {
	near vector // squared
	rays [2]vector
	ref  vector
}

// list is boxes as parallel arrays. It leaves out the arrays that it has no use for.
type list struct {
	count     reg.GPVirtual
	near, ref memory
	rays      [2]memory
}

func (l list) clear() { asm.XORL(l.count.As32(), l.count.As32()) }

// push appends the boxes whose bits are set.
func (l list) push(b boxes, bits reg.GPVirtual) {
	table := asm.GP64()
	asm.LEAQ(field(reg.StaticBase, "·packing"), table)
	order := unary(asm.VPMOVZXBD)(memory{Base: table, Index: bits, Scale: lanes})
	arrays := []memory{l.near, l.rays[0], l.rays[1], l.ref}
	for i, v := range []vector{b.near, b.rays[0], b.rays[1], b.ref} {
		if arrays[i].Base != nil {
			store(at(arrays[i], l.count, 4), binary(asm.VPERMD)(order, v))
		}
	}
	asm.POPCNTQ(bits, bits)
	asm.ADDQ(bits, l.count)
}
