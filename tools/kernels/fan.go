package main

// The fan kernel works outward from the origin in rings, each wider than the last. Within a ring nothing waits on
// a ray's result, so that the processor overlaps many boxes.
//
// A box is described by its squared distance, its set of rays and the node or chunk that it holds. In each ring:
//
//  1. Each due node is surveyed, which describes its eight children. Nodes within the ring fall due at once.
//     The others are sorted: dropped if their rays have all ended, due if within the ring, or left waiting.
//  2. Each due chunk is tested against each of its rays, eight walls at a time.
//  3. The rays that ended within the ring are closed, the ring is widened, and the waiting boxes are sorted again.
//
// The kernel returns false, and leaves the sweep to the portable code, if its lists fill or the origin is on a wall.

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	maxRays  = 64
	maxBoxes = 384
	maxFaces = 32 // chunks that are faced before any is tested
)

// fanKernel is the registers and stack memory of the kernel.
type fanKernel struct {
	sweep reg.Register
	frame reg.GPVirtual
	used  int

	// Values repeated in every lane.
	lowX, lowY, highX, highY, reach, perTurn, perTurnShift memory
	originX, originY, hair, keyLow, keyHigh, radius, ring  memory
	start, open                                            [2]memory

	dirX, dirY, ends memory // by ray
	faces            memory
	marks, gates     memory // the addresses of those of the first chunk, for the key

	waiting, dueChunks, dueNodes list
}

func castFan() {
	asm.Function("castAVX2")
	asm.SignatureExpr("func(s *byte) bool")
	k := newFanKernel()
	k.begin()

	asm.Label("ring")
	k.surveyDueNodes()
	k.testDueChunks()
	k.closeRays()
	k.sortWaiting()
	asm.JMP(label("ring"))

	asm.Label("done")
	k.writeHits()
	finishWith(true)
	asm.Label("declined")
	finishWith(false)
}

func newFanKernel() *fanKernel {
	k := &fanKernel{sweep: pointer("s"), frame: asm.GP64()}
	for _, m := range []*memory{
		&k.lowX, &k.lowY, &k.highX, &k.highY, &k.reach, &k.start[0], &k.start[1], &k.perTurn, &k.perTurnShift,
		&k.originX, &k.originY, &k.hair, &k.keyLow, &k.keyHigh, &k.radius, &k.ring, &k.marks, &k.gates, &k.open[0], &k.open[1],
	} {
		*m = k.reserve(32)
	}
	k.dirX, k.dirY, k.ends = k.reserve(4*maxRays), k.reserve(4*maxRays), k.reserve(8*maxRays)
	k.faces = k.reserve(savedFacesEnd * (maxFaces + 1))
	array := func() memory { return k.reserve(4 * (maxBoxes + 2*lanes)) } // whole vectors are written at the end
	k.waiting = list{count: zeroWord(), near: array(), ref: array(), rays: [2]memory{array(), array()}}
	k.dueChunks = list{count: zeroWord(), ref: array(), rays: [2]memory{array(), array()}}
	k.dueNodes = list{count: zeroWord(), ref: array()}

	asm.LEAQ(asm.AllocLocal(k.used+32).Offset(31), k.frame)
	asm.ANDQ(operand.I8(-32), k.frame)
	return k
}

func (k *fanKernel) reserve(bytes int) memory {
	k.used += bytes
	return memory{Base: k.frame, Disp: k.used - bytes}
}

// tree returns the word at a field of the sweep's tree.
func (k *fanKernel) tree(name string) reg.GPVirtual {
	return word(field(word(field(k.sweep, "sweep_tree")), name))
}

func (k *fanKernel) end(ray reg.Register) memory { return at(k.ends, ray, 8) }

// setRadius starts a ring. The ring's limit on squared distances is a little wide, for their rounding.
func (k *fanKernel) setRadius(radius vector) {
	store(k.radius, radius)
	store(k.ring, least(mul(mul(radius, radius), constant("nearMargin")), k.reach))
}

