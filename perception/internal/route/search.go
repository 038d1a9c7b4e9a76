package route

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
)

// Search is one goroutine's use of a Graph.
type Search struct {
	// Price, unless nil, returns how much farther it is worth walking to avoid a leg.
	Price func(from, to mgl64.Vec2) float64
	// Points is the way that was last found, without its start.
	Points []geom.Vec

	graph  *Graph
	start  geom.Vec
	exits  []end
	exited bool // the exits are listed

	goal         geom.Vec
	entries      []end
	below, above marks // a way from a node costs at least below less its marks, and its marks less above
	visits       []visit
	round        uint32
	queue        queue
	places       []place
}

// end is a leg between a node and the start or the goal. Most are never tested, and until then the cost is a bound.
type end struct {
	node         int32
	tested, free bool
	cost         int64
}

// visit is what one round has learned of a node.
type visit struct {
	cost, estimate int64  // from the start; to the goal
	entry          int32  // its place in entries
	previous       int32  // or atStart
	round, entered uint32 // in which the rest, and entry, were set
}

const atStart = -1

func newSearch(g *Graph) *Search {
	return &Search{
		graph: g, Points: make([]geom.Vec, 0, 256), exits: make([]end, 0, 1024), entries: make([]end, 0, 1024),
		queue: make(queue, 0, 4096), places: make([]place, 0, mostPlaces),
	}
}

// From starts a search at the nearest place to a point where the disc fits. Close it before the walls change.
func (g *Graph) From(start geom.Vec) *Search {
	if !g.current.Load() {
		g.update()
	}
	s := g.searches.Get()
	if len(s.visits) < len(g.nodes) {
		s.visits = make([]visit, len(g.nodes)+len(g.nodes)/8+64)
	}
	s.exited = false
	s.start = s.settle(start)
	return s
}

// Start returns where the search starts.
func (s *Search) Start() geom.Vec { return s.start }

// Close gives the search back, with its Points.
func (s *Search) Close() {
	s.Price = nil
	s.graph.searches.Put(s)
}

// To finds the cheapest way to a point, if there is one that costs no more than a limit, and sets Points.
func (s *Search) To(goal geom.Vec, limit float64) (found bool) {
	g := s.graph
	s.goal, s.Points = goal, s.Points[:0]
	best, last := g.cost(limit), int32(atStart)
	straight, free := g.leg(s.start, goal)
	if priced := straight + s.price(s.start, goal); free && priced <= best {
		best, found = priced, true
	}
	if shortest := g.cost(s.start.Dist(goal)); best > shortest && s.findEntries() {
		if node, cost := s.run(best); cost < best {
			last, found = node, true
		}
	}
	if !found {
		return false
	}
	s.Points = append(s.Points, goal)
	for n := last; n != atStart; n = s.visits[n].previous {
		s.Points = append(s.Points, g.nodes[n].at)
	}
	slices.Reverse(s.Points)
	s.straighten()
	return true
}

// straighten drops the nodes at which the way does not turn.
func (s *Search) straighten() {
	kept, from := s.Points[:0], s.start
	for i, at := range s.Points {
		if i+1 < len(s.Points) {
			in, out := at.Sub(from), s.Points[i+1].Sub(at)
			if math.Abs(in.Cross(out)) <= 0x1p-28*s.graph.radius*(math.Abs(in.X+out.X)+math.Abs(in.Y+out.Y)) && in.Dot(out) >= 0 {
				continue
			}
		}
		kept, from = append(kept, at), at
	}
	s.Points = kept
}

func (s *Search) price(from, to geom.Vec) int64 {
	if s.Price != nil {
		if extra := s.Price(from.Vec2(), to.Vec2()); extra > 0 {
			return s.graph.cost(extra)
		}
	}
	return 0
}

// appendEnds appends the nodes at which a way from a point may first bend, and some that turn out to be hidden.
func (s *Search) appendEnds(ends []end, at geom.Vec) []end {
	g := s.graph
	walls := g.grid.cellAt(at).walls
	for _, b := range g.grid.beamsAt(at) {
		if from := g.places[b.node()]; b.lights(at.Sub(from)) && !crossesAny(walls, at, from) {
			ends = append(ends, end{node: b.node(), cost: g.cost(at.Dist(from))})
		}
	}
	// From between a corner and its polygon, no line grazes the node that is on the way out.
	g.grid.near(geom.Segment{A: at, B: at}, g.radius, func(c *cell) {
		for i := range c.bends {
			if b := &c.bends[i]; b.at.Sub(at).Len2() <= g.radius*g.radius {
				ends = append(ends, end{node: b.id, cost: g.cost(at.Dist(b.at))})
			}
		}
	})
	return ends
}

func crossesAny(walls []filed, from, to geom.Vec) bool {
	way := to.Sub(from)
	for i := range walls {
		a, b := walls[i].A.Sub(from), walls[i].B.Sub(from)
		if max(way.Cross(a)*way.Cross(b), a.Cross(b)*a.Sub(way).Cross(b.Sub(way))) < 0 {
			return true
		}
	}
	return false
}

