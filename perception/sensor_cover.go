package perception

import (
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/cover"
)

// A search is the dearest thing that a sensor does, and a new spot on every tick would make the agent
// dither. So it keeps its spot until there is a reason to leave: an enemy can see it, an ally has the
// better claim, the way is blocked, or the agent has gone elsewhere.

const (
	searchPause = 0.2 // seconds before it looks again for what it did not find
	toilPause   = 1.0 // seconds after the hardest search, so that a hard place costs a bounded share of time
	freeToil    = 0.4 // the share of that effort which needs no rest
	strayRadii  = 4   // how much farther than need be an agent may get from its spot, and keep it
	dashRadii   = 30  // past this walk, it would sooner back off than run toward the enemy
	flankMemory = 10  // seconds in which one lost spot fades
	maxFlanked  = 8
	maxClaims   = 32 // of allies, that a search steers clear of

	// In a press of bodies it looks only close by, and less often.
	pressBodies = 24 // within pressRadii, which they cover an eighth of
	pressRadii  = 14
	pressPause  = 1.0 // seconds, on average
)

// refuge is the cover that an agent holds.
type refuge struct {
	Spot    cover.Spot
	Pause   float64              // seconds until it may search again
	Rest    float64              // the part of that which even a lost spot must wait out
	Nearest float64              // the least walk that has been left
	Against [maxThreats]geom.Vec // where the threats were when the spot was last checked
	Flanked float64              // spots lost to a moving enemy, fading
	Held    bool
	Stale   bool  // the walls have changed since it was last checked
	Seen    uint8 // how many threats saw the spot when it was chosen
	Fresh   bool  // chosen on the last tick, before allies could know
	Pressed bool  // at the last search
}

// Claim returns the agent's hold on its cover. Copy it to the agent's Body after each tick, for allies to see.
func (s *Sensor) Claim() Claim {
	if r := &s.state.Refuge; r.Held {
		return Claim{Held: true, Point: r.Spot.Point.Vec2()}
	}
	return Claim{}
}

func (s *Sensor) senseCover(crowd *Crowd, self *Body, glanced bool) {
	r, known := &s.state.Refuge, s.state.Threats.all()
	s.percept.Cover = Cover{}
	if len(known) == 0 {
		*r, s.state.Haunts = refuge{}, haunts{}
		return
	}
	if !r.Pressed { // a hurried search has no use for them
		s.state.Haunts.note(&known[0], self.radius(), s.percept.Dt, s.config.Memory)
	}
	r.Pause, r.Rest = r.Pause-s.percept.Dt, r.Rest-s.percept.Dt
	if r.Flanked > 0 {
		r.Flanked = max(0, r.Flanked-s.percept.Dt/flankMemory)
	}
	if !r.Held && r.Pause > 0 {
		return
	}

	var q cover.Query
	ask(&q, s.ground, self, &s.config)
	q.Dash, q.Heading = dashRadii*q.Radius, known[0].Velocity
	var against [maxThreats]geom.Vec
	for i := range known {
		q.Threats.Add(known[i].Body)
		against[i] = known[i].Body.At
	}
	if r.Held && glanced && (against != r.Against || s.wallsChanged()) && !r.stillHides(&q) {
		r.leave()
		r.Flanked = min(r.Flanked+1, maxFlanked)
	}
	if r.Held && (!r.follow(&q, glanced) || r.Fresh && outclaimed(crowd, self, r.Spot.Point, r.claimRange(&q))) {
		r.leave()
	}
	if r.Fresh = false; !r.Held && r.Pause <= 0 {
		s.search(&q, crowd, self)
	}
	if glanced || r.Fresh {
		r.Against, r.Stale, s.edits = against, false, s.terrain.edits()
	}
	if r.Held {
		s.percept.Cover.set(&r.Spot, &q)
	}
}

// wallsChanged reports whether the walls may have changed since the spot was last checked.
func (s *Sensor) wallsChanged() bool {
	edits := s.terrain.edits()
	return s.state.Refuge.Stale || edits != s.edits || edits == untold
}

// claimRange is how far from a spot the allies may be that want it.
func (r *refuge) claimRange(q *cover.Query) float64 {
	if r.Pressed {
		return pressRadii * q.Radius
	}
	return 2 * q.Range
}

func (r *refuge) leave() {
	r.Held, r.Pause = false, r.Rest
}

// pressed reports whether so many bodies are close by that there is no way through them to distant cover.
func pressed(crowd *Crowd, q *cover.Query) bool {
	count := 0
	for other := range crowd.Near(q.From.Vec2(), (pressRadii-1)*q.Radius, 0) {
		if !other.Dead {
			count++
		}
		if count > pressBodies {
			return true
		}
	}
	return false
}

