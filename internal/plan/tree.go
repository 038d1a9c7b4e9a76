package plan

import (
	"cmp"
	"math"
	"math/bits"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
)

// Box is a rectangle along the axes, sides included.
type Box struct{ Min, Max geom.Vec }

// Around returns the smallest box that holds the points. For none it is inside out, and neutral in Union.
func Around(points ...geom.Vec) Box {
	far := geom.Vec{X: math.Inf(1), Y: math.Inf(1)}
	box := Box{far, far.Neg()}
	for _, p := range points {
		box = box.Union(Box{p, p})
	}
	return box
}

// Union returns the smallest box that holds b and c.
func (b Box) Union(c Box) Box {
	return Box{
		geom.Vec{X: min(b.Min.X, c.Min.X), Y: min(b.Min.Y, c.Min.Y)},
		geom.Vec{X: max(b.Max.X, c.Max.X), Y: max(b.Max.Y, c.Max.Y)},
	}
}

// widen is Union for finite boxes, without the cost of minding NaN.
func (b *Box) widen(c Box) {
	if c.Min.X < b.Min.X {
		b.Min.X = c.Min.X
	}
	if c.Min.Y < b.Min.Y {
		b.Min.Y = c.Min.Y
	}
	if c.Max.X > b.Max.X {
		b.Max.X = c.Max.X
	}
	if c.Max.Y > b.Max.Y {
		b.Max.Y = c.Max.Y
	}
}

// Grow returns b with a margin on every side.
func (b Box) Grow(margin float64) Box {
	by := geom.Vec{X: margin, Y: margin}
	return Box{b.Min.Sub(by), b.Max.Add(by)}
}

func (b Box) meets(c Box) bool {
	return b.Min.X <= c.Max.X && c.Min.X <= b.Max.X && b.Min.Y <= c.Max.Y && c.Min.Y <= b.Max.Y
}

// tree is a balanced hierarchy of boxes. The middle node of a slice is its root, and the two halves its children.
type tree []node

type node struct {
	own, all Box // around the item, and around the whole subtree
	item     int
}

func newTree(items int, box func(item int) Box) tree {
	t := make(tree, items)
	for i := range t {
		t[i] = node{own: box(i), item: i}
	}
	t.arrange()
	return t
}

func (t tree) arrange() {
	if len(t) == 0 {
		return
	}
	all, centres := Around(), Around()
	for i := range t {
		centre := t[i].own.Min.Add(t[i].own.Max)
		all.widen(t[i].own)
		centres.widen(Box{centre, centre})
	}
	spread := centres.Max.Sub(centres.Min)
	t.halve(spread.Y > spread.X)
	middle := len(t) / 2
	t[middle].all = all
	t[:middle].arrange()
	t[middle+1:].arrange()
}

// halve puts the median along an axis in the middle, the lower nodes before it and the higher after.
// It is a quickselect, which falls back on a sort if its pivots turn out badly.
func (t tree) halve(alongY bool) {
	key := func(n *node) float64 {
		if alongY {
			return n.own.Min.Y + n.own.Max.Y
		}
		return n.own.Min.X + n.own.Max.X
	}
	middle, low, high := len(t)/2, 0, len(t)-1
	for tries := 2 * bits.Len(uint(len(t))); low < high && tries > 0; tries-- {
		pivot, i, j := key(&t[middle]), low, high
		for i <= j {
			for key(&t[i]) < pivot {
				i++
			}
			for key(&t[j]) > pivot {
				j--
			}
			if i <= j {
				t[i], t[j] = t[j], t[i]
				i, j = i+1, j-1
			}
		}
		if j < middle {
			low = i
		}
		if i > middle {
			high = j
		}
	}
	if low < high {
		slices.SortFunc(t[low:high+1], func(a, b node) int { return cmp.Compare(key(&a), key(&b)) })
	}
}

// search visits the items whose boxes are wanted, lower coordinates first. What is wanted may shrink on the way.
func (t tree) search(wanted func(Box) bool, visit func(item int)) {
	middle := len(t) / 2
	if len(t) == 0 || !wanted(t[middle].all) {
		return
	}
	t[:middle].search(wanted, visit)
	if wanted(t[middle].own) {
		visit(t[middle].item)
	}
	t[middle+1:].search(wanted, visit)
}

// Locator tells which side of which segment faces a point. It needs no closed outlines.
type Locator struct {
	segments []geom.Segment
	tree     tree
}

// NewLocator indexes segments, and keeps the slice.
func NewLocator(segments []geom.Segment) *Locator {
	return &Locator{segments, newTree(len(segments), func(i int) Box { return Around(segments[i].A, segments[i].B) })}
}

// Facing returns the first segment that a ray toward +x meets, or -1, and whether it meets its left side.
// A point on a segment counts as lying just beyond it, toward +x or else +y, as a grid's cells do.
func (l *Locator) Facing(at geom.Vec) (segment int, left bool) {
	segment = -1
	nearest, nearestLean := math.Inf(1), 0.0
	l.tree.search(
		func(b Box) bool { return b.Min.Y <= at.Y && at.Y < b.Max.Y && at.X < b.Max.X && b.Min.X <= nearest },
		func(i int) {
			low, high := l.segments[i].A, l.segments[i].B
			rising := low.Y < high.Y
			if !rising {
				low, high = high, low
			}
			// Of two segments that start where the ray passes, the one that leans toward the point is met first.
			lean := (high.X - low.X) / (high.Y - low.Y)
			x := low.X + float64((at.Y-low.Y)*(high.X-low.X))/(high.Y-low.Y)
			if x > at.X && cmp.Or(cmp.Compare(x, nearest), cmp.Compare(lean, nearestLean), cmp.Compare(i, segment)) < 0 {
				segment, left, nearest, nearestLean = i, rising, x, lean
			}
		})
	return segment, left
}
