package textgrid

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
)

const maxRows = 1_000_000

type row struct {
	line int
	text string
}

// rows returns the lines from the first that is not blank to the last, without the tabs that indent them all.
func (r *reader) rows(content string) (rows []row, width int, err error) {
	start := strings.LastIndexByte(content[:len(content)-len(strings.TrimLeftFunc(content, unicode.IsSpace))], '\n') + 1
	end := len(strings.TrimRightFunc(content, unicode.IsSpace))
	if end <= start {
		return nil, 0, fmt.Errorf("%s: the grid is empty; draw it with %q and %q", r.name, string(wall), string(floor))
	}
	lastSpaces, _, _ := strings.Cut(content[end:], "\n")
	number, body := strings.Count(content[:start], "\n"), content[start:end+len(lastSpaces)]
	indent := body[:len(body)-len(strings.TrimLeft(body, "\t"))]
	shortest := len(body)
	for line := range strings.SplitSeq(body, "\n") {
		number++
		line = strings.TrimPrefix(line, indent)
		drawn := strings.TrimRightFunc(line, unicode.IsSpace)
		line, _, _ = strings.Cut(line[len(drawn):], "\t")
		line = drawn + line
		rows = append(rows, row{number, line})
		width, shortest = max(width, utf8.RuneCountInString(drawn)), min(shortest, utf8.RuneCountInString(line))
		if width > grid.MaxCells/len(rows) || len(rows) > maxRows {
			return nil, 0, fmt.Errorf("%s:%d: the grid is over the limit of %d cells or %d rows; crop it", r.name, number, grid.MaxCells, maxRows)
		}
	}
	for _, row := range rows {
		if err := r.check(row.text); err != nil {
			return nil, 0, fmt.Errorf("%s:%d: %w", r.name, row.line, err)
		}
	}
	if !strings.ContainsRune(body, floor) { // spaces are the floor, so those that end every row count
		width = max(width, shortest)
	} else if width > 2 && !slices.ContainsFunc(rows, isDense) {
		return nil, 0, fmt.Errorf("%s:%d: the cells have spaces or commas between them; write one character for each cell and nothing between", r.name, rows[0].line)
	}
	if i := slices.IndexFunc(rows, func(row row) bool { return utf8.RuneCountInString(row.text) < width }); i >= 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("line %d is the first that is shorter than %d cells; took what such rows lack for solid", rows[i].line, width))
	}
	return rows, width, nil
}

// isDense reports whether a row has anything but a separator in every second column.
func isDense(r row) bool {
	for x, c := range []rune(strings.TrimSpace(r.text)) {
		if x%2 == 1 && !strings.ContainsRune(" ,;", c) {
			return true
		}
	}
	return false
}

func (r *reader) check(line string) error {
	if line == "" {
		return errors.New("a blank line inside the grid; remove it, and keep one grid in a file")
	}
	if strings.Trim(line, "#.=~ ") == "" { // as most rows of a large grid are
		return nil
	}
	if text.Garbled(line) {
		return errors.New(text.NotUTF8)
	}
	if i := strings.IndexFunc(line, func(c rune) bool { return !unicode.IsGraphic(c) || unicode.IsMark(c) }); i >= 0 {
		c, _ := utf8.DecodeRuneInString(line[i:])
		return fmt.Errorf("column %d is %+q, which has no fixed width; write one visible character or a space for each cell", utf8.RuneCountInString(line[:i])+1, c)
	}
	for run := range strings.FieldsFuncSeq(line, func(c rune) bool { return !unicode.IsLetter(c) || r.isSolid(c) }) {
		if isWord(run) {
			return fmt.Errorf("%s looks like a word; a grid has no title or comments, so remove it, or set the points apart", text.Quote(run))
		}
	}
	return nil
}

// isWord tells "Map" and "LEVEL" from points that stand in a row, such as "abc", "PEG" or "xxxx".
func isWord(run string) bool {
	if len(run) < 3 {
		return false
	}
	letters := []rune(strings.ToLower(run))
	if slices.IsSorted(letters) || run == strings.ToUpper(run) && len(letters) < 5 {
		return false
	}
	slices.Sort(letters)
	return len(slices.Compact(letters)) >= 3
}
