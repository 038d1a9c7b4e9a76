package cover

import (
	"math"
	"sync"

	"github.com/skulk-go/skulk/perception/geom"
)

// A spot costs the walk to it plus these faults, each in radii of walking that it is worth to avoid it.
const (
	crouchCost    = 0.5
	sidestepCost  = 5   // for each side from which the threat would see it after a step
	outflankCost  = 20  // for each place on the threat's present course from which it would be seen
	outrangedCost = 30  // the threat is too far from it to be seen
	secondCost    = 40  // for each other threat that sees it
	chargeCost    = 120 // for running right up to the threat; it falls with the square of the share closed
)

const (
	sidestep   = 2.5 // radii
	setOff     = 6   // radii that a standing threat is expected to walk aside
	firstReach = 14  // radii; most searches end within it, having looked at a fraction of the walls
)

// A search stops with the best that it has once it has asked the walls about so many places and legs of a way.
const (
	effort        = 8000
	furtherEffort = 1500 // once it has a spot
	hurriedEffort = 35
)

var viewCosts = [...]float64{Direct: 0, Bent: 4, Blind: 12}

// foresight lists how many seconds ahead a moving threat's course is followed.
var foresight = [...]float64{0.7, 1.5, 3}

// searcher is the memory of one search. It is too large for each agent to own one.
type searcher struct {
	Query
	taken      []geom.Vec
	reach      float64 // of this pass
	apart      float64 // the body and the first threat
	outline    Outline
	routes     routes
	candidates heap
	sidesteps  []Upright
	course     []Upright
	shadows    []shadow
	best       Spot
	cost       float64 // of best
	spared     int     // effort that it will not spend
}

// spares holds the searchers that are not in use. A sync.Pool would drop them, and a tick would allocate.
var spares struct {
	sync.Mutex
	list []*searcher
}

func borrow() *searcher {
	spares.Lock()
	defer spares.Unlock()
	last := len(spares.list) - 1
	if last < 0 {
		return &searcher{
			outline:    Outline{Spare: make([]int32, 0, 2048), corners: make([]corner, 0, 2048), slots: make([]int32, 8192), low: make([]geom.Segment, 0, 1024)},
			routes:     routes{waypoints: make([]waypoint, 0, 512)},
			shadows:    make([]shadow, 0, 256),
			sidesteps:  make([]Upright, 0, 2),
			course:     make([]Upright, 0, 16),
			candidates: make(heap, 0, 4096),
			taken:      make([]geom.Vec, 0, 32),
		}
	}
	s := spares.list[last]
	spares.list = spares.list[:last]
	return s
}

func (s *searcher) release() {
	s.Query, s.routes.terrain = Query{}, nil
	spares.Lock()
	defer spares.Unlock()
	spares.list = append(spares.list, s)
}

// Find returns the best spot within range, clear of those that are taken.
// If occlusions is not nil, it gets the occlusion points in range.
func Find(q *Query, taken []geom.Vec, occlusions *[]geom.Vec) (Spot, bool) {
	s := borrow()
	defer s.release()
	s.start(q, taken)
	near := min(q.Range, firstReach*q.Radius)
	s.pass(near)
	if s.cost > near && near < q.Range && s.routes.effort > 0 {
		s.pass(min(q.Range, s.cost))
	}
	if s.cost == math.Inf(1) && !q.Hurried && s.routes.effort > 0 {
		s.combEdges()
		s.choose()
	}
	if occlusions != nil {
		s.prepare(q.Range)
		for _, shadow := range s.shadows {
			*occlusions = append(*occlusions, shadow.corner)
		}
	}
	q.Toil = float64(effort-s.spared-s.routes.effort) / effort
	return s.best, s.cost < math.Inf(1)
}

func (s *searcher) start(q *Query, taken []geom.Vec) {
	s.Query, s.taken = *q, append(s.taken[:0], taken...) // a copy, so that the caller's can stay on its stack
	s.routes.effort, s.spared, s.apart = effort, 0, q.From.Dist(q.Threat().At)
	if q.Hurried {
		s.routes.effort, s.spared = hurriedEffort, effort-hurriedEffort
	}
	s.best, s.cost, s.sidesteps, s.course = Spot{}, math.Inf(1), s.sidesteps[:0], s.course[:0]

	if q.Hurried { // among so many enemies, there is no telling where the danger will be next
		return
	}
	threat := *s.Threat()
	aside := s.From.Sub(threat.At).Unit().Left().Scale(sidestep * s.Radius)
	for _, at := range [...]geom.Vec{threat.At.Add(aside), threat.At.Sub(aside)} {
		if moved := (Upright{at, threat.Feet, threat.Head}); s.Terrain.Sees(threat.At, threat.Eye(), moved) {
			s.sidesteps = append(s.sidesteps, moved)
		}
	}
	s.course = append(s.course, s.Haunts.All()...)
	for _, seconds := range foresight {
		s.foresee(s.Heading.Scale(seconds))
	}
	if s.Heading == (geom.Vec{}) { // it may set off either way
		s.foresee(aside.Scale(setOff / sidestep))
		s.foresee(aside.Scale(-setOff / sidestep))
	}
}

