package level_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level"
)

type vec = mgl64.Vec2

func box(x0, y0, x1, y1 float64) level.Shape { return level.Box(vec{x0, y0}, vec{x1, y1}) }

func high(height float64, s level.Shape) level.Shape {
	s.Height = height
	return s
}

func field(t require.TestingT, shapes ...level.Shape) *level.Level {
	l, err := level.New("field", 0)
	require.NoError(t, err)
	l, err = l.With(shapes...)
	require.NoError(t, err)
	return l
}

func TestShapesMergeIntoOutlines(t *testing.T) {
	room := level.Room(vec{10, 10})
	for name, c := range map[string]struct {
		shapes []level.Shape
		walls  int
	}{
		"room":                     {[]level.Shape{room}, 4},
		"overlapping":              {[]level.Shape{box(0, 0, 2, 2), box(1, 1, 3, 3)}, 8},
		"side by side":             {[]level.Shape{box(0, 0, 0.3, 1), box(0.30000000000000004, 0, 2, 1)}, 4},
		"twice":                    {[]level.Shape{box(0, 0, 2, 2), box(2, 2, 0, 0)}, 4},
		"nested":                   {[]level.Shape{box(0, 0, 9, 9), high(1, box(1, 1, 3, 3)), level.Line(vec{1, 1}, vec{5, 6})}, 4},
		"corner to corner":         {[]level.Shape{box(0, 0, 1, 1), box(1, 1, 2, 2)}, 8},
		"frame":                    {[]level.Shape{box(0, 0, 5, 1), box(0, 4, 5, 5), box(0, 0, 1, 5), box(4, 0, 5, 5)}, 8},
		"through the room's side":  {[]level.Shape{room, box(-1, 4, 3, 5)}, 8},
		"line from the side":       {[]level.Shape{room, level.Line(vec{5, 0}, vec{5, 4})}, 6},
		"line along the side":      {[]level.Shape{room, level.Line(vec{2, 0}, vec{5, 0})}, 4},
		"lines overlapping":        {[]level.Shape{level.Line(vec{0, 0}, vec{3, 1}), level.Line(vec{0.3, 0.1}, vec{6, 2})}, 1},
		"platforms of one height":  {[]level.Shape{high(1, box(0, 0, 2, 2)), high(1, box(1, 0, 3, 2))}, 4},
		"platforms of two heights": {[]level.Shape{high(1, box(0, 0, 2, 2)), high(2, box(1, 0, 3, 2))}, 7},
		"sharing part of a slope": {[]level.Shape{
			level.Polygon(vec{0, 0}, vec{3, 1}, vec{3, -1}), level.Polygon(vec{0.3, 0.1}, vec{2.1, 0.7}, vec{1, 3}),
		}, 6},
	} {
		t.Run(name, func(t *testing.T) { assert.Len(t, field(t, c.shapes...).Walls, c.walls) })
	}
}

func TestShapesKeepTheAuthorsNumbers(t *testing.T) {
	for _, w := range field(t, box(0.1, 0.1, 0.7, 0.7), box(0.3, 0.3, 1.1, 1.1)).Walls {
		assert.Subset(t, []float64{0.1, 0.3, 0.7, 1.1}, []float64{w.A[0], w.A[1], w.B[0], w.B[1]})
	}
}

func TestPlatforms(t *testing.T) {
	l := field(t, level.Room(vec{20, 10}),
		high(0.3, box(2, 1, 6, 3)), high(0.6, box(3, 1, 6, 3)), high(0.9, box(4, 1, 6, 3)),
		high(1.1, box(10, 1, 12, 3)), high(1.1, level.Line(vec{15, 0}, vec{15, 5})))
	index, walker := perception.NewIndex(l.Walls), perception.Walking(1.75, l.Step)
	for x, floor := range map[float64]float64{1: 0, 2.5: 0.3, 3.5: 0.6, 5: 0.9, 8: 0, 11: 1.1, 14: 0, 16: 0} {
		assert.Equal(t, floor, index.Floor(vec{x, 2}), "floor at %v", x)
		assert.Equal(t, x == 11, l.Solid(vec{x, 2}), "only the platform without stairs is solid, at %v", x)
	}
	assert.True(t, index.Clear(vec{1, 2}, vec{5, 2}, 0.4, walker), "up the stairs")
	assert.False(t, index.Clear(vec{5, 2}, vec{8, 2}, 0.4, walker), "off the ledge")
	for _, way := range [][2]vec{{{8, 2}, {13, 2}}, {{13, 2}, {17, 2}}} {
		assert.False(t, index.Clear(way[0], way[1], 0.4, walker))
		assert.True(t, index.Sees(perception.Sightline{From: way[0], To: way[1], Eye: 1.3, High: 1.75}), "standing")
		assert.False(t, index.Sees(perception.Sightline{From: way[0], To: way[1], Eye: 0.7, High: 0.9}), "crouching")
	}
	assert.Equal(t, []vec{{0, 0}, {20, 10}}, []vec{l.Min, l.Max})
	assert.True(t, l.Solid(vec{-1, 5}))
}

