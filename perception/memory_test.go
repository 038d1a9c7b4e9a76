package perception_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/perception"
)

func ids(enemies []perception.Enemy) (ids []int) {
	for _, e := range enemies {
		ids = append(ids, e.ID)
	}
	return ids
}

func TestEnemiesAreTheNearestSeenOrRemembered(t *testing.T) {
	var others []body
	for id := 12; id > 0; id-- {
		others = append(others, body{ID: id, Position: vec{float64(2 * id), 1}, Facing: vec{0, -3}, Health: 0.25})
	}
	for count, want := range map[int][]int{0: {1, 2, 3, 4, 5, 6, 7, 8}, 1: {1}, 10: {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}} {
		senses := sensorAmong(perception.Config{Enemies: count})
		p := senses.Sense(body{}, others, tick)
		assert.Equal(t, want, ids(p.Enemies))
		assert.Equal(t, p.Enemy, p.Enemies[0])
		p = senses.Sense(body{Facing: vec{-1, 0}}, others, tick)
		assert.Equal(t, want, ids(p.Enemies))
		assert.Equal(t, perception.Enemy{Known: true, Awareness: 1, ID: 1, Position: vec{2, 1}, Facing: vec{0, -1}, Health: 0.25, Distance: math.Sqrt(5), Age: tick}, p.Enemies[0])
	}
}

func TestAttention(t *testing.T) {
	senses := sensorAmong(perception.Config{})
	others := []body{{ID: 1, Position: vec{20, 0}}, {ID: 2, Position: vec{10, 0}}}
	attended := func(self body) int { return senses.Sense(self, others, tick).Enemy.ID }
	assert.Equal(t, 2, attended(body{}), "the nearest at first")
	others[0].Position = vec{6, 0}
	assert.Equal(t, 2, attended(body{}), "the same while another is only nearer")
	others[0].Position = vec{4, 0}
	assert.Equal(t, 1, attended(body{}), "one that is far nearer")
	others[1].Facing = vec{-1, 0}
	assert.Equal(t, 2, attended(body{Hurt: true}), "an attacker")
	assert.Equal(t, 2, attended(body{}), "and still after the wound")
	others[1].Dead = true
	assert.Equal(t, 1, attended(body{}), "the next when it falls")
	others[0].Dead = true
	assert.Zero(t, attended(body{}))
}

func TestAGameCanReplaceTheRuleOfAttention(t *testing.T) {
	weakest := func(_ *perception.Self, threat perception.Threat) float64 { return -threat.Health }
	others := []body{{ID: 1, Position: vec{2, 0}}, {ID: 2, Position: vec{30, 0}, Health: 0.1}}
	assert.Equal(t, 2, sensorAmong(perception.Config{Concern: weakest}).Sense(body{}, others, tick).Enemy.ID)
}

func TestAGuardTurnsOnAnAttackerFromAnySideWithoutDithering(t *testing.T) {
	for _, from := range []string{"at: [14, 17], facing: -150", "at: [7, 15], facing: 0", "at: [10, 11], facing: 90"} {
		take := scene.Play(t, `{level: {size: [60, 30]}, duration: 6s, expect: [near.damage_taken > 40], agents: [`+
			`{name: guard, kind: sentry, at: [10, 15], health: .inf}, {name: far, kind: sentry, team: b, at: [38, 15], facing: 180, armed: false, health: .inf},`+
			`{name: near, kind: sentry, team: b, health: .inf, `+from+`}]}`)
		assert.Equal(t, 2, take.World.Percept(0).Enemy.ID, from)
	}
}

func TestIdentity(t *testing.T) {
	self := body{ID: 5, Team: 1}
	assert.True(t, sensorAmong(perception.Config{}).Sense(self, []body{self, {ID: 5, Team: 2, Position: vec{9, 0}}}, tick).Enemy.Visible)

	senses, self := sensorAmong(perception.Config{}), body{Team: 1}
	a, b := body{Team: 2, Position: vec{9, 0}}, body{Team: 2, Position: vec{9, 8}}
	for _, others := range [][]body{{self, a, b}, {b, self, a}, {a, b}} {
		p := senses.Sense(self, others, tick)
		require.Len(t, p.Enemies, 2)
		assert.Equal(t, []any{a.Position, true, true}, []any{p.Enemy.Position, p.Enemies[0].Visible, p.Enemies[1].Visible})
	}
	p := senses.Sense(self, []body{b}, tick)
	require.Len(t, p.Enemies, 2)
	assert.Equal(t, []any{a.Position, false, true}, []any{p.Enemies[0].Position, p.Enemies[0].Visible, p.Enemies[1].Visible})
}

func TestABodyThatTouchesIsNoticed(t *testing.T) {
	for distance, felt := range map[float64]bool{1.4: true, 1.6: false} {
		p := sensorAmong(perception.Config{}).Sense(body{Team: 1}, []body{{ID: 1, Position: vec{-distance, 0}, Radius: 1}}, tick)
		assert.Equal(t, felt, p.Enemy.Known)
	}
}

