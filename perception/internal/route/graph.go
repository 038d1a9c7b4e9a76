// Package route finds the ways that a disc can walk.
//
// A shortest way is straight but where it wraps round a corner. So a Graph puts nodes on a polygon round each jutting
// corner (corners.go), and links two nodes if the line between them is free and only grazes both polygons. A sweep finds
// the nodes in view (sweep.go), and a search is A* (search.go) guided by landmarks (landmarks.go).
//
// The nodes and links depend only on the present walls, costs are whole numbers, and ties are broken by position. So an
// answer does not depend on the edits that led to the walls, although the grid and the landmarks do.
package route

import (
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/spares"
)

// Walls are a level as one kind of body meets it.
type Walls interface {
	Len() int
	Obstacle(id int32) Obstacle
	// Leg reports whether a disc can slide along a segment if it opens the doors, and how many of them it crosses.
	Leg(leg geom.Segment, radius float64) (doors int, free bool)
}

// Obstacle is a wall. The zero Obstacle stops nothing.
type Obstacle struct {
	geom.Segment
	Blocks, Door bool
}

// Graph holds the ways for one radius. Any number of goroutines may search it, between calls of Touch.
type Graph struct {
	walls    Walls
	radius   float64
	perUnit  float64 // costs in a level unit
	doorCost int64

	obstacles []Obstacle // by id, as the graph has them
	built     int        // how many there were at the last build
	grid      grid
	nodes     []node
	unused    []int32 // nodes

	// These are by node. They stand apart from it so that a search finds them in the cache.
	places   []geom.Vec
	marks    []marks
	steepest []steepest
	parts    []int32 // nodes that are joined have the same one

	mending  sync.Mutex
	current  atomic.Bool // nothing has been touched
	parted   atomic.Bool // parts is right
	size     atomic.Int64
	touched  []int32
	mender   mender
	searches spares.Pool[Search]
}

// steepest holds the highest bearing of a node's links, in each sense.
type steepest [2]bearing

// goesOn reports whether a taut way that comes on some bearing has a link to leave by.
func (s *steepest) goesOn(comes bearing) bool { return int(comes)-leeway <= int(s[comes/sense]) }

type node struct {
	bend
	corner geom.Vec
	links  []link  // from the highest bearing down
	lit    []int32 // the cells that its beams pass
	turn   int32   // the first link that goes round in the other sense
	unused bool
	stale  bool // its links and beams are to be found again
}

// mender is the memory for building and mending.
type mender struct {
	sweeper
	queue   queue
	normals []geom.Vec
	changed []geom.Segment
	stale   []int32 // nodes
	dimmed  []int32 // cells
}

type link struct {
	to            int32
	leaves, comes bearing
	cost          int64
}

// New returns a graph that builds itself when it is first searched. A door costs so long a walk.
func New(walls Walls, radius, doorCost float64) *Graph {
	_, exponent := math.Frexp(radius)
	g := &Graph{walls: walls, radius: radius, perUnit: math.Ldexp(1, 12-exponent)}
	g.doorCost, g.mender.graph = g.cost(doorCost), g
	g.searches.New = func() *Search { return newSearch(g) }
	return g
}

// far is a cost that no way has, and that many can be added to.
const far = 1 << 52

// cost rounds a length up.
func (g *Graph) cost(length float64) int64 {
	if scaled := length * g.perUnit; scaled < far {
		return int64(scaled) + 1
	}
	return far
}

// leg returns the cost of a straight walk, which is the same both ways.
func (g *Graph) leg(a, b geom.Vec) (cost int64, free bool) {
	if before(b, a) {
		a, b = b, a
	}
	// A disc that touches a wall fits, so rounding must not keep it from leaving.
	doors, free := g.walls.Leg(geom.Segment{A: a, B: b}, g.radius-float64(0x1p-49*(math.Abs(a.X)+math.Abs(a.Y)+math.Abs(b.X)+math.Abs(b.Y)+g.radius)))
	return g.cost(a.Dist(b)) + int64(doors)*g.doorCost, free
}

func (g *Graph) fits(at geom.Vec) bool {
	_, free := g.walls.Leg(geom.Segment{A: at, B: at}, g.radius)
	return free
}

func before(a, b geom.Vec) bool { return a.X < b.X || a.X == b.X && a.Y < b.Y }