func TestBadShapes(t *testing.T) {
	var weave []level.Shape
	for i := range 1000 {
		weave = append(weave, level.Line(vec{0, float64(i)}, vec{1000, float64(i)}), level.Line(vec{float64(i), 0}, vec{float64(i), 1000}))
	}
	for want, shapes := range map[string][]level.Shape{
		"shape 2: the shape has no area": {box(0, 0, 1, 1), box(0, 0, 0, 1)},
		"no length":                      {level.Line(vec{1, 1}, vec{1, 1})},
		"no area":                        {{}},
		"out of range":                   {box(0, 0, math.NaN(), 1)},
		"the height is -1":               {high(-1, box(0, 0, 1, 1))},
		"no open space":                  {level.Room(vec{1, 1}), box(0, 0, 1, 1)},
		"too often":                      weave,
	} {
		_, err := field(t).With(shapes...)
		assert.ErrorContains(t, err, want)
	}
}

func inside(corners []vec, p vec) bool {
	in := false
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		if (a[1] > p[1]) != (b[1] > p[1]) && p[0] < a[0]+(p[1]-a[1])/(b[1]-a[1])*(b[0]-a[0]) {
			in = !in
		}
	}
	return in
}

// Corners on a coarse grid of tenths make shared edges, triple crossings and rounding errors common.
func TestMergedShapesMatchTheShapes(t *testing.T) {
	corner := rapid.Custom(func(t *rapid.T) vec {
		return vec{float64(rapid.IntRange(-1, 8).Draw(t, "x")) / 10, float64(rapid.IntRange(-1, 8).Draw(t, "y")) / 10}
	})
	fixture.Check(t, func(t *rapid.T) {
		shapes, scaled := []level.Shape{level.Room(vec{0.9, 0.9})}, []level.Shape{level.Room(vec{0.9, 0.9}.Mul(32))}
		var outlines [][]vec
		for range rapid.IntRange(1, 8).Draw(t, "shapes") {
			corners := rapid.SliceOfN(corner, 3, 6).Draw(t, "corners")
			s := high(rapid.SampledFrom([]float64{0, 0, 0.1, 0.2}).Draw(t, "height"), level.Polygon(corners...))
			if s.Validate() != nil {
				continue
			}
			var large []vec
			for _, c := range corners {
				large = append(large, c.Mul(32))
			}
			shapes, scaled, outlines = append(shapes, s), append(scaled, high(32*s.Height, level.Polygon(large...))), append(outlines, corners)
		}
		heightAt := func(p vec) (height float64) {
			if min(p[0], p[1]) < 0 || max(p[0], p[1]) > 0.9 {
				return math.Inf(1)
			}
			for i, corners := range outlines {
				if h := shapes[i+1].Height; inside(corners, p) {
					if h == 0 {
						return math.Inf(1)
					}
					height = max(height, h)
				}
			}
			return height
		}

		l := field(t, shapes...)
		index := perception.NewIndex(l.Walls)
		for i := range 400 {
			p := vec{-0.1 + math.Mod(float64(i+1)*math.Phi, 1.1), -0.1 + math.Mod(float64(i+1)*math.Sqrt2, 1.1)}
			require.Equal(t, math.IsInf(heightAt(p), 1), l.Solid(p), "solid at %v", p)
			if !l.Solid(p) {
				require.Equal(t, heightAt(p), index.Floor(p), "floor at %v", p)
			}
		}
		ends := map[vec]int{}
		for _, w := range l.Walls {
			ends[w.A]++
			ends[w.B]++
			a, b := geom.From(w.A), geom.From(w.B)
			if middle, aside := a.Lerp(b, 1/math.Pi), b.Sub(a).Unit().Left().Scale(1e-7); a.Dist(b) > 1e-6 {
				require.NotEqual(t, heightAt(middle.Add(aside).Vec2()), heightAt(middle.Sub(aside).Vec2()), "inner edge %v", w)
			}
		}
		for end, walls := range ends {
			require.Greater(t, walls, 1, "loose end at %v", end)
		}

		large, err := level.New("large", 32)
		require.NoError(t, err)
		large, err = large.With(scaled...)
		require.NoError(t, err)
		require.Len(t, large.Walls, len(l.Walls))
		for i, w := range l.Walls {
			require.Equal(t, []vec{w.A.Mul(32), w.B.Mul(32)}, []vec{large.Walls[i].A, large.Walls[i].B})
		}
	})
}

func BenchmarkMergeShapes(b *testing.B) {
	for _, side := range []int{32, 100, 316} {
		var shapes []level.Shape
		for i := range side * side {
			x, y := float64(i%side), float64(i/side)
			shapes = append(shapes, level.Polygon(vec{x, y}, vec{x + 1.2, y + 0.3}, vec{x + 0.4, y + 0.9}))
		}
		b.Run(fmt.Sprint(len(shapes)), func(b *testing.B) {
			for b.Loop() {
				field(b, shapes...)
			}
		})
	}
}
