package perception

import (
	"math"
	"math/big"
	"slices"
	"sync"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception/geom"
)

func checkQueries(t *rapid.T, s *sketch, x *Index) {
	from, filter := s.point(), s.filter()
	to := anyOf(s, s.point(), s.beside(from))

	wantFraction, wantWall := s.walls.cast(from, to, filter)
	fraction, wall := x.Cast(from.Vec2(), to.Vec2(), filter)
	require.Equal(t, wantWall, wall, "Cast %v %v", from, to)
	require.Equal(t, wantFraction, fraction)

	line := Sightline{From: from.Vec2(), To: to.Vec2(), Eye: s.height(), Low: s.height()}
	line.High = line.Low + s.height()
	require.Equal(t, s.walls.sees(line), x.Sees(line), "Sees %v", line)

	radius := anyOf(s, 0, 0.01, 0.5, 5) * s.cell
	require.Equal(t, s.walls.clear(from, to, radius, filter), x.Clear(from.Vec2(), to.Vec2(), radius, filter), "Clear %v %v %v", from, to, radius)

	low, high := geom.Vec{X: min(from.X, to.X), Y: min(from.Y, to.Y)}, geom.Vec{X: max(from.X, to.X), Y: max(from.Y, to.Y)}
	require.Equal(t, s.walls.near(low, high), x.AppendNear(nil, low.Vec2(), high.Vec2()))
}

// checkFan allows each ray an error of direction and length: it must touch the wall that it names and end on that
// wall's line, and must not have passed squarely through another.
func checkFan(t *rapid.T, s *sketch, x *Index) {
	const tolerance = 2e-6
	fan, origin, facing, filter := s.fan(), s.point(), s.facing(), s.filter()
	reach := anyOf(s, 0.3, 2, 12, math.Inf(1)) * s.cell
	hits := x.CastFan(nil, fan, origin.Vec2(), facing.Vec2(), reach, filter)
	require.Len(t, hits, fan.Len())
	for ray, hit := range hits {
		dir, length := facing.Rotate(fan.Angle(ray)), min(float64(hit.Distance), 1e9*s.cell)
		seen := func(w *Wall) geom.Segment {
			return geom.Segment{A: geom.From(w.A).Sub(origin), B: geom.From(w.B).Sub(origin)}
		}
		allowance := func(w *Wall, at float64) float64 { return tolerance*at + 4*hair(origin, w.segment()) }
		if hit.Wall == NoWall {
			require.Equal(t, float32(reach), hit.Distance)
		} else if w := &s.walls[hit.Wall]; !filter.Stops(w) || !endsOn(seen(w), dir.Scale(length), allowance(w, length)) {
			t.Fatalf("ray %d from %v along %v ends at %v, off %+v", ray, origin, dir, hit, *w)
		}
		s.walls.each(func(id WallID, w *Wall) {
			wall := seen(w)
			along := wall.B.Sub(wall.A)
			at := wall.A.Cross(along) / dir.Cross(along)
			crosses := dir.Cross(wall.A)*dir.Cross(wall.B) < 0 && at >= 0
			if crosses && filter.Stops(w) && (length-at)*math.Abs(dir.Cross(along.Unit())) > allowance(w, length) {
				t.Fatalf("ray %d from %v along %v ends at %v, past wall %d at %v: %+v", ray, origin, dir, hit, id, at, *w)
			}
		})
	}
}

// endsOn takes a wall and the end of a ray, both measured from the ray's origin.
func endsOn(wall geom.Segment, end geom.Vec, allowance float64) bool {
	offLine := math.Abs(wall.B.Sub(wall.A).Unit().Cross(end.Sub(wall.A)))
	beyondEnds := end.Len() - max(wall.A.Len(), wall.B.Len())
	return wall.Within(geom.Segment{B: end}, allowance) && offLine <= allowance && beyondEnds <= allowance+end.Len()/1000
}

func TestIndexAgreesWithBruteForce(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		s := newSketch(t)
		s.scatter()
		x := NewIndex(s.walls)
		for range 40 {
			checkQueries(t, s, x)
		}
		for range 4 {
			checkFan(t, s, x)
		}
	})
}

