package perception

// What an agent senses goes to the stock choice of cover here, and that choice into its percept.

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/cover"
	"github.com/skulk-go/skulk/perception/internal/ground"
	"github.com/skulk-go/skulk/perception/internal/route"
	"github.com/skulk-go/skulk/perception/internal/spots"
)

const (
	dashRadii = 30  // past this walk, it would sooner back off than run toward the enemy
	maxRivals = 128 // allies whose claims it minds, nearest first

	// In a press of bodies each searches only once in pressPause, at a moment of its own, or all would on one tick.
	pressBodies = 24 // within pressRadii, which they cover an eighth of
	pressRadii  = 13
	pressPause  = 1.0 // seconds
)

type shelter struct {
	cover.Refuge
	Stale   bool // the walls have changed since the spot was last checked
	Fresh   bool // it was chosen on the last tick, before allies could know
	Pressed bool // at the last search
}

// Claim returns the agent's roles, and its hold on the first place that a Query has claimed on this tick, or else on its
// cover. Copy it to the agent's Body after each tick, for allies to see.
func (s *Sensor) Claim() Claim {
	claim := s.state.Picked
	if r := &s.state.Shelter; r.Held && !claim.Held {
		claim = Claim{Held: true, Point: r.Spot.End.Vec2()}
	}
	claim.Roles = s.state.Roles
	return claim
}

func (s *Sensor) keepCover(crowd *Crowd, self *Body, glanced bool) {
	r, known, p := &s.state.Shelter, s.state.Enemies, &s.percept
	if p.Cover = (Cover{}); len(known) == 0 || known[0].Glimpse {
		*r = shelter{}
		return
	}
	r.Stale = r.Stale || s.wallsMoved || s.mapless
	r.Haunts.Note(int64(known[0].ID), known[0].Body.At, p.Self.Radius, p.Dt, s.memory)
	if r.Wait(p.Dt); !r.Held && r.Pause > 0 {
		return
	}

	var q cover.Query
	q.Walker = ground.Walker{Terrain: s.knownGround(), At: geom.From(self.Position), Radius: p.Self.Radius, Height: s.height, Sight: s.reach.sight}
	q.Costs, q.Range, q.Dash, q.Heading = s.costs, s.reach.cover, dashRadii*q.Radius, known[0].Velocity
	q.Facing = geom.From(p.Self.Facing)
	for i := range min(len(known), cover.MaxThreats) {
		if !known[i].Glimpse {
			q.AddThreat(known[i].Body)
		}
	}
	if r.Held && glanced {
		r.Check(&q, r.Stale)
		r.Stale = false
	}
	if r.Held {
		r.Follow(&q, glanced)
		r.Doubt(&q, s.state.Gaze.Hidden, p.Dt)
	}
	if r.Held && r.Fresh && outclaimed(crowd, self, r.Spot.End, 2*q.Range) {
		r.Leave()
	}
	if r.Fresh = r.Held && s.state.Gaze.Hidden && r.Settle(&q, p.Dt); !r.Held && r.Pause <= 0 {
		s.searchCover(&q, crowd, self)
	}
	if r.Held {
		p.Cover.set(&r.Spot, &q.Walker)
	}
}

func (s *Sensor) searchCover(q *cover.Query, crowd *Crowd, self *Body) {
	r, rest, wasPressed := &s.state.Shelter, math.Inf(-1), s.state.Shelter.Pressed
	if r.Pressed = pressed(crowd, self); r.Pressed && !wasPressed {
		r.Pause = 0.8 * pressPause * s.percept.Random(siteSearch)
		return
	}
	if known := s.state.Enemies; r.Pressed {
		rest, q.Hurried = pressPause, len(known) == cap(known)
	}
	var room [cover.MaxClaims]geom.Vec
	taken, met := room[:0], 0
	crowd.allies(self, q.At, 2*q.Range, func(ally *Body) bool {
		if spot := geom.From(ally.Claim.Point); ally.Claim.Held && spot.Dist(q.At) < q.Range+float64(3*q.Radius) {
			taken = append(taken, spot)
		}
		met++
		return len(taken) < len(room) && met < maxRivals
	})
	q.Graph, q.Company = s.coverGraph(q.Radius), met > 0
	r.Search(q, taken, rest)
	r.Stale, r.Fresh = false, true
}

// coverGraph crosses no shut door, which would be too slow a way to cover.
func (s *Sensor) coverGraph(radius float64) *route.Graph { return s.known().graph(radius, math.Inf(1)) }

func pressed(crowd *Crowd, self *Body) bool {
	count := 0
	for other := range crowd.Near(self.Position, pressRadii*self.radius(), 0) {
		if other.fights() {
			count++
		}
		if count > pressBodies {
			return true
		}
	}
	return false
}

// outclaimed reports whether an ally with a lower ID chose the same spot.
func outclaimed(crowd *Crowd, self *Body, spot geom.Vec, reach float64) (lost bool) {
	met := 0
	crowd.allies(self, spot, reach, func(ally *Body) bool {
		lost = ally.Claim.Held && ally.ID < self.ID && spots.Crowds(spot, geom.From(ally.Claim.Point), self.radius())
		met++
		return !lost && met < maxRivals
	})
	return lost
}
