package behaviors_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/schedule"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

var crowdSeeds = flag.Int("crowd-seeds", 1, "how many seeds the tests of crowds try")

// swap is a crowd whose members each go to a goal.
type swap struct {
	walls       []perception.Wall
	from, goals []vec
}

func box(x0, y0, x1, y1 float64) []perception.Wall {
	a, b, c, d := vec{x0, y0}, vec{x1, y0}, vec{x1, y1}, vec{x0, y1}
	return []perception.Wall{{A: a, B: b}, {A: b, B: c}, {A: c, B: d}, {A: d, B: a}}
}

func circle(count int, radius float64) (s swap) {
	for i := range count {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(count))
		s.from, s.goals = append(s.from, vec{cos, sin}.Mul(radius)), append(s.goals, vec{cos, sin}.Mul(-radius))
	}
	return s
}

// blocks adds two blocks on the x axis, with their fronts so far from zero, that change places.
func (s swap) blocks(deep, wide int, apart, front float64) swap {
	for i := range 2 * deep * wide {
		at := vec{front + apart*float64(i/2/wide), apart * (float64(i/2%wide) - float64(wide-1)/2)}
		if i%2 == 0 {
			at[0] = -at[0]
		}
		s.from, s.goals = append(s.from, at), append(s.goals, vec{-at[0], at[1]})
	}
	return s
}

// gate is a room of 41 by 20, halved by a wall with one way through.
func gate(wide, long float64) swap {
	side := 20 + long/2
	return swap{walls: slices.Concat(box(-side, -10, side, 10), box(-long/2, -10, long/2, -wide/2), box(-long/2, wide/2, long/2, 10))}
}

func crossroads() swap {
	s := swap{walls: slices.Concat(box(-25, -25, 25, 25), box(2, 2, 25, 25), box(-25, 2, -2, 25), box(2, -25, 25, -2), box(-25, -25, -2, -2))}.blocks(8, 3, 1.2, 10)
	return swap{s.walls, append(s.from, s.turned(math.Pi/2).from...), append(s.goals, s.turned(math.Pi/2).goals...)}
}

func (s swap) turned(angle float64) (t swap) {
	sin, cos := math.Sincos(angle)
	turn := func(v vec) vec { return vec{cos*v[0] - sin*v[1], sin*v[0] + cos*v[1]} }
	for _, w := range s.walls {
		t.walls = append(t.walls, perception.Wall{A: turn(w.A), B: turn(w.B)})
	}
	for i := range s.from {
		t.from, t.goals = append(t.from, turn(s.from[i])), append(t.goals, turn(s.goals[i]))
	}
	return t
}

// shaken moves the starts a little and, for all but the first seed, turns the whole.
func (s swap) shaken(seed int) swap {
	r := rand.New(rand.NewPCG(uint64(seed), 7))
	s = s.turned(float64(min(seed, 1)) * 2 * math.Pi * r.Float64())
	for i := range s.from {
		s.from[i] = s.from[i].Add(vec{r.Float64() - 0.5, r.Float64() - 0.5}.Mul(0.08))
	}
	return s
}

func (s swap) arrived(bodies []perception.Body) (count int) {
	for i := range bodies {
		if bodies[i].Position.Sub(s.goals[i]).Len() < bodies[i].Radius {
			count++
		}
	}
	return count
}

// inSimulator returns the seconds until all default bodies are at their goals at once, or a limit.
func (s swap) inSimulator(seed int, limit float64) float64 { return play(s, s.world(seed, 60), limit) }

func (s swap) world(seed int, rate float64) *sim2d.World {
	w := sim2d.New(&level.Level{Walls: s.walls}, sim2d.Config{Seed: uint64(seed), Rate: rate, Workers: 1})
	for i := range s.from {
		w.Add(sim2d.Spec{At: s.from[i]}, behaviors.NewGoTo(s.goals[i]))
	}
	return w
}

func play(s swap, w *sim2d.World, limit float64) float64 {
	for w.Time() < limit && s.arrived(w.Bodies()[:len(s.from)]) < len(s.from) {
		w.Step()
	}
	return w.Time()
}