func TestEditedIndexAgreesWithBruteForce(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		s := newSketch(t)
		s.scatter()
		x := NewIndex(s.walls)
		for range 10 {
			for range s.IntN(100) {
				id, w := WallID(s.IntN(len(s.walls)+1)), s.wall()
				switch kind := s.IntN(5); {
				case kind < 2 || !x.Has(id):
					require.Equal(t, WallID(len(s.walls)), x.Add(w))
					s.walls = append(s.walls, w)
				case kind == 2:
					require.True(t, x.Remove(id))
					s.walls[id] = brokenWall
				default:
					if kind == 3 {
						w.A, w.B = s.walls[id].A, s.walls[id].B
					}
					require.True(t, x.Set(id, w))
					s.walls[id] = w
				}
			}
			for range 5 {
				checkQueries(t, s, x)
			}
		}
		checkFan(t, s, x)

		fresh := NewIndex(s.walls)
		for range 10 {
			fan, origin, facing, filter := s.fan(), s.point().Vec2(), s.facing().Vec2(), s.filter()
			require.Equal(t, fresh.CastFan(nil, fan, origin, facing, 9*s.cell, filter), x.CastFan(nil, fan, origin, facing, 9*s.cell, filter))
			require.Equal(t, fresh.Floor(origin), x.Floor(origin))
		}
	})
}

// closedRoom draws a star-shaped room around its centre. Each side is whole, or has a stretch doubled and a point on
// it, or runs on past its corner, where the next side joins it only within rounding.
func (s *sketch) closedRoom() (centre geom.Vec, vertices []geom.Vec) {
	centre = s.at(s.Float64(), s.Float64())
	n, turn := 4+s.IntN(12), anyOf(s, 0, s.Float64())
	var corners []geom.Vec
	for i := range n {
		corners = append(corners, centre.Add(geom.Polar(turn+2*math.Pi*float64(i)/float64(n)).Scale(anyOf(s, 2, 1+3*s.Float64())*s.cell)))
	}
	add := func(a, b geom.Vec) {
		s.walls = append(s.walls, anyOf(s, Wall{A: a.Vec2(), B: b.Vec2()}, Wall{A: b.Vec2(), B: a.Vec2()}))
		vertices = append(vertices, a, b)
	}
	for i, a := range corners {
		b := corners[(i+1)%n]
		early, late := a.Lerp(b, s.Float64()/2), b.Lerp(a, s.Float64()/2)
		switch s.IntN(4) {
		case 0:
			add(a, b)
		case 1:
			add(a, late)
			add(early, b)
			add(late, late)
		case 2:
			add(a, a.Lerp(b, 1+s.Float64()))
		case 3:
			add(a, early)
			add(geom.Vec{X: math.Nextafter(early.X, b.X), Y: math.Nextafter(early.Y, b.Y)}, b)
		}
	}
	return centre, vertices
}

func TestNoRayLeaksFromAClosedRoom(t *testing.T) {
	fans := []*Fan{NewFan(1, 0), NewFan(16, 2*math.Pi), NewFan(41, 4e-6)}
	fixture.Check(t, func(t *rapid.T) {
		s := newSketch(t)
		centre, vertices := s.closedRoom()
		x := NewIndex(s.walls)
		side := anyOf(s, s.walls...)
		for _, origin := range []geom.Vec{centre, centre.Lerp(geom.From(side.A), 0.1), geom.From(side.B), geom.From(side.A).Lerp(geom.From(side.B), 0.3)} {
			for _, vertex := range vertices {
				way := vertex.Sub(origin)
				if way.Len() < 1e-6*s.cell {
					continue
				}
				from, outside := origin.Vec2(), origin.Add(way.Unit().Scale(100*s.cell)).Vec2()
				_, hit := x.RayCast(from, outside)
				require.True(t, hit, "Cast from %v through %v", origin, vertex)
				require.False(t, x.Sees(Sightline{From: from, To: outside}), "Sees from %v through %v", origin, vertex)
				require.False(t, x.Sees(Sightline{From: outside, To: from}), "Sees back through %v to %v", vertex, origin)
				for _, fan := range fans {
					for ray, hit := range x.CastFan(nil, fan, from, way.Vec2(), math.Inf(1), Filter{}) {
						if float64(hit.Distance) > 5.01*s.cell && origin == centre || hit.Wall == NoWall {
							t.Fatalf("ray %d of %d from %v through %v: %v", ray, fan.Len(), origin, vertex, hit)
						}
					}
				}
			}
		}
	})
}

