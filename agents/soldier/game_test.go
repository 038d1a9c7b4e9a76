package soldier_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/soldier"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

// physics hides an index behind the one method that a game's own would have.
type physics struct{ perception.RayCaster }

// game is a game's own loop. Its first bodies are the soldiers, and the rest stand still.
type game struct {
	walls  *perception.Index
	bodies []perception.Body
	brains []*soldier.Soldier
	senses []*perception.Sensor
	barred float64 // seconds for which a wall held one back
}

func boxes(corners ...[4]float64) *perception.Index {
	var walls []perception.Wall
	for _, c := range corners {
		points := []mgl64.Vec2{{c[0], c[1]}, {c[2], c[1]}, {c[2], c[3]}, {c[0], c[3]}}
		for i, a := range points {
			walls = append(walls, perception.Wall{A: a, B: points[(i+1)%4]})
		}
	}
	return perception.NewIndex(walls)
}

func newGame(walls *perception.Index, sensed perception.RayCaster, squad []mgl64.Vec2, others ...perception.Body) *game {
	g := &game{walls: walls}
	for i, at := range squad {
		brain := soldier.New()
		g.brains = append(g.brains, brain)
		g.senses = append(g.senses, perception.NewSensor(sensed, perception.Config{Needs: brain.Needs()}))
		g.bodies = append(g.bodies, perception.Body{ID: i + 1, Team: 1, Position: at})
	}
	g.bodies = append(g.bodies, others...)
	return g
}

func (g *game) play(seconds float64) {
	const dt = 1.0 / 60
	for range int(seconds / dt) {
		for i, brain := range g.brains {
			self := &g.bodies[i]
			if self.Dead {
				continue
			}
			percept := g.senses[i].Sense(*self, g.bodies, dt)
			move := brain.Propose(percept)
			self.Claim = g.senses[i].Claim()
			if move.Action.Has(behaviors.MustAction("call_out")) {
				for _, ears := range g.senses {
					ears.Hear(perception.Sound{Position: self.Position, Range: 40, Source: self, Call: &percept.Enemy})
				}
			}
			self.Velocity = move.Vector.Mul(5 / max(move.Vector.Len(), 1))
			if _, hit := g.walls.RayCast(self.Position, self.Position.Add(self.Velocity.Mul(2*dt))); hit {
				self.Velocity, g.barred = mgl64.Vec2{}, g.barred+dt
			}
			self.Position = self.Position.Add(self.Velocity.Mul(dt))
			if move.Face != (mgl64.Vec2{}) {
				self.Facing = move.Face
			} else if move.Vector != (mgl64.Vec2{}) {
				self.Facing = move.Vector
			}
		}
	}
}

var (
	street = boxes([4]float64{0, 0, 44, 30}, [4]float64{12, 8, 13, 15}, [4]float64{12, 17, 31, 22})
	three  = []mgl64.Vec2{{14, 7}, {11, 16}, {11, 6}}
	player = perception.Body{ID: 9, Team: 2, Position: mgl64.Vec2{30, 11}}
)

// leaders names what moves each soldier, or nothing for a dead one.
func (g *game) leaders() []string {
	names := make([]string, len(g.brains))
	for i, brain := range g.brains {
		if why := new(behaviors.Explanation); !g.bodies[i].Dead {
			brain.Explain(why)
			names[i] = why.Leader
		}
	}
	return names
}

// awaits plays for up to some seconds until a behavior moves a soldier, and returns which, or -1.
func (g *game) awaits(leader string, seconds float64) int {
	for ; seconds > 0 && !slices.Contains(g.leaders(), leader); seconds -= 0.1 {
		g.play(0.1)
	}
	return slices.Index(g.leaders(), leader)
}

func TestWithOnlyARayCastAFlankerLearnsTheWalls(t *testing.T) {
	g := newGame(street, physics{street}, three, player)
	require.NotEqual(t, -1, g.awaits("go_round", 20))
	g.play(25)
	assert.Less(t, g.barred, 1.0)
}

func TestADeadFlankerIsReplaced(t *testing.T) {
	g := newGame(street, street, three, player)
	first := g.awaits("go_round", 5)
	require.NotEqual(t, -1, first)
	g.bodies[first].Dead = true // with its claim still on it
	assert.NotEqual(t, -1, g.awaits("go_round", 5))
}

func TestItFightsOnAfterAGrenadeHasGoneOffUnseen(t *testing.T) {
	for _, at := range []mgl64.Vec2{{16, 7}, {15, 10}, {15, 5}} {
		g := newGame(street, street, three[:1], player, perception.Body{ID: 10, Item: "grenade", Position: at})
		g.play(2)
		require.Equal(t, []string{"flee_grenade"}, g.leaders(), at)
		g.bodies = g.bodies[:2]
		assert.Equal(t, 0, g.awaits("jump_out", 8), at)
	}
}

func TestASquadThatIsSavedInMidFightGoesOnAlike(t *testing.T) {
	g, loaded := newGame(street, street, three, player), newGame(street, street, three, player)
	for range 8 {
		g.play(0.7)
		copy(loaded.bodies, g.bodies)
		for i := range g.brains {
			brain, err := g.brains[i].MarshalBinary()
			require.NoError(t, err)
			require.NoError(t, loaded.brains[i].UnmarshalBinary(brain))
			senses, err := g.senses[i].MarshalBinary()
			require.NoError(t, err)
			require.NoError(t, loaded.senses[i].UnmarshalBinary(senses))
		}
		g.play(1)
		loaded.play(1)
		require.Equal(t, g.bodies, loaded.bodies)
	}
}
