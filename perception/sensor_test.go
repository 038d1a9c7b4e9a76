package perception_test

import (
	"hash/crc32"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/perception"
)

type (
	vec  = mgl64.Vec2
	body = perception.Body
)

const tick = 0.1

func boxWalls(x0, y0, x1, y1 float64) []perception.Wall {
	a, b, c, d := vec{x0, y0}, vec{x1, y0}, vec{x1, y1}, vec{x0, y1}
	return []perception.Wall{{A: a, B: b}, {A: b, B: c}, {A: c, B: d}, {A: d, B: a}}
}

func sensorAmong(config perception.Config, walls ...perception.Wall) *perception.Sensor {
	return perception.NewSensor(perception.NewIndex(walls), config)
}

func enemyAt(x, y float64) []body { return []body{{ID: 7, Position: vec{x, y}}} }

func TestSensingAListOfBodiesAllocatesNothing(t *testing.T) {
	sensor, others := sensorAmong(perception.Config{}, boxWalls(3, 1, 5, 3)...), enemyAt(10, 0)
	assert.Zero(t, testing.AllocsPerRun(50, func() { sensor.Sense(body{}, others, tick) }))
}

func TestSight(t *testing.T) {
	across := func(opening perception.Opening, material perception.Material) []perception.Wall {
		return []perception.Wall{{A: vec{9, -5}, B: vec{9, 5}, Opening: opening, Material: material}}
	}
	waistHigh := across(perception.Above(1.1), perception.Solid)
	for name, c := range map[string]struct {
		config  perception.Config
		walls   []perception.Wall
		other   body
		visible bool
	}{
		"ahead":                    {other: body{Position: vec{10, 0}}, visible: true},
		"at the edge of the field": {other: body{Position: vec{0, 10}}, visible: true},
		"behind":                   {other: body{Position: vec{-1, 10}}},
		"behind, all-round eyes":   {config: perception.Config{FieldOfView: 2 * math.Pi}, other: body{Position: vec{-10, 0}}, visible: true},
		"outside a narrow field":   {config: perception.Config{FieldOfView: 1}, other: body{Position: vec{10, 6}}},
		"at the limit of range":    {other: body{Position: vec{32, 0}}, visible: true},
		"out of range":             {other: body{Position: vec{32.1, 0}}},
		"behind a wall":            {walls: across(perception.Opening{}, perception.Solid), other: body{Position: vec{10, 0}}},
		"behind glass":             {walls: across(perception.Opening{}, perception.Glass), other: body{Position: vec{10, 0}}, visible: true},
		"over a low wall":          {walls: waistHigh, other: body{Position: vec{10, 0}}, visible: true},
		"crouched behind it":       {walls: waistHigh, other: body{Position: vec{10, 0}, Crouching: true}},
		"dead":                     {other: body{Position: vec{10, 0}, Dead: true}},
		"nowhere":                  {other: body{Position: vec{math.NaN(), 0}}},
	} {
		enemy := sensorAmong(c.config, c.walls...).Sense(body{}, []body{{}, c.other}, tick).Enemy
		assert.Equal(t, c.visible, enemy.Visible, name)
		assert.Equal(t, c.visible, enemy.Known, name)
	}
}

func TestMemoryKeepsTheLastSightingAndThenForgets(t *testing.T) {
	sensor := sensorAmong(perception.Config{Memory: 1.05}, boxWalls(4, 2, 6, 9)...)
	sensor.Sense(body{}, enemyAt(10, 0), tick)
	var enemy perception.Enemy
	for range 10 {
		enemy = sensor.Sense(body{}, enemyAt(10, 10), tick).Enemy
	}
	assert.InDelta(t, 1, enemy.Age, 1e-9)
	assert.Equal(t, perception.Enemy{Known: true, Awareness: 1, Missing: true, ID: 7, Position: vec{10, 0}, Facing: vec{1, 0}, Health: 1, Distance: 10, Age: enemy.Age}, enemy)
	assert.Zero(t, sensor.Sense(body{}, enemyAt(10, 10), tick).Enemy)
}

func TestAlliesAreTheNearestInView(t *testing.T) {
	self, others := body{Team: 1}, []body{{ID: 99, Team: 1, Position: vec{-1, 0}}}
	for id := 12; id > 0; id-- {
		others = append(others, body{ID: id, Team: 1, Position: vec{float64(id), 0}})
	}
	p := sensorAmong(perception.Config{}).Sense(self, others, tick)
	var distances []float64
	for _, ally := range p.Allies {
		distances = append(distances, ally.Distance)
	}
	assert.Equal(t, []float64{1, 2, 3, 4, 5, 6, 7, 8}, distances)
	assert.False(t, p.Enemy.Known)
}