// foresee adds a place to the threat's course, if it can walk straight there.
func (s *searcher) foresee(walk geom.Vec) {
	threat := *s.Threat()
	if to := threat.At.Add(walk); walk.Len() > s.Radius && s.Terrain.Clear(threat.At, to, s.Radius/2) {
		s.course = append(s.course, Upright{to, threat.Feet, threat.Head})
	}
}

func (s *searcher) prepare(reach float64) {
	s.reach = reach
	s.Terrain.Survey(&s.outline, s.From, s.Threat().At, s.Radius, reach)
	s.routes.reset(&s.Query, &s.outline, reach)
	s.gatherCandidates()
}

// pass looks for a better spot within reach.
func (s *searcher) pass(reach float64) {
	s.prepare(reach)
	s.choose()
}

func (s *searcher) choose() {
	s.candidates.order()
	for len(s.candidates) > 0 && s.candidates[0].bound < s.cost && s.routes.effort > 0 {
		s.consider(s.candidates.pop())
	}
}

// consider makes c the best spot if it is. The tests run cheapest first, and stop once it cannot win.
func (s *searcher) consider(c candidate) {
	for _, taken := range s.taken {
		if Crowds(c.at, taken, s.Radius) {
			return
		}
	}
	s.routes.effort--
	if !s.Terrain.Clear(c.at, c.at, s.Radius*1.002) {
		return
	}
	hidden, low := s.Conceals(c.at, *s.Threat())
	if !hidden {
		return
	}
	s.routes.effort -= len(s.course) + 2*len(s.Threats.All())
	spot := Spot{Point: c.at, Low: low}
	faults := float64(s.exposure(&spot) * s.Radius)
	if c.bound+faults >= s.cost || !s.routes.to(&spot, min(s.reach, s.cost-faults)) {
		return
	}
	walk, nearest := spot.Distance(s.From), s.nearestApproach(&spot)
	cost := faults + walk + s.closingCost(nearest)
	if cost >= s.cost || walk > s.Dash && nearest < 0.7*s.apart {
		return
	}
	spot.Door = spot.Way[0]
	if spot.Bends == 0 {
		spot.Door = c.at.Add(s.From.Sub(c.at).Limit(doorRadii * s.Radius))
	}
	spot.Peek, spot.View = s.Outlook(&spot)
	cost += float64(viewCosts[spot.View] * s.Radius)
	if cost < s.cost {
		s.best, s.cost = spot, cost
		s.spared += max(s.routes.effort-furtherEffort, 0)
		s.routes.effort = min(s.routes.effort, furtherEffort)
	}
}

// exposure prices, in radii, the ways in which a spot might still be seen. It makes the spot low if
// crouching there hides the body from another threat.
func (s *searcher) exposure(spot *Spot) (cost float64) {
	for _, other := range s.Threats.All()[1:] {
		hidden, low := s.Conceals(spot.Point, other)
		spot.Low = spot.Low || low
		if !hidden {
			cost += secondCost
		}
	}
	if spot.Point.Dist(s.Threat().At) > s.Sight-float64(2*s.Radius) {
		cost += outrangedCost
	}
	body := s.standing(spot.Point)
	if spot.Low {
		body, cost = crouched(body), cost+crouchCost
	}
	for _, moved := range s.course {
		if !Hidden(s.Terrain, moved, body, s.Radius) {
			cost += float64(outflankCost * (1 + s.Flanked))
		}
	}
	for _, moved := range s.sidesteps {
		// A step to one side brings that side of the body into view first.
		body.At = spot.Point.Add(moved.At.Sub(s.Threat().At).Scale(1 / sidestep))
		if s.Terrain.Sees(moved.At, moved.Eye(), body) {
			cost += sidestepCost
		}
	}
	return cost
}

// nearestApproach returns how near the way to a spot comes to the threat.
func (s *searcher) nearestApproach(spot *Spot) float64 {
	nearest, from := math.Inf(1), s.From
	for n := int(spot.Bends); n >= 0; n-- {
		nearest = min(nearest, geom.Segment{A: from, B: spot.Stop(n)}.Dist2(s.Threat().At))
		from = spot.Stop(n)
	}
	return math.Sqrt(nearest)
}

// closingCost prices coming within the given distance of the threat.
func (s *searcher) closingCost(nearest float64) float64 {
	if nearest >= s.apart {
		return 0
	}
	share := 1 - nearest/s.apart
	return float64((s.apart-nearest)*0.5) + float64(share*share*chargeCost*s.Radius)
}
