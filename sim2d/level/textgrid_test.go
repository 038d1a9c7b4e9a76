package level_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d/level"
)

func TestTextGrid(t *testing.T) {
	l, err := load([]byte("#######\n#a.=.7#\n#B~ aa#\n#######\n"), level.Options{Metre: 2})
	require.NoError(t, err)
	assert.Equal(t, "####### #..=..# #.~...# #######", sketch(l, 1))
	assert.Equal(t, map[string][]vec{"a": {{1.5, 1.5}, {4.5, 2.5}, {5.5, 2.5}}, "7": {{5.5, 1.5}}, "B": {{1.5, 2.5}}}, places(l))
	assert.True(t, l.YDown)
	assert.Empty(t, l.Notes)

	walls, from, to := perception.NewIndex(l.Walls), vec{1.5, 1.5}, vec{5.5, 1.5}
	sees := func(height float64) bool {
		return walls.Sees(perception.Sightline{From: from, To: to, Eye: height, Low: height, High: height})
	}
	assert.Equal(t, []bool{false, true}, []bool{sees(2.1), sees(2.3)})
	assert.False(t, walls.Clear(from, to, 0.1, perception.Walking(3.5, l.Step)))
}

func TestTextGridAsTyped(t *testing.T) {
	const room = "#### #..# ##.#"
	for _, c := range []struct{ typed, rule, want, note string }{
		{typed: "\uFEFF####\r\n#..#\r\n##.#", want: room},
		{typed: "\xFF\xFE#\x00.\x00\n\x00.\x00.\x00", want: "#. .."},
		{typed: "\n \n####  \n#..#\t\n##.# \n\n\t\n", want: room},
		{typed: "\n\t\t####\n\t\t#  #\n\t\t##\u00A0#\n\t", want: room},
		{typed: "#  \n#  \n## ", want: "#.. #.. ##."},
		{typed: "####\n#..\n##.#", want: room, note: "line 2 is the first that is shorter than 4 cells"},
		{typed: "####\n#@+#\n##.#", want: room, note: `use --solid "chars=#+@"`},
		{typed: "####\n#.X#\n##.#", want: room, note: `use --solid "chars=#X"`},
		{typed: "####\n#.R#\n##R#", want: room, note: `use --solid "chars=#R"`},
		{typed: "+--+\n|  |\n+- +", want: room, note: `took the lines "+-|" for walls`},
		{typed: "┌──┐\n│..│\n└#.┘", want: room, note: "for walls"},
		{typed: "TTT####\n#.....#\n####.TT", want: "...#### #.....# ####...", note: `took the characters "T" for floor`},
		{typed: "XXXx\nX..X\nxX.X", rule: "Chars=x", want: room},
		{typed: "1111\n1001\n1101", rule: "chars=1", want: room},
		{typed: "████\n█  █\n██ █", rule: "chars=█", want: room},
		{typed: " ## \n#..#\n #.#", rule: "chars=# ", want: room},
		{typed: "#abc#\n#PEG#\n#####", want: "#...# #...# #####"},
	} {
		l, err := load([]byte(c.typed), level.Options{Solid: c.rule})
		require.NoError(t, err, c.typed)
		assert.Equal(t, c.want, sketch(l, 1), c.typed)
		assert.Equal(t, c.note == "", l.Notes == nil, "%q: %v", c.typed, l.Notes)
		assert.Contains(t, strings.Join(l.Notes, "\n"), c.note)
	}
}

func TestTextGridErrors(t *testing.T) {
	for typed, want := range map[string]string{
		"####\n#\t.#\n####":       `f:2: column 2 is '\t'`,
		"\n####\n#..#\n\n####":    "f:4: a blank line",
		"# Map 1\n######\n#....#": `f:1: "Map" looks like a word`,
		"# # #\n# . #\n# # #":     "f:1: the cells have spaces or commas between them",
		"####\n#\xdb.#\n####":     "f:2: this is not UTF-8 text",
		"###\n###":                "f: the grid has no floor",
		"XXXX\nX..X\nXXXX":        `f: the grid has no "#"; say which characters are walls, as in --solid "chars=X"`,
		strings.Repeat("#", 1<<16) + strings.Repeat("\n.", 1<<11): "f:1025: the grid is over the limit",
	} {
		_, err := load([]byte(typed), level.Options{})
		assert.ErrorContains(t, err, want)
	}
}

func TestOtherTextIsNoGrid(t *testing.T) {
	banner := strings.Repeat("#", 79) + "\n"
	for _, content := range []string{
		banner + "# A duel\n" + banner + "level: a.map\n", banner + banner + "levl : a.map", banner + `{"level": "a"}`,
		"# Notes\n\nSome words.\n", "Title\n=====\n\n=====", "x,y\n1,1\n1,1\n", "1.5\n2.5\n3.5\n", "...", "\x01###\n###\n",
		"behavior a {\n}\n", "{\n\n}",
	} {
		assert.False(t, level.Recognize([]byte(content)), content)
	}
}

func FuzzTextGrid(f *testing.F) {
	f.Add([]byte(sample(f, "yard.txt")), "")
	f.Add([]byte("\tXXXX\r\n\tX é\r\n\tXXXX"), "chars=x")
	f.Fuzz(func(t *testing.T, data []byte, rule string) {
		l, err := load(data, level.Options{Solid: rule})
		soundOrExplained(t, l, err)
		if err == nil {
			for _, e := range l.Entities {
				name, at := e.Name, e.At
				require.True(t, l.Walkable(at), name)
			}
		}
	})
}
