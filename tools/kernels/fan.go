package main

// The fan kernel works outward from the origin in rings, each wider than the last. Within a ring nothing waits on
// a branch or on a ray's result, so the processor overlaps the work of many boxes.
//
// A box is described by its distance, its set of rays and the node or chunk that it holds. In each ring:
//
//  1. The boxes left waiting are sorted. Those whose rays have all ended are dropped, and those within the ring
//     fall due.
//  2. Each due node is surveyed, which describes its eight children, and these are sorted likewise.
//  3. Each due chunk is tested against each of its rays, eight walls at a time.
//  4. The rays that ended within the ring are closed.
//
// The lists have a fixed size. If they fill, the kernel returns false and the portable code takes over.

import (
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	maxRays  = 64
	maxBoxes = 384
)

// boxes describes eight boxes. A set of 64 rays takes two lanes.
type boxes struct {
	near vector
	rays [2]vector
	ref  vector
}

// fanKernel is the registers and stack memory of the kernel.
type fanKernel struct {
	sweep reg.Register
	frame reg.GPVirtual
	used  int

	// Values repeated in every lane.
	lowX, lowY, highX, highY, reach, start, perTurn memory
	originX, originY, hair, keyLow, keyHigh, radius memory
	open                                            [2]memory

	dirX, dirY memory // by ray
	best       memory // by ray: four Ends, of which the least counts

	waiting, dueChunks, dueNodes list
}

// list is boxes as parallel arrays. It leaves out the arrays that it has no use for.
type list struct {
	count     reg.GPVirtual
	near, ref memory
	rays      [2]memory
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

	for done, name := range []string{"full", "done"} {
		asm.Label(name)
		result := asm.GP8()
		asm.MOVB(operand.U8(done), result)
		finish(result)
	}
}

func newFanKernel() *fanKernel {
	k := &fanKernel{sweep: pointer("s"), frame: asm.GP64()}
	for _, m := range []*memory{
		&k.lowX, &k.lowY, &k.highX, &k.highY, &k.reach, &k.start, &k.perTurn,
		&k.originX, &k.originY, &k.hair, &k.keyLow, &k.keyHigh, &k.radius, &k.open[0], &k.open[1],
	} {
		*m = k.reserve(32)
	}
	k.dirX, k.dirY, k.best = k.reserve(4*maxRays), k.reserve(4*maxRays), k.reserve(32*maxRays)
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
	return word(field(word(field(k.sweep, "Sweep_tree")), name))
}

func (k *fanKernel) rayCount() memory {
	return field(word(field(k.sweep, "Sweep_rays")), "Rays_count")
}

func (k *fanKernel) begin() {
	asm.Comment("Spread the sweep's values across the lanes.")
	sweep, tree, rays := k.sweep, word(field(k.sweep, "Sweep_tree")), word(field(k.sweep, "Sweep_rays"))
	store(k.lowX, broadcast(field(sweep, "Sweep_around", "box_lowX")))
	store(k.lowY, broadcast(field(sweep, "Sweep_around", "box_lowY")))
	store(k.highX, broadcast(field(sweep, "Sweep_around", "box_highX")))
	store(k.highY, broadcast(field(sweep, "Sweep_around", "box_highY")))
	reach := broadcast(field(sweep, "Sweep_reach"))
	store(k.reach, least(reach, constant("largest"))) // an empty box is infinitely far
	store(k.start, add(broadcast(field(sweep, "Sweep_start")), constant("angleMargin")))
	store(k.perTurn, broadcast(field(rays, "Rays_perTurn")))
	store(k.originX, broadcast64(field(sweep, "Sweep_origin")))
	store(k.originY, broadcast64(field(sweep, "Sweep_origin").Offset(8)))
	store(k.hair, broadcast(field(sweep, "Sweep_hair")))
	store(k.keyLow, broadcast64(field(sweep, "Sweep_key", "Key_Low")))
	store(k.keyHigh, broadcast64(field(sweep, "Sweep_key", "Key_High")))
	store(k.radius, broadcast(field(sweep, "Sweep_firstRing")))
	store(k.open[0], broadcast(field(sweep, "Sweep_all")))
	store(k.open[1], broadcast(field(sweep, "Sweep_all").Offset(4)))

	asm.Comment("Turn the rays to the facing, and end each at its reach.")
	facingX, facingY := broadcast(field(sweep, "Sweep_facingX")), broadcast(field(sweep, "Sweep_facingY"))
	miss, _ := ends(reach, load(constant("ones")))
	ray, best := zeroWord(), asm.GP64()
	asm.LEAQ(k.best, best)
	asm.Label("turn")
	x, y := load(at(field(rays, "Rays_x"), ray, 4)), load(at(field(rays, "Rays_y"), ray, 4))
	store(at(k.dirX, ray, 4), sub(mul(x, facingX), mul(y, facingY)))
	store(at(k.dirY, ray, 4), add(mul(x, facingY), mul(y, facingX)))
	for i := range lanes {
		store(memory{Base: best, Disp: 32 * i}, miss)
	}
	asm.ADDQ(operand.U32(32*lanes), best)
	asm.ADDQ(operand.U8(lanes), ray)
	asm.CMPQ(ray, field(rays, "Rays_count"))
	asm.JLT(label("turn"))

	asm.Comment("The root is due.")
	root := asm.GP32()
	asm.MOVL(field(tree, "Tree_root"), root)
	asm.MOVL(root, k.dueNodes.ref)
	asm.INCQ(k.dueNodes.count)
}

