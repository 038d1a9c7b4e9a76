package probe_test

import (
	"encoding/csv"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d/level"
	"github.com/skulk-go/skulk/sim2d/probe"
)

type xy = mgl64.Vec2

// hall is 30 by 12, with a block, a kerb along x = 20, and a cell in the corner at (30, 12) that has no door.
func hall(t *testing.T, more ...level.Shape) *level.Level {
	t.Helper()
	kerb := level.Box(xy{20, 0}, xy{21, 12})
	kerb.Height = 0.3
	l, err := level.New("hall", 0)
	require.NoError(t, err)
	l, err = l.With(append(more, level.Room(xy{30, 12}), level.Box(xy{6, 1}, xy{14, 8}), kerb, level.Line(xy{26, 12}, xy{26, 8}, xy{30, 8}))...)
	require.NoError(t, err)
	return l
}

func askPath(t *testing.T, l *level.Level, from, to xy, radius float64) (way []xy) {
	t.Helper()
	var out strings.Builder
	require.NoError(t, probe.Stock().Run("path", l, strings.NewReader(fmt.Sprintf("x1,y1,x2,y2,radius\n%v,%v,%v,%v,%v\n", from[0], from[1], to[0], to[1], radius)), &out))
	rows, err := csv.NewReader(strings.NewReader(out.String())).ReadAll()
	require.NoError(t, err)
	numbers := strings.Fields(rows[1][5])
	way = make([]xy, len(numbers)/2)
	for i, number := range numbers {
		way[i/2][i%2], err = strconv.ParseFloat(number, 64)
		require.NoError(t, err)
	}
	return way
}

func TestPath(t *testing.T) {
	l := hall(t)
	for _, c := range []struct {
		name     string
		from, to xy
		radius   float64
		want     []xy
	}{
		{"straight", xy{2, 2}, xy{4, 9}, 0.4, []xy{{4, 9}}},
		{"there already", xy{2, 2}, xy{2, 2}, 0.4, []xy{{2, 2}}},
		{"a small body climbs the level's step", xy{18, 3}, xy{23, 3}, 0.1, []xy{{23, 3}}},
		{"shut out", xy{23, 3}, xy{28, 10}, 0.4, nil},
		{"too wide for the gaps", xy{3, 6}, xy{17, 6}, 2.1, nil},
		{"too wide for the level", xy{3, 6}, xy{17, 6}, 7, nil},
		{"far too wide", xy{3, 6}, xy{17, 6}, 1e12, nil},
		{"start near a wall", xy{5.9, 4}, xy{2, 4}, 0.4, []xy{{5.6, 4}, {2, 4}}},
		{"start on a wall", xy{6, 4}, xy{2, 4}, 0.4, []xy{{5.6, 4}, {2, 4}}},
		{"start in the block", xy{7.5, 4}, xy{2, 4}, 0.4, []xy{{5.6, 4}, {2, 4}}},
		{"goal in the block", xy{2, 4}, xy{7.5, 4}, 0.4, []xy{{5.6, 4}}},
		{"both in the block", xy{7.5, 4}, xy{7.5, 5}, 0.4, []xy{{5.6, 4}, {5.6, 5}}},
		{"a point in the block", xy{7.5, 4}, xy{2, 4}, 0, []xy{{6, 4}, {2, 4}}},
		{"no room on the block's nearest side", xy{2, 2}, xy{9, 2}, 0.6, []xy{{5.4, 2}}},
		{"no room in the gap", xy{2, 2}, xy{9, 0.5}, 1, []xy{{5, 1}}},
		{"goal beyond a corner of the level", xy{2, 2}, xy{-50, -70}, 0.4, []xy{{0.4, 0.4}}},
	} {
		t.Run(c.name, func(t *testing.T) {
			way := askPath(t, l, c.from, c.to, c.radius)
			require.Len(t, way, len(c.want), way)
			for i := range way {
				assert.InDelta(t, 0, way[i].Sub(c.want[i]).Len(), 0.02, way)
			}
		})
	}
}

func TestPathTakesTheGapThatFits(t *testing.T) {
	from, to := xy{4, 2}, xy{16, 2}
	for _, c := range []struct{ radius, least, most float64 }{{0, 8 + 2*math.Sqrt(5), 8.000001 + 2*math.Sqrt(5)}, {0.45, 13, 13.3}, {0.55, 22, 22.3}} {
		at, length := from, 0.0
		for _, next := range askPath(t, hall(t), from, to, c.radius) {
			at, length = next, length+next.Sub(at).Len()
		}
		assert.Equal(t, to, at)
		assert.True(t, c.least <= length && length <= c.most, "radius %v walks %v", c.radius, length)
	}
}

// The nearest place that fits is checked against a lattice of all such places.
func TestPathMovesEndsToTheNearestRoomInTheOpen(t *testing.T) {
	l := hall(t, level.Polygon(xy{1, 7}, xy{7, 7.5}, xy{3, 11.5}), level.Polygon(xy{15, 2}, xy{19, 0}, xy{18, 7}))
	walls, random := perception.NewIndex(l.Walls), rand.New(rand.NewPCG(1, 2))
	for _, radius := range []float64{0.2, 0.7, 1.6} {
		fits := func(at xy) bool {
			return l.Walkable(at) && walls.Clear(at, at, radius, perception.Walking(1.75, l.Step))
		}
		var room []xy
		for i := range 300 * 120 {
			if at := (xy{float64(i%300) / 10, float64(i/300) / 10}); fits(at) {
				room = append(room, at)
			}
		}
		for range 200 {
			at := xy{34*random.Float64() - 2, 16*random.Float64() - 2}
			way := askPath(t, l, at, at, radius)
			require.Len(t, way, 1, "%v, radius %v", at, radius)
			require.True(t, fits(way[0]), "%v, radius %v: %v", at, radius, way)
			nearest := math.Inf(1)
			for _, place := range room {
				nearest = min(nearest, place.Sub(at).Len())
			}
			if !l.Walkable(at) {
				assert.LessOrEqual(t, way[0].Sub(at).Len(), nearest+radius/4, "%v, radius %v: %v", at, radius, way)
			}
		}
	}
}
