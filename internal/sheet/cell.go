package sheet

import (
	"regexp"
	"strings"

	"github.com/skulk-go/skulk/internal/text"
)

// grouped matches what could as well be a whole number with a mark between its thousands.
var grouped = regexp.MustCompile(`^[-+−]?[1-9][0-9]{0,2}[.,][0-9]{3}$`)

// marks says which decimal marks a sheet uses, which settles what 1,234 and 1.234 mean in it.
type marks struct{ comma, point bool }

func findMarks(rows []Row, separator rune) (m marks) {
	anyComma := false
	for _, row := range rows {
		for _, cell := range row.Cells {
			comma, point := strings.Contains(cell, ","), strings.Contains(cell, ".")
			if comma == point || comma && m.comma || point && m.point {
				continue
			}
			if _, ok := text.Number(strings.Replace(cell, ",", ".", 1)); ok {
				sure := !grouped.MatchString(cell)
				m, anyComma = marks{m.comma || comma && sure, m.point || point && sure}, anyComma || comma
			}
		}
	}
	if !m.comma && !m.point {
		m.comma = anyComma && separator == ';'
	}
	return m
}

func (m marks) ambiguous(cell string) bool {
	if strings.Contains(cell, ",") {
		return (!m.comma || m.point) && grouped.MatchString(cell)
	}
	return m.comma && grouped.MatchString(cell)
}

// Plain returns a cell as it should be written to a file with commas between its cells:
// unchanged, unless it is a number with a decimal comma.
func (s *Sheet) Plain(cell string) string {
	if s.marks.comma && !s.marks.ambiguous(cell) {
		plain := strings.Replace(cell, ",", ".", 1)
		if _, ok := text.Number(plain); ok {
			return plain
		}
	}
	return cell
}

// Number reads a finite number, with a decimal point or comma.
func (s *Sheet) Number(row Row, column int) (float64, error) {
	cell := row.Cells[column]
	if s.marks.ambiguous(cell) {
		return 0, s.Want(row, column, "it without a mark between thousands, and with the same decimal mark as the rest")
	}
	x, ok := text.Number(s.Plain(cell))
	if !ok {
		return 0, s.Want(row, column, "a plain number, such as -1234.5")
	}
	return x, nil
}

// Bool reads 1 or 0, true or false, yes or no, in any letter case.
func (s *Sheet) Bool(row Row, column int) (bool, error) {
	if b, ok := text.Bool(row.Cells[column]); ok {
		return b, nil
	}
	if x, err := s.Number(row, column); err == nil && (x == 0 || x == 1) {
		return x == 1, nil
	}
	return false, s.Want(row, column, "true or false, or 1 or 0")
}

// Want returns the error for a cell that should have been written in another form.
func (s *Sheet) Want(row Row, column int, form string) error {
	found := "empty"
	if row.Cells[column] != "" {
		found = text.Quote(row.Cells[column])
	}
	return s.Errorf(row, "column %d (%s) is %s; write %s", column+1, text.Quote(s.Header.Cells[column]), found, form)
}