func TestHearing(t *testing.T) {
	for name, c := range map[string]struct {
		sound perception.Sound
		heard bool
	}{
		"in the open":         {perception.Sound{Position: vec{-10, 0}, Range: 11}, true},
		"too far":             {perception.Sound{Position: vec{-10, 0}, Range: 9}, false},
		"muffled by a wall":   {perception.Sound{Position: vec{10, 0}, Range: 19}, false},
		"loud, past the wall": {perception.Sound{Position: vec{10, 0}, Range: 21}, true},
		"from its own side":   {perception.Sound{Position: vec{-1, 0}, Range: 9, Source: &body{ID: 2, Team: 1}}, false},
	} {
		sensor := sensorAmong(perception.Config{}, boxWalls(4, -2, 6, 2)...)
		sensor.Hear(c.sound)
		assert.Equal(t, c.heard, sensor.Sense(body{Team: 1}, nil, tick).Noise.Heard, name)
	}
}

func TestTheLoudestOfManySoundsIsHeard(t *testing.T) {
	sensor := sensorAmong(perception.Config{})
	for _, x := range []float64{9, 8, 7, 6, 5, 1, 4, 3} {
		sensor.Hear(perception.Sound{Position: vec{x, 0}, Range: 10})
	}
	assert.Equal(t, perception.Noise{Heard: true, Position: vec{1, 0}}, sensor.Sense(body{}, nil, tick).Noise)
}

func TestANoiseFromAKnownEnemyMovesItsPlace(t *testing.T) {
	sensor := sensorAmong(perception.Config{})
	sensor.Sense(body{}, enemyAt(10, 0), tick)
	behind := enemyAt(-10, 0)
	sensor.Hear(perception.Sound{Position: behind[0].Position, Range: 30, Source: &behind[0]})
	assert.Equal(t, perception.Enemy{Known: true, Awareness: 1, ID: 7, Position: vec{-10, 0}, Facing: vec{1, 0}, Health: 1, Distance: 10}, sensor.Sense(body{}, behind, tick).Enemy)
}

func TestRaysMeasureWhatStopsWalking(t *testing.T) {
	walls := []perception.Wall{
		{A: vec{-9, 3}, B: vec{9, 3}, Material: perception.Glass},
		{A: vec{-2, -9}, B: vec{-2, 9}, Material: perception.Curtain},
		{A: vec{-9, -1}, B: vec{9, -1}, Opening: perception.Above(0.2)},
		{A: vec{5, -9}, B: vec{5, 9}, Opening: perception.Above(1.1)},
	}
	rays := sensorAmong(perception.Config{Rays: 4, RayRange: 7.3}, walls...).Sense(body{Facing: vec{0, 2}}, nil, tick).Rays
	for i, want := range []float64{3, 7.3, 7.3, 5} {
		assert.InDelta(t, want, rays[i].Distance, 1e-5, "ray %d", i)
	}
	assert.InDelta(t, -math.Pi/2, rays[3].Angle, 1e-12)
	assert.InDelta(t, 1, rays[3].Dir[0], 1e-12)
}

func TestRaysWithinADistanceAreThoseOfTheWholeFan(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		place := func() vec { return vec{rapid.Float64Range(-6, 6).Draw(t, "x"), rapid.Float64Range(-6, 6).Draw(t, "y")} }
		walls := make([]perception.Wall, rapid.IntRange(0, 30).Draw(t, "walls"))
		for i := range walls {
			walls[i].A, walls[i].B = place(), place()
		}
		config := perception.Config{Rays: rapid.IntRange(1, 80).Draw(t, "rays"), RangeNoise: rapid.SampledFrom([]float64{0, 0, 0.3}).Draw(t, "noise")}
		self := body{Position: place(), Facing: place()}
		whole := sensorAmong(config, walls...).Sense(self, nil, tick).Rays

		config.Needs = perception.NeedFan
		p := sensorAmong(config, walls...).Sense(self, nil, tick)
		require.Empty(t, p.Rays)
		require.Equal(t, len(whole), p.RayCount())
		for range 3 {
			i := rapid.IntRange(0, len(whole)-1).Draw(t, "ray")
			require.Equal(t, whole[i].Angle, p.RayAngle(i))
			distance := rapid.SampledFrom([]float64{0, 1, 3, math.NaN(), math.Inf(1), math.Nextafter(whole[i].Distance, 99)}).Draw(t, "distance")
			nearer := func(rays []perception.Ray) []perception.Ray {
				return slices.DeleteFunc(append([]perception.Ray{}, rays...), func(r perception.Ray) bool { return !(r.Distance < distance) })
			}
			require.Equal(t, nearer(whole), nearer(p.RaysWithin(distance)))
		}
		require.Equal(t, whole, p.CastRays())
	})
}

