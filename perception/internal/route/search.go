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
	taut   bool // it tries only ways that turn toward their corners
	exited bool // the exits are listed

	goal     geom.Vec
	entries  []end
	guide    guide
	visits   []visit
	round    uint32
	queue    queue
	favorite entry
	places   []place
}

// visit is what one round has learned of a node.
type visit struct {
	cost, estimate int64 // from the start; to the goal
	entry          int32 // its place in entries
	previous       int32 // or atStart
	came           bearing
	round, entered uint32 // in which the rest, and entry, were set
}

const atStart = -1

func newSearch(g *Graph) *Search {
	return &Search{
		graph: g, Points: make([]geom.Vec, 0, 256), exits: make([]end, 0, 1024), entries: make([]end, 0, 1024),
		queue: make(queue, 0, 4096), places: make([]place, 0, mostPlaces),
	}
}

func (g *Graph) borrow() *Search {
	g.refresh()
	s := g.searches.Get()
	if len(s.visits) < len(g.nodes) {
		s.visits = make([]visit, len(g.nodes)+len(g.nodes)/8+64)
	}
	return s
}

// From starts a search at the nearest place to a point where the disc fits. Close it before the walls change.
func (g *Graph) From(start geom.Vec) *Search {
	s := g.borrow()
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
		s.taut = s.Price == nil
		node, cost := s.run(best)
		if cost == far {
			g.needParts()                                // so that the next such search ends at once
			if s.taut && s.findEntries() && s.joined() { // by a way that is not taut, as in a gap between two polygons
				s.taut = false
				node, cost = s.run(best)
			}
		}
		if cost < best {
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
	if s.Price == nil {
		return 0
	}
	return s.priced(from, to)
}

func (s *Search) priced(from, to geom.Vec) int64 {
	if extra := s.Price(from.Vec2(), to.Vec2()); extra > 0 {
		return s.graph.cost(extra)
	}
	return 0
}

// run is A*. It returns the last node of the cheapest way and its cost, if that is below a limit.
func (s *Search) run(limit int64) (last int32, best int64) {
	g := s.graph
	s.aim()
	for i, e := range s.exits {
		if (!e.tested || e.free) && s.leadsOn(e.node, e.comes) {
			s.enqueue(entry{e.cost + s.visit(e.node).estimate, ^int32(i)})
		}
	}
	// It goes on through all that could tie, so that the landmarks do not choose between equal ways.
	for last, best = atStart, limit; ; {
		next := s.next()
		if next.cost > best {
			return last, best
		}
		if next.node < 0 {
			if e := &s.exits[^next.node]; e.cost <= s.visits[e.node].cost && s.test(e, s.start) {
				s.offer(e.node, atStart, e.comes, e.cost+s.price(s.start, g.places[e.node]), best)
			}
			continue
		}
		v := &s.visits[next.node]
		if next.cost > v.cost+v.estimate {
			continue
		}
		if v.entered == s.round && v.cost+s.entries[v.entry].cost <= best && s.test(&s.entries[v.entry], s.goal) {
			total := v.cost + s.entries[v.entry].cost + s.price(g.places[next.node], s.goal)
			if total < best || total == best && s.prefers(next.node, last) {
				last, best = next.node, total
			}
		}
		s.expand(next.node, best)
	}
}

var nobody = entry{cost: math.MaxInt64}

// enqueue keeps the best newcomer out of the heap, since it is mostly the next to leave.
func (s *Search) enqueue(e entry) {
	if e.cost < s.favorite.cost {
		e, s.favorite = s.favorite, e
	}
	if e.cost < math.MaxInt64 {
		s.queue.push(e)
	}
}

func (s *Search) next() (e entry) {
	if len(s.queue) > 0 && s.queue[0].cost < s.favorite.cost {
		return s.queue.pop()
	}
	e, s.favorite = s.favorite, nobody
	return e
}

func (s *Search) expand(from int32, best int64) {
	v, n := &s.visits[from], &s.graph.nodes[from]
	links, least := n.links, anyway
	if s.taut && v.came != anyway {
		if least = v.came - leeway; v.came < sense {
			links = links[n.turn:]
		}
	}
	for _, l := range links {
		if l.leaves < least {
			break
		}
		cost := v.cost + l.cost
		if to := &s.visits[l.to]; to.round == s.round && cost > to.cost || !s.leadsOn(l.to, l.comes) {
			continue
		}
		if s.Price != nil {
			cost += s.priced(s.graph.places[from], s.graph.places[l.to])
		}
		s.offer(l.to, from, l.comes, cost, best)
	}
}

// leadsOn reports whether a way that comes to a node on some bearing can go on, if only to the goal.
func (s *Search) leadsOn(n int32, comes bearing) bool {
	return s.graph.steepest[n].goesOn(comes) || s.visits[n].entered == s.round || !s.taut
}

// aim starts a round toward the entries.
func (s *Search) aim() {
	if s.round++; s.round == 0 {
		clear(s.visits)
		s.round++
	}
	g := s.graph
	s.queue, s.favorite = s.queue[:0], nobody
	s.guide.aim(&g.marks[s.exits[0].node], &g.marks[s.entries[0].node])
	for i, e := range s.entries {
		s.visits[e.node].entry, s.visits[e.node].entered = int32(i), s.round
		if g.steepest[e.node].goesOn(e.comes) || !s.taut {
			s.guide.include(&g.marks[e.node], e.cost)
		}
	}
}

func (s *Search) visit(n int32) *visit {
	v := &s.visits[n]
	if v.round != s.round {
		v.cost, v.estimate, v.round = 4*far, s.graph.cost(s.graph.places[n].Dist(s.goal))-2, s.round
		bound := s.guide.bound(&s.graph.marks[n])
		if v.entered == s.round {
			bound = min(bound, s.entries[v.entry].cost)
		}
		v.estimate = max(v.estimate, bound)
	}
	return v
}

// offer tells a node of a way to it.
func (s *Search) offer(n, previous int32, came bearing, cost, best int64) {
	switch v := s.visit(n); {
	case cost < v.cost:
		if v.cost, v.previous, v.came = cost, previous, came; cost+v.estimate <= best {
			s.enqueue(entry{cost + v.estimate, n})
		}
	case cost == v.cost && s.prefers(previous, v.previous):
		v.previous = previous
	}
}

// prefers breaks a tie between two nodes.
func (s *Search) prefers(a, b int32) bool {
	return b != atStart && (a == atStart || before(s.graph.nodes[a].at, s.graph.nodes[b].at))
}
