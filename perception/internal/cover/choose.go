package cover

import (
	"math"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
	"github.com/skulk-go/skulk/perception/internal/spares"
	"github.com/skulk-go/skulk/perception/internal/spots"
)

// Costs are those of perception.CoverCosts.
type Costs struct{ SecondEnemy, OutOfRange, Closing, Charging, Outflanked, Sidestep, PeekRoundBend, NoPeek, Crouch, Unseen, Doorway float64 }

// Lengths, in radii.
const (
	sidestep     = 2.5
	setOff       = 6  // that a standing threat is expected to walk aside
	strangerWalk = 14 // and one that has only just been seen, any way but back
	firstReach   = 14 // most searches end within it, having looked at a fraction of the walls
	doorway      = 5  // how far back along a straight way its door lies
)

// A search stops with the best that it has once it has asked the walls about so many places and legs of a way.
const (
	effort        = 8000
	furtherEffort = 1500 // once it has a spot
)

const straight = 0

// strangerWariness is the chooser's wariness of a threat that has only just been seen.
const strangerWariness = 3

// foresight lists how many seconds ahead a moving threat's course is followed.
var foresight = [...]float64{0.7, 1.5, 3}

type chooser struct {
	Query
	search    spots.Search
	taken     []geom.Vec       // by allies
	course    []ground.Upright // where the first threat may soon be
	sidesteps []ground.Upright
	wariness  float64 // how many times Costs.Outflanked counts
	first     bool    // it is the first search since the threat became known
	longest   float64 // way with bends, in this pass
	apart     float64 // the body and the first threat

	best   Spot
	cost   float64 // of best
	seen   int     // by how many threats
	spared int     // effort that it will not spend
}

var choosers = spares.Pool[chooser]{New: func() *chooser {
	return &chooser{search: spots.NewSearch(), taken: make([]geom.Vec, 0, MaxClaims), course: make([]ground.Upright, 0, 24), sidesteps: make([]ground.Upright, 0, 2)}
}}

// Find returns the best spot within range, and the occlusion points whose shadows reach there.
func Find(q *Query) (spot Spot, found bool, occlusions []geom.Vec) {
	c := start(q)
	defer c.finish()
	found = c.choose()
	c.search.Survey(q.threats[0], q.Range)
	return c.best, found, c.search.AppendOcclusions(nil)
}

func start(q *Query) *chooser {
	c := choosers.Get()
	c.Query, c.search.Walker, c.search.Ways.Effort, c.search.Ways.Graph = *q, q.Walker, effort, q.Graph
	c.taken, c.course, c.sidesteps, c.wariness, c.first = c.taken[:0], c.course[:0], c.sidesteps[:0], 1, true
	c.apart, c.best, c.cost, c.seen, c.spared = q.At.Dist(q.threats[0].At), Spot{}, math.Inf(1), 0, 0
	return c
}

func (c *chooser) finish() {
	c.Query, c.search.Walker = Query{}, ground.Walker{}
	c.search.Ways.Release()
	choosers.Put(c)
}

// toil returns the share that it has spent of the most effort that it may.
func (c *chooser) toil() float64 { return float64(effort-c.spared-c.search.Ways.Effort) / effort }

// choose looks close by, then as far as a better spot could be, and as a last resort in every nook.
func (c *chooser) choose() (found bool) {
	near := min(c.Range, firstReach*c.Radius)
	if !c.Hurried {
		c.foresee()
	} else if c.lookWithin(near/2, straight); c.cost == math.Inf(1) {
		c.lookWithin(near, straight)
	}
	if c.search.Ways.Effort > 0 {
		c.lookWithin(near, near)
	}
	if c.cost > near && near < c.Range && c.search.Ways.Effort > 0 {
		c.lookWithin(min(c.Range, c.cost), min(c.Range, c.cost))
	}
	for i := 1; i < c.count && c.flanked() && c.search.Ways.Effort > 0; i++ {
		c.search.Survey(c.threats[i], c.Range)
		c.search.AddShadows()
		c.search.AddLees()
		c.weighAll()
	}
	if (c.cost == math.Inf(1) || c.flanked()) && c.search.Ways.Effort > 0 {
		c.search.Survey(c.threats[0], c.Range)
		c.search.AddNooks()
		c.weighAll()
	}
	return c.cost < math.Inf(1)
}

// flanked reports whether another threat sees the best spot, and there is time to do better.
func (c *chooser) flanked() bool { return c.seen > 0 && !c.Hurried }

func (c *chooser) lookWithin(reach, longest float64) {
	c.longest = longest
	c.search.Survey(c.threats[0], reach)
	c.search.AddShadows()
	c.search.AddLees()
	c.search.AddCorners()
	c.search.AddAround()
	c.weighAll()
}

func (c *chooser) weighAll() {
	closing := func(at geom.Vec) float64 { return c.closingCost(at.Dist(c.threats[0].At)) }
	for at, least := range c.search.Cheapest(closing, &c.cost) {
		c.weigh(at, least)
	}
}