// inOwnLoop is the same for slow walkers in a game in which nothing collides. It also returns the worst overlap of
// two bodies, or of a body and a wall, in diameters.
func (s swap) inOwnLoop(seed int, limit float64) (seconds, overlap float64) {
	const radius = 0.3
	g := newGame(s, radius, 1.4, seed)
	for ; seconds < limit && s.arrived(g.bodies) < len(g.bodies); seconds += gameTick {
		g.step()
		g.crowd.Update(g.bodies)
		for i, body := range g.bodies {
			for other := range g.crowd.Near(body.Position, radius, 0) {
				if other.ID != i {
					overlap = max(overlap, 1-other.Position.Sub(body.Position).Len()/(2*radius))
				}
			}
			if !g.walls.Clear(body.Position, body.Position, 0.9*radius, perception.Walking(1, 1)) {
				overlap = 1
			}
		}
	}
	return seconds, overlap
}

var swaps = map[string]swap{
	"100 across a circle":              circle(100, 15),
	"50 and 50 through a 2 m door":     gate(2, 1).blocks(5, 10, 1.5, 7),
	"50 and 50 through a corridor":     gate(4, 20).blocks(5, 10, 1.5, 14),
	"50 and 50 inside a corridor":      swap{walls: box(-30, -2, 30, 2)}.blocks(17, 3, 1.25, 5),
	"20 and 20 through a 1.2 m door":   gate(1.2, 1).blocks(4, 5, 1.5, 5),
	"10 and 10 through a thin slit":    gate(0.96, 0).blocks(1, 10, 1, 5),
	"5 and 5 through a narrow passage": gate(1.2, 8).blocks(1, 5, 1.5, 7),
	"four streams at a crossroads":     crossroads(),
}

var slowSwaps = map[string]swap{
	"circle":   circle(100, 15),
	"2 m door": gate(2, 1).blocks(5, 10, 1.5, 7),
	"1 m door": gate(1, 1).blocks(5, 10, 1.5, 7),
}

func TestCrowdsThatSwapSidesAllArrive(t *testing.T) {
	for name, s := range swaps {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var times []float64
			for seed := range *crowdSeeds {
				times = append(times, math.Round(s.shaken(seed).inSimulator(seed, 90)))
			}
			t.Log("seconds:", times)
			assert.Less(t, slices.Max(times), 90.0)
		})
	}
}

func TestCrowdsArriveWithoutOverlapWhereNothingCollides(t *testing.T) {
	for name, s := range slowSwaps {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var times, overlaps []float64
			for seed := range *crowdSeeds {
				seconds, overlap := s.shaken(seed).inOwnLoop(seed, 180)
				times, overlaps = append(times, math.Round(seconds)), append(overlaps, overlap)
			}
			t.Log("seconds:", times, "worst overlap:", slices.Max(overlaps))
			assert.Less(t, slices.Max(times), 180.0)
			assert.Less(t, slices.Max(overlaps), 0.1)
		})
	}
}

func TestCrowdsThatSeldomThinkStillGetThroughADoor(t *testing.T) {
	for _, c := range []struct{ door, rate, pause, limit float64 }{
		{1.2, 30, 0, 30}, {1.2, 15, 0, 90}, {1.2, 10, 0, 90}, {2, 10, 0, 90}, {1.2, 5, 0, 180},
		{1.2, 60, 0.1, 90}, {2, 60, 0.25, 180}, {2, 60, 0.5, 300}, {1.2, 60, 0.5, 300},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			var times []float64
			for seed := range *crowdSeeds {
				s := gate(c.door, 0.2).blocks(3, 7, 1.8, 6).shaken(seed)
				w := s.world(seed, c.rate)
				if c.pause > 0 {
					w.Schedule(&schedule.Scheduler{Near: 1, Far: 2, Longest: c.pause}, w.Add(sim2d.Spec{At: vec{99, 99}}, nil))
				}
				times = append(times, math.Round(play(s, w, c.limit)))
			}
			t.Log("seconds:", times)
			assert.Less(t, slices.Max(times), c.limit)
		})
	}
}
