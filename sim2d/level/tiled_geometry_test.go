package level_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d/level"
)

// wedge ends a tileset whose first tile has a shape that no flip leaves as it was.
const wedge = `><tile id="0"><objectgroup><object><polygon points="1,1 9,1 1,4"/></object></objectgroup></tile>`

// innerCorners returns the ends of the walls that are shorter than the map's sides.
func innerCorners(l *level.Level) (corners []vec) {
	seen := map[vec]bool{}
	for _, wall := range l.Walls {
		for _, p := range []vec{wall.A, wall.B} {
			if p = (vec{math.Round(p[0]*100) / 100, math.Round(p[1]*100) / 100}); !seen[p] && wall.A.Sub(wall.B).Len() < 40 {
				seen[p], corners = true, append(corners, p)
			}
		}
	}
	return corners
}

func TestTiledPlacesShapes(t *testing.T) {
	const (
		isometric = `orientation="isometric" tilewidth="20" width="9" height="9"`
		hexagonal = `orientation="hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="4" width="9" height="9"`
	)
	at11 := func(gid uint32) string {
		return csvLayer("", fmt.Sprintf(`<chunk x="1" y="1" width="1" height="1">%d</chunk>`, gid))
	}
	object := func(content string) string { return "<objectgroup><object " + content + "</object></objectgroup>" }
	big := strings.Replace(wedge, `id="0">`, `id="0"><image width="20" height="20"/>`, 1)
	for name, c := range map[string]struct {
		attributes, tileset, layers string
		want                        []vec
	}{
		"plain":             {"", wedge, at11(1), []vec{{11, 11}, {19, 11}, {11, 14}}},
		"mirrored":          {"", wedge, at11(0xC0000001), []vec{{19, 19}, {11, 19}, {19, 16}}},
		"swap, then mirror": {"", wedge, at11(0xA0000001), []vec{{19, 11}, {19, 19}, {16, 11}}},
		"large, offset":     {"", `><tileoffset x="2" y="3"/` + big, at11(1), []vec{{13, 4}, {21, 4}, {13, 7}}},
		"scaled to grid":    {"", `tilerendersize="grid"` + big, at11(1), []vec{{10.5, 10.5}, {14.5, 10.5}, {10.5, 12}}},
		"hexagonal turn":    {hexagonal, wedge, at11(0x30000001), []vec{{24, 16}, {16, 16}, {24, 13}}},
		"turned rectangle":  {"", ">", object(`x="20" y="10" width="8" height="4" rotation="90">`), []vec{{20, 10}, {20, 18}, {16, 18}, {16, 10}}},
		"polyline":          {"", ">", object(`x="5" y="5"><polyline points="0,0 9,0 9,9"/>`), []vec{{5, 5}, {14, 5}, {14, 14}}},
		"tile object":       {"", wedge, object(`gid="2147483649" x="10" y="30" width="20" height="10">`), []vec{{28, 21}, {12, 21}, {28, 24}}},
		"turned tile":       {"", wedge, object(`gid="1" x="10" y="10" rotation="90">`), []vec{{19, 11}, {19, 19}, {16, 11}}},
		"aligned tile":      {"", `objectalignment="center"` + wedge, object(`gid="1" x="20" y="20">`), []vec{{16, 16}, {24, 16}, {16, 19}}},
		"oblique object":    {`orientation="oblique" skewx="5" width="9" height="9"`, ">", object(`x="20" y="10" width="10" height="10">`), []vec{{25, 10}, {35, 10}, {40, 20}, {30, 20}}},
		"isometric object":  {isometric, ">", object(`x="20" y="10" width="10" height="10">`), []vec{{100, 15}, {110, 20}, {100, 25}, {90, 20}}},
		"isometric tile":    {isometric, wedge, object(`gid="1" x="30" y="30">`), []vec{{86, 21}, {94, 21}, {86, 24}}},
		"isometric tileset": {
			isometric, `><grid orientation="isometric" width="20" height="10"/><tile id="0"><image width="20" height="30"/>` +
				`<objectgroup><object width="5" height="5"/></objectgroup></tile>`,
			at11(1), []vec{{90, 10}, {95, 12.5}, {90, 15}, {85, 12.5}},
		},
	} {
		l, err := load(tmx(c.attributes, c.tileset, c.layers), level.Options{Solid: "shapes"})
		require.NoError(t, err, name)
		assert.ElementsMatch(t, c.want, innerCorners(l), name)
	}
}

func TestTiledCurves(t *testing.T) {
	for element, outside := range map[string]func(p vec) float64{
		`width="30" height="30"><ellipse/>`: func(p vec) float64 { return p.Sub(vec{20, 20}).Len() - 15 },
		`width="30" height="10"><capsule/>`: func(p vec) float64 { return p.Sub(vec{min(max(p[0], 10), 30), 10}).Len() - 5 },
	} {
		l, err := load(tmx("", ">", `<objectgroup><object x="5" y="5" `+element+`</object></objectgroup>`), level.Options{Solid: "shapes"})
		require.NoError(t, err)
		for i := range 100 * 100 {
			if p := (vec{float64(i % 100), float64(i / 100)}).Mul(0.4); math.Abs(outside(p)) > 0.25 {
				require.Equal(t, outside(p) < 0, l.Solid(p), "%s at %v", element, p)
			}
		}
	}
}