func (k *fanKernel) begin() {
	asm.Comment("Spread the sweep's values across the lanes.")
	sweep, tree, rays := k.sweep, word(field(k.sweep, "sweep_tree")), word(field(k.sweep, "sweep_rays"))
	store(k.lowX, broadcast(field(sweep, "sweep_around", "box_lowX")))
	store(k.lowY, broadcast(field(sweep, "sweep_around", "box_lowY")))
	store(k.highX, broadcast(field(sweep, "sweep_around", "box_highX")))
	store(k.highY, broadcast(field(sweep, "sweep_around", "box_highY")))
	reach := broadcast(field(sweep, "sweep_reach"))
	store(k.reach, least(mul(mul(reach, reach), constant("nearMargin")), constant("largest"))) // an empty box is infinitely far
	store(k.perTurn, binary(asm.VPSLLD)(broadcast(field(rays, "Rays_perTurn")), operand.U8(16)))
	store(k.perTurnShift, broadcast(field(rays, "Rays_shift")))
	store(k.originX, broadcast64(field(sweep, "sweep_origin")))
	store(k.originY, broadcast64(field(sweep, "sweep_origin").Offset(8)))
	store(k.hair, broadcast(field(sweep, "sweep_hair")))
	store(k.keyLow, broadcast64(field(sweep, "sweep_key", "Key_Low")))
	store(k.keyHigh, broadcast64(field(sweep, "sweep_key", "Key_High")))
	k.setRadius(broadcast(field(tree, "Tree_firstRing")))
	asm.MOVQ(word(field(tree, "Tree_marks")), k.marks)
	asm.MOVQ(element(field(tree, "Tree_gates"), word(field(sweep, "sweep_key", "Key_Kind")), "gates__size"), k.gates)
	store(k.open[0], broadcast(field(sweep, "sweep_all")))
	store(k.open[1], broadcast(field(sweep, "sweep_all").Offset(4)))

	asm.Comment("Turn the rays to the facing, and end each at its reach.")
	facingX, facingY := broadcast(field(sweep, "sweep_facingX")), broadcast(field(sweep, "sweep_facingY"))
	facing := roughAngle(point{facingX, facingY}, constant("zero"))
	for side, name := range []string{"Rays_right", "Rays_left"} {
		store(k.start[side], sub32(broadcast(field(rays, name)), facing))
	}
	miss, _ := ends(reach, load(constant("ones")))
	ray := zeroWord()
	asm.Label("turn")
	x, y := load(at(field(rays, "Rays_x"), ray, 4)), load(at(field(rays, "Rays_y"), ray, 4))
	store(at(k.dirX, ray, 4), sub(mul(x, facingX), mul(y, facingY)))
	store(at(k.dirY, ray, 4), add(mul(x, facingY), mul(y, facingX)))
	store(k.end(ray), miss)
	store(k.end(ray).Offset(32), miss)
	asm.ADDQ(operand.U8(lanes), ray)
	asm.CMPQ(ray, field(rays, "Rays_count"))
	asm.JLT(label("turn"))

	asm.Comment("The root is due.")
	root := asm.GP32()
	asm.MOVL(field(tree, "Tree_root"), root)
	asm.MOVL(root, k.dueNodes.ref)
	asm.INCQ(k.dueNodes.count)
}

// ends pairs eight distances with their walls. Read as float64, ends keep their order.
func ends(distance, id vector) (first, second vector) {
	return binary(asm.VUNPCKLPS)(id, distance), binary(asm.VUNPCKHPS)(id, distance)
}

// sort drops the boxes whose rays have all ended, and lists the rest as waiting or as due chunks. It returns those
// that are due. Boxes that are neither within nor beyond the ring are dropped too.
func (k *fanKernel) sort(b boxes, within, beyond vector) (due vector) {
	b.rays = [2]vector{and(b.rays[0], k.open[0]), and(b.rays[1], k.open[1])}
	ended := equal32(or(b.rays[0], b.rays[1]), constant("zero"))
	due = unless(ended, within)
	k.dueChunks.push(b, bitsOf(and(b.ref, due))) // the ref of a chunk has its sign bit set
	k.waiting.push(b, bitsOf(unless(ended, beyond)))
	return due
}

// sortWaiting sorts the waiting boxes again, in place.
func (k *fanKernel) sortWaiting() {
	asm.Comment("Sort the waiting boxes.")
	w, index := k.waiting, zeroWord()
	limit := word(w.count)
	store(at(w.near, limit, 4), load(constant("ones"))) // NaN
	w.clear()
	count("waiting", index, limit, lanes, func() {
		next := func(array memory) vector { return load(at(array, index, 4)) }
		b := boxes{near: next(w.near), rays: [2]vector{next(w.rays[0]), next(w.rays[1])}, ref: next(w.ref)}
		due := k.sort(b, notAbove(b.near, k.ring), more(b.near, k.ring))
		k.dueNodes.push(b, bitsOf(unless(b.ref, due)))
	})
}