func TestRaysOnDemandSurviveCopiesAndGiveWayToAGamesOwn(t *testing.T) {
	sensor := *sensorAmong(perception.Config{Needs: perception.NeedFan, Rays: 4}, perception.Wall{A: vec{1, -9}, B: vec{1, 9}, Material: perception.Glass})
	p := sensor.Sense(body{}, nil, tick)
	copied, own := *p, *p
	own.Rays = []perception.Ray{{Distance: 0.5}}
	assert.InDelta(t, 1, copied.RaysWithin(2)[0].Distance, 1e-6)
	assert.InDelta(t, 1, copied.CastRays()[0].Distance, 1e-6)
	assert.Equal(t, copied.Rays, p.CastRays())
	assert.Equal(t, []perception.Ray{{Distance: 0.5}}, own.RaysWithin(2))
	assert.Equal(t, []perception.Ray{{Distance: 0.5}}, own.CastRays())
}

func TestAScanStandsInForOneTicksRaysAndReachesNoOtherAgent(t *testing.T) {
	config := perception.Config{Needs: perception.NeedFan, Rays: 4, RayRange: 8}
	robot, other := sensorAmong(config), sensorAmong(config)
	robot.Scan([]float64{2, math.Inf(1), math.NaN(), math.Inf(-1)}, -math.Pi/2, math.Pi/2)
	rays := robot.Sense(body{Facing: vec{0, 1}}, nil, tick).RaysWithin(3)
	robot.Scan([]float64{5}, 0, 1)
	require.Len(t, rays, 4)
	assert.Equal(t, []float64{2, 8, 8, 0}, []float64{rays[0].Distance, rays[1].Distance, rays[2].Distance, rays[3].Distance})
	assert.InDelta(t, 1, rays[0].Dir[0], 1e-12)
	assert.Len(t, robot.Sense(body{}, nil, tick).CastRays(), 1)
	clear(robot.Sense(body{}, nil, tick).CastRays())
	assert.Equal(t, perception.Ray{Dir: vec{1, 0}, Distance: 8}, other.Sense(body{}, nil, tick).CastRays()[0])
}

func TestAnIndexAsARayCasterSeesThroughAnOpenDoor(t *testing.T) {
	door := perception.NewIndex([]perception.Wall{{A: vec{1, -9}, B: vec{1, 9}, Opening: perception.Opening{Top: 3}}})
	_, hit := door.RayCast(vec{}, vec{5, 0})
	assert.False(t, hit)
}

func TestOnlyWhatIsNeededIsSensed(t *testing.T) {
	p := sensorAmong(perception.Config{Needs: perception.NeedEnemy}, boxWalls(2, 1, 4, 3)...).Sense(body{}, enemyAt(10, 0), tick)
	assert.True(t, p.Enemy.Visible)
	assert.Zero(t, p.Cover)
	assert.Empty(t, p.Rays)
}

func TestABadDtCountsAsZero(t *testing.T) {
	for _, dt := range []float64{-1, math.NaN(), math.Inf(1)} {
		assert.Zero(t, perception.NewSensor(nil, perception.Config{}).Sense(body{}, nil, dt).Dt)
	}
}

func TestCoverIsKeptUntilTheEnemyCanSeeIt(t *testing.T) {
	sensor := sensorAmong(perception.Config{FieldOfView: 2 * math.Pi}, boxWalls(2, 1, 4, 5)...)
	first := sensor.Sense(body{}, enemyAt(20, 0), tick).Cover
	require.True(t, first.Found)
	for _, y := range []float64{0.5, -0.5, 0.3} {
		assert.Equal(t, first.Point, sensor.Sense(body{}, enemyAt(20, y), tick).Cover.Point)
	}
	hiding := body{Position: first.Point}
	assert.True(t, sensor.Sense(hiding, enemyAt(20, 0), tick).Self.Hidden)

	flanked := sensor.Sense(hiding, enemyAt(0, -20), tick)
	assert.False(t, flanked.Self.Hidden)
	assert.True(t, flanked.Cover.Found)
	assert.Greater(t, flanked.Cover.Point[1], 5.0, "it goes round to the far side")
}

