package main

// The fan kernel's arithmetic, for eight boxes or walls at once. It follows package tree, where it is explained.

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// survey describes the children of a node. It need only err on the safe side, as raysThrough does.
func (k *fanKernel) survey(node reg.Register) boxes {
	side := func(name string, from memory) vector { return sub(load(field(node, name)), from) }
	lowX, lowY := side("node_lowX", k.highX), side("node_lowY", k.highY)
	highX, highY := side("node_highX", k.lowX), side("node_highY", k.lowY)
	near := mul(distanceTo(lowX, lowY, highX, highY), constant("nearMargin"))

	zero := constant("zero")
	east, west, north, south := more(lowX, zero), less(highX, zero), more(lowY, zero), less(highY, zero)
	rightX, leftX := choose(or(north, unless(south, west)), highX, lowX), choose(or(south, unless(north, west)), highX, lowX)
	rightY, leftY := choose(or(west, unless(east, south)), highY, lowY), choose(or(east, unless(west, south)), highY, lowY)
	outside := or(or(east, west), or(north, south))
	right, left := roughAngle(rightX, rightY), roughAngle(leftX, leftY)
	from := fraction(sub(right, k.start))
	to := add(from, fraction(add(sub(left, right), constant("widthMargin"))))

	afterFrom, afterTo, afterWrap := k.raysAfter(from), k.raysAfter(to), k.raysAfter(sub(to, constant("one")))
	b := boxes{near: near, ref: load(field(node, "node_child"))}
	for half := range b.rays {
		missed := unless(unless(afterTo(half), afterFrom(half)), afterWrap(half))
		b.rays[half] = unless(and(missed, outside), constant("ones"))
	}
	return b
}

// distanceTo returns the distance from zero to a box.
func distanceTo(lowX, lowY, highX, highY vector) vector {
	gap := func(low, high vector) vector { return most(low, least(high, constant("zero"))) }
	x, y := gap(lowX, highX), gap(lowY, highY)
	return sqrt(add(mul(x, x), mul(y, y)))
}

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

// raysAfter returns a function for each half of the set of rays that lie beyond an angle.
func (k *fanKernel) raysAfter(turns vector) func(half int) vector {
	before := add(mul(turns, k.perTurn), constant("one"))
	count := unary(asm.VCVTTPS2DQ)(most(least(before, constant("maxRays")), constant("zero")))
	return func(half int) vector {
		shift := count
		if half == 1 {
			shift = binary(asm.VPSUBUSW)(count, constant("halfRays"))
		}
		return binary(asm.VPSLLVD)(load(constant("ones")), shift)
	}
}

// faces is eight of the struct face.
type faces struct{ ax, ay, bx, by, offset, alongX, alongY, near, far, id vector }

// newFaces must give the same bits as newFace. A wall that the key passes gets a far limit of all ones.
func (k *fanKernel) newFaces(chunk, gates reg.Register) faces {
	var narrowed [5][2]vector
	var stops [2]vector
	for half := range 2 {
		from := func(name string, origin memory) vector {
			return sub64(load(field(chunk, name).Offset(32*half)), origin)
		}
		ax, ay, bx, by := from("chunk_ax", k.originX), from("chunk_ay", k.originY), from("chunk_bx", k.originX), from("chunk_by", k.originY)
		for i, wide := range []vector{ax, ay, bx, by, sub64(mul64(ax, by), mul64(ay, bx))} {
			narrow := asm.YMM()
			if half == 0 {
				asm.VXORPS(narrow, narrow, narrow) // or avo takes its upper half to be live from the start
			}
			asm.VCVTPD2PSY(wide, narrow.AsX())
			if half == 1 {
				asm.VINSERTF128(operand.U8(1), narrow.AsX(), narrowed[i][0], narrow)
			}
			narrowed[i][half] = narrow
		}
		gate := func(name string) memory { return at(field(chunk, "chunk_gates", name), gates, 1).Offset(32 * half) }
		stops[half] = or(notAbove64(load(k.keyLow), gate("gates_low")), notBelow64(load(k.keyHigh), gate("gates_high")))
	}
	stopping := withImmediate(asm.VSHUFPS, 0b10_00_10_00)(stops[0], stops[1])
	asm.VPERMPD(operand.U8(0b11_01_10_00), stopping, stopping)

	ax, ay, bx, by, offset := narrowed[0][1], narrowed[1][1], narrowed[2][1], narrowed[3][1], narrowed[4][1]
	length := load(field(chunk, "chunk_length"))
	near := distanceTo(least(ax, bx), least(ay, by), most(ax, bx), most(ay, by))
	hair := add(mul(length, constant("touching")), k.hair)
	onWall := and(notAbove(near, k.hair), notAbove(abs(offset), mul(hair, length)))
	far := or(unless(onWall, add(near, length)), unless(stopping, constant("ones")))

	sign := signOf(offset)
	widen := func(v vector, toward func(a, b value) vector, by vector) vector {
		return unless(onWall, toward(xor(v, sign), mul(by, constant("widening"))))
	}
	f := faces{offset: offset, near: near, far: far}
	f.ax, f.ay = widen(ax, add, ay), widen(ay, sub, ax)
	f.bx, f.by = widen(bx, sub, by), widen(by, add, bx)
	f.alongX, f.alongY, f.id = load(field(chunk, "chunk_alongX")), load(field(chunk, "chunk_alongY")), load(field(chunk, "chunk_id"))
	return f
}

// distance must give the same bits as face.distance. It is all ones where the ray misses.
func (f faces) distance(x, y vector) vector {
	misses := or(less(mul(f.ax, y), mul(f.ay, x)), less(mul(x, f.by), mul(y, f.bx)))
	return or(least(most(div(f.offset, cross(x, y, f.alongX, f.alongY)), f.near), f.far), misses)
}