func (s *Sensor) search(q *cover.Query, crowd *Crowd, self *Body) {
	r, pause, wasPressed := &s.state.Refuge, float64(searchPause), s.state.Refuge.Pressed
	if r.Pressed = pressed(crowd, q); r.Pressed {
		s.state.Haunts = haunts{}
		pause = pressPause * (0.5 + s.percept.Random(siteSearch))
		if !wasPressed { // or a whole crowd that sees the enemy would search on one tick
			r.Pause = pause - pressPause/2
			return
		}
		q.Range, q.Hurried = min(q.Range, pressRadii*q.Radius), true
	}
	q.Flanked = r.Flanked
	s.state.Haunts.addTo(q)

	var taken [maxClaims]geom.Vec
	claims := 0
	for ally := range crowd.Near(self.Position, r.claimRange(q), 0) {
		if spot := geom.From(ally.Claim.Point); rival(self, ally) && claims < maxClaims && spot.Dist(q.From) < q.Range+float64(3*q.Radius) {
			taken[claims] = spot
			claims++
		}
	}
	r.Spot, r.Held = cover.Find(q, taken[:claims], nil)
	r.Rest = float64((q.Toil - freeToil) * toilPause)
	if r.Pressed {
		r.Rest = pause
	}
	r.Pause, r.Fresh = max(pause, r.Rest), true
	if r.Held {
		r.Nearest, r.Seen = r.Spot.Distance(q.From), r.seenBy(q)
	}
}

// stillHides checks the spot against threats or walls that have moved, and mends its peek point.
// A spot that has lost its last place to shoot from is no longer what was chosen.
func (r *refuge) stillHides(q *cover.Query) bool {
	spot := &r.Spot
	// It does not matter which of them see it, or the agent would shuttle between two that flank it.
	if seen := r.seenBy(q); seen > r.Seen || int(seen) == len(q.Threats.All()) {
		return false
	}
	if r.Pause <= 0 && !q.Overlooks(spot.Peek) {
		r.Pause = searchPause
		wasBlind := spot.View == cover.Blind
		spot.Peek, spot.View = q.Outlook(spot)
		return wasBlind || spot.View != cover.Blind
	}
	return true
}

// seenBy counts the threats that see the spot, and makes the spot low if that hides it from one.
func (r *refuge) seenBy(q *cover.Query) (count uint8) {
	r.Spot.Low = false
	for _, threat := range q.Threats.All() {
		hidden, low := q.Conceals(r.Spot.Point, threat)
		r.Spot.Low = r.Spot.Low || low
		if !hidden {
			count++
		}
	}
	return count
}

// follow drops the bends that the agent no longer needs, and reports whether the way is still good.
// Between glances it does not look at the walls.
func (r *refuge) follow(q *cover.Query, glanced bool) bool {
	spot := &r.Spot
	for spot.Bends > 0 && (q.From.Dist(spot.Next()) < q.Radius/16 || glanced && q.Terrain.Clear(q.From, spot.Stop(int(spot.Bends)-1), q.Radius)) {
		spot.Bends--
	}
	left := spot.Distance(q.From)
	r.Nearest = min(r.Nearest, left)
	if left < q.Radius/2 || !glanced {
		return true
	}
	outing := spot.Peek.Dist(spot.Point)
	if spot.View == cover.Bent {
		outing = spot.Peek.Dist(spot.Door) + spot.Door.Dist(spot.Point)
	}
	if left > max(r.Nearest, outing)+float64(strayRadii*q.Radius) {
		return false
	}
	if spot.Bends == 0 && !slides(q, spot.Point) { // it has gone out by the door
		spot.Way[0], spot.Bends = spot.Door, 1
	}
	return slides(q, spot.Next())
}

// slides reports whether the agent gets to a point by heading straight for it. It slides past a corner
// that it only brushes.
func slides(q *cover.Query, to geom.Vec) bool { return q.Terrain.Clear(q.From, to, q.Radius*0.6) }

// outclaimed reports whether an ally with a lower ID chose the same spot.
func outclaimed(crowd *Crowd, self *Body, spot geom.Vec, reach float64) bool {
	for ally := range crowd.Near(spot.Vec2(), reach, 0) {
		if rival(self, ally) && ally.ID < self.ID && cover.Crowds(spot, geom.From(ally.Claim.Point), self.radius()) {
			return true
		}
	}
	return false
}

func rival(self, other *Body) bool {
	return other.Claim.Held && !other.Dead && !self.Hostile(other) && !other.is(self)
}