func (s *Search) findExits() {
	if !s.exited {
		s.exits, s.exited = s.appendEnds(s.exits[:0], s.start), true
	}
}

// test reports whether the leg between a node and a point may be part of a way.
func (s *Search) test(e *end, at geom.Vec) bool {
	if g := s.graph; !e.tested {
		n := &g.nodes[e.node]
		if way := at.Sub(n.at); n.grazes(way) || way.Len2() <= g.radius*g.radius {
			e.cost, e.free = g.leg(at, n.at)
		}
		e.tested = true
	}
	return e.free
}

// findEntries reports whether any may be joined to the start.
func (s *Search) findEntries() bool {
	g := s.graph
	s.findExits()
	if s.entries = s.appendEnds(s.entries[:0], s.goal); g.parted.Load() {
		joined, apart := int32(-1), int32(-1)
		s.entries = slices.DeleteFunc(s.entries, func(e end) bool {
			switch part := g.parts[e.node]; {
			case part == joined:
				return false
			case part != apart && slices.ContainsFunc(s.exits, func(e end) bool { return g.parts[e.node] == part && (e.free || !e.tested) }):
				joined = part
				return false
			default:
				apart = part
				return true
			}
		})
	}
	return len(s.entries) > 0 && len(s.exits) > 0
}

// reaches reports whether a leg leads from the start into a part of the graph.
func (s *Search) reaches(part int32) bool {
	for i := range s.exits {
		if e := &s.exits[i]; s.graph.parts[e.node] == part && s.test(e, s.start) {
			return true
		}
	}
	return false
}

// run is A*. It returns the last node of the cheapest way and its cost, if that is below a limit.
func (s *Search) run(limit int64) (last int32, best int64) {
	g := s.graph
	s.aim()
	for i, e := range s.exits {
		if !e.tested || e.free {
			s.queue.push(entry{e.cost + s.visit(e.node).estimate, ^int32(i)})
		}
	}
	// It goes on through all that could tie, so that the landmarks do not choose between equal ways.
	for last, best = atStart, limit; len(s.queue) > 0 && s.queue[0].cost <= best; {
		next := s.queue.pop()
		if next.node < 0 {
			if e := &s.exits[^next.node]; s.test(e, s.start) {
				s.offer(e.node, atStart, e.cost+s.price(s.start, g.places[e.node]), best)
			}
			continue
		}
		v, n := &s.visits[next.node], &g.nodes[next.node]
		if next.cost > v.cost+v.estimate {
			continue
		}
		if v.entered == s.round && v.cost+s.entries[v.entry].cost <= best && s.test(&s.entries[v.entry], s.goal) {
			if total := v.cost + s.entries[v.entry].cost + s.price(n.at, s.goal); total < best || total == best && s.prefers(next.node, last) {
				last, best = next.node, total
			}
		}
		for _, l := range n.links {
			cost := v.cost + l.cost
			if to := &s.visits[l.to]; to.round == s.round && cost > to.cost {
				continue
			}
			if s.Price != nil {
				cost += s.price(n.at, g.nodes[l.to].at)
			}
			s.offer(l.to, next.node, cost, best)
		}
	}
	if last == atStart && len(s.queue) == 0 && limit == far {
		g.needParts() // so that the next such search ends at once
	}
	return last, best
}

// aim starts a round toward the entries.
func (s *Search) aim() {
	if s.round++; s.round == 0 {
		clear(s.visits)
		s.round++
	}
	s.queue = s.queue[:0]
	for i := range landmarks {
		s.below[i], s.above[i] = 4*far, -4*far
	}
	for _, e := range s.entries {
		for i, mark := range &s.graph.marks[e.node] {
			s.below[i], s.above[i] = min(s.below[i], mark+e.cost), max(s.above[i], mark-e.cost)
		}
	}
	for i, e := range s.entries {
		s.visits[e.node].entry, s.visits[e.node].entered = int32(i), s.round
	}
}

func (s *Search) visit(n int32) *visit {
	v := &s.visits[n]
	if v.round != s.round {
		estimate := s.graph.cost(s.graph.places[n].Dist(s.goal)) - 2
		for i, mark := range &s.graph.marks[n] {
			estimate = max(estimate, s.below[i]-mark, mark-s.above[i])
		}
		v.cost, v.estimate, v.round = 4*far, estimate, s.round
	}
	return v
}

// offer tells a node of a way to it.
func (s *Search) offer(n, previous int32, cost, best int64) {
	switch v := s.visit(n); {
	case cost < v.cost:
		if v.cost, v.previous = cost, previous; cost+v.estimate <= best {
			s.queue.push(entry{cost + v.estimate, n})
		}
	case cost == v.cost && s.prefers(previous, v.previous):
		v.previous = previous
	}
}

// prefers breaks a tie between two nodes.
func (s *Search) prefers(a, b int32) bool {
	return b != atStart && (a == atStart || before(s.graph.nodes[a].at, s.graph.nodes[b].at))
}
