package main

// The fan kernel's arithmetic, for eight boxes or walls at once. It follows package tree, where it is explained.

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
	right, left := roughAngle(rightX, rightY), roughAngle(leftX, leftY)
	from := fraction(sub(right, k.start))
	to := add(from, fraction(add(sub(left, right), constant("widthMargin"))))

	// A ray's bit is its number. Shifting ones left by a count of rays leaves the rays after them.
	ones, outside := load(constant("ones")), more(distance2, constant("zero"))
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

// faces is eight of the struct face.
type faces struct{ ax, ay, bx, by, offset, near, far, alongX, alongY, id vector }

// Where the fields of faces are kept between loops. The others stay in the chunk.
const (
	savedAX = 32 * iota
	savedAY
	savedBX
	savedBY
	savedOffset
	savedNear
	savedFar
	facesSize
)

// measure is the float64 part of face.set. It saves the ways from the walls' ends to the origin, which are -a and -b.
func measure(chunk reg.Register, originX, originY vector, saved memory) {
	var narrow [5][2]reg.VecVirtual
	for half := range 2 {
		to := func(origin vector, name string) vector { return sub64(origin, field(chunk, name).Offset(32*half)) }
		ax, ay, bx, by := to(originX, "chunk_ax"), to(originY, "chunk_ay"), to(originX, "chunk_bx"), to(originY, "chunk_by")
		for i, wide := range []vector{ax, ay, bx, by, sub64(mul64(ax, by), mul64(ay, bx))} {
			narrow[i][half] = asm.XMM()
			asm.VCVTPD2PSY(wide, narrow[i][half])
			store(saved.Offset(32*i+16*half), narrow[i][half])
		}
	}
}

// face is the rest of face.set, and must give the same bits. A wall that the key passes gets a far limit of all ones.
func (k *fanKernel) face(chunk reg.Register, saved memory) {
	get := func(offset int) vector { return load(saved.Offset(offset)) }
	ax, ay, bx, by, offset := get(savedAX), get(savedAY), get(savedBX), get(savedBY), get(savedOffset)
	near := sqrt(view{least(ax, bx), least(ay, by), most(ax, bx), most(ay, by)}.distance2())
	far := sqrt(most(add(mul(ax, ax), mul(ay, ay)), add(mul(bx, bx), mul(by, by))))

	sign := unless(offset, constant("sign")) // reversed, as the ends are
	widen := func(to int, v vector, toward func(a, b value) vector, by vector) {
		store(saved.Offset(to), toward(xor(v, sign), mul(by, constant("widening"))))
	}
	widen(savedAX, ax, sub, ay)
	widen(savedAY, ay, add, ax)
	widen(savedBX, bx, add, by)
	widen(savedBY, by, sub, bx)

	passes := k.passes(chunk)
	store(saved.Offset(savedNear), near)
	store(saved.Offset(savedFar), or(far, passes))

	asm.Comment("Only a wall of the first ring can touch the origin.")
	asm.CMPB(k.pastFirstRing, operand.U8(0))
	asm.JNE(label("faced"))
	hair := add(mul(far, constant("touching")), k.hair)
	onWall := unless(passes, and(notAbove(abs(offset), mul(hair, far)), notAbove(near, k.hair)))
	store(k.onWall, or(onWall, k.onWall))
	asm.Label("faced")
}

// passes tells which gates of a chunk let the sweep's key through.
func (k *fanKernel) passes(chunk reg.Register) vector {
	const notAtMost, notAtLeast = 0x16, 0x19                                         // true for NaN
	passes := binary(asm.VPCMPGTD)(load(constant("zero")), field(chunk, "chunk_id")) // the vacant lanes
	asm.CMPL(field(chunk, "chunk_gated"), operand.U8(0))
	asm.JEQ(label("plain"))
	gates := word(k.gates)
	asm.ADDQ(chunk, gates)
	low, high := load(k.keyLow), load(k.keyHigh)
	half := func(offset int) vector {
		return and(withImmediate(asm.VCMPPD, notAtMost)(low, field(gates, "gates_low").Offset(offset)),
			withImmediate(asm.VCMPPD, notAtLeast)(high, field(gates, "gates_high").Offset(offset)))
	}
	both := withImmediate(asm.VSHUFPS, 0b10_00_10_00)(half(0), half(32))
	asm.VPERMPD(operand.U8(0b11_01_10_00), both, passes)
	asm.Label("plain")
	return passes
}

func loadFaces(chunk reg.Register, saved memory) faces {
	get := func(offset int) vector { return load(saved.Offset(offset)) }
	return faces{
		get(savedAX), get(savedAY), get(savedBX), get(savedBY), get(savedOffset), get(savedNear), get(savedFar),
		load(field(chunk, "chunk_alongX")), load(field(chunk, "chunk_alongY")), load(field(chunk, "chunk_id")),
	}
}

// distance must give the same bits as face.distance. It is all ones where face.meets is false.
func (f faces) distance(x, y vector) vector {
	misses := or(less(mul(f.ax, y), mul(f.ay, x)), less(mul(x, f.by), mul(y, f.bx)))
	return or(least(most(abs(div(f.offset, cross(x, y, f.alongX, f.alongY))), f.near), f.far), misses)
}