// Touch notes that a wall has been added, changed or removed. The next search mends the graph around it.
func (g *Graph) Touch(id int32) {
	if g.grid.cells == nil || int(id) < len(g.obstacles) && g.obstacles[id] == g.walls.Obstacle(id) {
		return
	}
	g.current.Store(false)
	if g.touched = append(g.touched, id); len(g.touched) > 64+len(g.obstacles)/4 {
		g.grid.cells, g.touched = nil, g.touched[:0] // it will be quicker to start again
	}
}

// MoveTo gives the graph other walls, of which most are the same. The cost of a door may change only if it had none.
func (g *Graph) MoveTo(walls Walls, doorCost float64) {
	g.walls, g.doorCost = walls, g.cost(doorCost)
	for id := range walls.Len() {
		g.Touch(int32(id))
	}
}

// Size returns about how many bytes the graph holds.
func (g *Graph) Size() int { return int(g.size.Load()) }

// Prepare builds the graph and the memory of a search now, which the first search would else do.
func (g *Graph) Prepare() { g.borrow().Close() }

func (g *Graph) refresh() {
	if !g.current.Load() {
		g.update()
	}
}

func (g *Graph) update() {
	g.mending.Lock()
	defer g.mending.Unlock()
	if g.current.Load() {
		return
	}
	outside := func(id int32) bool {
		o := g.walls.Obstacle(id)
		return o != Obstacle{} && !g.grid.holds(o.Segment, influence*g.radius)
	}
	if g.grid.cells == nil || g.walls.Len() > 2*g.built+16 || slices.ContainsFunc(g.touched, outside) {
		g.build()
	} else {
		g.mend()
	}
	g.touched = g.touched[:0]
	g.current.Store(true)
}

func (g *Graph) build() {
	regrown := g.obstacles != nil
	g.built, g.nodes, g.marks, g.places, g.steepest, g.unused = g.walls.Len(), g.nodes[:0], g.marks[:0], g.places[:0], g.steepest[:0], g.unused[:0]
	g.obstacles = make([]Obstacle, g.built)
	for id := range g.obstacles {
		g.obstacles[id] = g.walls.Obstacle(int32(id))
	}
	g.grid = newGrid(g.obstacles, influence*g.radius, regrown)
	for id, o := range g.obstacles {
		if o.Blocks {
			g.grid.addWall(int32(id), o.Segment)
		}
	}
	for i := range g.grid.cells { // neighbors then lie together in memory
		for _, w := range g.grid.cells[i].walls {
			for _, end := range w.ends() {
				if g.grid.cellAt(end) == &g.grid.cells[i] {
					g.addCorner(end, w.id)
				}
			}
		}
	}
	size := 1<<18 + 64*len(g.grid.cells) + 160*len(g.obstacles) + 300*len(g.nodes)
	for n := range g.nodes {
		g.relink(int32(n))
		size += 16 * (cap(g.nodes[n].links) + len(g.nodes[n].lit))
	}
	g.size.Store(int64(size))
	g.findParts()
	g.placeLandmarks()
}

// influence is how far from a wall, in radii, a node may depend on it.
const influence = pinch + 1.2

// mend makes the nodes near each touched wall anew, and the links of those whose beams pass it.
func (g *Graph) mend() {
	s := &g.mender
	s.changed = s.changed[:0]
	for _, id := range g.touched {
		for int(id) >= len(g.obstacles) {
			g.obstacles = append(g.obstacles, Obstacle{})
		}
		old, now := g.obstacles[id], g.walls.Obstacle(id)
		if g.obstacles[id] = now; old == now {
			continue
		}
		if old.Blocks {
			g.grid.removeWall(id, old.Segment)
		}
		if now.Blocks {
			g.grid.addWall(id, now.Segment)
		}
		for _, o := range [...]Obstacle{old, now} {
			if o != (Obstacle{}) && !slices.Contains(s.changed, o.Segment) {
				s.changed = append(s.changed, o.Segment)
			}
		}
	}
	s.stale = s.stale[:0]
	for _, wall := range s.changed {
		margin := float64(influence * g.radius)
		g.grid.near(wall, margin, func(c *cell) {
			for _, b := range c.beams {
				if at := g.places[b.node()]; b.passes(wall.A.Sub(at), wall.B.Sub(at), margin) {
					g.spoil(b.node())
				}
			}
		})
		g.renewCorners(wall)
	}
	g.putOut(s.stale)
	for _, n := range s.stale {
		g.relink(n)
	}
	g.parted.Store(false)
	g.mendLandmarks(s.stale)
}