// weigh makes a point the best spot if it is. The tests run cheapest first, and stop once it cannot win.
func (c *chooser) weigh(at geom.Vec, least float64) {
	ways := &c.search.Ways
	if slices.ContainsFunc(c.taken, func(taken geom.Vec) bool { return spots.Crowds(at, taken, c.Radius) }) {
		return
	}
	if ways.Effort--; !spots.Fits(&c.Walker, at) {
		return
	}
	var spot Spot
	var ok bool
	if ok, spot.Low = spots.Conceals(&c.Walker, at, c.threats[0]); !ok {
		return
	}
	ways.Effort -= len(c.course) + 2*c.count
	seen := c.othersSeeing(at, &spot.Low)
	faults := float64(c.exposure(at, spot.Low, seen, least) * c.Radius)
	if least+faults >= c.cost {
		return
	}
	if spot.Way, ok = ways.To(at, min(c.longest, c.cost-faults)); !ok {
		return
	}
	walk, nearest := spot.Length(c.At), spot.Nearest(c.At, c.threats[0].At)
	cost := faults + walk + c.closingCost(nearest)
	if spot.Left > 0 || at.Sub(c.At).Dot(c.Facing) < 0 {
		cost += float64(c.Costs.Unseen * c.Radius)
	}
	if cost >= c.cost || walk > c.Dash && nearest < 0.7*c.apart {
		return
	}
	if c.Company && spots.Doorway(&c.Walker, at) {
		cost += float64(c.Costs.Doorway * c.Radius)
	}
	if spot.Door = spot.Bends[0]; spot.Left == 0 {
		spot.Door = at.Add(c.At.Sub(at).Limit(doorway * c.Radius))
	}
	spot.findPeek(&c.Query)
	if cost += float64([...]float64{Bent: c.Costs.PeekRoundBend, Blind: c.Costs.NoPeek}[spot.View] * c.Radius); cost < c.cost {
		c.best, c.cost, c.seen = spot, cost, seen
		further := furtherEffort
		if c.Hurried {
			further = 0
		} else if seen > 0 {
			further = effort
		}
		c.spared += max(ways.Effort-further, 0)
		ways.Effort = min(ways.Effort, further)
	}
}

// othersSeeing counts the threats after the first that see a place. It sets low if crouching there hides the body from one.
func (c *chooser) othersSeeing(at geom.Vec, low *bool) (count int) {
	for _, other := range c.threats[1:c.count] {
		hidden, crouching := spots.Conceals(&c.Walker, at, other)
		if *low = *low || crouching; !hidden {
			count++
		}
	}
	return count
}

// exposure prices, in radii, the ways in which a spot is or might be seen, and stops early if with its least cost that rules it out.
func (c *chooser) exposure(at geom.Vec, low bool, seen int, least float64) (cost float64) {
	lost := func() bool { return least+float64(cost*c.Radius) >= c.cost }
	cost = float64(float64(seen) * c.Costs.SecondEnemy)
	if at.Dist(c.threats[0].At) > c.Sight-float64(2*c.Radius) {
		cost += c.Costs.OutOfRange
	}
	body := c.Standing(at)
	if low {
		body, cost = body.Crouched(), cost+c.Costs.Crouch
	}
	for _, moved := range c.course {
		if !lost() && !ground.Hidden(c.Terrain, moved, body, c.Radius) {
			cost += float64(c.Costs.Outflanked * c.wariness)
		}
	}
	for _, moved := range c.sidesteps {
		// A step to one side brings that side of the body into view first.
		body.At = at.Add(moved.At.Sub(c.threats[0].At).Scale(1 / sidestep))
		if !lost() && c.Terrain.Sees(moved.At, moved.Eye(), body) {
			cost += c.Costs.Sidestep
		}
	}
	return cost
}

// closingCost prices coming within the given distance of the threat.
func (c *chooser) closingCost(nearest float64) float64 {
	if nearest >= c.apart {
		return 0
	}
	share := 1 - nearest/c.apart
	return float64((c.apart-nearest)*c.Costs.Closing) + float64(share*share*c.Costs.Charging*c.Radius)
}

// foresee lists where the first threat may step or walk to.
func (c *chooser) foresee() {
	threat := c.threats[0]
	moved := func(by geom.Vec) ground.Upright {
		return ground.Upright{At: threat.At.Add(by), Feet: threat.Feet, Head: threat.Head}
	}
	walks := func(by geom.Vec) {
		if by.Len() > c.Radius && c.Terrain.Clear(threat.At, moved(by).At, c.Radius/2) {
			c.course = append(c.course, moved(by))
		}
	}
	for _, seconds := range foresight {
		walks(c.Heading.Scale(seconds))
	}
	if c.first && c.Heading == (geom.Vec{}) { // nothing tells yet whether it will go on standing
		c.wariness = strangerWariness
		for _, turn := range [...]float64{-1.5, -0.75, 0, 0.75, 1.5} {
			by := c.At.Sub(threat.At).Unit().Rotate(turn).Scale(strangerWalk * c.Radius)
			for known := len(c.course); len(c.course) == known && by.Len() > setOff*c.Radius/2; by = by.Scale(0.6) {
				walks(by)
			}
		}
	}
	left := c.At.Sub(threat.At).Unit().Left().Scale(sidestep * c.Radius)
	for _, aside := range [...]geom.Vec{left, left.Neg()} {
		if c.Terrain.Sees(threat.At, threat.Eye(), moved(aside)) {
			c.sidesteps = append(c.sidesteps, moved(aside))
		}
		if c.Heading == (geom.Vec{}) { // it may set off either way
			walks(aside.Scale(setOff / sidestep))
		}
	}
}
