package perception_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/perception"
)

// throng returns bodies of some teams, spread over a square from the origin.
func throng(r *rand.Rand, count, teams int, size float64) (bodies []body) {
	for id := range count {
		bodies = append(bodies, body{ID: id, Team: 1 + r.IntN(teams), Position: vec{size * r.Float64(), size * r.Float64()}})
	}
	return bodies
}

func TestACrowdFindsWhatAScanWould(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		bodies := throng(r, 1+r.IntN(300), 1+r.IntN(6), 100)
		for i := range bodies {
			bodies[i].Team, bodies[i].Dead = bodies[i].Team-r.IntN(2), r.IntN(9) == 0
		}
		var crowd perception.Crowd
		crowd.Update(bodies)
		self, reach := &bodies[0], 80*r.Float64()
		var near, enemies []*body
		for i := range bodies {
			if b := &bodies[i]; b.Position.Sub(self.Position).Len() <= reach {
				if near = append(near, b); i > 0 && !b.Dead && self.Hostile(b) {
					enemies = append(enemies, b)
				}
			}
		}
		byID := func(a, b *body) int { return a.ID - b.ID }
		require.True(t, slices.Equal(near, slices.SortedFunc(crowd.Near(self.Position, reach), byID)))
		require.True(t, slices.Equal(enemies, slices.SortedFunc(crowd.Enemies(self, reach), byID)))
	}
}

func TestOneOfAHordeNoticesALonePlayerQuickly(t *testing.T) {
	bodies := append(throng(rand.New(rand.NewPCG(1, 2)), 2000, 1, 40), body{ID: 2000, Team: 2, Position: vec{900, 0}})
	var crowd perception.Crowd
	for id := range 50 {
		self, senses := &bodies[id], perception.NewSensor(nil, perception.Config{})
		self.Facing, bodies[2000].Position = vec{20, 20}.Sub(self.Position), vec{900, 0}
		crowd.Update(bodies)
		for range id {
			require.False(t, senses.SenseIn(&crowd, self, tick).Enemy.Known)
		}
		bodies[2000].Position = vec{20, 20}
		crowd.Update(bodies)
		waited := 0.0
		for waited < 1 && !senses.SenseIn(&crowd, self, tick).Enemy.Visible {
			waited += tick
		}
		assert.Less(t, waited, 0.16)
		assert.Len(t, senses.SenseIn(&crowd, self, tick).Allies, 8)
	}
}

func TestAnEnemyInSightIsFoundBeyondManyThatAreNot(t *testing.T) {
	bodies := throng(rand.New(rand.NewPCG(1, 3)), 400, 1, 20)
	walls := perception.NewIndex([]perception.Wall{{A: vec{-0.5, -1}, B: vec{-0.5, 19}}, {A: vec{-0.5, 19}, B: vec{-0.5, 19.8}}})
	self := body{ID: 400, Team: 2, Position: vec{-4, 21}, Facing: vec{1, -0.5}}
	var crowd perception.Crowd
	crowd.Update(bodies)
	senses, seen := perception.NewSensor(walls, perception.Config{}), false
	for range 180 {
		seen = seen || senses.SenseIn(&crowd, &self, tick).Enemy.Visible
	}
	assert.True(t, seen)
}