func TestScalingByAPowerOfTwoScalesAnswersExactly(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		s := newSketch(t)
		s.scatter()
		k := anyOf(s, 1.0/1024, 32)
		scaled := slices.Clone(s.walls)
		for i, w := range scaled {
			scaled[i] = Wall{w.A.Mul(k), w.B.Mul(k), Opening{k * w.Opening.Bottom, k * w.Opening.Top}, w.Material, false, k * w.LeftFloor, k * w.RightFloor}
		}
		x, y := NewIndex(s.walls), NewIndex(scaled)
		for range 10 {
			from, to, fan, facing, h := s.point().Vec2(), s.point().Vec2(), s.fan(), s.facing().Vec2(), s.height()
			want := x.CastFan(nil, fan, from, facing, 9*s.cell, Walking(h, h))
			for i := range want {
				want[i].Distance *= float32(k)
			}
			require.Equal(t, want, y.CastFan(nil, fan, from.Mul(k), facing, k*9*s.cell, Walking(k*h, k*h)))
			wantFraction, wantWall := x.Cast(from, to, Looking(h))
			fraction, wall := y.Cast(from.Mul(k), to.Mul(k), Looking(k*h))
			require.Equal(t, wantFraction, fraction)
			require.Equal(t, wantWall, wall)
			require.Equal(t, k*x.Floor(from), y.Floor(from.Mul(k)))
		}
	})
}

func TestCastIsAccurateToFloat64(t *testing.T) {
	// cross returns (b-a)×(d-c) with no rounding to speak of.
	cross := func(a, b, c, d geom.Vec) *big.Float {
		minus := func(p, q float64) *big.Float {
			return new(big.Float).SetPrec(300).Sub(big.NewFloat(p), big.NewFloat(q))
		}
		left, right := minus(b.X, a.X), minus(b.Y, a.Y)
		return left.Sub(left.Mul(left, minus(d.Y, c.Y)), right.Mul(right, minus(d.X, c.X)))
	}
	fixture.Check(t, func(t *rapid.T) {
		s := newSketch(t)
		a, b, from, to := s.at(2+s.Float64(), -2), s.at(2+s.Float64(), 3), s.at(s.Float64(), s.Float64()), s.at(4+s.Float64(), s.Float64())
		want, _ := new(big.Float).Quo(cross(from, a, a, b), cross(from, to, a, b)).Float64()
		got, hit := NewIndex([]Wall{{A: a.Vec2(), B: b.Vec2()}}).RayCast(from.Vec2(), to.Vec2())
		require.True(t, hit)
		require.InEpsilon(t, want, got, 1e-14)
	})
}

func wallFrom(ax, ay, bx, by float64) Wall { return Wall{A: mgl64.Vec2{ax, ay}, B: mgl64.Vec2{bx, by}} }

func TestRayAlongX(t *testing.T) {
	inf := math.Inf(1)
	for name, test := range map[string]struct {
		walls []Wall
		want  Hit
	}{
		"no walls":          {nil, Hit{8, NoWall}},
		"front":             {[]Wall{wallFrom(2, -1, 2, 1)}, Hit{2, 0}},
		"back":              {[]Wall{wallFrom(2, 1, 2, -1)}, Hit{2, 0}},
		"behind":            {[]Wall{wallFrom(-2, 1, -2, -1)}, Hit{8, NoWall}},
		"passes by":         {[]Wall{wallFrom(2, 0.001, 2, 1)}, Hit{8, NoWall}},
		"tip":               {[]Wall{wallFrom(2, 0, 2, 1)}, Hit{2, 0}},
		"edge on":           {[]Wall{wallFrom(5, 0, 3, 0)}, Hit{3, 0}},
		"edge on, behind":   {[]Wall{wallFrom(-5, 0, -3, 0)}, Hit{8, NoWall}},
		"starts on it":      {[]Wall{wallFrom(0, -1, 0, 1)}, Hit{0, 0}},
		"starts within it":  {[]Wall{wallFrom(-1, 0, 1, 0)}, Hit{0, 0}},
		"starts on a tip":   {[]Wall{wallFrom(-1, 1, 0, 0)}, Hit{0, 0}},
		"finishes on it":    {[]Wall{wallFrom(8, -1, 8, 1)}, Hit{8, 0}},
		"out of reach":      {[]Wall{wallFrom(9, -1, 9, 1)}, Hit{8, NoWall}},
		"no length":         {[]Wall{wallFrom(2, 0, 2, 0), wallFrom(0, 0, 0, 0)}, Hit{8, NoWall}},
		"tie":               {[]Wall{wallFrom(4, -1, 4, 1), wallFrom(2, 0, 3, 1), wallFrom(2, 0, 3, -1)}, Hit{2, 1}},
		"very long":         {[]Wall{wallFrom(2, -1e9, 2, 1e9)}, Hit{2, 0}},
		"broken are passed": {[]Wall{brokenWall, wallFrom(1, -inf, 1, inf), wallFrom(2, -1, 2, 1)}, Hit{2, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			x, from, to := NewIndex(test.walls), mgl64.Vec2{}, mgl64.Vec2{8, 0}
			fraction, wall := x.Cast(from, to, Filter{})
			assert.Equal(t, test.want, Hit{float32(8 * fraction), wall}, "Cast")
			assert.Equal(t, []Hit{test.want}, x.CastFan(nil, NewFan(1, 0), from, to, 8, Filter{}), "CastFan")
			assert.Equal(t, test.want.Wall == NoWall, x.Sees(Sightline{From: from, To: to}), "Sees")
		})
	}
}

