package level_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d/level"
)

func load(data []byte, options level.Options) (*level.Level, error) {
	return level.Load(fstest.MapFS{"f": {Data: data}}, "f", options)
}

func gridText(rows ...string) string {
	return fmt.Sprintf("type octile\nheight %d\nwidth %d\nmap\n%s\n", len(rows), len(rows[0]), strings.Join(rows, "\n"))
}

func loadGrid(t require.TestingT, options level.Options, rows ...string) *level.Level {
	l, err := load([]byte(gridText(rows...)), options)
	require.NoError(t, err)
	return l
}

func TestRecognize(t *testing.T) {
	for content, want := range map[string]bool{
		"IWAD": true, gridText("."): true, "\uFEFFTYPE raw\r\n": true, "": false, "type: octile": false, "type : x": false, "level: a.map": false,
	} {
		assert.Equal(t, want, level.Recognize([]byte(content)), content)
	}
}

func TestGrid(t *testing.T) {
	rows := []string{".....", ".@t..", ".OT.S", "G...#"}
	l := loadGrid(t, level.Options{}, rows...)
	assert.Equal(t, []any{1.0, 0.4, true, vec{5, 4}}, []any{l.Metre, l.Step, l.YDown, l.Max})
	assert.Len(t, l.Walls, 8)
	assert.Contains(t, l.Notes[0], `"#"`)
	assert.True(t, l.Solid(vec{math.NaN(), 1}))

	typed, err := load([]byte("\uFEFF"+strings.ReplaceAll(strings.ToUpper(gridText(rows...)), "\n", " \r\n")+"\r\n"), level.Options{})
	require.NoError(t, err)
	assert.Equal(t, l.Walls, typed.Walls)

	l = loadGrid(t, level.Options{Solid: "chars=@o#", Metre: 2}, rows...)
	assert.Equal(t, []bool{true, false, true}, []bool{l.Solid(vec{1, 2}), l.Solid(vec{2, 2}), l.Solid(vec{4, 3})})
	assert.Equal(t, 0.8, l.Step)
}

func TestWaterStopsWalkingOnly(t *testing.T) {
	l := loadGrid(t, level.Options{}, ".W.")
	index, from, to := perception.NewIndex(l.Walls), vec{0.5, 0.5}, vec{2.5, 0.5}
	assert.True(t, index.Sees(perception.Sightline{From: from, To: to, Eye: 1, High: 1}))
	assert.False(t, index.Clear(from, to, 0.1, perception.Walking(1, l.Step)))
	assert.False(t, l.Solid(vec{1.5, 0.5}) || l.Walkable(vec{1.5, 0.5}))

	bridged, err := l.With(high(0.1, box(1, 0, 2, 1)))
	require.NoError(t, err)
	assert.True(t, perception.NewIndex(bridged.Walls).Clear(from, to, 0.1, perception.Walking(1, l.Step)))
}

func TestNothingSlipsThroughACorner(t *testing.T) {
	index := perception.NewIndex(loadGrid(t, level.Options{}, ".@", "@.").Walls)
	for i := 1; i < 100; i++ {
		from := vec{float64(i) / 100, 0.3}
		to := vec{2, 2}.Sub(from)
		require.False(t, index.Sees(perception.Sightline{From: from, To: to, Eye: 1, High: 1}))
		require.False(t, index.Clear(from, to, 1e-9, perception.Walking(1, 0)))
	}
}

func TestGridOutlinesMatchCellsAndMergedBoxes(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(rapid.StringMatching(`[.@]{5}\.`), 1, 6).Draw(t, "rows")
		l := loadGrid(t, level.Options{}, rows...)
		shapes := []level.Shape{level.Room(l.Max)}
		for y := -1; y <= len(rows); y++ {
			for x := -1; x <= 6; x++ {
				solid, corner := x < 0 || y < 0 || x == 6 || y == len(rows) || rows[y][x] == '@', vec{float64(x), float64(y)}
				require.Equal(t, solid, l.Solid(corner))
				require.Equal(t, solid, l.Solid(corner.Add(vec{0.5, 0.5})))
				if solid {
					shapes = append(shapes, level.Box(corner, corner.Add(vec{1, 1})))
				}
			}
		}
		require.ElementsMatch(t, l.Walls, field(t, shapes...).Walls)
	})
}

