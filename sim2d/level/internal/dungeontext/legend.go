package dungeontext

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d/level/cells"
)

// meaning is what a character stands for.
type meaning struct {
	cells.Tile
	to   rune // the mark that a teleporter leads to
	line int  // that defines it, or 0
}

var things = map[string]cells.Tile{
	"wall":          {Kind: cells.Wall},
	"floor":         {Kind: cells.Ground},
	"stairs down":   {Kind: cells.StairsDown},
	"stairs up":     {Kind: cells.StairsUp},
	"door":          {Kind: cells.Door, Position: cells.DoorShut},
	"open door":     {Kind: cells.Door},
	"pit":           {Kind: cells.Pit},
	"illusory pit":  {Kind: cells.Pit, Illusory: true},
	"false wall":    {Kind: cells.FalseWall},
	"illusory wall": {Kind: cells.FalseWall, Illusory: true},
	"teleporter":    {Kind: cells.Teleporter},
}

func stockLegend() map[rune]meaning {
	legend := map[rune]meaning{}
	for mark, thing := range map[rune]string{'#': "wall", '.': "floor", ' ': "floor", '>': "stairs down", '<': "stairs up",
		'+': "door", '/': "open door", '^': "pit", '%': "false wall", '?': "illusory wall"} {
		legend[mark] = meaning{Tile: things[thing]}
	}
	return legend
}

func isName(mark rune) bool { return unicode.IsLetter(mark) || unicode.IsDigit(mark) }

// define reads a line such as "d = door, position 2, sideways".
func (r *reader) define(line int, typed string) error {
	left, right, _ := strings.Cut(typed, "=")
	marks, parts := []rune(strings.TrimSpace(left)), strings.Split(right, ",")
	if len(marks) != 1 || !strings.ContainsFunc(right, unicode.IsLetter) {
		return r.errorf(line, `a line with "=" gives one character a meaning; write it as "d = door, sideways", and use "^" in a row for what cannot be walked on`)
	}
	if first := r.legend[marks[0]].line; first != 0 {
		return r.errorf(line, "line %d has defined %q already; use another character", first, string(marks))
	}
	m, words := meaning{line: line}, strings.Fields(parts[0])
	if len(words) == 3 && strings.EqualFold(words[0]+" "+words[1], "teleporter to") && len([]rune(words[2])) == 1 {
		m.to, words = []rune(words[2])[0], words[:1]
	}
	thing, known := strings.ToLower(strings.Join(words, " ")), false
	switch m.Tile, known = things[thing]; {
	case strings.HasPrefix(thing, "teleporter") && m.to == 0:
		return r.errorf(line, `a teleporter leads to the one cell that has some letter; write "%s = teleporter to X"`, string(marks))
	case !known:
		return r.errorf(line, "unknown thing %s; %s", text.Quote(thing), spell.Remedy(thing, slices.Sorted(maps.Keys(things))))
	}
	for _, part := range parts[1:] {
		option, options := strings.ToLower(strings.Join(strings.Fields(part), " ")), m.options()
		switch {
		case options == nil:
			return r.errorf(line, "only doors and teleporters have options; remove all from the comma on")
		case options[option] == nil:
			return r.errorf(line, "unknown option %s for this %s; %s", text.Quote(option), thing, spell.Offer(option, slices.Sorted(maps.Keys(options))))
		}
		options[option]()
	}
	r.legend[marks[0]], r.defined = m, append(r.defined, marks[0])
	return nil
}

// options returns what may follow the name of a thing, and how each changes it.
func (m *meaning) options() map[string]func() {
	switch m.Kind {
	case cells.Teleporter:
		return map[string]func(){"party only": func() { m.PartyOnly = true }, "creatures only": func() { m.CreaturesOnly = true }}
	case cells.Door:
		options := map[string]func(){
			"sideways":    func() { m.Sideways = true },
			"see-through": func() { m.SeeThrough = true },
			"smashed":     func() { m.Smashed = true },
		}
		for position := range uint8(cells.DoorShut + 1) {
			options["position "+string('0'+rune(position))] = func() { m.Position = position }
		}
		return options
	}
	return nil
}
