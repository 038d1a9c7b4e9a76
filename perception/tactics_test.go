package perception_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/perception"
)

func TestASneakerGoesBehindAWallThatTheShortestWayPassesInFrontOf(t *testing.T) {
	from, to, eye := vec{-6, 0.2}, vec{6, 0.2}, vec{0, -20}
	walls := perception.NewIndex(boxWalls(-5, 0, 5, 2))
	sensor, self := perception.NewSensor(walls, perception.Config{Needs: perception.NeedWays}), body{Position: from}
	p := sensor.Sense(self, nil, tick)
	assert.InDelta(t, p.Walk(from, to), p.Exposure(from, to, eye), 1e-9)
	least := p.LeastExposure(from, to, eye)
	assert.Less(t, least, 5.0)

	seen := 0.0
	for range 600 {
		p = sensor.Sense(self, nil, 0.01)
		step := p.Sneak(to, eye).Mul(0.05)
		if self.Position = self.Position.Add(step); p.Sees(eye, self.Position) {
			seen += step.Len()
		}
	}
	assert.Less(t, apart(self.Position, to), 0.05)
	assert.InDelta(t, least, seen, 0.8)

	walls.Add(perception.Wall{A: vec{-3, -10}, B: vec{3, -10}})
	assert.Less(t, sensor.Sense(self, nil, tick).LeastExposure(from, to, eye), 1.0, "it does not go by the old walls")
}

func TestThereIsNoHiddenWayIntoASealedRoom(t *testing.T) {
	p := perception.NewSensor(perception.NewIndex(room), perception.Config{}).Sense(body{}, nil, tick)
	assert.Equal(t, []float64{perception.NoWay, perception.NoWay}, []float64{p.Exposure(vec{}, vec{15, 15}, vec{9, 0}), p.LeastExposure(vec{}, vec{15, 15}, vec{9, 0})})
}

func TestDoorways(t *testing.T) {
	walls := slices.Concat(boxWalls(-9, 0, -0.7, 1), boxWalls(0.7, 0, 5, 1), boxWalls(9, 0, 12, 1), boxWalls(20, 0, 21.4, 9))
	p := perception.NewSensor(perception.NewIndex(walls), perception.Config{}).Sense(body{}, nil, tick)
	for at, want := range map[vec]bool{{0, 0.5}: true, {20.7, 5}: true, {0, 2}: false, {3, 1.5}: false, {5.5, 0.5}: false, {20.7, 0.5}: false} {
		assert.Equal(t, want, p.Doorway(at), at)
	}
}

func TestARoleHasOneHolderAndPassesOn(t *testing.T) {
	bodies := []body{{ID: 1, Team: 1}, {ID: 2, Team: 1, Position: vec{2, 0}}, {ID: 3, Team: 1, Position: vec{4, 0}}, {ID: 4, Team: 2, Position: vec{6, 0}}}
	sensors, held := make([]*perception.Sensor, len(bodies)), make([]int, len(bodies))
	for i := range sensors {
		sensors[i] = perception.NewSensor(nil, perception.Config{Needs: perception.NeedClaims})
	}
	for range 240 {
		holders := 0
		for i, sensor := range sensors {
			if p := sensor.Sense(bodies[i], bodies, 1.0/60); held[i] < 30 && p.Role("scout") { // each gives it up after half a second
				held[i]++
				holders += 2 - bodies[i].Team
			}
		}
		for i, sensor := range sensors {
			bodies[i].Claim = sensor.Claim()
		}
		require.LessOrEqual(t, holders, 1)
	}
	assert.Equal(t, []int{30, 30, 30, 30}, held)
}

func TestWhereAnAgentComesToRestOutOfSightIsItsCover(t *testing.T) {
	sensor := perception.NewSensor(perception.NewIndex(boxWalls(2, 1, 3, 5)), perception.Config{})
	enemy := []body{{ID: 2, Position: vec{20, 3}}}
	first := sensor.Sense(body{ID: 1}, enemy, tick).Cover.Point
	rest := first.Add(vec{-0.5, 1.2})
	var cover perception.Cover
	for range 30 {
		cover = sensor.Sense(body{ID: 1, Position: rest}, enemy, 1.0/60).Cover
	}
	assert.Equal(t, rest, cover.Point)
	assert.NotEqual(t, rest, cover.Peek)
}

func TestAnAllysShoulderInTheLineOfFireIsSeen(t *testing.T) {
	walls := perception.NewIndex(boxWalls(4, 0.3, 5, 3))
	for y, want := range map[float64]int{0.6: 1, 1.5: 0} {
		others := []body{{ID: 2, Team: 1, Position: vec{5.5, y}}, {ID: 3, Team: 2, Position: vec{20, 0}}}
		assert.Len(t, perception.NewSensor(walls, perception.Config{}).Sense(body{ID: 1, Team: 1}, others, tick).Allies, want)
	}
}
