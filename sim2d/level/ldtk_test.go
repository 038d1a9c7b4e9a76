package level_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/sim2d/level"
)

// sketch draws the middle of each square of a level, in rows of rising y, as a text grid would.
func sketch(l *level.Level, side float64) string {
	var rows []string
	for y := l.Min[1] + side/2; y < l.Max[1]; y += side {
		row := ""
		for x := l.Min[0] + side/2; x < l.Max[0]; x += side {
			switch at := (vec{x, y}); {
			case l.Low(at):
				row += "="
			case l.Solid(at):
				row += "#"
			case !l.Walkable(at):
				row += "~"
			default:
				row += "."
			}
		}
		rows = append(rows, row)
	}
	return strings.Join(rows, " ")
}

func sample(t testing.TB, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return string(data)
}

// loadKeep loads the sample project with some of its text replaced.
func loadKeep(t *testing.T, options level.Options, edits ...string) (*level.Level, error) {
	return level.Load(fstest.MapFS{
		"maps/keep.ldtk":       {Data: []byte(strings.NewReplacer(edits...).Replace(sample(t, "keep.ldtk")))},
		"maps/keep/Hall.ldtkl": {Data: []byte(sample(t, "keep/Hall.ldtkl"))},
	}, "maps/keep.ldtk", options)
}

func TestLDtkTakesWhatIsMarked(t *testing.T) {
	l, err := loadKeep(t, level.Options{})
	require.NoError(t, err)
	assert.Equal(t, []any{"keep.ldtk Yard", 16.0, true, vec{}, vec{72, 48}}, []any{l.Name, l.Metre, l.YDown, l.Min, l.Max})
	assert.Equal(t, "##.# .... ..=.", sketch(l, 16))
	assert.Equal(t, map[string][]vec{"Spawn": {{8, 24}, {24, 40}}, "gate": {{60, 24}}}, places(l))
	assert.Equal(t, []string{
		"took the first level; the map option chooses among Yard, Above/Hall, Below/Hall",
		`took the IntGrid layer Ground (1 walls, 2 moss, 3) for solid; to take only some values, use a rule such as --solid "intgrid Ground=1"`,
		"took the entities that have a height for low cover: Crate",
	}, l.Notes)
	assert.True(t, l.Solid(vec{75, 24}), "a cell that overhangs the level")

	l, err = loadKeep(t, level.Options{Metre: 64})
	require.NoError(t, err)
	assert.True(t, l.Walkable(vec{40, 40}), "at this scale the crate is a step")

	l, err = level.LoadFile("testdata/keep/Hall.ldtkl", level.Options{})
	require.NoError(t, err)
	assert.Equal(t, ".# ..", sketch(l, 16))
}

func TestLDtkOptions(t *testing.T) {
	for options, want := range map[level.Options]string{
		{Solid: "intgrid Ground=1"}:                       "##.. .... ....",
		{Solid: " IntGrid ground = MOSS "}:                "...# .... ....",
		{Solid: "intgrid Ground=1|2"}:                     "##.# .... ....",
		{Solid: "Ground=3,moss"}:                          "...# .... ....",
		{Solid: "layer=Ground"}:                           "##.# .... ....",
		{Solid: "intgrid Ground=0"}:                       "..#. #### ####",
		{Solid: "intgrid Ground=2|entity crate|Door"}:     "...# .... ..=.",
		{Solid: "None"}:                                   ".... .... ....",
		{Solid: "entity Spawn"}:                           ".... #..# .#..",
		{Map: "above/hall"}:                               ".# ..",
		{Map: "Below/Hall", Solid: "intgrid Ground|Bars"}: "#.. ..#",
	} {
		l, err := loadKeep(t, options)
		require.NoError(t, err, options)
		assert.Equal(t, want, sketch(l, 16), options)
	}
}

func TestLDtkLayersMergeAcrossGrids(t *testing.T) {
	l, err := loadKeep(t, level.Options{Map: "Below/Hall", Solid: "intgrid Ground=1|Bars=1"})
	require.NoError(t, err)
	assert.Equal(t, 8.0, l.Metre)
	assert.ElementsMatch(t, field(t, level.Room(vec{48, 32}), box(0, 0, 16, 16), box(12, -3, 28, 5)).Walls, l.Walls)
}

