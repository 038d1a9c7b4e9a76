package perception_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception"
)

func TestASettingThatCannotBeMeantIsRefusedWithItsUnit(t *testing.T) {
	for says, config := range map[string]perception.Config{
		"FieldOfView is 120, but it is in radians":      {FieldOfView: 120},
		"RayField is 270, but it is in radians":         {RayField: 270},
		"Sight is NaN; give a length in level units":    {Sight: math.NaN()},
		"Memory is -1; give a time in seconds":          {Memory: -1},
		"Rays is 100000; give a count":                  {Rays: 100_000},
		"RangeNoise is +Inf; give a length":             {RangeNoise: math.Inf(1)},
		"CoverRange is -3; give a length in level unit": {CoverRange: -3},
	} {
		assert.ErrorContains(t, config.Validate(), says)
		assert.Panics(t, func() { perception.NewSensor(nil, config) }, says)
	}
	assert.NoError(t, perception.Config{FieldOfView: 6.3, Sight: math.Inf(1), Memory: math.Inf(1)}.Validate())
}

func TestZeroValuesWork(t *testing.T) {
	var walls perception.Index
	senses := perception.NewSensor(&walls, perception.Config{})
	assert.True(t, senses.Sense(body{}, enemyAt(9, 0), tick).Enemy.Visible)
	walls.Add(perception.Wall{A: vec{5, -5}, B: vec{5, 5}})
	assert.False(t, senses.Sense(body{}, enemyAt(9, 0), tick).Enemy.Visible)
	assert.True(t, new(perception.Sensor).Sense(body{}, enemyAt(9, 0), tick).Enemy.Visible)
}

func TestEveryStairOfExactlyOneStepIsClimbed(t *testing.T) {
	for _, step := range []float64{0.1, 0.3, 0.4, 0.7, 24} {
		for stair := range 200 {
			low, high := float64(stair)*step, float64(stair+1)*step
			riser := perception.Wall{A: vec{1, -1}, B: vec{1, 1}, Opening: perception.Above(high), LeftFloor: low, RightFloor: high}
			require.False(t, perception.Walking(1, step).Stops(&riser), "stair %d of %g", stair, step)
			require.True(t, perception.Walking(1, step*0.99).Stops(&riser))
		}
	}
}

func TestNoFrameMakesASensorPanic(t *testing.T) {
	number := rapid.OneOf(rapid.Float64Range(-20, 20), rapid.SampledFrom([]float64{0, math.NaN(), math.Inf(1), math.Inf(-1), 1e300, -1e300, 1e-300}))
	place := rapid.Custom(func(t *rapid.T) vec { return vec{number.Draw(t, "x"), number.Draw(t, "y")} })
	anybody := rapid.Custom(func(t *rapid.T) body {
		return body{
			ID: rapid.IntRange(-1, 3).Draw(t, "id"), Team: rapid.IntRange(0, 2).Draw(t, "team"),
			Position: place.Draw(t, "position"), Velocity: place.Draw(t, "velocity"), Facing: place.Draw(t, "facing"),
			Radius: number.Draw(t, "radius"), Height: number.Draw(t, "height"), Feet: number.Draw(t, "feet"), Speed: number.Draw(t, "speed"),
		}
	})
	fixture.Check(t, func(t *rapid.T) {
		senses, crowd := sensorAmong(perception.Config{}, boxWalls(2, 1, 4, 5)...), new(perception.Crowd)
		bodies := rapid.SliceOfN(anybody, 1, 40).Draw(t, "bodies")
		for i := range bodies {
			crowd.Update(bodies)
			senses.Hear(perception.Sound{Position: place.Draw(t, "sound"), Range: number.Draw(t, "range")})
			require.NotNil(t, senses.SenseIn(crowd, &bodies[i], number.Draw(t, "dt")))
		}
	})
}
