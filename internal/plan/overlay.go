package plan

// This file lays shapes over a plan.
//
// All edges, old and new, are cut until they meet only at their ends (snap.go), and pieces that coincide become one
// border. A sweep from left to right keeps the borders that it is crossing in order from the lowest up. What lies
// below a new border is what lies above the one beneath it; what lies above differs by the shapes that it outlines.
// A border stays if its two sides differ, and borders in line are joined again.

import (
	"cmp"
	"encoding/binary"
	"math"
	"slices"
	"sort"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// Form says how the points of a shape are read.
type Form uint8

// The forms.
const (
	Polygon Form = iota // filled, by the even-odd rule
	Line                // open and thin
	Room                // a polygon with the void all around it
	Sides               // a polygon with holes or in parts, as the two ends of each side in any order
)

// Shape is something to lay over a plan.
type Shape struct {
	Form   Form
	Points []geom.Vec
	Height float64 // above the plan's floor; infinite for a full wall
}

// region is what lies on one side of a border.
type region struct {
	ground Ground // of the plan beneath
	shapes []int  // that cover it
	face   int
}

// border runs from a to b, in the order of the sweep, so that above is its left side.
type border struct {
	piece
	old          []Traits // of the plan's edges that run here
	shapes       []int    // that run here
	below, above region
}

type overlay struct {
	*lattice
	shapes []Shape
	step   float64
	walled bool // some shape is a room
	faces  sets
}

// Overlay returns the plan with shapes merged into it. A walker climbs step.
func (p *Plan) Overlay(shapes []Shape, step float64) (*Plan, error) {
	if shapes = distinct(shapes); isHeap(shapes) {
		return nil, errTangled
	}
	o := overlay{shapes: shapes, step: step}
	segments := make([]geom.Segment, len(p.Edges))
	for i, edge := range p.Edges {
		segments[i] = edge.Segment
	}
	var owners []int
	for i, shape := range shapes {
		o.walled = o.walled || shape.Form == Room
		for j, a := range shape.Points {
			if next := (j + 1) % len(shape.Points); (next > 0 || shape.Form != Line) && (j%2 == 0 || shape.Form != Sides) {
				segments, owners = append(segments, geom.Segment{A: a, B: shape.Points[next]}), append(owners, i)
			}
		}
	}
	lattice, pieces, err := cut(segments)
	if err != nil {
		return nil, err
	}
	o.lattice = lattice
	borders := gather(pieces, p.Edges, owners)
	if o.sweep(borders, p.Outside); o.exhausted() {
		return nil, errTangled
	}

	merged := &Plan{Edges: o.join(o.judge(borders)), Loose: p.Loose, Outside: o.ground(region{ground: p.Outside}), Bounds: p.Bounds}
	if o.walled || p.Outside.Kind != Void {
		merged.Bounds = Around()
		for _, edge := range merged.Edges {
			merged.Bounds = merged.Bounds.Union(Around(edge.A, edge.B))
		}
	}
	return merged, nil
}

// distinct leaves out each shape that repeats an earlier one, as it adds nothing but work.
func distinct(shapes []Shape) []Shape {
	var key []byte
	seen := make(map[string]bool, len(shapes))
	return slices.DeleteFunc(slices.Clone(shapes), func(s Shape) bool {
		put := func(x float64) { key = binary.LittleEndian.AppendUint64(key, math.Float64bits(x)) }
		key = append(key[:0], byte(s.Form))
		put(s.Height)
		for _, p := range s.Points {
			put(p.X)
			put(p.Y)
		}
		repeated := seen[string(key)]
		seen[string(key)] = true
		return repeated
	})
}

// isHeap sees from their areas alone that shapes lie deeper on one another than the sweep could follow.
func isHeap(shapes []Shape) bool {
	bounds, area := Around(), 0.0
	for _, s := range shapes {
		twice := 0.0
		for i := 2; i < len(s.Points) && s.Form == Polygon; i++ {
			twice += s.Points[i-1].Sub(s.Points[0]).Cross(s.Points[i].Sub(s.Points[0]))
		}
		bounds, area = bounds.Union(Around(s.Points...)), area+math.Abs(twice)
	}
	size := bounds.Max.Sub(bounds.Min)
	return area > 2*maxDepth*size.X*size.Y
}

// gather merges the pieces that coincide, and sorts the borders by where they start and then from the lowest up.
// The first segments are the old edges; owners has the shape of each of the rest.
func gather(pieces []piece, old []Edge, owners []int) []*border {
	var borders []*border
	known := make(map[piece]*border, len(pieces))
	for _, s := range pieces {
		key, reversed := piece{a: s.a, b: s.b}, s.a.compare(s.b) > 0
		if reversed {
			key = piece{a: s.b, b: s.a}
		}
		b := known[key]
		if b == nil {
			b = &border{piece: key}
			known[key], borders = b, append(borders, b)
		}
		if s.segment >= len(old) {
			b.shapes = append(b.shapes, owners[s.segment-len(old)])
			continue
		}
		traits := old[s.segment].Traits
		if reversed {
			traits.Left, traits.Right = traits.Right, traits.Left
		}
		b.old = append(b.old, traits)
	}
	slices.SortFunc(borders, func(p, q *border) int { return cmp.Or(p.a.compare(q.a), cmp.Compare(0, p.side(q.b))) })
	return borders
}

// sweep finds the regions on both sides of every border.
func (o *overlay) sweep(borders []*border, outside Ground) {
	beyond := region{ground: outside, face: o.faces.add()}
	var active []*border
	slices.SortFunc(o.hot, point.compare)
	for _, p := range o.hot {
		low := sort.Search(len(active), func(i int) bool { return active[i].side(p) <= 0 })
		high, starting := low, 0
		for high < len(active) && active[high].b == p {
			high++
		}
		for starting < len(borders) && borders[starting].a == p {
			starting++
		}
		here := beyond
		if low > 0 {
			here = active[low-1].above
		}
		top := here.face
		if high > low {
			top = active[high-1].above.face
		}
		for _, b := range borders[:starting] {
			b.below, b.above = here, o.across(b, here)
			here = b.above
		}
		o.faces.unite(here.face, top)
		active, borders = slices.Replace(active, low, high, borders[:starting]...), borders[starting:]
		if o.exhausted() {
			return
		}
	}
}

// across returns the region above a border, given the one below.
func (o *overlay) across(b *border, below region) region {
	above := region{below.ground, slices.Clone(below.shapes), o.faces.add()}
	for i, old := range b.old {
		if i == 0 || above.ground.Kind == Void {
			above.ground = old.Left
		}
	}
	for _, shape := range b.shapes {
		if i, inside := slices.BinarySearch(above.shapes, shape); inside {
			above.shapes = slices.Delete(above.shapes, i, i+1)
		} else if o.shapes[shape].Form != Line {
			above.shapes = slices.Insert(above.shapes, i, shape)
		}
	}
	o.effort += 8 * len(above.shapes)
	return above
}

// ground returns what the shapes make of a region. A platform higher than a step is Cover until stairs are found.
func (o *overlay) ground(r region) Ground {
	indoors, height := !o.walled, 0.0
	for _, i := range r.shapes {
		if o.shapes[i].Form == Room {
			indoors = true
		} else {
			height = max(height, o.shapes[i].Height)
		}
	}
	switch {
	case !indoors || math.IsInf(height, 1) || r.ground.Kind == Void:
		return Ground{}
	case height > o.step:
		return Ground{Cover, r.ground.Floor + height, r.ground.Ceiling}
	case height > 0:
		return Ground{Land, r.ground.Floor + height, r.ground.Ceiling}
	}
	return r.ground
}

// survivor is a border that makes a difference.
type survivor struct {
	piece
	Traits
	leftFace, rightFace int
}

// judge returns the borders that stay, with the ground on each side.
func (o *overlay) judge(borders []*border) []survivor {
	var kept []survivor
	for _, b := range borders {
		versions := b.old
		if versions == nil {
			versions = []Traits{{Left: b.above.ground, Right: b.below.ground}}
		}
		for _, old := range versions {
			if t := o.cover(b, old); t.matters() {
				kept = append(kept, survivor{b.piece, t, b.above.face, b.below.face})
			} else {
				o.faces.unite(b.above.face, b.below.face)
			}
		}
	}
	o.climb(kept)
	return kept
}

// cover returns the traits of an edge along a border once the shapes lie on it.
func (o *overlay) cover(b *border, old Traits) Traits {
	t := old
	t.Left = o.ground(region{ground: old.Left, shapes: b.above.shapes})
	t.Right = o.ground(region{ground: old.Right, shapes: b.below.shapes})
	for _, i := range b.shapes {
		if o.shapes[i].Form == Line {
			t.Barrier = max(t.Barrier, o.shapes[i].Height)
		}
	}
	t.Barrier = max(t.Barrier-(max(t.Left.Floor, t.Right.Floor)-max(old.Left.Floor, old.Right.Floor)), 0)
	if t.Left.Kind == Void || t.Right.Kind == Void {
		t.Barrier = 0
	}
	return t
}

func (t Traits) matters() bool {
	return t.Left != t.Right || t.Left.Kind != Void && (t.Barrier > 0 || t.Source > 0)
}

// climb turns the platforms that a walker can reach into Land.
func (o *overlay) climb(kept []survivor) {
	land, walker := o.faces.add(), perception.Walking(0, o.step)
	for _, s := range kept {
		if wall := (Edge{Traits: s.Traits}).Wall(); !walker.Stops(&wall) {
			o.faces.unite(s.leftFace, s.rightFace)
			if s.Left.Kind == Land || s.Right.Kind == Land {
				o.faces.unite(s.leftFace, land)
			}
		}
	}
	settle := func(g *Ground, face int) {
		if g.Kind == Cover && o.faces.find(face) == o.faces.find(land) {
			g.Kind = Land
		}
	}
	for i := range kept {
		settle(&kept[i].Left, kept[i].leftFace)
		settle(&kept[i].Right, kept[i].rightFace)
	}
}

// join makes one edge of each straight run of like borders that nothing else meets.
func (o *overlay) join(kept []survivor) []Edge {
	degree := make(map[point]int, len(kept))
	for _, s := range kept {
		degree[s.a]++
		degree[s.b]++
	}
	var edges []Edge
	var starts []point
	endingAt := make(map[point]int, len(kept))
	for _, s := range kept {
		i, ok := endingAt[s.a]
		if !ok || degree[s.a] != 2 || edges[i].Traits != s.Traits || !(piece{a: starts[i], b: s.b}).grazes(s.a) {
			i = len(edges)
			edges, starts = append(edges, Edge{geom.Segment{A: o.exact[s.a]}, s.Traits}), append(starts, s.a)
		}
		edges[i].B, endingAt[s.b] = o.exact[s.b], i
	}
	return edges
}

// sets is a union-find forest.
type sets []int

func (s *sets) add() int {
	*s = append(*s, len(*s))
	return len(*s) - 1
}

func (s *sets) find(i int) int {
	for parent := *s; parent[i] != i; i = parent[i] {
		parent[i] = parent[parent[i]]
	}
	return i
}

func (s *sets) unite(i, j int) { (*s)[s.find(i)] = s.find(j) }