func TestLowCoverIsShotOver(t *testing.T) {
	wall := perception.Wall{A: vec{1, -5}, B: vec{1, 5}, Opening: perception.Above(1.1)}
	sensor := sensorAmong(perception.Config{}, wall)
	cover := sensor.Sense(body{}, enemyAt(15, 0), tick).Cover
	require.True(t, cover.Found && cover.Low)
	assert.Equal(t, cover.Point, cover.Peek)
	assert.False(t, sensor.Sense(body{Position: cover.Point}, enemyAt(15, 0), tick).Self.Hidden)
	assert.True(t, sensor.Sense(body{Position: cover.Point, Crouching: true}, enemyAt(15, 0), tick).Self.Hidden)
}

func TestAWallThatIsCutDownBecomesLowCover(t *testing.T) {
	wall := perception.Wall{A: vec{1, -50}, B: vec{1, 50}}
	walls := perception.NewIndex([]perception.Wall{wall})
	wall.Opening = perception.Above(1.1)
	walls.Set(0, wall)
	assert.True(t, perception.SearchCover(walls, perception.Config{}, body{}, enemyAt(15, 0)[0]).Cover.Low)
}

func TestCoverHidesFromEveryEnemyThatItCan(t *testing.T) {
	walls := perception.NewIndex(slices.Concat(boxWalls(1, 1, 2, 2), boxWalls(-6, -7, -2, -3)))
	enemies := []body{{ID: 1, Position: vec{15, 0}}, {ID: 2, Position: vec{2, 16}}}
	cover := perception.NewSensor(walls, perception.Config{}).Sense(body{}, enemies, tick).Cover
	require.True(t, cover.Found)
	for _, enemy := range enemies {
		assert.True(t, walls.Hidden(&enemy, &body{Position: cover.Point}), "from %d at %v", enemy.ID, cover.Point)
	}
}

func TestOcclusionPointsAreTheSilhouetteCorners(t *testing.T) {
	search := perception.SearchCover(perception.NewIndex(boxWalls(2, 1, 4, 3)), perception.Config{}, body{}, enemyAt(10, 0)[0])
	assert.ElementsMatch(t, []vec{{2, 1}, {4, 3}}, search.Occlusions)
}

func TestASavedSensorGoesOnAlike(t *testing.T) {
	walls := boxWalls(2, 1, 4, 5)
	original, restored := sensorAmong(perception.Config{}, walls...), sensorAmong(perception.Config{}, walls...)
	original.Sense(body{}, enemyAt(20, 0), tick)
	original.Hear(perception.Sound{Position: vec{-3, 0}, Range: 9})
	saved, err := original.MarshalBinary()
	require.NoError(t, err)
	require.NoError(t, restored.UnmarshalBinary(saved))

	for i := range saved {
		damaged := slices.Clone(saved)
		damaged[i] ^= 1
		require.Error(t, restored.UnmarshalBinary(damaged))
		require.Error(t, restored.UnmarshalBinary(saved[:i]))
	}
	want := original.Sense(body{}, nil, tick)
	require.True(t, want.Cover.Found && want.Noise.Heard)
	assert.EqualExportedValues(t, want, restored.Sense(body{}, nil, tick))
}

// FuzzSavedSensor seals each state itself, so as to get past the checksum.
func FuzzSavedSensor(f *testing.F) {
	walls := perception.NewIndex(boxWalls(2, 1, 4, 5))
	sensor := perception.NewSensor(walls, perception.Config{})
	sensor.Sense(body{}, enemyAt(20, 0), tick)
	sensor.Hear(perception.Sound{Position: vec{-3, 0}, Range: 9})
	saved, err := sensor.MarshalBinary()
	require.NoError(f, err)
	f.Add(saved[:len(saved)-crc32.Size])
	f.Fuzz(func(t *testing.T, state []byte) {
		loaded := perception.NewSensor(walls, perception.Config{})
		if loaded.UnmarshalBinary(pack.Seal(slices.Clone(state))) == nil {
			loaded.Sense(body{}, nil, tick)
			loaded.Sense(body{}, enemyAt(20, 0), tick)
			again, err := loaded.MarshalBinary()
			require.NoError(t, err)
			require.NoError(t, loaded.UnmarshalBinary(again))
		}
	})
}
