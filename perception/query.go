package perception

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/spots"
)

// Query asks for the best of some places. Any of its functions may be nil. They may be asked about a place many times
// or never, in any order, and are not kept.
type Query struct {
	From  Places
	Sift  func(Place) bool    // cheap tests, asked first
	Bound func(Place) float64 // cheap, and never below Score. With no Score it is the score
	Test  func(Place) bool    // costly tests, asked only of places that could still win
	Score func(Place) float64 // costly. The highest wins, the first of a list on a tie, and NaN never. With no Bound either it is 0

	Stick float64 // by how much another must beat the held answer; a tenth of the size of the held score if 0, and nothing if negative
	Claim bool    // the answer becomes Sensor.Claim if it is the tick's first, and places that are Claimed are passed over. It needs NeedClaims
}

// border returns a place that passes the cheap tests, close to where they begin to fail.
func (q *Query) border(in, out geom.Vec) geom.Vec {
	for range 5 {
		if middle := in.Add(out).Scale(0.5); q.sifts(middle, refinedIndex) {
			in = middle
		} else {
			out = middle
		}
	}
	return in
}

func (q *Query) sifts(at geom.Vec, index int) bool {
	return at.Finite() && (q.Sift == nil || q.Sift(Place{at.Vec2(), index}))
}

// enter appends a place, if it passes the cheap tests.
func (q *Query) enter(to spots.Ranking, at geom.Vec, index int) spots.Ranking {
	if !q.sifts(at, index) {
		return to
	}
	return q.rank(to, at, index)
}

// rank appends a place with its bound.
func (q *Query) rank(to spots.Ranking, at geom.Vec, index int) spots.Ranking {
	bound := 0.0
	if q.Bound != nil {
		bound = q.Bound(Place{at.Vec2(), index})
	}
	if q.Score != nil && (q.Bound == nil || math.IsNaN(bound)) {
		bound = math.Inf(1)
	}
	if math.IsNaN(bound) {
		return to
	}
	return append(to, spots.Candidate{At: at, Bound: bound, Index: index})
}

// margin returns by how much a score must be beaten.
func (q *Query) margin(score float64) float64 {
	switch {
	case q.Stick != 0 && !math.IsNaN(q.Stick):
		return max(q.Stick, 0)
	case geom.Finite(score):
		return math.Abs(score) / 10
	}
	return 0
}
