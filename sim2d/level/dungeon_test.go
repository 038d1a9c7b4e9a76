package level_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/sim2d/level"
	"github.com/skulk-go/skulk/sim2d/level/cells"
)

const cellars = `; two cellars
Level 1
#a>^%
#d?t>  ; a comment

level 2, darkness 3, bars vexirk worm
<.u.<

d = Door, position 2, sideways
t = teleporter to u, party only
`

func loadDungeon(file string) (*level.Level, error) {
	return level.Load(fstest.MapFS{"d.txt": {Data: []byte(file)}}, "d.txt", level.Options{})
}

func TestADungeonIsRead(t *testing.T) {
	for _, file := range []string{cellars, "\uFEFF" + strings.ReplaceAll(cellars, "\n", " \r\n"), "\n\n" + strings.TrimSpace(cellars)} {
		l, err := loadDungeon(file)
		require.NoError(t, err)
		d := l.Dungeon
		require.Len(t, d.Floors, 2)
		assert.Equal(t, []any{2, 3, []string{"vexirk", "worm"}}, []any{d.Floors[1].Number, d.Floors[1].Darkness, d.Floors[1].Bars})
		assert.Equal(t, cells.Tile{Kind: cells.Door, Position: 2, Sideways: true}, d.Tile(cells.Cell{X: 1, Y: 1}))
		assert.Equal(t, map[cells.Cell]cells.Cell{
			{X: 2}: {Floor: 1}, {X: 4, Y: 1}: {Floor: 1, X: 4}, {Floor: 1}: {X: 2}, {Floor: 1, X: 4}: {X: 4, Y: 1}, {X: 3, Y: 1}: {Floor: 1, X: 2},
		}, d.Links)
		assert.Equal(t, mgl64.Vec2{1.5, 0.5}, l.Entities.Named("a").At)
		at, _ := d.CellAt(l.Entities.Named("u").At)
		assert.Equal(t, cells.Cell{Floor: 1, X: 2}, at)

		pit, falseWall, illusion := mgl64.Vec2{3.5, 0.5}, mgl64.Vec2{4.5, 0.5}, mgl64.Vec2{2.5, 1.5}
		assert.Equal(t, []bool{false, false, true, true}, []bool{l.Walkable(pit), l.Solid(pit), l.Solid(falseWall), l.Walkable(illusion)})
	}
}

func TestASavedDungeonKeepsItsPanels(t *testing.T) {
	l, err := loadDungeon(cellars)
	require.NoError(t, err)
	saved, err := l.MarshalBinary()
	require.NoError(t, err)
	var loaded level.Level
	require.NoError(t, loaded.UnmarshalBinary(saved))
	assert.Equal(t, l.Dungeon.Floors[1].Origin, loaded.Dungeon.Floors[1].Origin)
	assert.Equal(t, cells.Tile{Kind: cells.FalseWall, Illusory: true}, loaded.Dungeon.Tile(cells.Cell{X: 2, Y: 1}))
	assert.Error(t, loaded.UnmarshalBinary(saved[:len(saved)-1]))
}

var badDungeons = map[string]string{
	"level 0\n..\nlevel 2\n..":                `d.txt:3: this level's number is "2"; count up from the top, and write "level 1"`,
	"level 0\n..\n\n..":                       `d.txt:4: this row is under no heading`,
	"level 0\n\nlevel 1\n..":                  `d.txt:1: level 0 has no floor`,
	"level 0, darkness 6\n..":                 `d.txt:1: the heading has "darkness 6"`,
	"level 0\n.*":                             `d.txt:2: column 2 is "*", which means nothing`,
	"level 0\n..\n.>":                         `d.txt:3: the stairs in column 2 lead nowhere; draw "<" on level 1`,
	"level 0\n.<":                             `d.txt:2: the stairs in column 2 lead nowhere; remove them, or draw a level above`,
	"level 0\n.=.":                            `d.txt:2: a line with "=" gives one character a meaning`,
	"level 0\n.t\nt = teleporter":             `d.txt:3: a teleporter leads to the one cell`,
	"level 0\nutu\nt = teleporter to u":       `d.txt:3: the teleporter leads to "u", which marks 2 cells`,
	"level 0\nut\nt = teleporter to u\nu=pit": `where nobody can stand`,
	"level 0\n.d\nd = dor":                    `did you mean "door"?`,
	"level 0\n.d\nd = door, sidewys":          `"sideways"`,
	"level 0\n.d\nd = pit, sideways":          `only doors and teleporters have options`,
	"level 0\n.d\nd = pit\nd = door":          `d.txt:4: line 3 has defined "d" already`,
	"level 0\n.D\nd = pit":                    `d.txt:3: no row has "d"`,
	"level 0\n" + strings.Repeat(".", 257):    `over the limit of 256 cells a side`,
}

func TestABadDungeonIsRefusedWithItsLine(t *testing.T) {
	for file, want := range badDungeons {
		_, err := loadDungeon(file)
		assert.ErrorContains(t, err, want)
	}
}

func FuzzDungeon(f *testing.F) {
	f.Add(cellars)
	for file := range badDungeons {
		f.Add(file)
	}
	f.Fuzz(func(t *testing.T, file string) {
		l, err := loadDungeon("level 0\n" + strings.TrimPrefix(file, "level 0\n"))
		if err != nil {
			require.NotContains(t, err.Error(), "\n")
		} else if l.Dungeon != nil {
			for from, to := range l.Dungeon.Links {
				require.True(t, l.Dungeon.Has(from) && l.Walkable(l.Dungeon.Centre(to)))
			}
		}
	})
}
