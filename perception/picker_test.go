package perception_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/perception"
)

// room has a pillar, and a sealed closet in a corner.
var room = append(append(boxWalls(-20, -20, 20, 20), boxWalls(2, -1, 4, 1)...), boxWalls(12, 12, 18, 18)...)

// caster hides that its walls are an index.
type caster struct{ perception.RayCaster }

// settle asks the same for a second.
func settle(sensor *perception.Sensor, self body, ask func(*perception.Percept) perception.Query) (pick perception.Pick) {
	var picker perception.Picker
	for range 10 {
		p := sensor.Sense(self, nil, tick)
		pick = picker.Pick(p, ask(p))
	}
	return pick
}

func nearest(to vec) func(perception.Place) float64 {
	return func(c perception.Place) float64 { return -apart(c.At, to) }
}

func TestPicksOnAnIndexAndOnARayCast(t *testing.T) {
	index := perception.NewIndex(room)
	for name, walls := range map[string]perception.RayCaster{"index": index, "ray cast": caster{index}} {
		pick := func(ask func(*perception.Percept) perception.Query) perception.Pick {
			return settle(perception.NewSensor(walls, perception.Config{Needs: perception.NeedWays}), body{}, ask)
		}
		closet := pick(func(*perception.Percept) perception.Query {
			return perception.Query{From: perception.Spots(vec{15, 15}, 6), Bound: nearest(vec{15, 15})}
		})
		assert.InDelta(t, -3.7, closet.Score, 0.4, "%s: it stays outside, and off the wall", name)

		shade := pick(func(p *perception.Percept) perception.Query {
			hidden := func(c perception.Place) bool { return p.Hidden(c.At, vec{3, 10}) }
			return perception.Query{From: perception.Shadows(vec{3, 10}, 10), Test: hidden, Bound: nearest(vec{})}
		})
		assert.True(t, index.Hidden(&body{Position: vec{3, 10}}, &body{Position: shade.Point}), name)
		assert.Less(t, apart(shade.Point, vec{}), 3.5, name)

		for _, from := range []perception.Places{{}, perception.Spots(vec{math.NaN(), 0}, 5), perception.Spots(vec{}, -1), perception.Spots(vec{15, 15}, 2)} {
			assert.Zero(t, pick(func(*perception.Percept) perception.Query { return perception.Query{From: from} }), name)
		}
	}
}

func TestListedSpotsFitAndCanBeReached(t *testing.T) {
	index := perception.NewIndex(room)
	p := perception.NewSensor(index, perception.Config{Needs: perception.NeedWays}).Sense(body{}, nil, tick)
	spots := p.Spots(vec{10, 10}, 15)
	assert.Greater(t, len(spots), 500)
	for _, at := range spots {
		require.True(t, apart(at, vec{10, 10}) <= 15 && index.Clear(at, at, p.Self.Radius, perception.Filter{}) && p.Walk(vec{}, at) < perception.NoWay, at)
	}
	assert.Equal(t, spots, p.Clone().Spots(vec{10, 10}, 15))
}

func TestALongListTakesSeveralTicksOfBoundedWork(t *testing.T) {
	points := make([]vec, 20000)
	for i := range points {
		points[i][0] = float64(i * 7919 % len(points))
	}
	var picker perception.Picker
	var pick perception.Pick
	for tick := range uint64(400) {
		scored := 0
		pick = picker.Pick(&perception.Percept{Dt: 0.01, Tick: tick}, perception.Query{
			From:  perception.Points(points),
			Score: func(c perception.Place) float64 { scored++; return c.At[0] },
		})
		require.LessOrEqual(t, scored, 66)
		require.True(t, pick.Found || tick < 30, "it gives its best so far after a quarter of a second")
	}
	assert.Equal(t, 19999.0, pick.Score)
}

func TestAFirstPickOfAShortListIsTheBestWhateverItsBounds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		scores := rapid.SliceOfN(rapid.IntRange(-5, 5), 0, 48).Draw(t, "scores")
		slack := rapid.SliceOfN(rapid.IntRange(0, 5), len(scores), len(scores)).Draw(t, "slack")
		var want perception.Pick
		for i, score := range scores {
			if score%3 != 0 && (!want.Found || float64(score) > want.Score) {
				want = perception.Pick{Found: true, Point: vec{float64(i), 0}, Score: float64(score)}
			}
		}
		assert.Equal(t, want, new(perception.Picker).Pick(&perception.Percept{}, perception.Query{
			From:  perception.Listed(len(scores), func(i int) vec { return vec{float64(i), 0} }),
			Bound: func(c perception.Place) float64 { return float64(scores[c.Index] + slack[c.Index]) },
			Test:  func(c perception.Place) bool { return scores[c.Index]%3 != 0 },
			Score: func(c perception.Place) float64 { return float64(scores[c.Index]) },
		}))
	})
}

func TestAlliesThatClaimOneSpotAtOncePart(t *testing.T) {
	bodies := []body{{ID: 3, Team: 1, Position: vec{0, 2}}, {ID: 1, Team: 1}, {ID: 2, Team: 1, Position: vec{0, 4}}, {ID: 4, Team: 2, Position: vec{0, 6}}}
	pickers, sensors := make([]perception.Picker, len(bodies)), make([]*perception.Sensor, len(bodies))
	for i := range sensors {
		sensors[i] = sensorAmong(perception.Config{Needs: perception.NeedClaims})
	}
	for range 5 {
		for i, sensor := range sensors {
			pickers[i].Pick(sensor.Sense(bodies[i], bodies, tick), perception.Query{
				From: perception.Points([]vec{{10, 0}, {20, 0}, {30, 0}}), Bound: nearest(vec{}), Claim: true,
			})
		}
		for i, sensor := range sensors {
			bodies[i].Claim = sensor.Claim()
		}
	}
	for i, x := range []float64{30, 10, 20, 10} {
		assert.Equal(t, perception.Claim{Held: true, Point: vec{x, 0}}, bodies[i].Claim, "the lower id keeps it, and enemies do not count")
	}
}

func TestASavedPickerGoesOnAlike(t *testing.T) {
	sensor, self := sensorAmong(perception.Config{Needs: perception.NeedWays}, room...), body{}
	var kept, loaded perception.Picker
	for range 40 {
		self.Position[1] -= 0.3
		p := sensor.Sense(self, nil, tick)
		require.Equal(t, snipe(&kept, p, vec{6, 0}, 1), snipe(&loaded, p, vec{6, 0}, 1))
		save, err := loaded.MarshalBinary()
		require.NoError(t, err)
		loaded = perception.Picker{}
		require.NoError(t, loaded.UnmarshalBinary(save))
		assert.ErrorContains(t, loaded.UnmarshalBinary(save[:len(save)-1]), "damaged")
	}
	assert.ErrorContains(t, loaded.UnmarshalBinary(nil), "not a saved picker")
}
