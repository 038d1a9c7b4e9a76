package perception_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/perception"
)

// watch senses the same bodies for some seconds.
func watch(senses *perception.Sensor, self body, others []body, seconds float64) (p *perception.Percept) {
	for range max(int(math.Round(seconds/tick)), 1) {
		p = senses.Sense(self, others, tick)
	}
	return p
}

func TestHowLongNoticingTakes(t *testing.T) {
	for name, c := range map[string]struct {
		enemy   body
		seconds float64
	}{
		"still, ahead, at 25 radii": {body{Position: vec{10, 0}}, 2},
		"at half the distance":      {body{Position: vec{5, 0}}, 1},
		"at the edge of the view":   {body{Position: vec{0, 10}}, 2 / 0.35},
		"running":                   {body{Position: vec{10, 0}, Velocity: vec{0, 5}}, 2.0 / 3},
		"faster than the agent":     {body{Position: vec{10, 0}, Velocity: vec{0, 50}}, 2.0 / 3},
		"with a velocity of NaN":    {body{Position: vec{10, 0}, Velocity: vec{math.NaN(), 0}}, 2},
		"crouching":                 {body{Position: vec{10, 0}, Crouching: true}, 5},
		"touching its back":         {body{Position: vec{-0.8, 0}}, 0},
	} {
		for _, dt := range []float64{0.01, 0.1} {
			senses, seconds := sensorAmong(perception.Config{Notice: 2}), 0.0
			for c.enemy.ID = 7; seconds < 10 && !senses.Sense(body{Speed: 5}, []body{c.enemy}, dt).Enemy.Known; {
				seconds += dt
			}
			assert.InDelta(t, c.seconds, seconds, 1.01*dt, name)
		}
	}
}

func TestSightIsInstantByDefault(t *testing.T) {
	enemy := sensorAmong(perception.Config{}).Sense(body{}, enemyAt(30, 0), tick).Enemy
	assert.True(t, enemy.Visible)
	assert.Equal(t, 1.0, enemy.Awareness)
}

func TestAGlimpseHasAPlaceAndFades(t *testing.T) {
	senses, away := sensorAmong(perception.Config{Notice: 2}, boxWalls(1, 2, 3, 4)...), body{Facing: vec{-1, 0}}
	p := watch(senses, body{}, enemyAt(10, 0), 1)
	assert.InDelta(t, 0.5, p.Enemy.Awareness, 1e-9)
	assert.Equal(t, vec{10, 0}, p.Enemy.Position)
	assert.False(t, p.Enemy.Known || p.Enemy.Visible || p.Cover.Found)

	assert.InDelta(t, 0.25, watch(senses, away, enemyAt(10, 0), 3).Enemy.Awareness, 1e-9)
	assert.Zero(t, watch(senses, away, enemyAt(10, 0), 3.1).Enemy)
}

func TestAKnownEnemyIsSeenAgainAtOnce(t *testing.T) {
	senses := sensorAmong(perception.Config{Notice: 1})
	watch(senses, body{}, enemyAt(5, 0), 1)
	enemy := watch(senses, body{Facing: vec{-1, 0}}, enemyAt(30, 0), 10).Enemy
	assert.True(t, enemy.Known)
	assert.Zero(t, enemy.Awareness)
	assert.True(t, watch(senses, body{}, enemyAt(30, 0), tick).Enemy.Visible)
}

func TestAWoundEndsAllDoubt(t *testing.T) {
	senses, sniper := sensorAmong(perception.Config{Notice: 2}), []body{{ID: 7, Position: vec{30, 0}, Facing: vec{-1, 0}}}
	require.False(t, watch(senses, body{}, sniper, 0.5).Enemy.Known)
	assert.True(t, watch(senses, body{Hurt: true}, sniper, tick).Enemy.Visible)
}

func TestAwarenessIsANumberInTheNarrowestView(t *testing.T) {
	senses := sensorAmong(perception.Config{Notice: 2, FieldOfView: 1e-12})
	assert.InDelta(t, 0.5, watch(senses, body{}, enemyAt(10, 0), 1).Enemy.Awareness, 1e-9)
}

func TestLooked(t *testing.T) {
	low := perception.Wall{A: vec{5, -8}, B: vec{5, -2}, Opening: perception.Above(1.1)}
	senses := sensorAmong(perception.Config{Sight: 20}, append(boxWalls(4, 2, 6, 4), low)...)
	watch(senses, body{}, nil, 1)
	p := watch(senses, body{Position: vec{-50, 0}, Facing: vec{-1, 0}}, nil, 3)
	for name, c := range map[string]struct {
		at      vec
		seconds float64
		want    bool
	}{
		"in view then":      {vec{10, 0}, 4, true},
		"too long ago":      {vec{10, 0}, 2, false},
		"in view now":       {vec{-60, 0}, 0, true},
		"behind it":         {vec{-5, 0}, 4, false},
		"at its heels":      {vec{-0.5, 0}, 4, true},
		"out of range":      {vec{21, 0}, 4, false},
		"behind a wall":     {vec{10, 6}, 4, false},
		"behind a low wall": {vec{5.5, -5}, 4, false},
		"nowhere":           {vec{math.NaN(), 0}, 4, false},
		"never":             {vec{10, 0}, math.NaN(), false},
	} {
		assert.Equal(t, c.want, p.Looked(c.at, c.seconds), name)
		assert.Equal(t, c.want, p.Clone().Looked(c.at, c.seconds), name)
	}
	assert.False(t, sensorAmong(perception.Config{Needs: perception.NeedEnemy}).Sense(body{}, nil, tick).Looked(vec{1, 0}, 1))
}

