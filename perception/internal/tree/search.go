package tree

import (
	"math"
	"math/bits"

	"github.com/skulk-go/skulk/perception/geom"
)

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
			visit(c.id[bits.TrailingZeros32(walls)%lanes])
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
	t.along(t.root, &corridor{area{t.boxAround(geom.Segment{A: low, B: high}), low, high}, from, to.Sub(from), pad}, visit)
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
			chunk := &t.chunks[^child]
			for walls := wallsIn(chunk, &c.area); walls != 0; walls &= walls - 1 {
				if !visit(chunk.id[bits.TrailingZeros32(walls)%lanes]) {
					return false
				}
			}
		}
	}
	return true
}
