package level_test

import (
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d/level"
)

// lump holds 16-bit words.
type lump struct {
	name  string
	words []int
}

// The lumps of twoRooms, and the words of its first line, which parts the rooms.
const (
	things, lines, sides, vertices, sectors = 1, 2, 3, 4, 5
	start, flags, front, back               = 0, 2, 5, 6
	none                                    = 0xFFFF
)

// twoRooms is a map of 256 by 128. The floor and ceiling are 8 and 128 west of x = 128, and 24 and 100 east of it.
func twoRooms(name string) []lump {
	outer := func(a, b, side int) []int { return []int{a, b, 1, 0, 0, side, none} }
	return []lump{
		{name, nil},
		{"THINGS", []int{64, 32, 90, 3001, 12}},
		{"LINEDEFS", slices.Concat([]int{2, 5, 4, 1, 7, 0, 1},
			outer(0, 1, 0), outer(1, 2, 0), outer(2, 3, 1), outer(3, 4, 1), outer(4, 5, 1), outer(5, 0, 0))},
		{"SIDEDEFS", append(make([]int, 29), 1)},
		{"VERTEXES", []int{0, 0, 0, 128, 128, 128, 256, 128, 256, 0, 128, 0}},
		{"SECTORS", slices.Concat([]int{8, 128}, make([]int, 11), []int{24, 100}, make([]int, 9), []int{9, 7})},
	}
}

func pack(lumps ...lump) []byte {
	le := binary.LittleEndian
	var body, directory []byte
	for _, l := range lumps {
		directory = le.AppendUint32(le.AppendUint32(directory, uint32(12+len(body))), uint32(2*len(l.words)))
		directory = append(directory, (l.name + "\x00\x00\x00\x00\x00\x00\x00\x00")[:8]...)
		for _, word := range l.words {
			body = le.AppendUint16(body, uint16(word))
		}
	}
	return slices.Concat(le.AppendUint32(le.AppendUint32([]byte("PWAD"), uint32(len(lumps))), uint32(12+len(body))), body, directory)
}

// edited packs twoRooms with changes, each a lump, a word and its new value.
func edited(changes ...[3]int) []byte {
	lumps := twoRooms("MAP01")
	for _, c := range changes {
		lumps[c[0]].words[c[1]] = c[2]
	}
	return pack(lumps...)
}

func TestWAD(t *testing.T) {
	l, err := load(edited(), level.Options{})
	require.NoError(t, err)
	assert.Equal(t, []any{"f MAP01", 32.0, 24.0, false, vec{0, 0}, vec{256, 128}}, []any{l.Name, l.Metre, l.Step, l.YDown, l.Min, l.Max})
	assert.Equal(t, perception.Wall{A: vec{0, 0}, B: vec{0, 128}, LeftFloor: 8, RightFloor: 8}, l.Walls[1])
	assert.Equal(t, []wad.Thing{{At: vec{64, 32}, Angle: 90, Type: 3001, Flags: wad.Hard | wad.Ambush}}, l.Doom.Things)
	assert.Equal(t, wad.Sector{Floor: 24, Ceiling: 100, Special: 9, Tag: 7}, l.Doom.Sectors[1])
	assert.Equal(t, wad.Line{A: vec{128, 128}, B: vec{128, 0}, Back: 1, Flags: wad.TwoSided, Special: 1, Tag: 7}, l.Doom.Lines[0])
	for x, sector := range map[float64]int{-5: wad.NoSector, 5: 0, 200: 1, 300: wad.NoSector} {
		assert.Equal(t, sector, l.Doom.SectorAt(vec{x, 64}))
		assert.Equal(t, sector == wad.NoSector, l.Solid(vec{x, 64}))
	}
}

func TestWADLines(t *testing.T) {
	open := perception.Opening{Bottom: 24, Top: 100}
	for name, c := range map[string]struct {
		changes   [][3]int
		opening   perception.Opening
		material  perception.Material
		leftFloor float64
		eastSolid bool
	}{
		"two-sided":            {nil, open, perception.Solid, 24, false},
		"unknown flags":        {[][3]int{{lines, flags, 0xFE04}}, open, perception.Solid, 24, false},
		"impassable":           {[][3]int{{lines, flags, 5}}, open, perception.Fence, 24, false},
		"blocks monsters":      {[][3]int{{lines, flags, 6}}, open, perception.Fence, 24, false},
		"flag without a back":  {[][3]int{{lines, back, none}}, perception.Opening{}, perception.Solid, 8, false},
		"back without a flag":  {[][3]int{{lines, flags, 0}}, perception.Opening{}, perception.Curtain, 24, false},
		"the same, at a ledge": {[][3]int{{lines, flags, 0}, {sectors, 13, 40}}, perception.Opening{}, perception.Solid, 40, false},
		"one sector":           {[][3]int{{lines, back, 0}}, perception.Opening{Bottom: 8, Top: 128}, perception.Solid, 8, false},
		"ceiling below floor":  {[][3]int{{sectors, 14, -8}}, perception.Opening{Bottom: 24, Top: -8}, perception.Solid, 24, true},
	} {
		l, err := load(edited(c.changes...), level.Options{})
		require.NoError(t, err)
		want := perception.Wall{A: vec{128, 128}, B: vec{128, 0}, Opening: c.opening, Material: c.material, LeftFloor: c.leftFloor, RightFloor: 8}
		assert.Equal(t, want, l.Walls[0], name)
		assert.Equal(t, c.eastSolid, l.Solid(vec{200, 64}), name)
	}
}

