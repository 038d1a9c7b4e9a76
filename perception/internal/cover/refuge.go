package cover

// A search is the dearest thing that an agent does, and a new spot on every tick would make it dither. So it keeps
// its spot until there is a reason to leave: an enemy can see it, an ally has the better claim, the way is blocked,
// or the agent has gone elsewhere. If it stops somewhere else that hides it, that is its spot.

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/route"
	"github.com/skulk-go/skulk/perception/internal/spots"
)

// MaxClaims is how many of its allies' spots a search steers clear of.
const MaxClaims = 32

const (
	searchPause = 0.2 // seconds before it looks again for what it did not find
	toilPause   = 1.0 // seconds after the hardest search, so that a hard place costs a bounded share of time
	freeToil    = 0.4 // the share of that effort which needs no rest
	strayRadii  = 4   // how much farther than need be an agent may get from its spot, and keep it
	flankMemory = 10  // seconds in which one lost spot fades
	maxFlanked  = 8
	settleTime  = 0.15 // seconds
	showTime    = 0.5  // seconds for which a body may show at its spot
)

// Refuge is the cover that an agent holds. It is plain data, to be saved.
type Refuge struct {
	Spot    Spot
	Held    bool
	Tried   bool // it has searched before
	Haunts  Haunts
	Pause   float64  // seconds until it may search again; negative once that is overdue
	Rest    float64  // the part of that which even a lost spot must wait out
	Nearest float64  // the least walk that has been left
	Against geom.Vec // the sum of the threats' places when the spot was last checked
	Seen    uint8    // how many of them saw it when it was chosen
	Left    float64  // the walk that was left on the last tick
	Still   float64  // seconds for which that has not changed
	Shown   float64  // seconds for which the body has been in sight, right by the spot
	Flanked float64  // spots lost to a moving enemy, fading
}

// Wait lets time pass.
func (r *Refuge) Wait(dt float64) {
	r.Pause, r.Rest = r.Pause-dt, r.Rest-dt
	if r.Flanked > 0 {
		r.Flanked = max(0, r.Flanked-dt/flankMemory)
	}
}

// Search looks for a spot that is clear of those taken, and then rests for at least so many seconds.
func (r *Refuge) Search(q *Query, taken []geom.Vec, rest float64) {
	c := start(q)
	defer c.finish()
	c.taken, c.wariness, c.first, r.Tried = append(c.taken, taken...), 1+r.Flanked, !r.Tried, true
	if !q.Hurried {
		c.course = r.Haunts.appendTo(c.course, q.threats[0], q.Terrain)
	}
	r.Held = c.choose()
	r.Spot, r.Against = c.best, q.places()
	r.Rest = max(float64((c.toil()-freeToil)*toilPause), rest)
	r.Pause = max(searchPause, r.Rest)
	if r.Held {
		r.Nearest, r.Seen = r.Spot.Length(q.At), r.seenBy(q)
	}
}

// Leave gives up the spot.
func (r *Refuge) Leave() { r.Held, r.Pause = false, r.Rest }

// Check leaves the spot if threats or walls have moved so that it no longer hides.
func (r *Refuge) Check(q *Query, wallsMoved bool) {
	if places := q.places(); wallsMoved || places != r.Against {
		if r.Against = places; !r.stillHides(q) {
			r.Leave()
			r.Flanked = min(r.Flanked+1, maxFlanked)
		}
	}
}

// places changes when a threat moves.
func (q *Query) places() (sum geom.Vec) {
	for _, threat := range q.threats[:q.count] {
		sum = sum.Add(threat.At)
	}
	return sum
}

// stillHides also mends the peek point. A spot that has lost its last place to shoot from is no longer what was chosen.
func (r *Refuge) stillHides(q *Query) bool {
	// It does not matter which of them see it, or the agent would shuttle between two that flank it.
	if seen := r.seenBy(q); seen > r.Seen || int(seen) == q.count {
		return false
	}
	if spot := &r.Spot; r.Pause <= 0 && !spots.Overlooks(&q.Walker, spot.Peek, q.threats[0]) {
		r.Pause = searchPause
		wasBlind := spot.View == Blind
		spot.findPeek(q)
		return wasBlind || spot.View != Blind
	}
	return true
}

// seenBy counts the threats that see the spot, and makes the spot low if that hides it from one.
func (r *Refuge) seenBy(q *Query) (count uint8) {
	r.Spot.Low = false
	for _, threat := range q.threats[:q.count] {
		hidden, low := spots.Conceals(&q.Walker, r.Spot.End, threat)
		if r.Spot.Low = r.Spot.Low || low; !hidden {
			count++
		}
	}
	return count
}

// Follow keeps the way up with the body. If it may look at the walls, it leaves a spot that it has strayed from or
// can no longer get to.
func (r *Refuge) Follow(q *Query, look bool) {
	spot := &r.Spot
	spot.Advance(&q.Walker, look)
	left := spot.Length(q.At)
	if r.Nearest = min(r.Nearest, left); left < q.Radius/2 || !look {
		return
	}
	outing := spot.Peek.Dist(spot.End)
	if spot.View == Bent {
		outing = spot.Peek.Dist(spot.Door) + spot.Door.Dist(spot.End)
	}
	if spot.Left == 0 && !route.Slides(&q.Walker, spot.End) { // it has gone out by the door
		spot.Bends[0], spot.Left = spot.Door, 1
	}
	if left > max(r.Nearest, outing)+float64(strayRadii*q.Radius) || spot.Left > 0 && !route.Slides(&q.Walker, spot.Next()) {
		r.Leave()
	}
}

// Settle makes the place where the body has come to rest its spot, if that hides it as well and has a place to shoot
// from. It reports whether it did.
func (r *Refuge) Settle(q *Query, dt float64) bool {
	left := r.Spot.Length(q.At)
	if r.Still += dt; left < q.Radius || math.Abs(left-r.Left) > q.Radius*dt {
		r.Still = 0
	}
	if r.Left = left; r.Still < settleTime {
		return false
	}
	held := r.Spot
	r.Still, r.Spot = 0, Spot{Way: route.Way{End: q.At}, Door: q.At}
	if r.Spot.findPeek(q); r.Spot.View == Blind || r.seenBy(q) > r.Seen {
		r.Spot = held
		return false
	}
	r.Nearest = 0
	return true
}

// Doubt leaves a spot that the body has all but got to, and still shows at. One that it settled at may hide it by a
// hair, and an ally or its own wheels may keep it from the last inch.
func (r *Refuge) Doubt(q *Query, hidden bool, dt float64) {
	if r.Shown += dt; hidden || r.Seen > 0 || r.Spot.Length(q.At) > q.Radius/2 {
		r.Shown = 0
	}
	if r.Shown < showTime {
		return
	}
	r.Shown = 0
	if _, ducking := spots.Conceals(&q.Walker, q.At, q.threats[0]); !ducking || !r.Spot.Low { // or else it is looking over the top
		r.Leave()
	}
}
