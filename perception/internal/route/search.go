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
	radius float64
	start  geom.Vec
	swept  float64 // how far from the start the exits are known
	exits  []exit

	goal         geom.Vec
	entries      []link // the nodes from which a leg leads to the goal
	below, above marks  // a way from a node costs at least below less its marks, and its marks less above
	visits       []visit
	round        uint32
	queue        queue

	seen []*bend // by the last sweep
	open []span
	met  []*cell

	places   []place
	normals  []geom.Vec
	changed  []geom.Segment
	relinked []int32
}

// exit is a leg from the start to a node. Most are never tested.
type exit struct {
	link
	tested, free bool
}

// visit is what one round has learned of a node.
type visit struct {
	cost, estimate int64 // from the start; to the goal
	last           int64 // the cost of the leg to the goal, or 0 if there is none
	previous       int32 // or atStart
	round          uint32
}

const atStart = -1

func newSearch(g *Graph) *Search {
	return &Search{
		graph: g, Points: make([]geom.Vec, 0, 256), exits: make([]exit, 0, 512), entries: make([]link, 0, 512), queue: make(queue, 0, 4096),
		seen: make([]*bend, 0, 512), open: make([]span, 0, 128), met: make([]*cell, 0, 128), places: make([]place, 0, mostPlaces),
	}
}

// From starts a search at the nearest place to a point where the disc fits. Close it before the walls change.
// The radius may be up to a twentieth less than the graph's, and counts for the first and last legs.
func (g *Graph) From(start geom.Vec, radius float64) *Search {
	if !g.current.Load() {
		g.update()
	}
	s := g.searches.Get()
	if len(s.visits) < len(g.nodes) {
		s.visits = make([]visit, len(g.nodes)+len(g.nodes)/8+64)
	}
	s.radius, s.swept = radius, -1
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
	straight, free := g.leg(s.start, goal, s.radius)
	if priced := straight + s.price(s.start, goal); free && priced <= best {
		best, found = priced, true
	}
	if shortest := g.cost(s.start.Dist(goal)); best > shortest && s.findEntries(float64(best)/g.perUnit) {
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

func (s *Search) findExits(distance float64) {
	if s.swept >= distance {
		return
	}
	s.swept, s.exits = distance, s.exits[:0]
	s.sweepAround(s.start, distance)
	for _, b := range s.seen {
		s.exits = append(s.exits, exit{link: link{b.id, s.graph.cost(b.at.Dist(s.start))}})
	}
}

func (s *Search) test(e *exit) bool {
	if !e.tested {
		e.cost, e.free = s.graph.leg(s.start, s.graph.nodes[e.to].at, s.radius)
		e.tested = true
	}
	return e.free
}

// findEntries reports whether any may be joined to the start, by a way of up to some length.
func (s *Search) findEntries(length float64) bool {
	g := s.graph
	s.findExits(length)
	s.sweepAround(s.goal, length)
	s.entries = s.entries[:0]
	parted, joined := g.parted.Load(), int32(-1)
	for _, b := range s.seen {
		if parted && g.parts[b.id] != joined {
			if !s.reaches(g.parts[b.id]) {
				continue
			}
			joined = g.parts[b.id]
		}
		if cost, free := g.leg(b.at, s.goal, s.radius); free {
			s.entries = append(s.entries, link{b.id, cost + s.price(b.at, s.goal)})
		}
	}
	return len(s.entries) > 0
}

// reaches reports whether a leg leads from the start into a part of the graph.
func (s *Search) reaches(part int32) bool {
	for i := range s.exits {
		if e := &s.exits[i]; s.graph.parts[e.to] == part && s.test(e) {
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
			s.queue.push(entry{e.cost + s.visit(e.to).estimate, ^int32(i)})
		}
	}
	// It goes on through all that could tie, so that the landmarks do not choose between equal ways.
	for last, best = atStart, limit; len(s.queue) > 0 && s.queue[0].cost <= best; {
		next := s.queue.pop()
		if next.node < 0 {
			if e := &s.exits[^next.node]; s.test(e) {
				s.offer(e.to, atStart, e.cost+s.price(s.start, g.nodes[e.to].at), best)
			}
			continue
		}
		v, n := &s.visits[next.node], &g.nodes[next.node]
		if next.cost > v.cost+v.estimate {
			continue
		}
		if total := v.cost + v.last; v.last > 0 && (total < best || total == best && s.prefers(next.node, last)) {
			last, best = next.node, total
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
		for i, mark := range &s.graph.marks[e.to] {
			s.below[i], s.above[i] = min(s.below[i], mark+e.cost), max(s.above[i], mark-e.cost)
		}
	}
	for _, e := range s.entries {
		s.visit(e.to).last = e.cost
	}
}

func (s *Search) visit(n int32) *visit {
	v := &s.visits[n]
	if v.round != s.round {
		estimate := s.graph.cost(s.graph.nodes[n].at.Dist(s.goal)) - 2
		for i, mark := range &s.graph.marks[n] {
			estimate = max(estimate, s.below[i]-mark, mark-s.above[i])
		}
		*v = visit{cost: 4 * far, estimate: estimate, round: s.round}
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
