package perception_test

import (
	"encoding/csv"
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level"
)

type trip struct {
	from, to vec
	shortest float64 // for a disc of radius 0.3
}

func trips(t testing.TB, name string) (*level.Level, []trip) {
	l, _ := coverCases(t, name)
	file, err := os.Open(fixture.Shared(t, "paths/"+name+".csv"))
	require.NoError(t, err)
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	require.NoError(t, err)
	var trips []trip
	for _, row := range rows[1:] {
		var v [6]float64
		for i := range v {
			v[i], _ = strconv.ParseFloat(row[i], 64)
		}
		trips = append(trips, trip{vec{v[0], v[1]}, vec{v[2], v[3]}, v[5]})
	}
	return l, trips
}

// walked returns the length of a path, and requires it to keep its distance from every wall.
func walked(t testing.TB, walls *perception.Index, from vec, path []vec, radius float64) (length float64) {
	for _, at := range path {
		require.True(t, walls.Clear(from, at, radius, perception.Walking(4.375*radius, radius)), "from %v to %v", from, at)
		length, from = length+at.Sub(from).Len(), at
	}
	return length
}

func TestPathsAreValidAndNearlyShortest(t *testing.T) {
	for name := range coverLevels {
		l, trips := trips(t, name)
		walls, mean, worst := perception.NewIndex(l.Walls), 0.0, 0.0
		for _, trip := range trips {
			path, reached := walls.AppendPath(nil, trip.from, trip.to, perception.Walker{Radius: 0.3})
			require.True(t, reached, "%s: %v", name, trip)
			require.Equal(t, trip.to, path[len(path)-1])
			ratio := walked(t, walls, trip.from, path, 0.3) / trip.shortest
			mean, worst = mean+ratio/float64(len(trips)), max(worst, ratio)
		}
		t.Logf("%s: mean %.4f, worst %.4f", name, mean, worst)
		assert.Less(t, mean, 1.005)
		assert.Less(t, worst, 1.02)
	}
}

// clutter returns thin walls that cross, meet and stand alone, and a few posts, in a closed square of side 12.
func clutter(r *rand.Rand, count int) []perception.Wall {
	walls, snap := boxWalls(0, 0, 12, 12), r.IntN(2) == 0
	point := func(v vec) vec {
		if snap {
			return vec{math.Round(v[0]), math.Round(v[1])}
		}
		return v
	}
	for range count {
		a := point(vec{12 * r.Float64(), 12 * r.Float64()})
		if r.IntN(3) == 0 {
			a = walls[len(walls)-1].B
		}
		walls = append(walls, perception.Wall{A: a, B: point(a.Add(vec{r.NormFloat64(), r.NormFloat64()}.Mul(float64(r.IntN(3)))))})
	}
	return walls
}

// flood returns the lengths of walks on a fine lattice over that square. Each can really be walked.
func flood(walls *perception.Index, from vec, radius float64) map[vec]float64 {
	const step = 0.125
	lengths, queue := map[vec]float64{from: 0}, []vec{from}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, move := range []vec{{step, 0}, {0, step}, {-step, 0}, {0, -step}} {
			if to := queue[0].Add(move); to != from && lengths[to] == 0 && walls.Clear(queue[0], to, radius*1.0001, perception.Walking(1, 1)) {
				lengths[to], queue = lengths[queue[0]]+step, append(queue, to)
			}
		}
	}
	return lengths
}

func TestAPathIsFoundWhereverBruteForceFindsOne(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 1))
	lattice := func() vec { return vec{float64(1+r.IntN(94)) / 8, float64(1+r.IntN(94)) / 8} }
	for scene := range *scenes {
		walls, from, radius := perception.NewIndex(clutter(r, 10+r.IntN(50))), lattice(), 0.05+0.6*r.Float64()
		if !walls.Clear(from, from, radius, perception.Walking(1, 1)) {
			continue
		}
		lengths := flood(walls, from, radius)
		for range 60 {
			to := lattice()
			path, reached := walls.AppendPath(nil, from, to, perception.Walker{Radius: radius})
			length, end := walked(t, walls, from, path, radius), path[len(path)-1]
			if brute, joined := lengths[to]; joined {
				require.True(t, reached && end == to, "scene %d, from %v to %v", scene, from, to)
				require.LessOrEqual(t, length, 1.02*brute, "scene %d, from %v to %v", scene, from, to)
			} else if !reached {
				for at := range lengths {
					require.Less(t, end.Sub(to).Len(), at.Sub(to).Len()*1.1+2*radius, "scene %d: %v is nearer to %v than %v", scene, at, to, end)
				}
			}
		}
	}
}

