// Package dungeontext reads a dungeon that is typed as text grids, each under a heading such as "level 0".
package dungeontext

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/sim2d/level/cells"
)

const (
	maxFloors   = 64
	maxSide     = 256 // cells
	maxBytes    = 32 << 20
	maxDarkness = 5
	comment     = ";"
)

var (
	heading = regexp.MustCompile(`(?i)^level\s*(\d+)\s*:?(.*)$`)
	opening = regexp.MustCompile(`(?i)\A(\s*(;.*|\S\s*=.*)\n)*\s*level *\d`)
)

// Recognize reports whether the first thing in data, after any comments and legend, is the heading of a level.
func Recognize(data []byte) bool {
	return opening.MatchString(text.Decode(data[:min(len(data), 16<<10)]))
}

// Level is what a file holds, in cells with y down.
type Level struct {
	Dungeon  *cells.Dungeon
	Plan     *plan.Plan
	Entities layout.Entities
}

type row struct {
	line  int
	marks []rune
}

// drawing is a floor as it was typed.
type drawing struct {
	cells.Floor
	line int
	rows []row
}

type reader struct {
	name     string
	drawings []drawing
	legend   map[rune]meaning
	defined  []rune // by the file, in order
}

func (r *reader) errorf(line int, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", r.name, line, fmt.Sprintf(format, args...))
}

// Read returns the dungeon in data that Recognize accepts. Errors start with the name and the line.
func Read(name string, data []byte) (*Level, error) {
	if err := files.CheckSize(name, int64(len(data)), maxBytes); err != nil {
		return nil, err
	}
	r := reader{name: name, legend: stockLegend()}
	number, ended := 0, false
	for line := range strings.SplitSeq(text.Decode(data), "\n") {
		number++
		line, _, commented := strings.Cut(strings.ReplaceAll(line, "\u00a0", " "), comment)
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		var err error
		switch match := heading.FindStringSubmatch(strings.TrimSpace(line)); {
		case line == "":
			ended = ended || !commented && len(r.drawings) > 0 && len(r.drawings[len(r.drawings)-1].rows) > 0
		case text.Garbled(line):
			err = r.errorf(number, "%s", text.NotUTF8)
		case match != nil:
			err, ended = r.begin(number, match[1], match[2]), false
		case strings.Contains(line, "="):
			err = r.define(number, line)
		case ended || len(r.drawings) == 0:
			err = r.errorf(number, `this row is under no heading; write "level %d" above it, or remove the blank line`, r.nextNumber())
		default:
			err = r.addRow(number, line)
		}
		if err != nil {
			return nil, err
		}
	}
	return r.build()
}

func (r *reader) nextNumber() int {
	if len(r.drawings) == 0 {
		return 0
	}
	return r.drawings[len(r.drawings)-1].Number + 1
}

func (r *reader) begin(line int, digits, options string) error {
	number, err := strconv.Atoi(digits)
	switch {
	case err != nil || number > 999 || len(r.drawings) > 0 && number != r.nextNumber():
		return r.errorf(line, `this level's number is %s; count up from the top, and write "level %d"`, text.Quote(digits), r.nextNumber())
	case len(r.drawings) == maxFloors:
		return r.errorf(line, "the dungeon is over the limit of %d levels; use fewer", maxFloors)
	}
	d := drawing{Floor: cells.Floor{Number: number}, line: line}
	for option := range strings.SplitSeq(strings.ToLower(options), ",") {
		switch words := strings.Fields(option); {
		case len(words) == 0:
		case words[0] == "bars" && len(words) > 1:
			d.Bars = append(d.Bars, words[1:]...)
		case words[0] == "darkness" && len(words) == 2 && isDigitUpTo(words[1], maxDarkness):
			d.Darkness = int(words[1][0] - '0')
		default:
			return r.errorf(line, `the heading has %s; after the number write only "darkness 0" to "darkness %d" and "bars TYPE", with commas between`, text.Quote(strings.TrimSpace(option)), maxDarkness)
		}
	}
	r.drawings = append(r.drawings, d)
	return nil
}

func isDigitUpTo(word string, most byte) bool {
	return len(word) == 1 && word[0] >= '0' && word[0] <= '0'+most
}

func (r *reader) addRow(line int, typed string) error {
	d, marks := &r.drawings[len(r.drawings)-1], []rune(typed)
	d.rows = append(d.rows, row{line, marks})
	d.Width, d.Height = max(d.Width, len(marks)), len(d.rows)
	if max(d.Width, d.Height) > maxSide {
		return r.errorf(line, "level %d is over the limit of %d cells a side; crop it", d.Number, maxSide)
	}
	return nil
}