// ends pairs eight distances with their walls. Read as float64, Ends keep their order, and one whose distance is
// all ones is NaN.
func ends(distance, id vector) (first, second vector) {
	return binary(asm.VUNPCKLPS)(id, distance), binary(asm.VUNPCKHPS)(id, distance)
}

// each emits a loop over the indexes of a list, which may grow meanwhile, and leaves the list empty.
func (l list) each(name string, body func(index reg.GPVirtual)) {
	index := zeroWord()
	asm.JMP(label(name + "s"))
	asm.Label(name)
	body(index)
	asm.INCQ(index)
	asm.Label(name + "s")
	asm.CMPQ(index, l.count)
	asm.JLT(label(name))
	asm.XORL(l.count.As32(), l.count.As32())
}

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

// sort drops the boxes that are not wanted or have no open ray, and puts each of the rest in its list.
func (k *fanKernel) sort(b boxes, wanted vector) {
	b.rays = [2]vector{and(b.rays[0], k.open[0]), and(b.rays[1], k.open[1])}
	live := unless(binary(asm.VPCMPEQD)(or(b.rays[0], b.rays[1]), constant("zero")), wanted)
	inRing := less(b.near, k.radius)
	due := and(live, inRing)
	k.dueNodes.push(b, bitsOf(unless(b.ref, due))) // the ref of a chunk has its sign bit set
	k.dueChunks.push(b, bitsOf(and(b.ref, due)))
	k.waiting.push(b, bitsOf(unless(inRing, live)))
}

func (k *fanKernel) sortWaiting() {
	asm.Comment("Sort the waiting boxes, in place.")
	w := k.waiting
	index, count := zeroWord(), word(w.count)
	store(at(w.near, count, 4), load(constant("ones"))) // NaN, which is never within reach
	asm.XORL(w.count.As32(), w.count.As32())
	asm.Label("waiting")
	next := func(array memory) vector { return load(at(array, index, 4)) }
	b := boxes{near: next(w.near), rays: [2]vector{next(w.rays[0]), next(w.rays[1])}, ref: next(w.ref)}
	k.sort(b, notAbove(b.near, k.reach))
	asm.ADDQ(operand.U8(lanes), index)
	asm.CMPQ(index, count)
	asm.JLT(label("waiting"))
}

