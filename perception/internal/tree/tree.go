// Package tree holds walls in a hierarchy of boxes, eight to a node, and casts whole fans of rays through it.
//
// Each wall is stored once, in a chunk of up to eight neighbors. The tree adapts to any spread of walls, so it also
// answers the single queries that a grid cannot. Boxes are float32, measured from an anchor amid the walls and
// rounded outward. They only rule walls out: no answer depends on the shape of the tree.
package tree

//go:generate go run -C ../../../tools ./kernels tree ../perception/internal/tree/kernels_amd64.s

import (
	"math"
	"math/bits"

	"github.com/skulk-go/skulk/perception/geom"
)

const lanes = 8

// Wall is what the tree keeps of a wall.
type Wall struct {
	geom.Segment
	ID    int32
	Gates [2]Gate // one for each kind of ray
}

// Gate tells which rays a wall stops: those whose Key has Low <= Gate.Low or High >= Gate.High.
// A gate of NaNs stops none.
type Gate struct{ Low, High float64 }

// Key is what a ray shows at the gates of one kind.
type Key struct {
	Kind      int
	Low, High float64
}

// Tree holds walls by position.
type Tree struct {
	nodes  []node
	chunks []chunk
	root   ref
	anchor geom.Vec

	chunkParents []ref
	homes        []int32 // by wall id: its chunk times lanes, plus its lane
	builtChunks  int
	stride       float64 // the usual length of a ray, which weighs a box's outline against its area
	firstRing    float32 // the radius within which a fan looks first
}

// ref is the index of a node, or the complement of the index of a chunk.
type ref int32

// node is the boxes of up to eight children. The lanes after the last hold emptyBox.
type node struct {
	lowX, lowY, highX, highY [lanes]float32
	child                    [lanes]ref
	count                    int32
	parent                   ref
	_                        [24]byte // to a whole number of cache lines
}

// chunk is up to eight walls. A vacant lane has id -1 and gates that stop nothing.
type chunk struct {
	ax, ay, bx, by [lanes]float64
	alongX, alongY [lanes]float32 // from a to b
	length         [lanes]float32
	id             [lanes]int32
	gates          [2]gates
}

type gates struct{ low, high [lanes]float64 }

var (
	// Open is the gate that stops nothing.
	Open = Gate{math.NaN(), math.NaN()}
	// Shut is the gate that stops everything.
	Shut = Gate{math.Inf(1), math.Inf(-1)}

	vacant = Wall{ID: -1}
)

func (c *chunk) segment(lane int) geom.Segment {
	return geom.Segment{A: geom.Vec{X: c.ax[lane], Y: c.ay[lane]}, B: geom.Vec{X: c.bx[lane], Y: c.by[lane]}}
}

func (c *chunk) get(lane int) Wall {
	w := Wall{Segment: c.segment(lane), ID: c.id[lane]}
	for kind := range c.gates {
		w.Gates[kind] = Gate{c.gates[kind].low[lane], c.gates[kind].high[lane]}
	}
	return w
}

func (c *chunk) put(lane int, w Wall) {
	along := w.B.Sub(w.A)
	c.ax[lane], c.ay[lane], c.bx[lane], c.by[lane], c.id[lane] = w.A.X, w.A.Y, w.B.X, w.B.Y, w.ID
	c.alongX[lane], c.alongY[lane], c.length[lane] = float32(along.X), float32(along.Y), float32(along.Len())
	for kind, gate := range w.Gates {
		if w.A == w.B { // a point stops no ray
			gate = Open
		}
		c.gates[kind].low[lane], c.gates[kind].high[lane] = gate.Low, gate.High
	}
}

func (n *node) box(lane int) box {
	return box{n.lowX[lane], n.lowY[lane], n.highX[lane], n.highY[lane]}
}

func (n *node) setBox(lane int, b box) {
	n.lowX[lane], n.lowY[lane], n.highX[lane], n.highY[lane] = b.lowX, b.lowY, b.highX, b.highY
}

// box is measured from the anchor.
type box struct{ lowX, lowY, highX, highY float32 }

var emptyBox = box{infinity, infinity, -infinity, -infinity}

var infinity = float32(math.Inf(1))

func (b box) union(c box) box {
	return box{min(b.lowX, c.lowX), min(b.lowY, c.lowY), max(b.highX, c.highX), max(b.highY, c.highY)}
}

// boxAround returns a box that holds a segment with room to spare for rounding.
func (t *Tree) boxAround(s geom.Segment) box {
	a, b := s.A.Sub(t.anchor), s.B.Sub(t.anchor)
	outward := func(x, way float64) float32 { return float32(x + float64(way*0x1p-22*math.Abs(x))) }
	return box{outward(min(a.X, b.X), -1), outward(min(a.Y, b.Y), -1), outward(max(a.X, b.X), 1), outward(max(a.Y, b.Y), 1)}
}

