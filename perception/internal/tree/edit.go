package tree

// A new wall goes to the chunk whose box it enlarges least. A full chunk splits in two, which may split its parent
// in turn, so the tree deepens only at the root.

import (
	"math"
	"slices"
)

// Add stores a wall whose id is not in the tree.
func (t *Tree) Add(w Wall) {
	b := t.boxAround(w.Segment)
	at := t.root
	for at >= 0 {
		at = t.bestChild(&t.nodes[at], b)
	}
	if lane := slices.Index(t.chunks[^at].id[:], -1); lane >= 0 {
		t.place(at, lane, w)
		t.refit(at)
		return
	}
	walls := []Wall{w}
	for lane := range lanes {
		walls = append(walls, t.get(at, lane))
	}
	kept, moved := halve(t, walls, func(w Wall) box { return t.boxAround(w.Segment) })
	t.fillChunk(at, kept)
	t.addSibling(at, t.newChunk(moved))
}

// Update replaces the gates of a stored wall.
func (t *Tree) Update(w Wall) {
	home := t.homes[w.ID]
	t.put(^ref(home/lanes), int(home%lanes), w)
}

// Remove drops a stored wall.
func (t *Tree) Remove(id int32) {
	home := t.homes[id]
	t.put(^ref(home/lanes), int(home%lanes), vacant)
	t.refit(^ref(home / lanes))
}

// Worn reports whether edits have doubled the tree, so that building it anew will pay.
func (t *Tree) Worn() bool { return len(t.chunks) > 2*t.builtChunks }

func (t *Tree) bestChild(n *node, b box) (best ref) {
	leastGrowth, leastSize := math.Inf(1), math.Inf(1)
	for lane, child := range n.child[:n.count] {
		size := t.exposure(n.box(lane))
		growth := t.exposure(n.box(lane).union(b)) - size
		if growth < leastGrowth || growth == leastGrowth && size < leastSize {
			best, leastGrowth, leastSize = child, growth, size
		}
	}
	return best
}

// refit brings the boxes above a changed node or chunk up to date.
func (t *Tree) refit(at ref) {
	for ; at != t.root; at = *t.parent(at) {
		n := &t.nodes[*t.parent(at)]
		n.setBox(slices.Index(n.child[:n.count], at), t.bounds(at))
	}
}

// addSibling puts the half that was split off a node or a chunk beside it.
func (t *Tree) addSibling(of ref, sibling item) {
	if of == t.root {
		t.root = t.newNode([]item{{t.bounds(of), of}, sibling}).ref
		return
	}
	parent := *t.parent(of)
	children := []item{sibling}
	for _, child := range t.nodes[parent].child[:t.nodes[parent].count] {
		children = append(children, item{t.bounds(child), child})
	}
	if len(children) <= lanes {
		t.fillNode(parent, children)
		t.refit(parent)
		return
	}
	kept, moved := halve(t, children, func(it item) box { return it.box })
	t.fillNode(parent, kept)
	t.addSibling(parent, t.newNode(moved))
}

// halve divides one thing too many for a node or a chunk into two groups of neighbors.
func halve[T any](t *Tree, things []T, boxOf func(T) box) (first, second []T) {
	items := make([]item, len(things))
	for i, thing := range things {
		items[i] = item{boxOf(thing), ref(i)}
	}
	c := t.newCutter(items)
	cut := c.cut(0, len(items), len(items)/3)
	ordered := make([]T, len(things))
	for i, it := range c.sorted[0] {
		ordered[i] = things[it.ref]
	}
	return ordered[:cut], ordered[cut:]
}