var scenes = flag.Int("path-scenes", 25, "how many random levels the tests of paths try")

func TestAnEditedIndexGivesThePathsOfANewOne(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	anywhere := func() vec { return vec{float64(r.IntN(28))/2 - 1, float64(r.IntN(28))/2 - 1} }
	for scene := range *scenes {
		all, spare, walker := clutter(r, 10+r.IntN(80)), clutter(r, 40)[4:], perception.Walker{Radius: 0.05 + 0.4*r.Float64()}
		walls := perception.NewIndex(all)
		for _, wall := range spare {
			switch id := r.IntN(len(all)); r.IntN(5) {
			case 0:
				walls.Add(wall)
				all = append(all, wall)
			case 1:
				walls.Remove(perception.WallID(id))
				all[id].Material = perception.Curtain
			case 2:
				wall = all[id]
				wall.Door, wall.Opening.Top = r.IntN(2) == 0, float64(9*r.IntN(2))
				fallthrough
			default:
				if walls.Set(perception.WallID(id), wall) {
					all[id] = wall
				}
			}
			fresh := perception.NewIndex(all)
			for range r.IntN(4) {
				from, to := anywhere(), anywhere()
				want, _ := fresh.AppendPath(nil, from, to, walker)
				got, _ := walls.AppendPath(nil, from, to, walker)
				require.Equal(t, want, got, "scene %d, from %v to %v", scene, from, to)
			}
		}
	}
}

func TestPathsKeepToTheIndexsRules(t *testing.T) {
	across := func(wall perception.Wall) *perception.Index {
		wall.A, wall.B = vec{5, -10}, vec{5, 10}
		return perception.NewIndex([]perception.Wall{wall})
	}
	for name, c := range map[string]struct {
		wall    perception.Wall
		walker  perception.Walker
		crosses bool
	}{
		"a thin wall":            {},
		"water":                  {wall: perception.Wall{Material: perception.Glass}},
		"a curtain":              {wall: perception.Wall{Material: perception.Curtain}, crosses: true},
		"a step":                 {wall: perception.Wall{Opening: perception.Above(0.4)}, crosses: true},
		"a ledge":                {wall: perception.Wall{Opening: perception.Above(0.5)}},
		"a ledge, for a climber": {perception.Wall{Opening: perception.Above(0.5)}, perception.Walker{Step: 0.6}, true},
		"a low arch":             {wall: perception.Wall{Opening: perception.Opening{Top: 1}}},
		"a low arch, for a dog":  {perception.Wall{Opening: perception.Opening{Top: 1}}, perception.Walker{Height: 0.6}, true},
		"a door":                 {wall: perception.Wall{Door: true}, crosses: true},
		"a dear door":            {perception.Wall{Door: true}, perception.Walker{DoorCost: math.Inf(1)}, false},
	} {
		assert.Equal(t, c.crosses, across(c.wall).WalkingDistance(vec{}, vec{10, 0}, c.walker) == 10, name)
	}
}

func TestADoorIsCrossedOnlyIfTheWayRoundCostsMore(t *testing.T) {
	walls := perception.NewIndex([]perception.Wall{{A: vec{5, -9}, B: vec{5, -1}}, {A: vec{5, -1}, B: vec{5, 1}, Door: true}, {A: vec{5, 1}, B: vec{5, 3}}})
	assert.Greater(t, walls.WalkingDistance(vec{}, vec{10, 0}, perception.Walker{}), 12.0)
	assert.InDelta(t, 10, walls.WalkingDistance(vec{}, vec{10, 0}, perception.Walker{DoorCost: 1}), 1e-9)
}

