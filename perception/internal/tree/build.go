package tree

// The tree is built by cutting the walls in two, again and again, where a ray is least likely to have to look at
// both halves. Then the levels of that binary tree are merged into nodes of eight, so that a ray opens the fewest.

import (
	"cmp"
	"math"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
)

// freeCuts is the depth beyond which cuts fall in the middle, so that no spread of walls makes the build slow.
const freeCuts = 32

// firstRingChunks is the radius of a fan's first ring, in chunks of the usual size.
const firstRingChunks = 1.5

// item is a wall, a chunk or a node, with its box.
type item struct {
	box box
	ref ref
}

// New builds a tree of walls, whose coordinates must be finite. Stride is about the distance between walls.
func New(walls []Wall, stride float64) *Tree {
	t := &Tree{stride: stride, anchor: middle(walls)}
	items := make([]item, len(walls))
	for i, w := range walls {
		items[i] = item{t.boxAround(w.Segment), ref(i)}
	}
	t.chunks, t.gates = make([]chunk, 0, len(walls)/6+1), make([][2]gates, 0, len(walls)/6+1)
	t.root = t.newNode(t.gather(nil, t.divide(walls, t.newCutter(items), 0, len(items), 0), lanes)).ref
	t.builtChunks = len(t.chunks)
	t.firstRing = max(float32(firstRingChunks*t.usualChunkSize()), 0x1p-100)
	return t
}

// middle returns a point that has half of the walls on each side, in x and in y.
func middle(walls []Wall) geom.Vec {
	xs, ys := make([]float64, len(walls)), make([]float64, len(walls))
	for i, w := range walls {
		xs[i], ys[i] = w.A.X, w.A.Y
	}
	return geom.Vec{X: median(xs), Y: median(ys)}
}

func (t *Tree) usualChunkSize() float64 {
	var sizes []float64
	for i := range t.chunks {
		if b := t.bounds(^ref(i)); b != emptyBox {
			sizes = append(sizes, float64(max(b.highX-b.lowX, b.highY-b.lowY)))
		}
	}
	if size := median(sizes); size > 0 {
		return size
	}
	return t.stride
}

func median(values []float64) float64 {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)/2]
}

// cluster is a part of the binary tree: a chunk, or two halves.
type cluster struct {
	item
	halves [2]*cluster

	// By the number of lanes that the cluster may take in a node: the least total exposure of the nodes within it,
	// and how many of the lanes then go to the first half. None means that it becomes a node, or is a chunk.
	cost  [lanes + 1]float64
	share [lanes + 1]uint8
}

// divide stores the walls in a range of the cutter in chunks.
func (t *Tree) divide(walls []Wall, c *cutter, from, to, depth int) *cluster {
	if to-from <= lanes {
		few := make([]Wall, 0, lanes)
		for _, it := range c.sorted[0][from:to] {
			few = append(few, walls[it.ref])
		}
		return &cluster{item: t.newChunk(few)}
	}
	least := 1
	if depth > freeCuts {
		least = (to - from) / 2
	}
	cut := c.cut(from, to, least)
	a, b := t.divide(walls, c, from, cut, depth+1), t.divide(walls, c, cut, to, depth+1)

	both := &cluster{item: item{box: a.box.union(b.box)}, halves: [2]*cluster{a, b}}
	for room := 2; room <= lanes; room++ {
		for share := 1; share < room; share++ {
			if cost := a.cost[share] + b.cost[room-share]; share == 1 || cost < both.cost[room] {
				both.cost[room], both.share[room] = cost, uint8(share)
			}
		}
	}
	both.cost[1] = t.exposure(both.box) + both.cost[lanes]
	for room := 2; room < lanes; room++ {
		if both.cost[1] < both.cost[room] {
			both.cost[room], both.share[room] = both.cost[1], 0
		}
	}
	return both
}

// gather appends a cluster as up to room items.
func (t *Tree) gather(items []item, c *cluster, room int) []item {
	switch share := int(c.share[room]); {
	case c.halves[0] == nil:
		return append(items, c.item)
	case share == 0:
		return append(items, t.newNode(t.gather(nil, c, lanes)))
	default:
		return t.gather(t.gather(items, c.halves[0], share), c.halves[1], room-share)
	}
}

func (t *Tree) newChunk(walls []Wall) item {
	t.chunks, t.chunkParents = append(t.chunks, chunk{}), append(t.chunkParents, 0)
	t.marks, t.gates = append(t.marks, marks{}), append(t.gates, [2]gates{})
	return t.fillChunk(^ref(len(t.chunks)-1), walls)
}