func TestSeesThroughOpenings(t *testing.T) {
	// The eye is at height 4, 8 units from a target 6 high. One wall stands at x = 2 and one at x = 4.
	for name, test := range map[string]struct {
		first, second Opening
		want          bool
	}{
		"level":                {Opening{3, 5}, Opening{3, 5}, true},
		"only the head":        {Above(0), Above(4.9), true},
		"wall too high":        {Above(0), Above(5.1), false},
		"only the feet":        {Opening{0, 3.1}, Above(0), true},
		"lintel too low":       {Opening{0, 2.9}, Above(0), false},
		"no line through both": {Opening{0, 3.5}, Above(3.5), false},
		"shut":                 {Opening{4, 4}, Above(0), false},
	} {
		walls := []Wall{wallFrom(2, -1, 2, 1), wallFrom(4, -1, 4, 1)}
		walls[0].Opening, walls[1].Opening = test.first, test.second
		assert.Equal(t, test.want, NewIndex(walls).Sees(Sightline{To: mgl64.Vec2{8, 0}, Eye: 4, High: 6}), name)
	}
}

func TestFanSelectsTheWallsThatStopsDoes(t *testing.T) {
	values := []float64{math.Inf(-1), 0, 0.9, math.Nextafter(0.9, 1), 1.8, math.Inf(1), math.NaN()}
	x, fan, value := NewIndex([]Wall{{}}), NewFan(1, 0), rapid.SampledFrom(values)
	fixture.Check(t, func(t *rapid.T) {
		w := wallFrom(1, -1, 1, 1)
		w.Opening, w.LeftFloor = Opening{value.Draw(t, "bottom"), value.Draw(t, "top")}, rapid.SampledFrom([]float64{0, -0.9, math.NaN()}).Draw(t, "floor")
		w.Material = rapid.SampledFrom([]Material{Solid, Glass, Curtain, Fence}).Draw(t, "material")
		x.Set(0, w)
		for _, height := range values {
			for _, step := range values {
				for _, filter := range []Filter{Looking(height), Walking(height, step)} {
					hit := x.CastFan(nil, fan, mgl64.Vec2{}, mgl64.Vec2{1, 0}, 2, filter)[0]
					require.Equal(t, filter.Stops(&w), hit.Wall == 0, "%+v", filter)
				}
			}
		}
	})
}

func TestFloorLevelWithVertices(t *testing.T) {
	// A lattice of squares, each cut by a diagonal into two triangles of their own heights.
	fixture.Check(t, func(t *rapid.T) {
		const size = 6
		s := newSketch(t)
		height := func(x, y, upper int) float64 {
			if x < 0 || y < 0 || x >= size || y >= size {
				return 0
			}
			return float64(1 + upper + 2*(x+size*y))
		}
		add := func(ax, ay, bx, by int, left, right float64) {
			a, b := s.at(float64(ax)+0.5*float64(ay), float64(ay)).Vec2(), s.at(float64(bx)+0.5*float64(by), float64(by)).Vec2()
			s.walls = append(s.walls, anyOf(s, Wall{A: a, B: b, LeftFloor: left, RightFloor: right}, Wall{A: b, B: a, LeftFloor: right, RightFloor: left}))
		}
		for x := range size + 1 {
			for y := range size {
				add(x, y, x, y+1, height(x-1, y, 0), height(x, y, 1))
				add(x, y, x+1, y+1, height(x, y, 1), height(x, y, 0))
			}
		}
		s.Shuffle(len(s.walls), func(i, j int) { s.walls[i], s.walls[j] = s.walls[j], s.walls[i] })
		index := NewIndex(s.walls)
		for x := -1; x < size+2; x++ {
			for y := -1; y <= size; y++ {
				at := func(right, up float64) mgl64.Vec2 {
					return s.at(float64(x)+right+0.5*(float64(y)+up), float64(y)+up).Vec2()
				}
				require.Equal(t, height(x, y, 0), index.Floor(at(0.5, 0)), "level with vertices, in %d,%d", x, y)
				require.Equal(t, height(x, y, 0), index.Floor(at(0.7, 0.2)))
				require.Equal(t, height(x, y, 1), index.Floor(at(0.2, 0.7)))
			}
		}
	})
}

