package behaviors_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

// game is a user's own loop, in which nothing collides.
type game struct {
	walls  *perception.Index
	bodies []perception.Body
	brains []*behaviors.GoTo
	senses []*perception.Sensor
	moves  []behaviors.Proposal
	crowd  perception.Crowd
}

const gameTick = 1.0 / 30

func newGame(s swap, radius, speed float64, seed int) *game {
	g := &game{walls: perception.NewIndex(s.walls), moves: make([]behaviors.Proposal, len(s.from))}
	for i := range s.from {
		g.bodies = append(g.bodies, perception.Body{ID: i, Position: s.from[i], Radius: radius, Speed: speed})
		g.brains = append(g.brains, behaviors.NewGoTo(s.goals[i]))
		g.senses = append(g.senses, perception.NewSensor(g.walls, perception.Config{Needs: g.brains[i].Needs(), Seed: uint64(seed)}))
	}
	return g
}

func (g *game) step() {
	g.crowd.Update(g.bodies)
	for i := range g.bodies {
		g.moves[i] = g.brains[i].Propose(g.senses[i].SenseIn(&g.crowd, &g.bodies[i], gameTick))
	}
	for i := range g.bodies {
		b := &g.bodies[i]
		b.Velocity = g.moves[i].Vector.Mul(b.Speed)
		b.Position = b.Position.Add(b.Velocity.Mul(gameTick))
	}
}

func (g *game) play(seconds float64) {
	for range int(seconds / gameTick) {
		g.step()
	}
}

// twoWays is a room halved by a wall, with a gap on the way from (2, 0) to (18, 0) and one at the far end.
func twoWays(more ...perception.Wall) swap {
	halves := []perception.Wall{{A: vec{10, -5}, B: vec{10, -1}}, {A: vec{10, 1}, B: vec{10, 13}}}
	return swap{slices.Concat(more, box(0, -5, 20, 15), halves), []vec{{2, 0}}, []vec{{18, 0}}}
}

var gap = perception.Wall{A: vec{10, -1}, B: vec{10, 1}}

func TestItTakesAnotherWayOnTheTickAfterItsOwnIsShutOrOpened(t *testing.T) {
	g := newGame(twoWays(), 0.4, 5, 0)
	g.play(0.5)
	assert.Equal(t, vec{1, 0}, g.moves[0].Vector)
	shutter := g.walls.Add(gap)
	g.step()
	assert.Greater(t, g.moves[0].Vector[1], 0.8)
	g.walls.Remove(shutter)
	g.step()
	assert.Less(t, math.Abs(g.moves[0].Vector[1]), 0.1)
	g.walls.Add(gap)
	g.play(8)
	assert.InDelta(t, 0, g.bodies[0].Position.Sub(vec{18, 0}).Len(), 0.05)
}

func TestItGoesAsNearAsItCanToASealedGoalAndOnWhenThatOpens(t *testing.T) {
	g := newGame(twoWays(gap, perception.Wall{A: vec{10, 13}, B: vec{10, 15}}), 0.4, 5, 0)
	g.play(3)
	assert.InDelta(t, 0, g.bodies[0].Position.Sub(vec{9.6, 0}).Len(), 0.05)
	assert.Zero(t, g.moves[0].Activation)
	g.walls.Remove(0)
	g.play(3)
	assert.InDelta(t, 18, g.bodies[0].Position[0], 0.05)
}

func TestItAsksForADoorAndWaitsForIt(t *testing.T) {
	door := gap
	door.Door = true
	g := newGame(twoWays(door), 0.4, 5, 0)
	g.play(1)
	assert.Zero(t, g.moves[0].Action)
	g.play(4)
	assert.Equal(t, behaviors.MustAction("open"), g.moves[0].Action)
	assert.InDelta(t, 9.6, g.bodies[0].Position[0], 0.02)
	door.Opening.Top = 2
	g.walls.Set(0, door)
	g.play(3)
	assert.InDelta(t, 18, g.bodies[0].Position[0], 0.05)
}

func TestACrowdSavedInMidJourneyGoesOnAlikeAndAllocatesNothing(t *testing.T) {
	s := gate(1.2, 1).blocks(2, 5, 1.5, 5)
	g := newGame(s, 0.4, 5, 0)
	for range 4 {
		g.play(1.5)
		loaded := newGame(s, 0.4, 5, 0)
		copy(loaded.bodies, g.bodies)
		for i := range g.bodies {
			for from, to := range map[behaviors.Saver]behaviors.Saver{g.brains[i]: loaded.brains[i], g.senses[i]: loaded.senses[i]} {
				saved, err := from.MarshalBinary()
				require.NoError(t, err)
				require.NoError(t, to.UnmarshalBinary(saved))
			}
		}
		g.play(1)
		loaded.play(1)
		require.Equal(t, g.bodies, loaded.bodies)
	}
	assert.Zero(t, testing.AllocsPerRun(1, func() { g.play(5) }))
}

