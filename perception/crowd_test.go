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
			bodies[i].Radius, bodies[i].Speed = 0.1/r.Float64(), 1/r.Float64()
		}
		var crowd perception.Crowd
		crowd.Update(bodies)
		self, reach := &bodies[0], 80*r.Float64()
		var near, enemies []*body
		for i := range bodies {
			b, distance := &bodies[i], bodies[i].Position.Sub(self.Position).Len()
			if distance <= reach+b.Radius+b.Speed/10 {
				near = append(near, b)
			}
			if distance <= reach && i > 0 && !b.Dead && self.Hostile(b) {
				enemies = append(enemies, b)
			}
		}
		found := slices.Collect(crowd.Near(self.Position, reach, 0.1))
		require.Empty(t, slices.DeleteFunc(near, func(b *body) bool { return slices.Contains(found, b) }))
		byID := func(a, b *body) int { return a.ID - b.ID }
		require.True(t, slices.Equal(enemies, slices.SortedFunc(crowd.Enemies(self, reach, nil), byID)))
	}
}

func TestAGiantDoesNotWidenTheSearchAmongTheRest(t *testing.T) {
	bodies := append(throng(rand.New(rand.NewPCG(1, 4)), 5000, 2, 100), body{ID: 5000, Position: vec{300, 0}, Radius: 150, Speed: 9000})
	var crowd perception.Crowd
	crowd.Update(bodies)
	assert.Less(t, len(slices.Collect(crowd.Near(vec{50, 50}, 1, 0.02))), 20)
}

func TestOnlyEnemiesThatCannotSeeABodyAreLeftOut(t *testing.T) {
	r, left := rand.New(rand.NewPCG(1, 5)), 0
	for range 200 {
		var walls []perception.Wall
		for range 1 + r.IntN(12) {
			a := vec{40 * r.Float64(), 40 * r.Float64()}
			walls = append(walls, perception.Wall{A: a, B: a.Add(vec{r.NormFloat64(), r.NormFloat64()}.Mul(10)), Material: perception.Material(r.IntN(4))})
		}
		index, bodies := perception.NewIndex(walls), throng(r, 600, 2, 40)
		var crowd perception.Crowd
		crowd.Update(bodies)
		self, kept := &bodies[0], map[int]bool{}
		self.Radius = 2 * r.Float64()
		for other := range crowd.Enemies(self, 100, index) {
			kept[other.ID] = true
		}
		for i := range bodies {
			if other := &bodies[i]; self.Hostile(other) && !kept[other.ID] {
				require.True(t, index.Hidden(other, self))
				left++
			}
		}
	}
	assert.Greater(t, left, 5000)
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

func TestACrowdShowsAnAgentWhatAListWould(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 3))
	for range 300 {
		var walls []perception.Wall
		for range r.IntN(30) {
			a := vec{40 * r.Float64(), 40 * r.Float64()}
			walls = append(walls, perception.Wall{A: a, B: a.Add(vec{r.NormFloat64(), r.NormFloat64()}.Mul(8))})
		}
		index, bodies := perception.NewIndex(walls), throng(r, 25+r.IntN(200), 1+r.IntN(5), 40)
		for i := range bodies[1:] {
			bodies[i+1].Dead, bodies[i+1].Radius = r.IntN(5) == 0, 0.1/r.Float64()
		}
		bodies[0].Facing = vec{r.NormFloat64(), r.NormFloat64()}
		var crowd perception.Crowd
		crowd.Update(bodies)
		config := perception.Config{FieldOfView: 6.3 * r.Float64(), Needs: perception.NeedEnemies | perception.NeedAllies | perception.NeedThings}
		want, got := perception.NewSensor(index, config).Sense(bodies[0], bodies, tick), perception.NewSensor(index, config).SenseIn(&crowd, &bodies[0], tick)
		require.Equal(t, want.Enemies, got.Enemies)
		require.Equal(t, want.Things, got.Things)
		require.Equal(t, want.Allies[:min(len(want.Allies), 7)], got.Allies[:min(len(got.Allies), 7)])
	}
}

func TestAnEnemyInPlainViewIsNoticedBeyondAnyNumberThatAreNot(t *testing.T) {
	corridor := perception.NewIndex([]perception.Wall{{A: vec{-1, 9}, B: vec{30, 9}}, {A: vec{-1, 11}, B: vec{30, 11}}})
	for _, count := range []int{40, 400, 4000} {
		bodies := slices.DeleteFunc(throng(rand.New(rand.NewPCG(1, 3)), count, 1, 20), func(b body) bool { return b.Position[1] > 8.5 && b.Position[1] < 11.5 })
		bodies = append(bodies, body{ID: -1, Team: 1})
		for phase := range 12 {
			self, senses, crowd := body{ID: count + phase, Team: 2, Position: vec{0, 10}}, perception.NewSensor(corridor, perception.Config{}), new(perception.Crowd)
			bodies[len(bodies)-1].Position = vec{25, 15}
			crowd.Update(bodies)
			for range phase {
				require.False(t, senses.SenseIn(crowd, &self, 1.0/60).Enemy.Known)
			}
			bodies[len(bodies)-1].Position = vec{25, 10}
			crowd.Update(bodies)
			waited := 0.0
			for waited < 1 && !senses.SenseIn(crowd, &self, 1.0/60).Enemy.Visible {
				waited += 1.0 / 60
			}
			assert.Less(t, waited, 0.2)
		}
	}
}

func TestAPressOfAlliesOnlyDelaysCover(t *testing.T) {
	walls, enemy := perception.NewIndex(boxWalls(-9, 3, -7, 6)), body{ID: 99, Team: 2, Position: vec{20, 0}}
	bodies := []body{enemy}
	for i := range 36 {
		bodies = append(bodies, body{ID: i, Team: 1, Position: vec{float64(i%6) - 3, float64(i/6) - 3}})
	}
	var crowd perception.Crowd
	crowd.Update(bodies)
	for _, self := range bodies[1:] {
		lone, senses := perception.NewSensor(walls, perception.Config{}), perception.NewSensor(walls, perception.Config{})
		var alone, pressed perception.Cover
		for range 10 {
			alone, pressed = lone.Sense(self, []body{enemy}, tick).Cover, senses.SenseIn(&crowd, &self, tick).Cover
		}
		require.True(t, alone.Found)
		assert.Equal(t, alone, pressed)
	}
}