func (k *fanKernel) surveyDueNodes() {
	nodes, index := k.tree("Tree_nodes"), zeroWord()
	count("node", index, k.dueNodes.count, 1, func() {
		asm.Comment("Survey a node, if the lists have room.")
		listed := asm.GP64()
		asm.LEAQ(memory{Base: k.waiting.count, Index: k.dueChunks.count, Scale: 1}, listed)
		asm.ADDQ(k.dueNodes.count, listed)
		asm.CMPQ(listed, operand.U32(maxBoxes))
		asm.JGT(label("declined"))

		node := element(nodes, word32(at(k.dueNodes.ref, index, 4)), "node__size")
		view := k.view(node)
		b := boxes{near: view.distance2(), ref: load(field(node, "node_child"))}
		within := notAbove(b.near, k.ring)
		k.dueNodes.push(b, bitsOf(unless(b.ref, within)))
		b.rays = k.raysThrough(view, b.near)
		k.sort(b, within, unless(within, notAbove(b.near, k.reach)))
	})
	k.dueNodes.clear()
}

func (k *fanKernel) testDueChunks() {
	due, first := k.dueChunks, zeroWord()
	count("batch", first, due.count, maxFaces, func() {
		limit := asm.GP64()
		asm.LEAQ(memory{Base: first, Disp: maxFaces}, limit)
		asm.CMPQ(limit, due.count)
		asm.CMOVQGT(due.count, limit)
		asm.Comment("Face the walls of each chunk.")
		index, saved := word(first), asm.GP64()
		asm.LEAQ(k.faces, saved)
		chunks, originX, originY := k.tree("Tree_chunks"), load(k.originX), load(k.originY)
		count("face", index, limit, 1, func() {
			ref := word32(at(due.ref, index, 4))
			asm.NOTL(ref.As32())
			chunk := element(chunks, ref, "chunk__size")
			asm.PREFETCHT0(field(chunk, "chunk_alongX"))
			rays, upper := word32(at(due.rays[0], index, 4)), word32(at(due.rays[1], index, 4))
			asm.SHLQ(operand.U8(32), upper)
			asm.ORQ(upper, rays)
			k.face(ref, chunk, originX, originY, rays, memory{Base: saved})
		})
		asm.MOVQ(operand.U32(0), memory{Base: saved, Disp: savedRays})
		k.testSaved()
	})
	due.clear()
}

// closeRays finishes if nothing waits, and otherwise widens the ring.
func (k *fanKernel) closeRays() {
	asm.TESTQ(k.waiting.count, k.waiting.count)
	asm.JZ(label("done"))

	asm.Comment("The open rays are those that go on beyond the ring. Those that the fan lacks are closed already.")
	radius := load(k.radius)
	edge, _ := ends(radius, load(constant("zero")))
	for half, open := range k.open {
		var beyond func(first, rays int) vector // packs the comparisons into ever narrower lanes
		beyond = func(first, rays int) vector {
			if rays == 4 {
				return notAbove64(edge, k.ends.Offset(8*first))
			}
			return binary(asm.VPACKSSWB)(beyond(first, rays/2), beyond(first+rays/2, rays/2))
		}
		packed, bits, low := inOrder(beyond(half*maxRays/2, maxRays/2)), asm.GP32(), asm.XMM()
		asm.VPMOVMSKB(binary(asm.VPSHUFB)(packed, constant("unpacked")), bits)
		asm.VMOVD(bits, low)
		store(open, and(broadcast(low), open))
	}
	k.setRadius(mul(radius, constant("ringGrowth")))
}

// writeHits swaps the halves of each end, which makes it a Hit.
func (k *fanKernel) writeHits() {
	hits, total := word(field(k.sweep, "sweep_hits")), word(field(k.sweep, "sweep_hits").Offset(8))
	ray, fours := zeroWord(), word(total)
	asm.ANDQ(operand.I8(-4), fours)
	count("fourHits", ray, fours, 4, func() {
		store(at(memory{Base: hits}, ray, 8), binary(asm.VPERMILPS)(k.end(ray), operand.U8(0b10_11_00_01)))
	})
	count("hit", ray, total, 1, func() {
		hit := asm.GP64()
		asm.RORXQ(operand.U8(32), k.end(ray), hit)
		asm.MOVQ(hit, at(memory{Base: hits}, ray, 8))
	})
}