func squareRoom() *Index {
	walls := []Wall{wallFrom(-1, -1, 1, -1), wallFrom(1, -1, 1, 1), wallFrom(1, 1, -1, 1), wallFrom(-1, 1, -1, -1)}
	walls[1].LeftFloor = 3
	return NewIndex(walls)
}

func TestBadQueries(t *testing.T) {
	x, fan, centre, east, nan, inf := squareRoom(), NewFan(1, 0), mgl64.Vec2{}, mgl64.Vec2{1, 0}, math.NaN(), math.Inf(1)
	for _, bad := range []mgl64.Vec2{{nan, 0}, {0, inf}, {-inf, 0}, {-math.MaxFloat64, 0}} {
		fraction, wall := x.Cast(centre, bad, Filter{})
		assert.Equal(t, 1.0, fraction)
		assert.Equal(t, NoWall, wall)
		assert.False(t, x.Sees(Sightline{From: bad}))
		assert.False(t, x.Clear(bad, bad, 0.1, Filter{}))
		assert.Zero(t, x.Floor(bad))
		assert.Empty(t, x.AppendNear(nil, bad, bad))
		assert.Equal(t, []Hit{{5, NoWall}}, x.CastFan(nil, fan, bad, east, 5, Filter{}))
		assert.Equal(t, []Hit{{1, 1}}, x.CastFan(nil, fan, centre, bad, 5, Filter{}))
	}
	for _, size := range []float64{nan, -1} {
		assert.False(t, x.Clear(centre, centre, size, Filter{}))
		assert.Equal(t, []Hit{{0, NoWall}}, x.CastFan(nil, fan, centre, east, size, Filter{}))
		assert.Panics(t, func() { NewFan(2, size) })
	}
	assert.Panics(t, func() { NewFan(-1, 1) })
	assert.False(t, x.Clear(centre, centre, inf, Filter{}))
	assert.Len(t, x.AppendNear(nil, mgl64.Vec2{-inf, -inf}, mgl64.Vec2{inf, inf}), 4)
	fraction, _ := x.RayCast(centre, mgl64.Vec2{1e100, 0})
	assert.InEpsilon(t, 1e-100, fraction, 1e-15)
}

func TestEditsAreCounted(t *testing.T) {
	x := squareRoom()
	door := *x.Wall(1)
	assert.True(t, x.Set(1, door))
	assert.Zero(t, x.Edits(), "nothing changed")

	door.Opening = Above(-1)
	assert.True(t, x.Set(1, door))
	assert.True(t, x.Sees(Sightline{To: mgl64.Vec2{5, 0}}))
	assert.True(t, x.Remove(1))
	assert.Equal(t, door, *x.Wall(1))
	assert.Equal(t, WallID(4), x.Add(door))
	assert.Equal(t, 5, x.Len())
	for _, id := range []WallID{1, 5, NoWall} {
		assert.False(t, x.Has(id))
		assert.False(t, x.Set(id, door))
		assert.False(t, x.Remove(id))
	}
	assert.Nil(t, x.Wall(NoWall))
	assert.EqualValues(t, 3, x.Edits())
}

func TestQueriesAllocateNothingAndShareTheIndex(t *testing.T) {
	x, fan, from, to := squareRoom(), NewFan(100, 2*math.Pi), mgl64.Vec2{}, mgl64.Vec2{3, 1}
	ask := func(hits []Hit, ids []WallID) bool {
		_, hit := x.RayCast(from, to)
		return hit && !x.Sees(Sightline{To: to}) && !x.Clear(from, to, 0.1, Filter{}) && x.Floor(from) == 3 &&
			len(x.AppendNear(ids, from, to)) == 2 && x.CastFan(hits, fan, from, to, 5, Filter{})[0].Wall == 1
	}
	hits, ids := make([]Hit, 0, 100), make([]WallID, 0, 4)
	assert.Zero(t, testing.AllocsPerRun(10, func() { ask(hits, ids) }))

	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() { assert.True(t, ask(nil, nil)) })
	}
	readers.Wait()
}
