package perception

import (
	"maps"
	"math"
	"sync"
	"sync/atomic"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/route"
)

// graphs are an index's graphs of ways, one for each kind of body that has asked. Readers share them without a lock.
type graphs struct {
	adding sync.Mutex
	byKind atomic.Pointer[map[passage]*route.Graph]
	uneven bool // the level has had an opening
	doored bool // and a door
}

// onTheFlat stands for every height and step while the level has had no opening.
var onTheFlat = Walking(0, 0)

// noDoors stands for every cost of a door while the level has had none.
const noDoors = -1

// graphRoom is the memory, in bytes, past which all graphs are dropped, to be made again as they are needed.
const graphRoom = 512 << 20

// passage is the walls as one kind of body meets them.
type passage struct {
	index            *Index
	walking          Filter
	radius, doorCost float64
}

func (p *passage) opens() bool { return p.doorCost != noDoors && p.doorCost <= math.MaxFloat64 }

func (p *passage) Len() int { return len(p.index.walls) }

func (p *passage) Obstacle(id int32) route.Obstacle {
	w := &p.index.walls[id]
	if p.index.removed[id] || !w.usable() || !p.walking.Stops(w) {
		return route.Obstacle{}
	}
	door := w.Door && p.opens()
	return route.Obstacle{Segment: w.segment(), Blocks: !door, Door: door}
}

func (p *passage) Leg(leg geom.Segment, radius float64) (doors int, free bool) {
	return p.index.leg(leg, radius, p.walking, p.opens())
}

// graph returns the graph for a kind of body. Kinds share one if they differ only in what the level does not have.
func (x *Index) graph(radius float64, walking Filter, doorCost float64) *route.Graph {
	kind := passage{x.built(), walking, radius, doorCost}
	if !x.graphs.uneven {
		kind.walking = onTheFlat
	}
	if !x.graphs.doored {
		kind.doorCost = noDoors
	}
	g := &kind.index.graphs
	if graph := g.all()[kind]; graph != nil {
		return graph
	}
	return g.add(kind)
}

func (g *graphs) all() map[passage]*route.Graph {
	if all := g.byKind.Load(); all != nil {
		return *all
	}
	return nil
}

func (g *graphs) add(kind passage) *route.Graph {
	g.adding.Lock()
	defer g.adding.Unlock()
	all, size := map[passage]*route.Graph{}, 0
	for _, graph := range g.all() {
		size += graph.Size()
	}
	if size < graphRoom {
		maps.Copy(all, g.all())
	}
	// The level's first door or opening costs no more than the rest, since a graph from before it is of no other use.
	for _, outdated := range [...]passage{
		{kind.index, onTheFlat, kind.radius, kind.doorCost}, {kind.index, kind.walking, kind.radius, noDoors}, {kind.index, onTheFlat, kind.radius, noDoors},
	} {
		if all[kind] == nil && all[outdated] != nil {
			all[kind] = all[outdated]
			all[kind].MoveTo(&kind, kind.doorCost)
			delete(all, outdated)
		}
	}
	if all[kind] == nil {
		all[kind] = route.New(&kind, kind.radius, kind.doorCost)
	}
	g.byKind.Store(&all)
	return all[kind]
}

func (g *graphs) touch(id WallID) {
	for _, graph := range g.all() {
		graph.Touch(int32(id))
	}
}