func TestLoadErrors(t *testing.T) {
	for _, c := range []struct {
		content string
		options level.Options
		want    string
	}{
		{"", level.Options{}, "f: the file is empty"},
		{"h\x00i\x00", level.Options{}, "save the file as UTF-8"},
		{gridText("..", ".\xe9"), level.Options{}, "f:6: this is not UTF-8"},
		{"level 0\n#\xb0#", level.Options{}, "f:2: this is not UTF-8"},
		{"hello", level.Options{}, "f: not a level in a known format"},
		{"type octile-corner\n", level.Options{}, `f:1: maps of type "octile-corner" are not supported`},
		{"type octile\nheight 2\n", level.Options{}, "f:2: the file ends inside the header"},
		{"type octile\nheight -2\n", level.Options{}, `f:2: the height is "-2"`},
		{"type octile\nheight 2\nmap\n", level.Options{}, "f:3: the header lacks"},
		{"type octile\nheight 99999\nwidth 99999\nmap\n", level.Options{}, "f:4: 99999 by 99999 cells is over the limit"},
		{gridText("..", ""), level.Options{}, "the file ends after 1 of 2 rows"},
		{gridText("..", "..."), level.Options{}, "f:6: the row has 3 cells"},
		{gridText("...", ". ."), level.Options{}, "f:6: cell 2 of the row is ' '"},
		{gridText("..") + "..", level.Options{}, "f:6: more rows"},
		{gridText("."), level.Options{Solid: "layer=walls"}, "does not apply to a Moving AI map"},
		{gridText("."), level.Options{Map: "E1M1"}, "holds only one level"},
		{gridText("."), level.Options{Metre: math.NaN()}, "metre is NaN"},
		{string(edited()), level.Options{Solid: "chars=@"}, "leave out the solid option"},
	} {
		_, err := load([]byte(c.content), c.options)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestFilesThatWouldFillMemoryAreRefused(t *testing.T) {
	for start, c := range map[string]struct {
		item  string
		count int
		want  string
	}{
		"<map>":                    {"<a/>", 2_000_000, "f: over the limit of 2000000 objects, layers"},
		`{"layers":[`:              {"{},", 2_000_000, "f: over the limit of 2000000 objects, layers"},
		`{"jsonVersion":"1","a":[`: {"{},", 1 << 22, "f: over the limit of 4194304 tiles, entities"},
		`{"jsonVersion":"1",`:      {`"intGridCsv":[` + strings.Repeat("0,", 1<<20) + "0],", 64, "f: its IntGrid layers have more than the limit of 67108864 cells"},
		"##\n":                     {"#.\n", 1_000_000, "f:1000001: the grid is over the limit of 67108864 cells or 1000000 rows"},
		"type octile\n":            {strings.Repeat(" ", 1<<20), 256, "f: larger than the limit of 256 MiB"},
	} {
		_, err := load(append([]byte(start), strings.Repeat(c.item, c.count)...), level.Options{})
		assert.ErrorContains(t, err, c.want)
	}
}

func TestShapesOnOneAnother(t *testing.T) {
	var heap []level.Shape
	for i := range 20_000 {
		heap = append(heap, box(0, 0, float64(i+1), 1))
	}
	_, err := field(t).With(heap...)
	assert.ErrorContains(t, err, "overlap too often")

	one := box(0, 0, 2, 1)
	assert.Equal(t, field(t, one).Walls, field(t, slices.Repeat([]level.Shape{one}, 100_000)...).Walls)
}

func TestALargeGridIsKnownByItsStart(t *testing.T) {
	assert.True(t, level.Recognize([]byte(strings.Repeat("██░░██░░\n", 200_000))))
}

func loadsOrExplains(t *testing.T, data []byte) {
	l, err := load(data, level.Options{})
	soundOrExplained(t, l, err)
}

func soundOrExplained(t *testing.T, l *level.Level, err error) {
	if err != nil {
		require.Regexp(t, `^f:[^\n]+$`, err.Error())
		return
	}
	require.True(t, l.Solid(l.Max.Add(vec{1, 1})))
	soundEntities(t, l)
	if l, err = l.With(level.Polygon(l.Min, l.Max, vec{l.Min[0], l.Max[1]})); err == nil {
		require.NotEmpty(t, l.Walls)
	}
}

func FuzzMovingAI(f *testing.F) {
	f.Add([]byte(gridText(".@W", "T..")))
	f.Fuzz(loadsOrExplains)
}