func (g *Graph) spoil(id int32) {
	if n := &g.nodes[id]; !n.stale {
		n.stale, g.mender.stale = true, append(g.mender.stale, id)
	}
}

// putOut takes the beams of the stale nodes from their cells.
func (g *Graph) putOut(stale []int32) {
	dimmed := g.mender.dimmed[:0]
	for _, n := range stale {
		for _, index := range g.nodes[n].lit {
			if c := &g.grid.cells[index]; !c.dimmed {
				c.dimmed, dimmed = true, append(dimmed, index)
			}
		}
	}
	for _, index := range dimmed {
		c := &g.grid.cells[index]
		c.beams, c.dimmed = slices.DeleteFunc(c.beams, func(b beam) bool { return g.nodes[b.node()].stale }), false
	}
	g.mender.dimmed = dimmed
}

// relink finds a stale node's links and beams.
func (g *Graph) relink(id int32) {
	n, s := &g.nodes[id], &g.mender
	if n.links, n.lit, n.stale = n.links[:0], n.lit[:0], false; n.unused {
		return
	}
	s.sweep(n)

	// Of a row of nodes along one of its sides, as at a row of pillars, it needs only the nearest.
	nearest := [4]float64{math.Inf(1), math.Inf(1), math.Inf(1), math.Inf(1)}
	for _, other := range s.seen {
		way := other.at.Sub(n.at)
		if side := n.along(way); side >= 0 {
			nearest[side] = min(nearest[side], way.Len2())
		}
	}
	for _, other := range s.seen {
		way := other.at.Sub(n.at)
		if side := n.along(way); !n.grazes(way) || side >= 0 && other.along(way) >= 0 && way.Len2() > 1.001*nearest[side] {
			continue
		}
		if back := g.nodes[other.id].linkTo(n); back != nil { // it has asked the walls already
			n.links = append(n.links, link{other.id, n.bearing(way), other.bearing(way), back.cost})
			continue
		}
		if cost, free := g.leg(n.at, other.at); free {
			n.links = append(n.links, link{other.id, n.bearing(way), other.bearing(way), cost})
		}
	}
	slices.SortFunc(n.links, func(a, b link) int { return int(b.leaves) - int(a.leaves) })
	n.turn = 0
	g.steepest[id] = steepest{}
	for _, l := range n.links {
		n.turn += int32(l.leaves / sense)
		g.steepest[id][l.leaves/sense] = max(g.steepest[id][l.leaves/sense], l.leaves)
	}
}

// linkTo returns nil if there is none, or none that can be trusted.
func (n *node) linkTo(other *node) *link {
	if n.stale {
		return nil
	}
	leaves := n.bearing(other.at.Sub(n.at))
	i, _ := slices.BinarySearchFunc(n.links, leaves, func(l link, leaves bearing) int { return int(leaves) - int(l.leaves) })
	for ; i < len(n.links) && n.links[i].leaves == leaves; i++ {
		if n.links[i].to == other.id {
			return &n.links[i]
		}
	}
	return nil
}

// findParts tells which nodes are joined.
func (g *Graph) findParts() {
	g.parts = slices.Grow(g.parts[:0], len(g.nodes))[:len(g.nodes)]
	root := func(n int32) int32 {
		for ; g.parts[n] != n; n = g.parts[n] {
			g.parts[n] = g.parts[g.parts[n]]
		}
		return n
	}
	for n := range g.parts {
		g.parts[n] = int32(n)
	}
	for n := range g.nodes {
		for _, l := range g.nodes[n].links {
			a, b := root(int32(n)), root(l.to)
			g.parts[max(a, b)] = min(a, b)
		}
	}
	for n := range g.parts {
		g.parts[n] = g.parts[g.parts[n]]
	}
	g.parted.Store(true)
}

// needParts is for a search that has failed. Mending leaves them unknown, since finding them is not a local matter.
func (g *Graph) needParts() {
	if !g.parted.Load() {
		g.mending.Lock()
		defer g.mending.Unlock()
		if !g.parted.Load() {
			g.findParts()
		}
	}
}
