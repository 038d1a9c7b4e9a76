package perception

// An Index keeps its walls in two structures. A grid serves single paths, which are mostly short. A tree serves fans
// and boxes, and the paths that the grid declines. Both only propose walls; the answer comes from a test of each
// proposed wall alone, so it does not depend on the edits that led to the present walls.

import (
	"math"
	"slices"
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/grid"
	"github.com/skulk-go/skulk/perception/internal/ground"
	"github.com/skulk-go/skulk/perception/internal/tree"
)

// RayCaster is all that a game's own physics must offer to stand in for an Index.
type RayCaster interface {
	// RayCast returns how far along the way from one point to another the first wall lies, from 0 to 1.
	RayCast(from, to mgl64.Vec2) (fraction float64, hit bool)
}

// Index answers questions about walls. Any number of goroutines may query it while none edits it.
// No query allocates, except to grow the slice that it appends to. The zero Index has no walls.
//
// A ray that touches a wall is stopped by it: at its very end, edge on, or where the ray starts or finishes. A miss
// by no more than rounding counts as a touch, so nothing slips through the seam between two walls. A wall of no
// length stops no ray, but is in the way of a disc.
//
// A wall with a coordinate that is NaN or beyond ±1e18 keeps its id and is otherwise ignored.
type Index struct {
	walls   []Wall
	removed []bool
	solid   []bool // by id: nothing passes. It spares most queries the reading of a whole Wall.
	raised  int    // how many walls have a floor other than 0
	opened  int    // and how many an opening
	doors   int
	edits   uint64
	serial  uint64  // tells it from all others
	east    float64 // no wall reaches beyond this x
	extent  float64 // or farther than this from zero, along either axis

	view   ground.Terrain // of the index itself, for what needs no body
	grid   *grid.Grid
	tree   *tree.Tree
	graphs graphs
}

var indexes atomic.Uint64

// NewIndex indexes a copy of walls.
func NewIndex(walls []Wall) *Index {
	x := &Index{serial: indexes.Add(1), walls: slices.Clone(walls), removed: make([]bool, len(walls)), solid: make([]bool, len(walls))}
	for id := range walls {
		x.solid[id] = walls[id].solid()
	}
	x.build()
	return x
}

// reset leaves an index with no walls.
func (x *Index) reset() { *x = Index{serial: indexes.Add(1), edits: x.edits + 1} }

var noWalls = NewIndex(nil)

// built returns the index to query, for a zero one has nothing to search and a query may not write.
func (x *Index) built() *Index {
	if x.tree == nil {
		return noWalls
	}
	return x
}

func (x *Index) build() {
	n := len(x.walls)
	segments, ids, stored := make([]geom.Segment, 0, n), make([]int32, 0, n), make([]tree.Wall, 0, n)
	x.raised, x.opened, x.doors, x.east = 0, 0, 0, math.Inf(-1)
	for id := range x.walls {
		if w := &x.walls[id]; !x.removed[id] && w.usable() {
			segments, ids, stored = append(segments, w.segment()), append(ids, int32(id)), append(stored, w.forTree(WallID(id)))
			x.tally(w, 1)
			x.stretch(w)
		}
	}
	x.view, x.grid = &indexTerrain{index: x}, grid.New(segments, ids)
	x.tree = tree.New(stored, x.grid.Cell())
}

// Len returns the number of ids given out, which run from 0. Those of removed walls are among them.
func (x *Index) Len() int { return len(x.walls) }

// Has reports whether id names a wall that has not been removed.
func (x *Index) Has(id WallID) bool { return id >= 0 && int(id) < len(x.walls) && !x.removed[id] }

// Wall returns a wall, to read only and until the next edit. A removed wall reads as it last stood.
// It returns nil for NoWall and for any other id that was never given out.
func (x *Index) Wall(id WallID) *Wall {
	if id < 0 || int(id) >= len(x.walls) {
		return nil
	}
	return &x.walls[id]
}

// Edits counts the changes made to the walls, so that a reader can tell when its answers are stale.
func (x *Index) Edits() uint64 { return x.edits }

// Add puts in a wall and returns its id, which no other wall has had.
// Each time edits have about doubled the index, one of them rebuilds it.
func (x *Index) Add(w Wall) WallID {
	if x.tree == nil {
		x.build()
	}
	id := WallID(len(x.walls))
	x.walls, x.removed, x.solid = append(x.walls, w), append(x.removed, false), append(x.solid, w.solid())
	x.file(id)
	x.edited(id)
	return id
}

// Set replaces a wall, and reports whether there was one with that id. A change that leaves its ends in place,
// such as a door's opening, costs about as much as a query. Setting a wall to what it already is counts as no edit.
func (x *Index) Set(id WallID, w Wall) bool {
	if !x.Has(id) {
		return false
	}
	switch old := &x.walls[id]; {
	case *old == w:
		return true
	case old.A == w.A && old.B == w.B && w.usable():
		x.tally(old, -1)
		x.tally(&w, 1)
		*old = w
		x.tree.Update(w.forTree(id))
	default:
		x.unfile(id)
		*old = w
		x.file(id)
	}
	x.solid[id] = w.solid()
	x.edited(id)
	return true
}

// Remove takes out a wall, and reports whether there was one with that id. The other walls keep their ids.
func (x *Index) Remove(id WallID) bool {
	if !x.Has(id) {
		return false
	}
	x.unfile(id)
	x.removed[id] = true
	x.edited(id)
	return true
}

func (x *Index) edited(id WallID) {
	x.edits++
	x.graphs.touch(id)
}

func (x *Index) stretch(w *Wall) {
	x.east, x.extent = max(x.east, w.A[0], w.B[0]), max(x.extent, w.extent())
}

// tally counts a wall in or out.
func (x *Index) tally(w *Wall, by int) {
	if w.LeftFloor != 0 || w.RightFloor != 0 {
		x.raised += by
	}
	if w.Opening.Bottom < w.Opening.Top {
		x.opened, x.graphs.uneven = x.opened+by, true
	}
	if w.Door {
		x.doors, x.graphs.doored = x.doors+by, true
	}
}

func (x *Index) file(id WallID) {
	w := &x.walls[id]
	if !w.usable() {
		return
	}
	x.tally(w, 1)
	x.stretch(w)
	x.grid.Add(int32(id), w.segment())
	x.tree.Add(w.forTree(id))
	if x.tree.Worn() {
		x.build()
	}
}

func (x *Index) unfile(id WallID) {
	if w := &x.walls[id]; w.usable() {
		x.tally(w, -1)
		x.grid.Remove(int32(id), w.segment())
		x.tree.Remove(int32(id))
	}
}
