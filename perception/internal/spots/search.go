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
	candidates heap
}

type candidate struct {
	at    geom.Vec
	bound float64 // it cannot cost less
}

// NewSearch returns one with room for most levels.
func NewSearch() Search {
	return Search{Ways: route.NewFinder(), outline: ground.NewOutline(), shadows: make([]shadow, 0, 256), candidates: make(heap, 0, 4096)}
}

// Survey learns the corners within reach of the body, and the shadows that an eye casts there.
func (s *Search) Survey(eye ground.Upright, reach float64) {
	s.eye, s.centre, s.reach, s.candidates = eye, s.At, reach, s.candidates[:0]
	s.Terrain.Survey(&s.outline, s.At, eye.At, s.Radius, reach)
	s.Ways.Reset(&s.Walker, &s.outline, reach)
	s.findShadows()
}

// Add adds a candidate, if it is within reach as the crow flies.
func (s *Search) Add(at geom.Vec) {
	if far := s.centre.Dist(at); far <= s.reach {
		s.candidates = append(s.candidates, candidate{at, far})
	}
}

// Cheapest uses up the candidates. It yields each with its bound, which is its distance plus what least says of it,
// lowest first, for as long as that is below *best and there is effort left.
func (s *Search) Cheapest(least func(at geom.Vec) float64, best *float64) iter.Seq2[geom.Vec, float64] {
	return func(yield func(geom.Vec, float64) bool) {
		for i := range s.candidates {
			s.candidates[i].bound += least(s.candidates[i].at)
		}
		s.candidates.order()
		for more := true; more && len(s.candidates) > 0 && s.candidates[0].bound < *best && s.Ways.Effort > 0; {
			next := s.candidates.pop()
			more = yield(next.at, next.bound)
		}
		s.candidates = s.candidates[:0]
	}
}

// heap is a binary heap of candidates with the lowest bound on top. Most are never taken, so sorting would be waste.
type heap []candidate

func (h heap) order() {
	for i := len(h)/2 - 1; i >= 0; i-- {
		h.sink(i)
	}
}

func (h *heap) pop() candidate {
	top, last := (*h)[0], len(*h)-1
	(*h)[0] = (*h)[last]
	*h = (*h)[:last]
	h.sink(0)
	return top
}

func (h heap) sink(i int) {
	for child := 2*i + 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1].bound < h[child].bound {
			child++
		}
		if h[i].bound <= h[child].bound {
			return
		}
		h[i], h[child] = h[child], h[i]
	}
}