func TestTiledInfiniteMapEndsAtItsTiles(t *testing.T) {
	chunks := `<chunk x="-4" y="-2" width="2" height="2">0,0,0,2</chunk><chunk x="0" y="0" width="2" height="1">1,0</chunk>`
	l, err := load(tmx(`infinite="1"`, ">", csvLayer("", chunks)), level.Options{Solid: "gid=2"})
	require.NoError(t, err)
	assert.Equal(t, []any{vec{-30, -10}, vec{10, 10}, "#... ...."}, []any{l.Min, l.Max, sketch(l, 10)})
}

func TestTiledCellsMergeInEveryOrientation(t *testing.T) {
	shifted := func(i, parity int) float64 { return float64((i + parity + 1) % 2) }
	layouts := []struct {
		attributes string
		centre     func(x, y int) vec
		next       float64 // the farthest that neighbors' centres lie apart
	}{
		{``, func(x, y int) vec { return vec{float64(10*x + 5), float64(10*y + 5)} }, 10},
		{`orientation="isometric" tilewidth="20"`, func(x, y int) vec { return vec{float64(10*(x-y) + 40), float64(5*(x+y) + 5)} }, 12},
		{`orientation="staggered" staggeraxis="y" staggerindex="even"`, func(x, y int) vec { return vec{float64(10*x+5) + 5*shifted(y, 0), float64(5*y + 5)} }, 8},
		{`orientation="staggered"`, func(x, y int) vec { return vec{float64(10*x+5) + 5*shifted(y, 1), float64(5*y + 5)} }, 8},
		{`orientation="hexagonal"`, func(x, y int) vec { return vec{float64(10*x+5) + 5*shifted(y, 1), float64(5*y + 5)} }, 8},
		{`orientation="oblique" skewx="2" skewy="-1"`, func(x, y int) vec { return vec{float64(10*x + 2*y + 6), float64(10*y-x) + 4.5} }, 10.5},
		{`orientation="staggered" staggeraxis="x" staggerindex="odd"`, func(x, y int) vec { return vec{float64(5*x + 5), float64(10*y+5) + 5*shifted(x, 1)} }, 8},
		{`orientation="hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="4"`, func(x, y int) vec { return vec{float64(10*x+5) + 5*shifted(y, 1), float64(7*y + 5)} }, 10},
		{`orientation="hexagonal" staggeraxis="x" staggerindex="even" hexsidelength="4"`, func(x, y int) vec { return vec{float64(7*x + 5), float64(10*y+5) + 5*shifted(x, 0)} }, 10},
	}
	fixture.Check(t, func(t *rapid.T) {
		layout := rapid.SampledFrom(layouts).Draw(t, "layout")
		cells := strings.Split(rapid.StringMatching(`0[01]{14}1`).Draw(t, "cells"), "")
		shift := rapid.SampledFrom([]vec{{}, {0.1, 0}}).Draw(t, "offset")
		layer := csvLayer(fmt.Sprintf(`offsetx="%v"`, shift[0]), strings.Join(cells, ","))
		l, err := load(tmx(layout.attributes, ">", layer+layer), level.Options{Solid: "layer=a"})
		require.NoError(t, err)
		index := perception.NewIndex(l.Walls)
		for i, cell := range cells {
			from := layout.centre(i%4, i/4).Add(shift)
			require.Equal(t, cell == "1", l.Solid(from))
			for j, other := range cells {
				if to := layout.centre(j%4, j/4).Add(shift); cell+other == "00" && to.Sub(from).Len() <= layout.next && (layout.next != 12 || to[0] != from[0]) {
					require.True(t, index.Clear(from, to, 0.4*l.Metre, perception.Walking(1, 0)), "a body passes from %v to %v", from, to)
				}
			}
		}
		for _, wall := range l.Walls {
			middle, along := wall.A.Add(wall.B).Mul(0.5), wall.B.Sub(wall.A).Normalize().Mul(1e-4)
			aside := vec{-along[1], along[0]}
			require.NotEqual(t, l.Solid(middle.Add(aside)), l.Solid(middle.Sub(aside)), "an inner edge at %v", middle)
		}
	})
}

func TestTiledRefusesTooManyCorners(t *testing.T) {
	round := `><tile id="0"><objectgroup><object width="9000" height="9000"><ellipse/></object></objectgroup></tile>`
	_, err := load(tmx(`width="70" height="70"`, round, csvLayer("", strings.Repeat("1,", 70*70))), level.Options{})
	assert.ErrorContains(t, err, "more than the limit of 1000000 corners")
}