func TestManyThatAskOnOneTickPlanOverSeveral(t *testing.T) {
	for _, ids := range []int{1, 0} {
		s := gate(2, 1).blocks(16, 16, 1, 2).shaken(0)
		g, setOff := newGame(s, 0.2, 5, 0), map[int]bool{}
		for i := range g.bodies {
			g.bodies[i].ID *= ids
		}
		for tick := 0.0; len(setOff) < len(s.from); tick++ {
			require.Less(t, tick*gameTick, 0.3)
			g.step()
			before := len(setOff)
			for i, move := range g.moves {
				if move.Vector != (vec{}) {
					setOff[i] = true
				}
			}
			assert.Less(t, len(setOff)-before, len(s.from)/3)
		}
	}
}

func TestOneThatHasArrivedStepsAsideAndGoesBack(t *testing.T) {
	s := gate(1.2, 1)
	s.from, s.goals = []vec{{0, 0}, {-6, 0}}, []vec{{0, 0}, {8, 0}}
	g := newGame(s, 0.4, 5, 0)
	g.play(10)
	assert.Equal(t, 2, s.arrived(g.bodies))
}

func TestItStepsRoundOneThatStandsByAWall(t *testing.T) {
	for _, y := range []float64{0.5, 0.8, 1.1, 1.25} {
		lines := scene.Play(t, fmt.Sprintf(`
level: {size: [20, 10]}
duration: 4s
agents:
  - {name: walker, kind: patrol, team: a, at: [3, 0.45], route: [[17, 0.45]]}
  - {kind: sentry, team: a, at: [9, %v]}`, y)).Of("walker")
		assert.Less(t, lines.Last().From(vec{17, 0.45}), 0.1, y)
	}
}

func TestOneThatThinksTwiceASecondGetsThroughADoor(t *testing.T) {
	for _, bodies := range []float64{1.1, 1.5, 3} {
		lines := scene.Play(t, fmt.Sprintf(`
level: {size: [30, 20], walls: [%s]}
duration: 10s
schedule: {around: player, near: 1, far: 2, longest: 0.5s}
agents:
  - {name: walker, kind: patrol, team: a, at: [6, 17], route: [[22, 16]]}
  - {name: player, kind: player, team: a, at: [29, 1]}`, door(bodies))).Of("walker")
		assert.Less(t, lines.Last().From(vec{22, 16}), 0.4, bodies)
	}
}

func TestItGetsRoundBodiesThatMakeNoRoom(t *testing.T) {
	for name, posts := range map[string][]vec{
		"a row":           {{10, 3}, {10, 4}, {10, 5}, {10, 6}, {10, 7}},
		"a cup":           {{8, 3}, {9, 3.3}, {10, 4}, {10.3, 5}, {10, 6}, {9, 6.7}, {8, 7}},
		"a row to a wall": {{10, 0.5}, {10, 1.5}, {10, 2.5}, {10, 3.5}, {10, 4.5}, {10, 5.5}, {10, 6.5}, {10, 7.5}},
	} {
		for seed := range 3 {
			yaml := fmt.Sprintf("level: {size: [20, 10]}\nseed: %d\nduration: 25s\nagents:\n  - {name: walker, kind: patrol, team: a, at: [3, 5], route: [[17, 5]]}\n", seed)
			for _, at := range posts {
				yaml += fmt.Sprintf("  - {kind: sentry, team: a, at: [%v, %v]}\n", at[0], at[1])
			}
			lines := scene.Play(t, yaml).Of("walker")
			t.Log(name, lines[max(slices.IndexFunc(lines, func(l scene.Line) bool { return l.X > 16 }), 0)].Time)
			assert.Less(t, lines.Last().From(vec{17, 5}), 0.1, name)
		}
	}
}

func TestItAsksForBothLeavesOfADoubleDoor(t *testing.T) {
	for _, y := range []float64{-0.3, 0, 0.2} {
		g := newGame(twoWays(
			perception.Wall{A: vec{10, -0.7}, B: vec{10, y}, Door: true}, perception.Wall{A: vec{10, y}, B: vec{10, 0.7}, Door: true},
			perception.Wall{A: vec{10, -1}, B: vec{10, -0.7}}, perception.Wall{A: vec{10, 0.7}, B: vec{10, 1}},
		), 0.4, 5, 0)
		for range int(4 / gameTick) {
			if g.step(); g.moves[0].Action != 0 {
				id := perception.WallID(g.senses[0].SenseIn(&g.crowd, &g.bodies[0], 0).Door.Wall)
				leaf := *g.walls.Wall(id)
				leaf.Opening.Top = 2
				g.walls.Set(id, leaf)
				g.brains[0].Propose(g.senses[0].SenseIn(&g.crowd, &g.bodies[0], 0))
			}
		}
		assert.InDelta(t, 18, g.bodies[0].Position[0], 0.05, y)
	}
}