func (k *fanKernel) surveyDueNodes() {
	nodes := k.tree("Tree_nodes")
	k.dueNodes.each("node", func(index reg.GPVirtual) {
		asm.Comment("Survey a node, if the lists have room.")
		listed := asm.GP64()
		asm.LEAQ(memory{Base: k.waiting.count, Index: k.dueChunks.count, Scale: 1}, listed)
		asm.ADDQ(k.dueNodes.count, listed)
		asm.CMPQ(listed, operand.U32(maxBoxes))
		asm.JGT(label("full"))

		ref := asm.GP64()
		asm.MOVL(at(k.dueNodes.ref, index, 4), ref.As32())
		b := k.survey(element(nodes, ref, "node__size"))
		k.sort(b, notAbove(b.near, k.reach))
	})
}

// element returns the address of an element of an array, given the go_asm.h name of its size.
func element(array, index reg.GPVirtual, size string) reg.GPVirtual {
	address := zeroWord()
	asm.LEAQ(field(address, size), address)
	asm.IMULQ(index, address)
	asm.ADDQ(array, address)
	return address
}

func (k *fanKernel) testDueChunks() {
	chunks := k.tree("Tree_chunks")
	gates := element(chunks, word(field(k.sweep, "Sweep_key", "Key_Kind")), "gates__size")
	asm.SUBQ(chunks, gates)
	k.dueChunks.each("chunk", func(index reg.GPVirtual) {
		asm.Comment("Face the walls of a chunk.")
		ref, rays, upper := asm.GP64(), asm.GP64(), asm.GP64()
		asm.MOVL(at(k.dueChunks.ref, index, 4), ref.As32())
		asm.NOTL(ref.As32())
		asm.MOVL(at(k.dueChunks.rays[0], index, 4), rays.As32())
		asm.MOVL(at(k.dueChunks.rays[1], index, 4), upper.As32())
		asm.SHLQ(operand.U8(32), upper)
		asm.ORQ(upper, rays)
		f := k.newFaces(element(chunks, ref, "chunk__size"), gates)

		asm.Comment("Test them against each of its rays.")
		asm.Label("ray")
		ray := asm.GP64()
		asm.TZCNTQ(rays, ray)
		first, second := ends(f.distance(broadcast(at(k.dirX, ray, 4)), broadcast(at(k.dirY, ray, 4))), f.id)
		asm.SHLQ(operand.U8(5), ray)
		best := at(k.best, ray, 1)
		store(best, least64(second, least64(first, best)))
		asm.BLSRQ(rays, rays)
		asm.JNZ(label("ray"))
	})
}

// closeRays writes the sweep's Ends, finishes if nothing waits, and widens the ring.
func (k *fanKernel) closeRays() {
	asm.Comment("Find where each ray ends so far, and which go on beyond the ring.")
	radius := load(k.radius)
	edge, _ := ends(radius, load(constant("zero")))
	ray, open, best, count := zeroWord(), zeroWord(), asm.GP64(), word(k.rayCount())
	asm.LEAQ(k.best, best)
	asm.Label("close")
	pair := func(offset int) vector {
		a, b := load(memory{Base: best, Disp: offset}), load(memory{Base: best, Disp: offset + 32})
		return least64(binary(asm.VUNPCKLPD)(a, b), binary(asm.VUNPCKHPD)(a, b))
	}
	a, b := pair(0), pair(64)
	crossed, straight := asm.YMM(), asm.YMM()
	asm.VPERM2F128(operand.U8(0x21), b, a, crossed)
	asm.VBLENDPD(operand.U8(0b1100), b, a, straight)
	four := least64(crossed, straight)
	store(at(field(k.sweep, "Sweep_Ends"), ray, 8), four)
	bits := bitsOf64(notBelow64(four, edge))
	asm.SHLXQ(ray, bits, bits)
	asm.ORQ(bits, open)
	asm.ADDQ(operand.U32(4*32), best)
	asm.ADDQ(operand.U8(4), ray)
	asm.CMPQ(ray, count)
	asm.JLT(label("close"))

	asm.TESTQ(k.waiting.count, k.waiting.count)
	asm.JZ(label("done"))
	for _, half := range k.open {
		low := asm.XMM()
		asm.VMOVD(open.As32(), low)
		store(half, broadcast(low))
		asm.SHRQ(operand.U8(32), open)
	}
	store(k.radius, mul(radius, constant("ringGrowth")))
}