func TestOneThatStopsJustPastACornerHasLookedThere(t *testing.T) {
	senses := sensorAmong(perception.Config{}, perception.Wall{A: vec{0.5, 0.5}, B: vec{0.5, 9}}, perception.Wall{A: vec{0.5, 0.5}, B: vec{-9, 0.5}})
	require.False(t, senses.Sense(body{Velocity: vec{5, 0}}, nil, tick).Looked(vec{1.2, 3}, 1))
	assert.True(t, senses.Sense(body{Position: vec{1.2, 0}}, nil, tick).Looked(vec{1.2, 3}, 1))
}

func TestTheOldestLooksAreForgotten(t *testing.T) {
	senses, self := sensorAmong(perception.Config{Sight: 5}), body{Velocity: vec{5, 0}, Speed: 5}
	walk := func(to float64) (p *perception.Percept) {
		for ; self.Position[0] < to; self.Position[0] += 0.1 {
			p = senses.Sense(self, nil, 0.02)
		}
		return p
	}
	assert.True(t, walk(400).Looked(vec{1, 0}, 1000))
	p := walk(600)
	assert.False(t, p.Looked(vec{1, 0}, 1000))
	assert.True(t, p.Looked(vec{200, 0}, 1000))
}

func TestACall(t *testing.T) {
	known := perception.Enemy{Known: true, Awareness: 1, ID: 7, Position: vec{40, 0}, Age: 2}
	for name, c := range map[string]struct {
		from         vec
		team         int
		enemy        perception.Enemy
		told, looked bool
	}{
		"of an enemy":      {vec{15, 0}, 1, known, true, true},
		"of nobody":        {vec{15, 0}, 1, perception.Enemy{}, false, true},
		"of a glimpse":     {vec{15, 0}, 1, perception.Enemy{Awareness: 0.5, ID: 7, Position: vec{40, 0}}, false, true},
		"out of earshot":   {vec{21, 0}, 1, known, false, false},
		"near, past walls": {vec{0, 9}, 1, known, true, true},
		"far, past walls":  {vec{0, 15}, 1, known, false, false},
		"of another side":  {vec{15, 0}, 2, known, false, false},
	} {
		senses, self := sensorAmong(perception.Config{}, boxWalls(-2, 4, 2, 5)...), body{ID: 1, Team: 1, Facing: vec{-1, 0}}
		senses.Sense(self, nil, tick)
		senses.Hear(perception.Sound{Position: c.from, Range: 20, Source: &body{ID: 2, Team: c.team, Position: c.from}, Call: &c.enemy})
		p := senses.Sense(self, nil, tick)
		assert.Equal(t, c.told, p.Enemy.Known, name)
		assert.Equal(t, c.looked, p.Looked(c.from.Add(vec{5, 0}), 1), name)
		assert.Equal(t, c.team != 1, p.Noise.Heard, name)
		if c.told {
			assert.InDelta(t, 2+tick, p.Enemy.Age, 1e-9, name)
		}
	}
}

func TestOfTwoNearClaimsOnlyTheHigherIDMovesOff(t *testing.T) {
	allies := []body{
		{ID: 1, Team: 1, Claim: perception.Claim{Held: true, Point: vec{10, 0}}},
		{ID: 2, Team: 1, Position: vec{0, 2}, Claim: perception.Claim{Held: true, Point: vec{15, 0}}},
	}
	senior, junior := sensorAmong(perception.Config{}).Sense(allies[0], allies, tick), sensorAmong(perception.Config{}).Sense(allies[1], allies, tick)
	assert.False(t, senior.ClaimedNear(vec{10, 0}, 8))
	assert.True(t, senior.ClaimedNear(vec{14, 0}, 2))
	assert.True(t, junior.ClaimedNear(vec{15, 0}, 8))
	assert.False(t, junior.ClaimedNear(vec{19, 0}, 8))
}

func TestASaveHoldsAwarenessAndLooks(t *testing.T) {
	config := perception.Config{Notice: 2}
	senses, restored := sensorAmong(config), sensorAmong(config)
	watch(senses, body{Facing: vec{-1, 0}}, nil, 1)
	watch(senses, body{}, enemyAt(10, 0), 1)
	saved, err := senses.MarshalBinary()
	require.NoError(t, err)
	require.NoError(t, restored.UnmarshalBinary(saved))

	want, got := watch(senses, body{}, enemyAt(10, 0), 0.5), watch(restored, body{}, enemyAt(10, 0), 0.5)
	assert.Equal(t, want.Enemy, got.Enemy)
	assert.False(t, got.Enemy.Known)
	assert.True(t, got.Looked(vec{-10, 0}, 2))
	assert.False(t, got.Looked(vec{-10, 0}, 1))

	restored.Reset()
	assert.False(t, restored.Sense(body{}, nil, tick).Looked(vec{-10, 0}, 2))
}
