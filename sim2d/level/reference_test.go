package level_test

import (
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
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d/level"
	"github.com/skulk-go/skulk/sim2d/level/wad"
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
		file, err := wad.Parse(data)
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

func TestSolidMatchesMovingAIProbes(t *testing.T) {
	folder, levels := fixture.Shared(t, "levels"), map[string]*level.Level{}
	for _, row := range readRows(t, filepath.Join(folder, "probes.csv")) {
		if !strings.HasPrefix(row[0], "movingai/") {
			continue
		}
		if levels[row[0]] == nil {
			l, err := level.LoadFile(filepath.Join(folder, row[0]), level.Options{})
			require.NoError(t, err)
			assert.Empty(t, l.Notes)
			levels[row[0]] = l
		}
		v := numbers(t, row[1:])
		assert.Equal(t, v[2] == 1, levels[row[0]].Solid(mgl64.Vec2{v[0], v[1]}), "%v", row)
	}
	assert.Len(t, levels, 7)
}

func BenchmarkLoadLargestGrid(b *testing.B) {
	path := fixture.Shared(b, "levels/movingai/hog2/dao/orz900d.map")
	for b.Loop() {
		l, err := level.LoadFile(path, level.Options{})
		require.NoError(b, err)
		require.True(b, l.Solid(mgl64.Vec2{}))
	}
}
