// Package sheet reads CSV as spreadsheets save it, and names the line, column and remedy for what it cannot read.
package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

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

// Read reads all of in. The name starts every error.
func Read(name string, in io.Reader) (*Sheet, error) {
	data, err := files.ReadAll(in, files.MaxTextBytes)
	if err != nil {
		return nil, fmt.Errorf("%s: cannot read: %w; check that this is the right file, or split it", name, err)
	}
	return Parse(name, data)
}

// Parse is Read for what is in memory.
func Parse(name string, data []byte) (*Sheet, error) {
	content := text.Decode(data[:min(len(data), sniffBytes)])
	if len(data) > sniffBytes && isText(content) {
		content = text.Decode(data)
	}
	if !isText(content) {
		return nil, fmt.Errorf("%s:1: this is not text; save the sheet as CSV", name)
	}
	content, separator := findSeparator(strings.TrimSuffix(content, "\x1a"))
	lines, cells := 0, 0
	for line := range strings.Lines(content) {
		columns := 1 + strings.Count(line, string(separator)) // at most
		if lines, cells = lines+1, cells+columns; lines > maxLines || columns > maxColumns || cells > maxCells {
			return nil, fmt.Errorf("%s:%d: over the limit of %d lines, %d columns or %d cells; split it", name, lines, maxLines, maxColumns, maxCells)
		}
	}
	s := &Sheet{name: name, Rows: make([]Row, 0, lines)}
	if err := s.readRows(content, separator); err != nil {
		return nil, err
	}
	s.marks = findMarks(s.Rows, separator)
	return s, nil
}

func isText(content string) bool {
	return !strings.ContainsRune(content, 0) && !strings.HasPrefix(content, "PK\x03\x04")
}

// findSeparator goes by a "sep=" line, which it blanks, or else by what the header uses most.
func findSeparator(content string) (string, rune) {
	first, rest, _ := strings.Cut(content, "\n")
	if declared, ok := strings.CutPrefix(strings.ToLower(strings.Trim(first, `" `)), "sep="); ok && declared != "" {
		if separator, _ := utf8.DecodeRuneInString(declared); strings.ContainsRune(separators, separator) {
			return "\n" + rest, separator
		}
	}
	counts, quoted := map[rune]int{}, false
	for _, c := range strings.TrimLeft(content, separators+" \n") {
		if quoted = quoted != (c == '"'); quoted {
			continue
		}
		if c == '\n' {
			break
		}
		counts[c]++
	}
	if counts[',']+counts[';'] > 0 && counts['\t'] <= max(counts[','], counts[';']) {
		counts['\t'] = 0 // padding
	}
	return content, slices.MaxFunc([]rune(separators), func(a, b rune) int { return counts[a] - counts[b] })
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
