// Package tree holds walls in a hierarchy of boxes, eight to a node, and casts whole fans of rays through it.
//
// Each wall is stored once, in a chunk of up to eight neighbors. The tree adapts to any spread of walls, so it also
// answers the single queries that a grid cannot. Boxes are float32, measured from an anchor amid the walls and
// rounded outward. They only rule walls out: no answer depends on the shape of the tree.
package tree

//go:generate go run -C ../../../tools ./kernels tree ../perception/internal/tree/kernels_amd64.s

import (
	"math"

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

	// By chunk. These lie apart so that more chunks fit in the cache.
	marks        []marks
	gates        [][2]gates
	chunkParents []ref

	homes       []int32 // by wall id: its chunk times lanes, plus its lane
	builtChunks int
	stride      float64 // the length of ray for which the tree is shaped
	firstRing   float32 // the radius within which a fan looks first
}

// Spacing returns the usual width of a dozen or so neighboring walls.
func (t *Tree) Spacing() float64 { return float64(t.firstRing) }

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

// chunk is up to eight walls. A vacant lane has id -1 and ends that are NaN, so that it fails every test.
type chunk struct {
	ax, ay, bx, by [lanes]float64
	alongX, alongY [lanes]float32 // from a to b
	length         [lanes]float32
	id             [lanes]int32
}

// marks has a bit for each wall of a chunk, and one for each that some ray may pass.
type marks struct{ filled, gated uint8 }

type gates struct{ low, high [lanes]float64 }

var (
	// Open is the gate that stops nothing.
	Open = Gate{math.NaN(), math.NaN()}
	// Shut is the gate that stops everything.
	Shut = Gate{math.Inf(1), math.Inf(-1)}

	nowhere = geom.Vec{X: math.NaN(), Y: math.NaN()}
	vacant  = Wall{Segment: geom.Segment{A: nowhere, B: nowhere}, ID: -1}
)

func (c *chunk) segment(lane int) geom.Segment {
	return geom.Segment{A: geom.Vec{X: c.ax[lane], Y: c.ay[lane]}, B: geom.Vec{X: c.bx[lane], Y: c.by[lane]}}
}

func (t *Tree) get(at ref, lane int) Wall {
	w := Wall{Segment: t.chunks[^at].segment(lane), ID: t.chunks[^at].id[lane]}
	for kind, gates := range &t.gates[^at] {
		w.Gates[kind] = Gate{gates.low[lane], gates.high[lane]}
	}
	return w
}

func (t *Tree) put(at ref, lane int, w Wall) {
	c, m, along := &t.chunks[^at], &t.marks[^at], w.B.Sub(w.A)
	c.ax[lane], c.ay[lane], c.bx[lane], c.by[lane], c.id[lane] = w.A.X, w.A.Y, w.B.X, w.B.Y, w.ID
	c.alongX[lane], c.alongY[lane], c.length[lane] = float32(along.X), float32(along.Y), float32(along.Len())
	if w.A == w.B { // a point stops no ray
		w.Gates = [2]Gate{Open, Open}
	}
	m.filled = m.filled&^(1<<lane) | uint8(bit(w.ID >= 0))<<lane
	m.gated = m.gated&^(1<<lane) | uint8(bit(w.ID >= 0 && w.Gates != [2]Gate{Shut, Shut}))<<lane
	for kind, gate := range w.Gates {
		t.gates[^at][kind].low[lane], t.gates[^at][kind].high[lane] = gate.Low, gate.High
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
