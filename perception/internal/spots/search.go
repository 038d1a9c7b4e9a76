// Package spots finds places for a body, with no markers in the level. It knows no tactics: a user of it
//
//  1. surveys the walls around the body, for some eye,
//  2. adds candidates from any of the generators (generate.go, spread.go),
//  3. takes them in order of the least that they could cost, until none of the rest can win,
//  4. and puts each to its own choice of tests (tests.go, peek.go) and scores.
//
// All lengths are multiples of the body's radius, so a level's units make no difference.
package spots

import (
	"iter"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
	"github.com/skulk-go/skulk/perception/internal/route"
)

// Search is the memory of one search. It is too large for each agent to own one.
type Search struct {
	ground.Walker
	Ways route.Finder // from the body. Its Effort is the whole search's, and tests should spend it too

	eye        ground.Upright
	centre     geom.Vec // of what is within reach
	reach      float64
	outline    ground.Outline
	shadows    []shadow
	candidates Ranking
}

// NewSearch returns one with room for most levels.
func NewSearch() Search {
	return Search{Ways: route.NewFinder(), outline: ground.NewOutline(), shadows: make([]shadow, 0, 256), candidates: make(Ranking, 0, 4096)}
}

// Survey learns the corners within reach of the body, and the shadows that an eye casts there.
func (s *Search) Survey(eye ground.Upright, reach float64) {
	s.eye, s.centre, s.reach, s.candidates = eye, s.At, reach, s.candidates[:0]
	s.Terrain.Survey(&s.outline, s.At, eye.At, s.Radius, reach)
	s.Ways.Reset(&s.Walker, &s.outline, reach)
	s.findShadows(s.Standing)
}

// Add adds a candidate, if it is within reach as the crow flies.
func (s *Search) Add(at geom.Vec) {
	if far := s.centre.Dist(at); far <= s.reach {
		s.candidates = append(s.candidates, Candidate{At: at, Bound: -far})
	}
}

// Cheapest uses up the candidates. It yields each with its bound, which is its distance plus what least says of it,
// lowest first, for as long as that is below *best and there is effort left.
func (s *Search) Cheapest(least func(at geom.Vec) float64, best *float64) iter.Seq2[geom.Vec, float64] {
	return func(yield func(geom.Vec, float64) bool) {
		for i := range s.candidates {
			s.candidates[i].Bound -= least(s.candidates[i].At)
		}
		s.candidates.Order()
		for more := true; more && len(s.candidates) > 0 && -s.candidates[0].Bound < *best && s.Ways.Effort > 0; {
			next := s.candidates.Pop()
			more = yield(next.At, -next.Bound)
		}
		s.candidates = s.candidates[:0]
	}
}