func TestEndsThatDoNotFitOrCannotBeReached(t *testing.T) {
	walls := perception.NewIndex(slices.Concat(boxWalls(0, 0, 20, 20), boxWalls(8, 8, 14, 14), boxWalls(3, 15, 3.4, 15.4)))
	for name, c := range map[string]struct {
		from, to, end vec
		reached       bool
	}{
		"a goal too near a wall":    {vec{2, 2}, vec{19.9, 5}, vec{19.6, 5}, true},
		"a goal in a corner":        {vec{2, 2}, vec{19.9, 19.9}, vec{19.6, 19.6}, true},
		"a goal in a post":          {vec{2, 2}, vec{3.1, 15.2}, vec{2.6, 15.2}, true},
		"a goal just inside a box":  {vec{2, 2}, vec{13.9, 11}, vec{14.4, 11}, false},
		"a goal on a box":           {vec{2, 2}, vec{14, 11}, vec{14.4, 11}, true},
		"a sealed goal":             {vec{2, 2}, vec{12.5, 11}, vec{14.4, 11}, false},
		"the middle of a box":       {vec{11, 18}, vec{11, 11}, vec{11, 14.4}, false},
		"the same from the side":    {vec{2, 11}, vec{11, 11}, vec{7.6, 11}, false},
		"a goal outside the level":  {vec{2, 2}, vec{30, 30}, vec{19.6, 19.6}, false},
		"a start that is on a wall": {vec{5, 0.1}, vec{16, 16}, vec{16, 16}, true},
	} {
		path, reached := walls.AppendPath(nil, c.from, c.to, perception.Walker{})
		assert.Equal(t, c.reached, reached, name)
		assert.InDelta(t, 0, path[len(path)-1].Sub(c.end).Len(), 0.01, name)
		assert.Equal(t, !c.reached, math.IsInf(walls.WalkingDistance(c.from, c.to, perception.Walker{}), 1), name)
		walked(t, walls, path[0], path, 0.4)
	}
	path, reached := walls.AppendPath(nil, vec{math.NaN(), 0}, vec{2, 2}, perception.Walker{})
	assert.True(t, !reached && path == nil)
}

func TestAGapThatTheDiscOnlyJustFitsIsTakenAtAnyAngle(t *testing.T) {
	for degrees := range 90 {
		sin, cos := math.Sincos(float64(degrees) * math.Pi / 180)
		tip := vec{cos, sin}.Mul(0.801)
		walls := perception.NewIndex([]perception.Wall{{B: vec{0, -50}}, {A: tip, B: tip.Add(vec{0, 50})}})
		assert.Less(t, walls.WalkingDistance(vec{-3, -4}, vec{3, 4}, perception.Walker{}), 14.0, degrees)
		assert.Greater(t, walls.WalkingDistance(vec{-3, -4}, vec{3, 4}, perception.Walker{Radius: 0.401}), 90.0, degrees)
	}
}

func TestAPricedPathKeepsOutOfSight(t *testing.T) {
	walls, threat := perception.NewIndex(boxWalls(-8, 1, 8, 6)), body{Position: vec{0, -10}}
	plain, _ := walls.AppendPath(nil, vec{-9, 2}, vec{9, 2}, perception.Walker{})
	hidden, _ := walls.AppendPath(nil, vec{-9, 2}, vec{9, 2}, perception.Walker{Price: walls.Exposure(threat, perception.Walker{}, 3)})
	assert.Less(t, plain[1][1], 1.0)
	assert.Greater(t, hidden[1][1], 6.0)
}

func TestPathsScaleExactlyAndAllocateNothing(t *testing.T) {
	small := clutter(rand.New(rand.NewPCG(2, 3)), 40)
	large := slices.Clone(small)
	for i := range large {
		large[i].A, large[i].B = large[i].A.Mul(32), large[i].B.Mul(32)
	}
	walls := perception.NewIndex(large)
	path, _ := perception.NewIndex(small).AppendPath(nil, vec{1, 1}, vec{11, 11}, perception.Walker{Radius: 0.2})
	scaled := make([]vec, 0, 99)
	assert.Zero(t, testing.AllocsPerRun(5, func() {
		scaled, _ = walls.AppendPath(scaled[:0], vec{32, 32}, vec{352, 352}, perception.Walker{Radius: 6.4})
	}))
	require.Len(t, scaled, len(path))
	for i := range path {
		assert.Equal(t, path[i].Mul(32), scaled[i])
	}
}