// Within visits, once each, the walls whose bounding boxes meet the box from low to high.
func (t *Tree) Within(low, high geom.Vec, visit func(id int32)) {
	const far = 0x1p100 // beyond every wall, yet finite in float32
	low, high = geom.Vec{X: max(low.X, -far), Y: max(low.Y, -far)}, geom.Vec{X: min(high.X, far), Y: min(high.Y, far)}
	if low.X <= high.X && low.Y <= high.Y {
		area := area{t.boxAround(geom.Segment{A: low, B: high}), low, high}
		t.within(t.root, &area, visit)
	}
}

// area is one box, rounded for nodes and exact for walls.
type area struct {
	rounded   box
	low, high geom.Vec
}

func (t *Tree) within(at ref, a *area, visit func(id int32)) {
	n := &t.nodes[at]
	for children := childrenIn(n, a); children != 0; children &= children - 1 {
		child := n.child[bits.TrailingZeros32(children)%lanes]
		if child >= 0 {
			t.within(child, a, visit)
			continue
		}
		c := &t.chunks[^child]
		for walls := wallsIn(c, a); walls != 0; walls &= walls - 1 {
			if id := c.id[bits.TrailingZeros32(walls)%lanes]; id >= 0 {
				visit(id)
			}
		}
	}
}

// childrenInPortable sets a bit for each child whose box meets the area.
func childrenInPortable(n *node, a *area) (found uint32) {
	b := a.rounded
	for i := range lanes {
		found |= (bit(n.lowX[i] <= b.highX) & bit(n.highX[i] >= b.lowX) & bit(n.lowY[i] <= b.highY) & bit(n.highY[i] >= b.lowY)) << i
	}
	return found
}

// wallsInPortable sets a bit for each lane whose bounding box meets the area.
func wallsInPortable(c *chunk, a *area) (found uint32) {
	for i := range lanes {
		found |= (bit(min(c.ax[i], c.bx[i]) <= a.high.X) & bit(max(c.ax[i], c.bx[i]) >= a.low.X) &
			bit(min(c.ay[i], c.by[i]) <= a.high.Y) & bit(max(c.ay[i], c.by[i]) >= a.low.Y)) << i
	}
	return found
}

// bit compiles to no branch.
func bit(b bool) uint32 {
	if b {
		return 1
	}
	return 0
}

// Along visits every wall within radius of a path, and some others, until visit returns false.
func (t *Tree) Along(path geom.Segment, radius float64, visit func(id int32) bool) {
	from, to := path.A.Sub(t.anchor), path.B.Sub(t.anchor)
	pad := radius + float64(0x1p-40*(math.Abs(path.A.X)+math.Abs(path.A.Y)+math.Abs(from.X)+math.Abs(from.Y)))
	margin := geom.Vec{X: pad, Y: pad}
	low := geom.Vec{X: min(path.A.X, path.B.X), Y: min(path.A.Y, path.B.Y)}.Sub(margin)
	high := geom.Vec{X: max(path.A.X, path.B.X), Y: max(path.A.Y, path.B.Y)}.Add(margin)
	t.along(t.root, &corridor{area{rounded: t.boxAround(geom.Segment{A: low, B: high})}, from, to.Sub(from), pad}, visit)
}

// corridor is a padded path, measured from the anchor, and the area around it.
type corridor struct {
	area
	from, way geom.Vec
	pad       float64
}

// meets reports whether the endless strip along the corridor meets a box.
func (c *corridor) meets(b box) bool {
	low, high := geom.Vec{X: float64(b.lowX), Y: float64(b.lowY)}, geom.Vec{X: float64(b.highX), Y: float64(b.highY)}
	half := high.Sub(low).Scale(0.5)
	width := geom.Vec{X: half.Y + c.pad, Y: half.X + c.pad}.Dot(geom.Vec{X: math.Abs(c.way.X), Y: math.Abs(c.way.Y)})
	return !(math.Abs(c.way.Cross(low.Add(half).Sub(c.from))) > width)
}

func (t *Tree) along(at ref, c *corridor, visit func(id int32) bool) bool {
	n := &t.nodes[at]
	for children := childrenIn(n, &c.area) & (1<<n.count - 1); children != 0; children &= children - 1 {
		lane := bits.TrailingZeros32(children) % lanes
		switch child := n.child[lane]; {
		case !c.meets(n.box(lane)):
		case child >= 0:
			if !t.along(child, c, visit) {
				return false
			}
		default:
			for _, id := range &t.chunks[^child].id {
				if id >= 0 && !visit(id) {
					return false
				}
			}
		}
	}
	return true
}