func TestAnEnemyThatItIsToldOfIsKnownLikeOneRemembered(t *testing.T) {
	enemy, walls := body{ID: 7, Position: vec{-20, 0}, Health: 0.5}, boxWalls(-4, 1, -2, 5)
	seen := sensorAmong(perception.Config{}, walls...).Sense(body{Facing: vec{-1, 0}}, []body{enemy}, tick).Enemy
	senses := sensorAmong(perception.Config{}, walls...)
	senses.Tell(perception.Enemy{})
	senses.Tell(seen)
	p := senses.Sense(body{}, []body{enemy}, tick)
	seen.Visible, seen.Age = false, tick
	assert.Equal(t, []perception.Enemy{seen}, p.Enemies)
	assert.True(t, p.Cover.Found)

	senses.Tell(perception.Enemy{ID: 7, Position: vec{-9, -9}, Age: 3})
	assert.Equal(t, enemy.Position, senses.Sense(body{}, nil, tick).Enemy.Position, "older news is ignored")
	p = senses.Sense(body{Facing: vec{-1, 0}}, []body{enemy}, tick)
	assert.Equal(t, []int{7}, ids(p.Enemies))
	assert.True(t, p.Enemy.Visible)
}

func TestThingsAreRememberedUntilSeenToBeGone(t *testing.T) {
	senses := sensorAmong(perception.Config{})
	others := []body{{Item: "medkit", Position: vec{9, 0}}, {ID: 3, Dead: true, Position: vec{5, 0}}, {ID: 4, Neutral: true, Position: vec{1, 1}}}
	p := senses.Sense(body{}, others, tick)
	assert.False(t, p.Enemy.Known)
	assert.Equal(t, []perception.Thing{
		{Kind: perception.Corpse, Visible: true, ID: 3, Position: vec{5, 0}, Distance: 5},
		{Kind: "medkit", Visible: true, Position: vec{9, 0}, Distance: 9},
	}, p.Things)
	p = senses.Sense(body{Facing: vec{-1, 0}}, others[1:], tick)
	assert.Equal(t, perception.Thing{Kind: "medkit", Position: vec{9, 0}, Distance: 9, Age: tick}, p.Things[1])
	assert.Len(t, senses.Sense(body{}, others[1:], tick).Things, 1)
}

func TestCoverCostsSteerTheChoice(t *testing.T) {
	walls := perception.NewIndex(append(boxWalls(-6, 2, -5, 5), perception.Wall{A: vec{1, -2}, B: vec{1, 2}, Opening: perception.Above(1.1)}))
	low := func(costs perception.CoverCosts) bool {
		return perception.SearchCover(walls, perception.Config{CoverCosts: costs}, body{}, enemyAt(15, 0)[0]).Cover.Low
	}
	assert.True(t, low(perception.NewCoverCosts()))
	assert.False(t, low(perception.CoverCosts{Crouch: 500}))
}

func TestAnAttackerGetsIntoAFullMind(t *testing.T) {
	for _, heard := range []bool{false, true} {
		others := []body{{ID: 99, Position: vec{20, 0}, Facing: vec{-1, 0}}}
		for i := range 8 {
			others = append(others, body{ID: 1 + i, Position: vec{8, float64(i + 1)}})
		}
		senses := sensorAmong(perception.Config{})
		require.NotContains(t, ids(senses.Sense(body{}, others, tick).Enemies), 99)
		if heard {
			senses.Hear(perception.Sound{Position: others[0].Position, Range: 40, Source: &others[0]})
		}
		senses.Sense(body{Hurt: true}, others, tick)
		assert.Equal(t, 99, senses.Sense(body{}, others, tick).Enemy.ID, heard)
	}
}

func TestOldNewsDoesNotRaiseOneThatItSawDie(t *testing.T) {
	for _, needs := range []perception.Needs{perception.NeedEnemy, perception.NeedAll} {
		senses, others := sensorAmong(perception.Config{Needs: needs}), enemyAt(5, 0)
		news := senses.Sense(body{}, others, tick).Enemy
		others[0].Dead = true
		senses.Sense(body{}, others, tick)
		away := body{Facing: vec{-1, 0}}
		news.Age = 2 * tick
		senses.Tell(news)
		assert.False(t, senses.Sense(away, others, tick).Enemy.Known)
		news.Age = 0 // it has come back to life
		senses.Tell(news)
		assert.True(t, senses.Sense(away, others, tick).Enemy.Known)
	}
}

func TestCorpsesAndItemsLieLow(t *testing.T) {
	senses := sensorAmong(perception.Config{}, perception.Wall{A: vec{4, -5}, B: vec{4, 5}, Opening: perception.Above(1.2)})
	things := senses.Sense(body{}, []body{
		{ID: 1, Position: vec{5, 0}, Dead: true}, {ID: 2, Position: vec{5, 1}, Item: "medkit"}, {ID: 3, Position: vec{5, 2}, Item: "flag", Height: 2},
	}, tick).Things
	require.Len(t, things, 1)
	assert.Equal(t, "flag", things[0].Kind)
}
