package duel

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/internal/dice"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
)

// Rivals returns the ready-made kinds, and one for each behavior of a .grl file.
func Rivals(file string) (sim2d.Roster, error) {
	program, err := grl.Load(file)
	if err != nil {
		return nil, err
	}
	roster := agents.Roster()
	for _, name := range program.Behaviors() {
		network, err := program.Network(name)
		if err != nil {
			return nil, err
		}
		roster[name] = sim2d.Thinking(func(spec sim2d.Spec) (behaviors.Behavior, error) { return network.New(spec.Params) })
	}
	return roster, nil
}

// stagehand finds places for more agents in a duel.
type stagehand struct {
	*Duel
	walls *perception.Index
	draws uint64
}

func newStagehand(d *Duel) *stagehand {
	return &stagehand{Duel: d, walls: perception.NewIndex(d.Level.Walls)}
}

func (s *stagehand) between(low, high float64) float64 {
	s.draws++
	return low + (high-low)*dice.Roll(s.Seed, 1, s.draws, 1)
}

func (s *stagehand) body(at mgl64.Vec2) *perception.Body {
	return &perception.Body{Position: at, Radius: 0.4 * s.Level.Metre, Height: 1.75 * s.Level.Metre, Feet: s.walls.Floor(at)}
}

func (s *stagehand) walks(from, to mgl64.Vec2) bool {
	body := s.body(to)
	return s.Level.Walkable(to) && s.walls.Clear(from, to, 1.1*body.Radius, perception.Walking(body.Height, s.Level.Step))
}

func (s *stagehand) sees(a, b mgl64.Vec2) bool {
	return s.walls.Sees(s.body(a).Sightline(s.body(b))) && s.walls.Sees(s.body(b).Sightline(s.body(a)))
}

// around draws a free place some metres from another that passes a test.
func (s *stagehand) around(centre mgl64.Vec2, nearest, farthest float64, suits func(a, b mgl64.Vec2) bool) (at mgl64.Vec2, found bool) {
	for range 300 {
		at = geom.From(centre).Add(geom.Polar(s.between(0, 2*math.Pi)).Scale(s.between(nearest, farthest) * s.Level.Metre)).Vec2()
		found = s.walks(at, at) && suits(centre, at)
		for _, other := range s.Agents {
			found = found && other.At.Sub(at).Len() > s.Level.Metre
		}
		if found {
			break
		}
	}
	return at, found
}

func bearing(from, to mgl64.Vec2) float64 { return geom.From(to).Sub(geom.From(from)).Angle() }
