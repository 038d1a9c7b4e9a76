package level_test

import (
	"cmp"
	"encoding/csv"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d/level"
	wadfile "github.com/skulk-go/skulk/sim2d/level/wad"
)

func readRows(t *testing.T, path string) [][]string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	rows, err := csv.NewReader(strings.NewReader(string(data))).ReadAll()
	require.NoError(t, err)
	return rows[1:]
}

func numbers(t *testing.T, cells []string) []float64 {
	t.Helper()
	values := make([]float64, len(cells))
	for i, cell := range cells {
		var err error
		values[i], err = strconv.ParseFloat(cell, 64)
		require.NoError(t, err)
	}
	return values
}

func TestSightAndFloorsAgreeWithDoom(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(fixture.Shared(t, "doom"), "sight_*.csv"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		parts := strings.Split(strings.TrimSuffix(filepath.Base(path), ".csv"), "_")
		t.Run(parts[1]+" "+parts[2], func(t *testing.T) {
			l, err := level.LoadFile(fixture.Freedoom(t, parts[1]+".wad"), level.Options{Map: parts[2]})
			require.NoError(t, err)
			index, rows, agreed := perception.NewIndex(l.Walls), readRows(t, path), 0
			for _, row := range rows {
				v := numbers(t, row)
				line := perception.Sightline{From: mgl64.Vec2{v[0], v[1]}, Eye: v[2], To: mgl64.Vec2{v[3], v[4]}, Low: v[5], High: v[6]}
				if index.Sees(line) == (v[7] == 1) {
					agreed++
				}
				for at, floor := range map[mgl64.Vec2]float64{line.From: line.Eye - 42, line.To: line.Low} {
					require.False(t, l.Solid(at), "%v", at)
					assert.Equal(t, floor, l.Doom.Sectors[l.Doom.SectorAt(at)].Floor, "sector at %v", at)
					assert.Equal(t, floor, index.Floor(at), "floor at %v", at)
				}
			}
			t.Logf("%d of %d", agreed, len(rows))
			assert.GreaterOrEqual(t, float64(agreed)/float64(len(rows)), 0.998)
		})
	}
}

func TestEveryFreedoomLevelLoads(t *testing.T) {
	loaded := 0
	for _, name := range []string{"freedoom1.wad", "freedoom2.wad"} {
		path := fixture.Freedoom(t, name)
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		file, err := wadfile.Parse(data)
		require.NoError(t, err)
		for _, name := range file.Maps() {
			l, err := level.LoadFile(path, level.Options{Map: name})
			require.NoError(t, err)
			assert.Len(t, l.Walls, len(l.Doom.Lines))
			var start *wad.Thing
			for _, thing := range l.Doom.Things {
				if thing.Type == 1 {
					start = &thing
				}
			}
			require.NotNil(t, start, name)
			assert.False(t, l.Solid(start.At), "the player's start in %s", name)
			assert.True(t, l.Solid(l.Min.Sub(mgl64.Vec2{1, 1})))
			loaded++
		}
	}
	assert.Equal(t, 68, loaded)
}

func TestRealLevelsHaveTheirSizeAndMatchTheirProbes(t *testing.T) {
	folder, probes := fixture.Shared(t, "levels"), map[string][][]float64{}
	for _, row := range readRows(t, filepath.Join(folder, "probes.csv")) {
		probes[row[0]] = append(probes[row[0]], numbers(t, row[1:]))
	}
	expected := readRows(t, filepath.Join(folder, "expected.csv"))
	require.Len(t, expected, 32)
	for _, row := range expected {
		file, format, options := row[0], row[1], level.Options{Solid: row[4], Map: row[6]}
		t.Run(file, func(t *testing.T) {
			tried := []level.Options{options}
			if format == "movingai" || format == "ros" { // these say themselves what is solid
				tried = append(tried, level.Options{})
			}
			for _, options := range tried {
				l, err := level.LoadFile(filepath.Join(folder, file), options)
				require.NoError(t, err)
				if format == "movingai" {
					assert.Empty(t, l.Notes)
				}
				low, high := expectedBox(t, row)
				assert.InDeltaSlice(t, append(low[:], high[:]...), append(l.Min[:], l.Max[:]...), 1e-6, "the box")
				require.Len(t, probes[file], 40)
				for _, v := range probes[file] {
					assert.Equal(t, v[2] == 1, l.Solid(mgl64.Vec2{v[0], v[1]}), "%v with %+v", v, options)
				}
			}
		})
	}
}

// expectedBox returns the box around the rectangle of a row of expected.csv, turned about its first corner.
func expectedBox(t *testing.T, row []string) (low, high mgl64.Vec2) {
	v := numbers(t, []string{row[2], row[3], row[7], row[8], cmp.Or(row[9], "0")})
	origin := mgl64.Vec2{v[2], v[3]}
	low, high = origin, origin
	for _, corner := range []mgl64.Vec2{{v[0], 0}, {0, v[1]}, {v[0], v[1]}} {
		for axis, x := range origin.Add(mgl64.Rotate2D(v[4]).Mul2x1(corner)) {
			low[axis], high[axis] = min(low[axis], x), max(high[axis], x)
		}
	}
	return low, high
}

func BenchmarkLoadLargestGrid(b *testing.B) {
	path := fixture.Shared(b, "levels/movingai/hog2/dao/orz900d.map")
	for b.Loop() {
		l, err := level.LoadFile(path, level.Options{})
		require.NoError(b, err)
		require.True(b, l.Solid(mgl64.Vec2{}))
	}
}
