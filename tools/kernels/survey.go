package main

// The fan kernel's survey of eight boxes: how far each is, and which rays pass through it.

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// view is eight boxes, measured from the origin.
type view struct{ lowX, lowY, highX, highY vector }

func (k *fanKernel) view(node reg.Register) view {
	side := func(name string, from memory) vector { return sub(load(field(node, name)), from) }
	return view{side("node_lowX", k.highX), side("node_lowY", k.highY), side("node_highX", k.lowX), side("node_highY", k.lowY)}
}

// distance2 returns the squared distance to each box.
func (v view) distance2() vector {
	gap := func(low, high vector) vector { return most(low, least(high, constant("zero"))) }
	x, y := gap(v.lowX, v.highX), gap(v.lowY, v.highY)
	return add(mul(x, x), mul(y, y))
}

// raysThrough need only err on the safe side, as its portable twin does.
func (k *fanKernel) raysThrough(v view, distance2 vector) (rays [2]vector) {
	west, south, notEast, notNorth := v.highX, v.highY, v.lowX, v.lowY // by their sign bits
	rightX, leftX := choose(unless(unless(south, west), notNorth), v.lowX, v.highX), choose(or(south, and(west, notNorth)), v.highX, v.lowX)
	rightY, leftY := choose(or(west, and(south, notEast)), v.highY, v.lowY), choose(unless(unless(west, south), notEast), v.lowY, v.highY)
	return k.raysBetween(roughAngle(rightX, rightY), roughAngle(leftX, leftY), more(distance2, constant("zero")))
}

// raysBetween returns at least the rays from one rough angle leftward to another, and all rays where outside is not set.
func (k *fanKernel) raysBetween(right, left vector, outside value) (rays [2]vector) {
	from := fraction(sub(right, k.start))
	to := add(from, fraction(add(sub(left, right), constant("widthMargin"))))

	// A ray's bit is its number. Shifting ones left by a count of rays leaves the rays after them.
	ones := load(constant("ones"))
	wrapped := most(sub(to, constant("one")), constant("zero"))
	counts := [3]vector{k.raysBefore(from), k.raysBefore(to), k.raysBefore(wrapped)}
	for half := range rays {
		var after [3]vector
		for i, count := range counts {
			if half == 1 {
				count = binary(asm.VPSUBUSW)(count, constant("halfRays"))
			}
			after[i] = binary(asm.VPSLLVD)(ones, count)
		}
		missed := unless(unless(after[1], after[0]), and(after[2], outside))
		rays[half] = xor(missed, ones)
	}
	return rays
}

// roughAngle returns the direction of a vector other than zero, in turns from -1/2 to 1/2.
func roughAngle(x, y vector) vector {
	wide, tall := abs(x), abs(y)
	r := div(sub(wide, tall), add(wide, tall))
	r2 := mul(r, r)
	odd := mul(r, add(mul(r2, add(mul(r2, constant("atan5")), constant("atan3"))), constant("atan1")))
	fromUp := add(odd, constant("eighth"))
	return xor(sub(load(constant("quarter")), xor(fromUp, signOf(x))), signOf(y))
}

func fraction(v vector) vector {
	const down = 0x9
	floor := asm.YMM()
	asm.VROUNDPS(operand.U8(down), v, floor)
	return sub(v, floor)
}

// raysBefore counts the rays before an angle that is not negative.
func (k *fanKernel) raysBefore(turns vector) vector {
	return unary(asm.VCVTTPS2DQ)(least(add(mul(turns, k.perTurn), constant("belowOne")), constant("maxRays")))
}