func TestWADChoosesAMap(t *testing.T) {
	again := twoRooms("e1m1")
	again[things].words = nil
	data := pack(slices.Concat(twoRooms("E1M1"), twoRooms("E1M2"), again)...)
	l, err := load(data, level.Options{})
	require.NoError(t, err)
	assert.Equal(t, "f E1M1 (first of 2 maps)", l.Name)
	assert.Contains(t, l.Notes[0], "E1M1, E1M2")
	assert.Empty(t, l.Doom.Things, "the last of a name wins")

	l, err = load(data, level.Options{Map: "e1m2", Metre: 40})
	require.NoError(t, err)
	assert.Equal(t, []any{"f E1M2", 40.0, 24.0}, []any{l.Name, l.Metre, l.Step})
	_, err = load(data, level.Options{Map: "MAP01"})
	assert.EqualError(t, err, `f: no map "MAP01"; use one of E1M1, E1M2`)
}

func TestWADErrors(t *testing.T) {
	short := twoRooms("MAP01")
	short[lines].words = short[lines].words[:10]
	for want, data := range map[string][]byte{
		"holds no map":               pack(lump{"PLAYPAL", []int{1}}),
		"Hexen format":               pack(append(twoRooms("MAP01"), lump{"BEHAVIOR", nil})...),
		"UDMF format":                pack(lump{"MAP01", nil}, lump{"TEXTMAP", nil}, lump{"ENDMAP", nil}),
		"SECTORS lump is missing":    pack(twoRooms("MAP01")[:sectors]...),
		"LINEDEFS lump is truncated": pack(short...),
		"linedef 0 names vertex 6":   edited([3]int{lines, start, 6}),
		"names sidedef 40000":        edited([3]int{lines, back, 40000}),
		"has no front side":          edited([3]int{lines, front, none}),
		"names sector 2":             edited([3]int{sides, 29, 2}),
	} {
		_, err := load(data, level.Options{})
		assert.ErrorContains(t, err, want)
	}
	whole := edited()
	for size := 4; size < len(whole); size++ {
		_, err := load(whole[:size], level.Options{})
		require.ErrorContains(t, err, "f: the WAD is truncated")
	}
}

func TestShapesOnAWAD(t *testing.T) {
	base, err := load(edited(), level.Options{})
	require.NoError(t, err)
	l, err := base.With(high(10, box(100, -20, 150, 40)), box(120, 100, 140, 200))
	require.NoError(t, err)
	index := perception.NewIndex(l.Walls)
	for at, floor := range map[vec]float64{{50, 20}: 8, {110, 20}: 18, {140, 20}: 34, {200, 20}: 24, {110, 64}: 8, {50, 110}: 8} {
		assert.Equal(t, floor, index.Floor(at), "%v", at)
		assert.False(t, l.Solid(at), "%v", at)
	}
	assert.True(t, l.Solid(vec{110, -10}) && l.Solid(vec{125, 110}))
	_, id := index.Cast(vec{110, 64}, vec{200, 64}, perception.Looking(10))
	assert.Equal(t, 0, l.DoomLine(id))
	assert.Len(t, base.Walls, 7, "the original is untouched")
}

func TestLoadFileLooksForWADs(t *testing.T) {
	first, second := t.TempDir(), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(first, "a.wad"), pack(twoRooms("E1M1")...), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(second, "b.wad"), pack(twoRooms("E1M2")...), 0o600))
	t.Setenv("DOOMWADDIR", first)
	t.Setenv("DOOMWADPATH", first+string(filepath.ListSeparator)+second)
	t.Chdir(t.TempDir())
	for path, name := range map[string]string{"a.wad": "E1M1", "b.wad": "E1M2", filepath.Join("..", filepath.Base(first), "a.wad"): "E1M1"} {
		l, err := level.LoadFile(path, level.Options{})
		require.NoError(t, err)
		assert.Equal(t, name, l.Doom.Name)
	}
	_, err := level.LoadFile("c.wad", level.Options{})
	assert.ErrorIs(t, err, fs.ErrNotExist)
	assert.ErrorContains(t, err, "$DOOMWADDIR")
	_, err = level.LoadFile(first, level.Options{})
	assert.ErrorContains(t, err, "is a folder")
}

func FuzzWAD(f *testing.F) {
	f.Add(edited())
	f.Add(edited([3]int{vertices, 3, 0})) // a line of no length
	f.Fuzz(loadsOrExplains)
}
