package perception

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
	"github.com/skulk-go/skulk/perception/internal/route"
	"github.com/skulk-go/skulk/perception/internal/spares"
	"github.com/skulk-go/skulk/perception/internal/spots"
)

// scout generates the places of an area, and tells which of them are of use to a body. It is borrowed for one call.
type scout struct {
	area
	search   spots.Search
	open     bool          // there are no walls
	way      *route.Search // from the body, once it is needed
	surveyed bool
	points   []geom.Vec
	ranking  spots.Ranking
}

// How far apart spots lie, as shares of the reach. A list is finer, since nobody can look between its places.
const (
	listPitch   = 1.0 / 25
	searchPitch = 1.0 / 9
)

// castEffort is how many legs of a way one call may ask a game's own ray cast about.
const castEffort = 2000

var scouts = spares.Pool[scout]{New: func() *scout {
	return &scout{search: spots.NewSearch(), points: make([]geom.Vec, 0, 4096), ranking: make(spots.Ranking, 0, 2*window)}
}}

func borrowScout(p *Percept, a area) *scout {
	s := scouts.Get()
	s.area, s.surveyed = a, false
	if a.generator == noGenerator {
		return s
	}
	level, _ := p.terrain()
	walls, indexed := level.(*indexTerrain)
	s.search.Walker, s.search.Ways.Effort, s.open = p.body(), castEffort, indexed && walls.index.Len() == 0
	doorCost := 0.0
	if p.ways != nil {
		doorCost = p.ways.doorCost
	}
	if !s.open {
		s.search.Ways.Graph = level.graph(s.search.Radius, doorCost)
	}
	return s
}

func (s *scout) release() {
	if s.way != nil {
		s.way.Close()
	}
	s.way, s.search.Walker = nil, ground.Walker{}
	s.search.Ways.Release()
	scouts.Put(s)
}

// span is as much of the reach as is searched.
func (s *scout) span() float64 { return min(s.reach, boundless*s.search.Radius) }

// pitch is the distance between spots.
func (s *scout) pitch(share float64) float64 { return max(float64(share*s.span()), s.search.Radius) }

// generate returns the candidates, which differ from pass to pass. They last until the next call.
func (s *scout) generate(share float64, pass uint64) []geom.Vec {
	if !s.sound(s.search.At) {
		return nil
	}
	s.surveyed = true
	eye := s.search.Standing(s.point)
	if s.generator == shadowsGenerator {
		s.search.Survey(eye, s.span())
		s.search.AddShadows()
		s.search.AddLees()
	} else {
		s.search.SurveyRound(eye, s.span())
		s.search.AddSpread(s.pitch(share), pass)
	}
	s.points = s.search.AppendCandidates(s.points[:0])
	return s.points
}

// covers reports whether a place is within reach.
func (s *scout) covers(at geom.Vec) bool {
	centre := s.point
	if s.generator == shadowsGenerator {
		centre = s.search.At
	}
	return s.sound(s.search.At) && at.Dist(centre) <= s.reach
}

// suits reports whether the body fits at a place, and whether one that should be in shadow is.
func (s *scout) suits(at geom.Vec) bool {
	body := &s.search.Walker
	if !spots.Fits(body, at) {
		return false
	}
	return s.generator != shadowsGenerator || !body.Terrain.Sees(s.point, body.Standing(s.point).Eye(), body.Standing(at).Crouched())
}

// reaches reports whether the body can walk to a place. A game's own ray cast shows ways only after a survey, so
// without one it is taken that a way once found is still there.
func (s *scout) reaches(at geom.Vec) bool {
	ways := &s.search.Ways
	switch {
	case s.open || ways.Graph == nil && !s.surveyed:
		return true
	case ways.Graph == nil:
		_, found := ways.To(at, math.Inf(1))
		return found
	case s.way == nil:
		s.way = ways.Graph.From(s.search.At)
	}
	return s.way.Joins(at)
}