func BenchmarkPath(b *testing.B) {
	for name := range coverLevels {
		l, trips := trips(b, name)
		walker, path := perception.Walker{Radius: 0.3}, make([]vec, 0, 999)
		b.Run("first/"+name, func(b *testing.B) {
			for b.Loop() {
				perception.NewIndex(l.Walls).AppendPath(path, trips[0].from, trips[0].to, walker)
			}
		})
		walls := perception.NewIndex(l.Walls)
		walls.AppendPath(path, trips[0].from, trips[0].to, walker)
		b.Run("query/"+name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				walls.AppendPath(path, trips[i%len(trips)].from, trips[i%len(trips)].to, walker)
			}
		})
	}
}

func TestASensorOfAUsualSizeWalksAsItsWalkerDoes(t *testing.T) {
	for _, radius := range []float64{0.25, 0.3, 0.35, 0.4, 0.6, 12.8, 16, 20} {
		walls := perception.NewIndex([]perception.Wall{{A: vec{0, 1.001 * radius}, B: vec{0, 99}}, {A: vec{0, -1.001 * radius}, B: vec{0, -99}}})
		from, to := vec{-50, 30}, vec{50, 30}
		percept := perception.NewSensor(walls, perception.Config{}).Sense(body{Radius: radius}, nil, tick)
		assert.Equal(t, walls.WalkingDistance(from, to, perception.Walker{Radius: radius}), percept.Walk(from, to), radius)
	}
}

func TestALevelsFirstDoorIsPricedAndItsLastCanGo(t *testing.T) {
	walls := perception.NewIndex([]perception.Wall{{A: vec{5, -9}, B: vec{5, -1}}, {A: vec{5, 1}, B: vec{5, 3}}})
	walk := func(doorCost float64) float64 {
		return walls.WalkingDistance(vec{}, vec{10, 0}, perception.Walker{DoorCost: doorCost})
	}
	assert.Equal(t, 10.0, walk(1))
	door := walls.Add(perception.Wall{A: vec{5, -1}, B: vec{5, 1}, Door: true})
	assert.Greater(t, min(walk(4), walk(math.Inf(1))), 12.0)
	assert.Equal(t, 10.0, walk(1))
	walls.Remove(door)
	assert.Equal(t, 10.0, walk(4))
}

func TestNoNumbersBreakAPath(t *testing.T) {
	number := rapid.OneOf(rapid.Float64(), rapid.Float64Range(-9, 9), rapid.SampledFrom([]float64{0, 1, 1e-170, -1e-160, 1e18, 5e-324, math.NaN(), math.Inf(1)}))
	point := rapid.Custom(func(t *rapid.T) vec { return vec{number.Draw(t, "x"), number.Draw(t, "y")} })
	fixture.Check(t, func(t *rapid.T) {
		walls, radius := perception.NewIndex(nil), math.Abs(number.Draw(t, "radius"))
		senses, walker := perception.NewSensor(walls, perception.Config{}), perception.Walker{Radius: radius}
		for range rapid.IntRange(1, 6).Draw(t, "walls") {
			walls.Add(perception.Wall{A: point.Draw(t, "a"), B: point.Draw(t, "b"), Door: rapid.Bool().Draw(t, "door")})
			from, to := point.Draw(t, "from"), point.Draw(t, "to")
			way := []vec{senses.Sense(body{Position: from, Radius: radius}, nil, tick).Travel(to)}
			if walker.Validate() == nil {
				way, _ = walls.AppendPath(way, from, to, walker)
			}
			for _, at := range way {
				require.True(t, geom.From(at).Finite(), at)
			}
		}
	})
}
