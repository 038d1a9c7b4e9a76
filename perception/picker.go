package perception

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/dice"
	"github.com/skulk-go/skulk/perception/geom"
)

// Pick is the answer to a Query. It is zero if there is none.
type Pick struct {
	Found bool
	Point mgl64.Vec2 `unit:"length"`
	Score float64    // as it is on this tick
}

// Picker is the state of one query: the answer that it holds, and how far it has got in looking for a better one.
// It is plain data, with no pointers. The zero Picker is ready.
type Picker struct{ state pickerState }

// pickerState is saved by the names of its fields. It holds no scores, since those of another tick are of no use.
type pickerState struct {
	Held   mark
	Hasty  bool    // Held was taken before its pass ended, and so does not stick
	Waited float64 // seconds for which this pass has left it with no answer
	Rest   float64 // seconds until the next pass
	Tick   uint64  // of the last call
	Passes uint64  // that have ended
	Pass   pass
}

// pass is one look at all the places.
type pass struct {
	Best  mark
	First int64   // the index at which the present window starts
	Done  int64   // how many of that window are dealt with, in order of their bounds; or how many rounds of refining
	Step  float64 // how far from Best it refines, or 0 until it does
}

// mark is a place that is kept from tick to tick.
type mark struct {
	At    geom.Vec
	Index int64
	Found bool
}

// markOf turns -0 into 0, so that equal states are saved as equal bytes.
func markOf(at geom.Vec, index int) mark { return mark{at.Add(geom.Vec{}), int64(index), true} }

const (
	longestRest = 0.5      // seconds after a dear pass; the shortest is half of it
	longestHush = 0.25     // seconds for which a pass keeps its best so far to itself
	tries       = 4        // passes in a row over spots, each between the places of the others, while it finds nothing
	usualDt     = 1.0 / 60 // for a percept that has none
	sitePick    = 1<<61 + 32
)

// Pick returns the answer to a query. Call it once on each tick on which the answer is wanted.
//
// It holds an answer until that fails a test, goes out of reach or leaves the list, or until another is clearly
// better. The work of one call is bounded, so a dear search may take several ticks to find its first answer.
func (k *Picker) Pick(p *Percept, q Query) Pick {
	state := &k.state
	elapsed := state.keepTime(p)
	h := hunt{percept: p, scout: borrowScout(p, q.From.area), pass: &state.Pass, drift: p.drift(elapsed)}
	defer h.scout.release()

	held := state.review(&h, &q)
	if state.Rest == 0 {
		held = state.search(&h, &q, held, elapsed)
	}
	if q.Claim && held.Found && p.sensor != nil && !p.sensor.state.Picked.Held { // groups list their most urgent member first
		p.sensor.state.Picked = Claim{Held: true, Point: held.Point}
	}
	return held
}

// keepTime returns the seconds since the last call, and lets them pass.
func (s *pickerState) keepTime(p *Percept) (elapsed float64) {
	elapsed = float64(min(measureOr(p.Dt, usualDt), maxCoordinate) * float64(max(p.Tick-s.Tick, 1)))
	s.Tick, s.Rest = p.Tick, max(s.Rest-elapsed, 0)
	return elapsed
}

// drift returns how far an element of a list may move in some time, and be taken for the same.
func (p *Percept) drift(seconds float64) float64 {
	body := Body{Radius: p.Self.Radius, Speed: p.Self.Speed}
	return float64(2*body.radius()) + float64(2*body.speed()*min(seconds, longestRest))
}

// review judges the held answer and the best of the pass as they are now. The pass has skipped what could not beat
// them, so it starts again if that leaves the agent with no answer.
func (s *pickerState) review(h *hunt, q *Query) (held Pick) {
	wasHeld, wasBest := s.Held.Found, s.Pass.Best.Found
	held, h.best = h.review(q, &s.Held), h.review(q, &s.Pass.Best)
	if !held.Found && (wasHeld || wasBest && !h.best.Found) {
		s.Pass, s.Hasty, s.Rest, s.Waited = pass{Best: s.Pass.Best}, false, 0, longestHush
	}
	return held
}

// search goes on with the pass for one tick, and returns the answer that is then held.
func (s *pickerState) search(h *hunt, q *Query, held Pick, elapsed float64) Pick {
	h.barred, h.bar = held.Found && !s.Hasty, held.Score+q.margin(held.Score)
	resumed := s.Pass != pass{}
	if !h.advance(q, s.Held, held, s.Passes) {
		if !held.Found && h.best.Found && s.Waited >= longestHush {
			s.Held, s.Hasty = s.Pass.Best, true
			return h.best
		}
		if resumed {
			s.Waited = min(s.Waited+elapsed, longestHush)
		}
		return held
	}
	if h.best.Found && (!h.barred || h.best.Score > h.bar) {
		s.Held, held = s.Pass.Best, h.best
	}
	s.Pass, s.Hasty, s.Waited = pass{}, false, 0
	if resumed || !q.From.listed() || q.From.count > few {
		s.Passes, s.Rest = s.Passes+1, h.percept.rest()
	}
	if !held.Found && q.From.generator == spotsGenerator && s.Passes%tries != 0 {
		s.Rest = 0
	}
	return held
}

// rest draws a pause, so that agents that searched on one tick do so on different ones next.
func (p *Percept) rest() float64 {
	body := Body{ID: p.Self.ID, Position: p.Self.Position}
	if !geom.From(body.Position).Finite() { // processors differ in the bits of NaN
		body.Position = mgl64.Vec2{}
	}
	return float64(longestRest / 2 * (1 + dice.Roll(p.Seed, body.serial(), p.Tick, sitePick)))
}