func (t *Tree) fillChunk(at ref, walls []Wall) item {
	for lane := range lanes {
		if lane < len(walls) {
			t.place(at, lane, walls[lane])
		} else {
			t.put(at, lane, vacant)
		}
	}
	return item{t.bounds(at), at}
}

func (t *Tree) place(at ref, lane int, w Wall) {
	t.put(at, lane, w)
	if missing := int(w.ID) + 1 - len(t.homes); missing > 0 {
		t.homes = append(t.homes, make([]int32, missing)...)
	}
	t.homes[w.ID] = int32(^at)*lanes + int32(lane)
}

func (t *Tree) newNode(children []item) item {
	t.nodes = append(t.nodes, node{})
	return t.fillNode(ref(len(t.nodes)-1), children)
}

func (t *Tree) fillNode(at ref, children []item) item {
	n := &t.nodes[at]
	n.count = int32(len(children))
	for lane := range lanes {
		n.setBox(lane, emptyBox)
	}
	for lane, child := range children {
		n.setBox(lane, child.box)
		n.child[lane] = child.ref
		*t.parent(child.ref) = at
	}
	return item{t.bounds(at), at}
}

func (t *Tree) parent(of ref) *ref {
	if of < 0 {
		return &t.chunkParents[^of]
	}
	return &t.nodes[of].parent
}

// bounds returns the box around all that a node or a chunk holds.
func (t *Tree) bounds(of ref) box {
	b := emptyBox
	for lane := range lanes {
		if of >= 0 {
			b = b.union(t.nodes[of].box(lane))
		} else if c := &t.chunks[^of]; c.id[lane] >= 0 {
			b = b.union(t.boxAround(c.segment(lane)))
		}
	}
	return b
}

// exposure is in proportion to the chance that a short ray meets a box.
func (t *Tree) exposure(b box) float64 {
	if b.lowX > b.highX {
		return 0
	}
	return float64((float64(b.highX-b.lowX) + t.stride) * (float64(b.highY-b.lowY) + t.stride))
}

// cutter divides items. It keeps them sorted by x, by y and by size, so that a cut takes linear time.
type cutter struct {
	tree   *Tree
	sorted [3][]item

	rest   []float64 // scratch: the cost of the items from each place on
	before []bool    // scratch, by ref
	spare  []item    // scratch
}

// newCutter takes items whose refs count from 0.
func (t *Tree) newCutter(items []item) *cutter {
	byX, byY, bySize := items, slices.Clone(items), slices.Clone(items)
	slices.SortFunc(bySize, func(a, b item) int { return cmp.Compare(t.exposure(a.box), t.exposure(b.box)) })
	slices.SortFunc(byX, func(a, b item) int { return cmp.Compare(a.box.lowX+a.box.highX, b.box.lowX+b.box.highX) })
	slices.SortFunc(byY, func(a, b item) int { return cmp.Compare(a.box.lowY+a.box.highY, b.box.lowY+b.box.highY) })
	return &cutter{tree: t, sorted: [3][]item{byX, byY, bySize}, rest: make([]float64, len(items)), before: make([]bool, len(items))}
}

// cut reorders a range into two parts, neither smaller than least, and returns where the second starts.
func (c *cutter) cut(from, to, least int) int {
	cost := func(b box, walls int) float64 { return float64(c.tree.exposure(b) * float64((walls+lanes-1)/lanes)) }
	best, axis, cut := math.Inf(1), 0, (from+to)/2
	for a, items := range c.sorted {
		b := emptyBox
		for i := to - 1; i > from; i-- {
			b = b.union(items[i].box)
			c.rest[i] = cost(b, to-i)
		}
		b = emptyBox
		for i := from + 1; i <= to-least; i++ {
			b = b.union(items[i-1].box)
			total := cost(b, i-from) + c.rest[i]
			if i-from >= least && (total < best || total == best && 2*i <= from+to) {
				best, axis, cut = total, a, i
			}
		}
	}
	for i := from; i < to; i++ {
		c.before[c.sorted[axis][i].ref] = i < cut
	}
	for _, items := range c.sorted {
		first, second := items[from:from], c.spare[:0]
		for _, it := range items[from:to] {
			if c.before[it.ref] {
				first = append(first, it)
			} else {
				second = append(second, it)
			}
		}
		copy(items[from+len(first):], second)
		c.spare = second
	}
	return cut
}
