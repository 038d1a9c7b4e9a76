// Package movingai reads the grid maps of the Moving AI pathfinding benchmarks.
package movingai

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
)

const (
	defaultSolid = "@OT"
	water        = 'W'
	defined      = ".GSW@OT"
)

// Recognize reports whether data starts as a Moving AI map does.
func Recognize(data []byte) bool {
	words := strings.Fields(strings.ToLower(text.Decode(data[:min(len(data), 256)])))
	return len(words) >= 2 && words[0] == "type" && unicode.IsLetter(rune(words[1][0]))
}

// Read returns the cells of a map, and notes for the user. The rule is empty or lists the solid
// characters, as in "chars=@OT". Errors start with the name and the line.
func Read(name string, data []byte, rule string) (*grid.Grid, []string, error) {
	solid, err := grid.SolidCharacters(rule, defaultSolid, "Moving AI map")
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	r := reader{name: name, rest: text.Decode(data), solid: solid}
	if err := r.header(); err != nil {
		return nil, nil, err
	}
	if err := r.rows(); err != nil {
		return nil, nil, err
	}
	var notes []string
	if len(r.strange) > 0 && rule == "" {
		notes = append(notes, fmt.Sprintf("took the undefined characters %q for ground; if they are walls, use %s",
			r.strange, grid.Flag("chars="+defaultSolid+string(r.strange))))
	}
	return &r.Grid, notes, nil
}

type reader struct {
	grid.Grid
	name, solid string
	rest        string
	line        int
	kinds       [utf8.RuneSelf]plan.Kind // of the characters that have been seen
	seen        [utf8.RuneSelf]bool
	strange     []byte // characters that the format does not define
}

// next returns the next line that is not blank, or "" at the end.
func (r *reader) next() string {
	for r.rest != "" {
		var line string
		line, r.rest, _ = strings.Cut(r.rest, "\n")
		r.line++
		if line = strings.TrimSpace(line); line != "" {
			return line
		}
	}
	return ""
}

func (r *reader) errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %s", r.name, r.line, fmt.Sprintf(format, args...))
}

func (r *reader) header() error {
	const form = `a map starts with the lines "type octile", "height H", "width W" and "map"`
	sizes := map[string]*int{"height": &r.Height, "width": &r.Width}
	for {
		line := r.next()
		switch words := strings.Fields(strings.ToLower(line)); {
		case len(words) == 0:
			return r.errorf("the file ends inside the header; %s", form)
		case len(words) == 1 && words[0] == "map":
			if r.Width == 0 || r.Height == 0 {
				return r.errorf("the header lacks a height or a width; %s", form)
			}
			if r.Width > grid.MaxCells/r.Height {
				return r.errorf("%d by %d cells is over the limit of %d; crop the map", r.Width, r.Height, grid.MaxCells)
			}
			return nil
		case len(words) == 2 && words[0] == "type":
			if words[1] != "octile" {
				return r.errorf(`maps of type %s are not supported; use one of type "octile"`, text.Quote(words[1]))
			}
		case len(words) == 2 && sizes[words[0]] != nil && *sizes[words[0]] == 0:
			size, err := strconv.Atoi(words[1])
			if err != nil || size < 1 {
				return r.errorf("the %s is %s; write a whole number of cells, 1 or more", words[0], text.Quote(words[1]))
			}
			*sizes[words[0]] = size
		default:
			return r.errorf("unexpected %s; %s", text.Quote(line), form)
		}
	}
}

func (r *reader) rows() error {
	r.Cells = make([]plan.Kind, 0, min(r.Width*r.Height, len(r.rest)))
	for y := range r.Height {
		row := r.next()
		if row == "" {
			return r.errorf("the file ends after %d of %d rows; copy it again, or correct the height", y, r.Height)
		}
		for x, c := range row {
			if c == utf8.RuneError {
				return r.errorf("%s", text.NotUTF8)
			}
			if c <= ' ' || c >= utf8.RuneSelf {
				return r.errorf("cell %d of the row is %q; write one visible ASCII character for each cell", x+1, c)
			}
			r.Cells = append(r.Cells, r.kindOf(byte(c)))
		}
		if len(row) != r.Width {
			return r.errorf("the row has %d cells but the width is %d; correct one of them", len(row), r.Width)
		}
	}
	if r.next() != "" {
		return r.errorf("more rows than the height of %d; remove them, or correct the height", r.Height)
	}
	return nil
}

func (r *reader) kindOf(c byte) plan.Kind {
	if !r.seen[c] {
		r.seen[c], r.kinds[c] = true, r.kind(byte(unicode.ToUpper(rune(c))))
	}
	return r.kinds[c]
}

func (r *reader) kind(c byte) plan.Kind {
	switch {
	case strings.IndexByte(r.solid, c) >= 0:
		return plan.Void
	case c == water:
		return plan.Water
	case strings.IndexByte(defined, c) < 0 && !slices.Contains(r.strange, c):
		r.strange = append(r.strange, c)
	}
	return plan.Land
}
