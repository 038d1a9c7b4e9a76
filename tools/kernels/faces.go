package main

// The fan kernel's test of rays against walls. It must give the same bits as the methods of face, which explain it.

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Where the faces of a chunk are kept between the loop that makes them and the loop that tests them.
const (
	savedAX = 32 * iota
	savedAY
	savedBX
	savedBY
	savedOffset
	savedNear
	savedFar
	savedChunk                     // its address
	savedGrazing  = savedChunk + 8 // a bit for each wall that needs its limits, which are saved only if there is one
	savedRays     = savedChunk + 16
	savedFacesEnd = savedChunk + 32
)

// manyRays is how many rays a chunk must have for it to pay to find those of its walls.
const manyRays = 20

// face saves the faces of a chunk. A wall that the key passes gets an end of NaN, which no ray meets.
func (k *fanKernel) face(chunk reg.Register, originX, originY vector, rays reg.GPVirtual, saved memory) {
	// Subtracting from the origin saves loads, and makes these the ends negated.
	var narrow [5]vector
	for half := range 2 {
		to := func(origin vector, name string) vector { return sub64(origin, field(chunk, name).Offset(32*half)) }
		ax, ay, bx, by := to(originX, "chunk_ax"), to(originY, "chunk_ay"), to(originX, "chunk_bx"), to(originY, "chunk_by")
		for i, wide := range []vector{ax, ay, bx, by, sub64(mul64(ax, by), mul64(ay, bx))} {
			asm.VCVTPD2PSY(wide, wide.AsX())
			if half == 1 {
				asm.VINSERTF128(operand.U8(1), wide.AsX(), narrow[i], wide)
			}
			narrow[i] = wide
		}
	}
	ax, ay, bx, by, offset := narrow[0], narrow[1], narrow[2], narrow[3], narrow[4]
	asm.CMPL(field(chunk, "chunk_gated"), operand.U8(0))
	asm.JEQ(label("plain"))
	asm.VORPS(k.passes(chunk), ax, ax)
	asm.Label("plain")

	sign := unless(offset, constant("sign")) // reversed, as the ends are
	widen := func(to int, v vector, toward func(a, b value) vector, by vector) {
		store(saved.Offset(to), toward(xor(v, sign), mul(by, constant("widening"))))
	}
	widen(savedAX, ax, sub, ay)
	widen(savedAY, ay, add, ax)
	widen(savedBX, bx, add, by)
	widen(savedBY, by, sub, bx)
	store(saved.Offset(savedOffset), offset)
	asm.MOVQ(chunk, saved.Offset(savedChunk))

	length := load(field(chunk, "chunk_length"))
	grazing := notAbove(abs(offset), mul(add(add(abs(ax), abs(ay)), length), mul(length, constant("grazing"))))
	bits := bitsOf(grazing)
	asm.MOVQ(bits, saved.Offset(savedGrazing))
	asm.TESTQ(bits, bits)
	asm.JNZ(label("grazing"))

	asm.Comment("Of many rays, keep only those between the ends of some wall.")
	asm.POPCNTQ(rays, bits)
	asm.CMPQ(bits, operand.U8(manyRays))
	asm.JLT(label("faced"))
	angleA, angleB := roughAngle(ax, ay), roughAngle(bx, by)
	unnegated := func(angle vector) vector { return add(angle, constant("half")) }
	spans := k.raysBetween(unnegated(choose(offset, angleB, angleA)), unnegated(choose(offset, angleA, angleB)), constant("ones"))
	four, two, one := or(ends(spans[1], spans[0])), asm.XMM(), asm.XMM()
	asm.VEXTRACTF128(operand.U8(1), four, two)
	asm.VORPS(four.AsX(), two, two)
	asm.VUNPCKHPD(two, two, one)
	asm.VORPS(two, one, one)
	asm.VMOVQ(one, bits)
	asm.ANDQ(bits, rays)
	asm.JMP(label("faced"))

	asm.Label("grazing")
	asm.Comment("Limit the distances of the walls seen edge on.")
	near := sqrt(view{least(ax, bx), least(ay, by), most(ax, bx), most(ay, by)}.distance2())
	far := sqrt(most(add(mul(ax, ax), mul(ay, ay)), add(mul(bx, bx), mul(by, by))))
	store(saved.Offset(savedNear), and(near, grazing))
	store(saved.Offset(savedFar), choose(grazing, far, load(constant("infinity"))))
	hair := add(mul(far, constant("touching")), k.hair)
	onWall := and(notAbove(abs(offset), mul(hair, far)), notAbove(near, k.hair))
	asm.VTESTPS(grazing, onWall)
	asm.JNZ(label("declined"))
	asm.Label("faced")
	asm.MOVQ(rays, saved.Offset(savedRays))
}

// passes tells which gates of a chunk let the sweep's key through.
func (k *fanKernel) passes(chunk reg.Register) vector {
	gates := word(k.gates)
	asm.ADDQ(chunk, gates)
	low, high := load(k.keyLow), load(k.keyHigh)
	half := func(offset int) vector {
		return and(withImmediate(asm.VCMPPD, notAtMost)(low, field(gates, "gates_low").Offset(offset)),
			withImmediate(asm.VCMPPD, notAtLeast)(high, field(gates, "gates_high").Offset(offset)))
	}
	both := withImmediate(asm.VSHUFPS, 0b10_00_10_00)(half(0), half(32))
	asm.VPERMPD(operand.U8(0b11_01_10_00), both, both)
	return both
}

// test shortens the rays of a chunk to its saved faces.
func (k *fanKernel) test(saved memory) {
	rays := word(saved.Offset(savedRays))
	asm.TESTQ(rays, rays)
	asm.JZ(label("tested"))
	get, chunk := func(offset int) vector { return load(saved.Offset(offset)) }, word(saved.Offset(savedChunk))
	ax, ay, bx, by, offset := get(savedAX), get(savedAY), get(savedBX), get(savedBY), get(savedOffset)
	alongX, alongY, id := load(field(chunk, "chunk_alongX")), load(field(chunk, "chunk_alongY")), load(field(chunk, "chunk_id"))
	eachRay := func(name string, limit func(distance vector) vector) {
		asm.Label(name)
		ray := asm.GP64()
		asm.TZCNTQ(rays, ray)
		x, y := broadcast(at(k.dirX, ray, 4)), broadcast(at(k.dirY, ray, 4))
		distance := limit(div(offset, cross(x, y, alongX, alongY)))
		fails := withImmediate(asm.VCMPPS, notAtLeast)
		first, second := ends(or(distance, or(fails(mul(ax, y), mul(ay, x)), fails(mul(x, by), mul(y, bx)))), id)

		four, two, one := least64(second, least64(first, broadcast64(k.end(ray)))), asm.XMM(), asm.XMM()
		asm.VEXTRACTF128(operand.U8(1), four, two)
		asm.VMINPD(four.AsX(), two, two)
		asm.VUNPCKHPD(two, two, one)
		asm.VMINPD(two, one, one)
		asm.VMOVSD(one, k.end(ray))
		asm.BLSRQ(rays, rays)
		asm.JNZ(label(name))
	}
	asm.CMPQ(saved.Offset(savedGrazing), operand.U8(0))
	asm.JEQ(label("ray"))
	eachRay("limitedRay", func(distance vector) vector {
		return least(most(abs(distance), saved.Offset(savedNear)), saved.Offset(savedFar))
	})
	asm.JMP(label("tested"))
	eachRay("ray", func(distance vector) vector { return distance })
	asm.Label("tested")
}
