package route

// A disc goes round a corner on an arc. The nodes are the vertices of a polygon that encloses that arc, and so a way is
// a little longer than the arc's. Where the polygon would close a gap that the disc fits through, it gets a side that
// lies square to the gap, and so takes no more room there than the arc.

import (
	"cmp"
	"math"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
)

const (
	sharpest = 0.7  // the cosine of the most that a way turns at one node, which is then 1.085 radii from its corner
	pinch    = 2.18 // radii from a corner, within which another wall may close the way past its polygon
)

// bend is where a node is, and the outward normals of the two sides of the polygon that meet there.
type bend struct {
	at    geom.Vec
	sides [2]geom.Vec
	id    int32
}

const parallel = 1e-6 // the sine of an angle that counts as none

// grazes reports whether a line through the node, in some direction, stays outside its polygon.
func (b *bend) grazes(way geom.Vec) bool {
	first, second, slack := b.sides[0].Dot(way), b.sides[1].Dot(way), parallel*(math.Abs(way.X)+math.Abs(way.Y))
	return (first <= slack || second <= slack) && (first >= -slack || second >= -slack)
}

// along tells which of the four directions along the node's sides a way has, or is -1.
func (b *bend) along(way geom.Vec) int {
	for i, side := range b.sides {
		if ahead := side.Cross(way); math.Abs(side.Dot(way)) < 1e-3*parallel*math.Abs(ahead) {
			if ahead > 0 {
				return 2 * i
			}
			return 2*i + 1
		}
	}
	return -1
}

// bearing tells how a line grazes a node. Its top bit is the sense in which that goes round the corner, and the rest
// grows as the line turns toward the corner. So a taut way leaves a node on a bearing from the one it came on, up.
type bearing uint16

const (
	sense  bearing = 1 << 15
	anyway bearing = 0  // that a way comes on if it may leave on any
	leeway         = 16 // steps of a bearing by which a way may turn from the corner, for the sake of rounding
)

func (b *bend) bearing(way geom.Vec) bearing {
	first, second, steps := math.Abs(b.sides[0].Dot(way)), math.Abs(b.sides[1].Dot(way)), float64(sense-2*leeway)
	if b.sides[0].Add(b.sides[1]).Cross(way) > 0 {
		return 1 + leeway + bearing(steps*geom.Div(first, first+second))
	}
	return sense + 1 + leeway + bearing(steps*geom.Div(second, first+second))
}

// berth is the radius with enough to spare that rounding near a point does not make a leg touch a wall.
func berth(radius float64, at geom.Vec) float64 {
	return radius + max(float64(0x1p-24*radius), float64(0x1p-44*(math.Abs(at.X)+math.Abs(at.Y))))
}

// addCorner adds the nodes round the end of a wall, unless a wall with a lower id ends there too.
func (g *Graph) addCorner(corner geom.Vec, wall int32) {
	var wedge ground.Wedge
	for _, w := range g.grid.cellAt(corner).walls {
		switch {
		case w.A != corner && w.B != corner:
		case w.id < wall:
			return
		case w.B.Sub(w.A).Len2() > 0x1p-1000: // a shorter one has no direction that can be worked out
			wedge.Widen(w.A.Sub(corner).Add(w.B.Sub(corner)))
		}
	}
	switch {
	case wedge == ground.Wedge{}: // a post
		g.addArc(corner, geom.Vec{X: 1}, geom.Vec{X: -1})
		g.addArc(corner, geom.Vec{X: -1}, geom.Vec{X: 1})
	case wedge.Juts():
		g.addArc(corner, wedge.Left.Unit().Left(), wedge.Right.Unit().Left().Neg())
	}
}

// addArc adds the nodes between two normals, the second up to a half turn to the left of the first.
func (g *Graph) addArc(corner, from, to geom.Vec) {
	normals := g.mender.normals[:0]
	normals = append(normals, from)
	g.grid.wallsNear(corner, pinch*g.radius, func(_ *filed, closest geom.Vec) {
		gap := closest.Sub(corner)
		if way := gap.Unit(); gap.Len() >= 2*g.radius && from.Cross(way) > parallel && way.Cross(to) > parallel && g.fits(corner.Add(gap.Scale(0.5))) {
			normals = append(normals, way)
		}
	})
	slices.SortFunc(normals[1:], func(a, b geom.Vec) int {
		return cmp.Or(cmp.Compare(from.Dot(b), from.Dot(a)), cmp.Compare(a.X, b.X), cmp.Compare(a.Y, b.Y))
	})
	normals = append(slices.Compact(normals), to)
	g.mender.normals = normals
	for i := range normals[1:] {
		g.addSides(corner, normals[i], normals[i+1])
	}
}

func (g *Graph) addSides(corner, from, to geom.Vec) {
	cos := from.Dot(to)
	if cos < sharpest {
		middle := from.Sub(to).Left().Unit()
		g.addSides(corner, from, middle)
		g.addSides(corner, middle, to)
		return
	}
	at := corner.Add(from.Add(to).Scale(berth(g.radius, corner) / (1 + cos)))
	if !g.fits(at) {
		return
	}
	id := int32(len(g.nodes))
	if last := len(g.unused) - 1; last >= 0 {
		id, g.unused = g.unused[last], g.unused[:last]
	} else {
		g.nodes, g.marks, g.places, g.steepest = append(g.nodes, node{}), append(g.marks, marks{}), append(g.places, at), append(g.steepest, steepest{})
	}
	n, c := &g.nodes[id], g.grid.cellAt(at)
	n.bend, n.corner, n.unused = bend{at, [2]geom.Vec{from, to}, id}, corner, false
	g.spoil(id)
	g.marks[id].forget()
	g.places[id] = at
	c.bends = append(c.bends, n.bend)
}

// renewCorners makes anew the nodes of every corner that a wall may pinch.
func (g *Graph) renewCorners(wall geom.Segment) {
	reach := float64(pinch * g.radius)
	pinched := func(corner geom.Vec) bool { return wall.Dist2(corner) <= reach*reach }
	g.grid.near(wall, influence*g.radius, func(c *cell) {
		c.bends = slices.DeleteFunc(c.bends, func(b bend) bool {
			n := &g.nodes[b.id]
			if pinched(n.corner) {
				n.unused, g.unused = true, append(g.unused, b.id)
				g.spoil(b.id)
			}
			return n.unused
		})
	})
	g.grid.near(wall, reach, func(c *cell) {
		for _, w := range c.walls {
			for _, end := range w.ends() {
				if pinched(end) && g.grid.cellAt(end) == c {
					g.addCorner(end, w.id)
				}
			}
		}
	})
}