func TestLDtkErrors(t *testing.T) {
	for _, c := range []struct {
		options  level.Options
		old, new string
		want     string
	}{
		{options: level.Options{Map: "Below/Hall"}, want: `it has the IntGrid layers Bars (1), Ground (1 walls, 2 moss, 3); try --solid "intgrid Bars=1"`},
		{options: level.Options{Map: "Yrad"}, want: `no level is named "Yrad"; did you mean "Yard"?`},
		{options: level.Options{Map: "Hall"}, want: "use one of Yard, Above/Hall, Below/Hall"},
		{options: level.Options{Solid: "intgrid Walls=1"}, want: `no IntGrid layer is named "Walls"`},
		{options: level.Options{Solid: "intgrid Ground=7"}, want: `no value "7"; choose from Ground (1 walls, 2 moss, 3)`},
		{options: level.Options{Solid: "intgrid Ground="}, want: "does not apply to an LDtk level"},
		{options: level.Options{Solid: "layer=Ground;shapes"}, want: "does not apply to an LDtk level"},
		{options: level.Options{Solid: "entity Rock"}, want: `no entity is named "Rock"`},
		{options: level.Options{Solid: "Ground=0|1|2"}, want: "every cell is solid"},
		{level.Options{Map: "Above/Hall"}, "Hall.ldtkl", "Hal.ldtkl", `maps/keep/Hal.ldtkl: no such file; did you mean "Hall.ldtkl"?`},
		{level.Options{Map: "Cell"}, `"Hall", "pxWid": 32`, `"Cell", "pxWid": 32`, `holds the level "Hall" instead`},
		{old: `"IntGrid"`, new: `"Tiles"`, want: `no IntGrid layer to take the walls from; it has the entities Crate, Spawn; try --solid "entity Crate"`},
		{old: "1,1,0,2,1,", new: "1,", want: "has 11 values for 5 by 3 cells"},
		{old: "1,1,0,2,1,", new: `1,1,"x",2,1,`, want: `the layer "Ground" has a cell that is not a whole number`},
		{old: `"pxWid": 72`, new: `"pxWid": 7.2`, want: `"pxwid" cannot be "7.2"`},
		{old: "\t]\n}", want: "the file is damaged or cut off"},
		{old: "intGridCsv", new: "cells", want: "has no intGridCsv"},
		{old: `"__gridSize": 16`, new: `"__gridSize": 0`, want: "cells of 0 pixels"},
		{old: `"pxWid": 72`, new: `"pxWid": -1`, want: "it is -1 by 48 pixels"},
		{old: "[6, 32]", new: "[6]", want: "lacks a position"},
		{old: "[6, 32]", new: "[6e99, 32]", want: "is out of range"},
		{old: `"worlds"`, new: `"words"`, want: "the project has no levels"},
	} {
		_, err := loadKeep(t, c.options, c.old, c.new)
		assert.ErrorContains(t, err, c.want)
	}
}

func TestLDtkAsScriptsAndOldVersionsWriteIt(t *testing.T) {
	const project = `{"jsonVersion":"1","defs":{"entities":[{"identifier":"Box","pivotX":1,"pivotY":1}]},"levels":[{"identifier":"L","pxWid":%s,"pxHei":8,
		"layerInstances":[{"__identifier":"G","__type":"IntGrid","__cWid":4,"__cHei":1,"__gridSize":8,%s},
		{"__type":"Entities","entityInstances":[{"__identifier":"Box","px":[32,"8"],"__pivot":%s,"width":8,"height":8,
		"fieldInstances":[{"__identifier":"height","__value":%s}]}]}]}]}`
	for _, c := range [][]any{
		{"32", `"intGridCsv":[0,1,0,0]`, "[1,1]", "6"},
		{"32.0", `"intGridCsv":[0.0, 1.0, null, 0]`, "null", "6"},
		{`"32"`, `"intGridCsv":["0","1","0","0"]`, `["1",1.0]`, `"6"`},
		{"32", `"__type":"intgrid ","intGridCsv":[0,1,0,0]`, "[1,1]", "6"},
		{"32", `"intGrid":[{"coordId":1,"v":0}]`, "[1,1]", "6"},
	} {
		l, err := load(fmt.Appendf(nil, project, c...), level.Options{})
		require.NoError(t, err, c)
		assert.Equal(t, ".#.=", sketch(l, 8), c)
	}
}

func FuzzLDtk(f *testing.F) {
	f.Add([]byte(sample(f, "keep.ldtk")), "", "")
	f.Add([]byte(sample(f, "keep.ldtk")), "Below/Hall", "intgrid Ground=walls|Bars=1|entity Crate")
	f.Add([]byte(sample(f, "camp.ldtk")), "", "")
	f.Add([]byte(sample(f, "keep/Hall.ldtkl")), "", "Ground")
	f.Fuzz(func(t *testing.T, data []byte, name, rule string) {
		l, err := load(data, level.Options{Map: name, Solid: rule})
		soundOrExplained(t, l, err)
	})
}
