// Package sheet reads CSV as spreadsheets save it, and names the line, column and remedy for what it cannot read.
package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
)

const (
	maxLines   = 10_000_000
	maxColumns = 100_000
	maxCells   = 30_000_000
	sniffBytes = 64 << 10
	separators = ",;\t|"
)

// Sheet is a table with a header. Cells have no space around them, and no row is blank.
type Sheet struct {
	Header Row
	Rows   []Row // each as wide as the header

	name  string
	marks marks
}

// Row is a row and the line of the file on which it starts.
type Row struct {
	Line  int
	Cells []string
}

// Read reads all of in, which must be Legible. The name starts every error.
func Read(name string, in io.Reader) (*Sheet, error) {
	data, err := files.ReadAll(in, files.MaxTextBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: cannot read: %w; check that this is the right file, or split it", name, err)
	}
	s, err := Parse(name, data)
	if err != nil {
		return nil, err
	}
	return s, s.Legible()
}

// Parse reads what is in memory, and leaves it to the caller to say which columns must be Legible.
func Parse(name string, data []byte) (*Sheet, error) {
	start := text.Decode(data[:min(len(data), sniffBytes)])
	if strings.ContainsRune(start, 0) {
		return nil, fmt.Errorf("%s:1: %s CSV", name, text.NotUTF8)
	}
	separator, declared := findSeparator(start)
	if line, over := overLimit(data, separator); over {
		return nil, fmt.Errorf("%s:%d: over the limit of %d lines, %d columns or %d cells; split it", name, line, maxLines, maxColumns, maxCells)
	}
	s := &Sheet{name: name}
	if err := s.readRows(text.Decode(data)[declared:], rune(separator)); err != nil {
		return nil, err
	}
	s.marks = findMarks(s.Rows, rune(separator))
	return s, nil
}

var declaration = regexp.MustCompile(`(?i)^"?sep=([` + separators + `]).*`)

// findSeparator goes by a "sep=" line, whose length it returns, or else by what the header uses most.
func findSeparator(content string) (separator byte, declared int) {
	if match := declaration.FindStringSubmatch(content); match != nil {
		return match[1][0], len(match[0])
	}
	var counts [256]int
	quoted := false
	for _, c := range []byte(strings.TrimLeft(content, separators+" \n")) {
		if quoted = quoted != (c == '"'); quoted {
			continue
		}
		if c == '\n' {
			break
		}
		counts[c]++
	}
	return slices.MaxFunc([]byte(separators), func(a, b byte) int { return counts[a] - counts[b] }), 0
}

// overLimit counts in the bytes as they are, because to decode a large file takes long.
func overLimit(data []byte, separator byte) (line int, over bool) {
	feeds, returns, columns, cells, quoted := 0, 0, 1, 0, false
	for _, c := range data {
		switch c {
		case '"':
			quoted = !quoted
			continue
		case separator:
			columns, cells = columns+1, cells+1
		case '\n':
			feeds++
		case '\r':
			returns++
		default:
			continue
		}
		if c != separator && !quoted {
			columns = 1
		}
		if ended := max(feeds, returns); ended > maxLines || columns > maxColumns || cells+ended > maxCells {
			return min(ended, maxLines) + 1, true
		}
	}
	return 0, false
}

func (s *Sheet) readRows(content string, separator rune) error {
	reader := csv.NewReader(strings.NewReader(content))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	for {
		cells, err := reader.Read()
		if syntax, ok := errors.AsType[*csv.ParseError](err); ok {
			return fmt.Errorf(`%s:%d: a quote is out of place or never closed; put quotes around the whole cell, and write "" for one inside it`,
				s.name, syntax.StartLine)
		}
		if err != nil {
			break
		}
		filled := 0
		for i := range cells {
			if cells[i] = strings.TrimSpace(cells[i]); cells[i] != "" {
				filled = i + 1
			}
		}
		line, _ := reader.FieldPos(0)
		switch width := len(s.Header.Cells); {
		case filled == 0:
		case width == 0:
			s.Header = Row{line, cells[:filled]}
		case filled > width || len(cells) < width:
			return fmt.Errorf("%s:%d: the row ends at column %d but the header on line %d at column %d; start with the header, give every column a name and a cell, and quote any cell that holds %q",
				s.name, line, max(filled, min(len(cells), width)), s.Header.Line, width, separator)
		default:
			s.Rows = append(s.Rows, Row{line, cells[:width]})
		}
	}
	if s.Header.Cells == nil {
		return fmt.Errorf("%s:1: there are no rows; give CSV that starts with the names of its columns", s.name)
	}
	return nil
}

// Legible refuses bytes that did not decode in some columns, or in all if none are given.
func (s *Sheet) Legible(columns ...int) error {
	for _, rows := range [][]Row{{s.Header}, s.Rows} {
		for _, row := range rows {
			for column, cell := range row.Cells {
				if text.Garbled(cell) && (columns == nil || slices.Contains(columns, column)) {
					return s.Errorf(row, "column %d: %s", column+1, text.NotUTF8)
				}
			}
		}
	}
	return nil
}

// Has reports whether there is a column of a name, in any letter case.
func (s *Sheet) Has(name string) bool { return slices.ContainsFunc(s.Header.Cells, named(name)) }

// Columns returns the position of each of the named columns, which must each be there once.
func (s *Sheet) Columns(names ...string) ([]int, error) {
	columns := make([]int, len(names))
	for i, name := range names {
		column := slices.IndexFunc(s.Header.Cells, named(name))
		if column < 0 {
			return nil, s.missing(name, names)
		}
		if slices.ContainsFunc(s.Header.Cells[column+1:], named(name)) {
			return nil, s.Errorf(s.Header, "two columns are named %q; rename or remove one", name)
		}
		columns[i] = column
	}
	return columns, nil
}

func (s *Sheet) missing(name string, wanted []string) error {
	spare := slices.DeleteFunc(slices.Clone(s.Header.Cells), func(cell string) bool { return slices.ContainsFunc(wanted, named(cell)) })
	if near := spell.Nearest(name, spare); near != "" {
		return s.Errorf(s.Header, "no column is named %q; rename %s if that is it", name, text.Quote(near))
	}
	return s.Errorf(s.Header, "no column is named %q; the first row must name the columns %s", name, strings.Join(wanted, ","))
}

func named(name string) func(string) bool {
	return func(cell string) bool { return strings.EqualFold(cell, name) }
}

// Errorf returns an error that starts with the file and the line of a row.
func (s *Sheet) Errorf(row Row, format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", s.name, row.Line, fmt.Errorf(format, args...))
}
