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
	savedChunk    // its address
	savedRays     = savedChunk + 8
	savedFacesEnd = savedChunk + 32
)

// manyRays is how many rays a chunk must have for it to pay to find those of its walls.
const manyRays = 20

// face saves the faces of a chunk and moves saved on, or if a wall is seen edge on, tests the rays at once.
// A wall that the key passes gets an end of NaN, which no ray meets.
func (k *fanKernel) face(index reg.GPVirtual, chunk reg.Register, originX, originY vector, rays reg.GPVirtual, saved memory) {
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
	asm.CMPB(at(field(word(k.marks), "marks_gated"), index, 2), operand.U8(0))
	asm.JEQ(label("plain"))
	asm.VORPS(k.passes(index), ax, ax)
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
	asm.TESTQ(bits, bits)
	asm.JNZ(label("grazing"))

	asm.Comment("Of many rays, keep only those between the ends of some wall.")
	asm.POPCNTQ(rays, bits)
	asm.CMPQ(bits, operand.U8(manyRays))
	asm.JLT(label("keep"))
	rightward := func(a, b vector) vector { return xor(choose(offset, b, a), constant("sign")) } // and not negated
	spans := k.raysBetween([2]point{{rightward(ax, bx), rightward(ay, by)}, {rightward(bx, ax), rightward(by, ay)}})
	stops := notAbove(ax, ax)
	four, two, one := or(ends(and(spans[1], stops), and(spans[0], stops))), asm.XMM(), asm.XMM()
	asm.VEXTRACTF128(operand.U8(1), four, two)
	asm.VORPS(four.AsX(), two, two)
	asm.VUNPCKHPD(two, two, one)
	asm.VORPS(two, one, one)
	asm.VMOVQ(one, bits)
	asm.ANDQ(bits, rays)
	asm.JNZ(label("keep"))
	asm.JMP(label("faced"))

	asm.Label("grazing")
	asm.Comment("Limit the distances of the walls seen edge on.")
	near := sqrt(view{least(ax, bx), least(ay, by), most(ax, bx), most(ay, by)}.distance2())
	far := sqrt(most(add(mul(ax, ax), mul(ay, ay)), add(mul(bx, bx), mul(by, by))))
	hair := add(mul(far, constant("touching")), k.hair)
	onWall := and(notAbove(abs(offset), mul(hair, far)), notAbove(near, k.hair))
	asm.VTESTPS(grazing, onWall)
	asm.JNZ(label("declined"))
	near, far = and(near, grazing), choose(grazing, far, load(constant("infinity")))
	asm.Label("limitedRay")
	ray := asm.GP64()
	asm.TZCNTQ(rays, ray)
	distance, misses := k.meet(saved, chunk, ray)
	k.shorten(ray, chunk, choose(misses, load(constant("never")), least(most(abs(distance), near), far)))
	asm.BLSRQ(rays, rays)
	asm.JNZ(label("limitedRay"))
	asm.JMP(label("faced"))

	asm.Label("keep")
	asm.MOVQ(rays, saved.Offset(savedRays))
	asm.ADDQ(operand.U32(savedFacesEnd), saved.Base)
	asm.Label("faced")
}

// passes tells which gates of a chunk let the sweep's key through.
func (k *fanKernel) passes(index reg.GPVirtual) vector {
	gates := element(k.gates, index, "(2*gates__size)")
	low, high := load(k.keyLow), load(k.keyHigh)
	half := func(offset int) vector {
		return and(withImmediate(asm.VCMPPD, notAtMost)(low, field(gates, "gates_low").Offset(offset)),
			withImmediate(asm.VCMPPD, notAtLeast)(high, field(gates, "gates_high").Offset(offset)))
	}
	return inOrder(shuffle(half(0), half(32), evenLanes))
}

// testSaved shortens the rays of each saved chunk. It is one loop over all their rays, since the end of a loop for
// each chunk could not be predicted. Each turn finishes the ray of the turn before, whose division is done by then.
func (k *fanKernel) testSaved() {
	saved := memory{Base: asm.GP64()}
	asm.LEAQ(k.faces, saved.Base)
	rays := word(saved.Offset(savedRays))
	asm.TESTQ(rays, rays)
	asm.JZ(label("tested"))
	never := load(constant("never"))
	last, lastRay, lastChunk := load(constant("never")), zeroWord(), k.tree("Tree_chunks")
	asm.Label("ray")
	ray, chunk, next := asm.GP64(), word(saved.Offset(savedChunk)), asm.GP64()
	asm.TZCNTQ(rays, ray)
	distance, misses := k.meet(saved, chunk, ray)
	k.shorten(lastRay, lastChunk, last)
	asm.VBLENDVPS(misses, never, distance, last)
	asm.MOVQ(ray, lastRay)
	asm.MOVQ(chunk, lastChunk)
	asm.LEAQ(saved.Offset(savedFacesEnd), next)
	asm.BLSRQ(rays, rays)
	asm.CMOVQEQ(saved.Offset(savedFacesEnd+savedRays), rays)
	asm.CMOVQEQ(next, saved.Base)
	asm.TESTQ(rays, rays)
	asm.JNZ(label("ray"))
	k.shorten(lastRay, lastChunk, last)
	asm.Label("tested")
}

// meet returns the distances along a ray to the lines of a chunk's saved faces, and which faces it misses.
func (k *fanKernel) meet(saved memory, chunk, ray reg.Register) (distance, misses vector) {
	x, y := broadcast(at(k.dirX, ray, 4)), broadcast(at(k.dirY, ray, 4))
	distance = div(load(saved.Offset(savedOffset)), cross(x, y, field(chunk, "chunk_alongX"), field(chunk, "chunk_alongY")))
	fails := withImmediate(asm.VCMPPS, notAtLeast)
	return distance, or(
		fails(mul(y, saved.Offset(savedAX)), mul(x, saved.Offset(savedAY))),
		fails(mul(x, saved.Offset(savedBY)), mul(y, saved.Offset(savedBX))))
}

// shorten ends a ray at the nearest of a chunk's walls, unless it ends sooner. A miss has the distance "never".
func (k *fanKernel) shorten(ray, chunk reg.Register, distances vector) {
	first, second := ends(distances, load(field(chunk, "chunk_id")))
	four, two, one := least64(first, second), asm.XMM(), asm.XMM()
	asm.VEXTRACTF128(operand.U8(1), four, two)
	asm.VMINPD(four.AsX(), two, two)
	asm.VUNPCKHPD(two, two, one)
	asm.VMINPD(two, one, one)
	asm.VMINSD(k.end(ray), one, one)
	asm.VMOVSD(one, k.end(ray))
}
