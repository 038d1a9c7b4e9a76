// Package probe asks a level one question for each row of a CSV table.
package probe

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/internal/sheet"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d/level"
)

const (
	inputName = "stdin"
	maxValue  = 1e12 // far beyond any level, and far short of overflow
)

// question is a kind of probe.
type question struct {
	columns  []string
	optional []string // all or none of them
	prepare  func(*level.Level) (answer, error)
}

// answer gives the result for one row: the values of the columns, then those of the optional ones if they are there.
// Run puts the row's line before an error.
type answer func(values []float64) (string, error)

var questions = map[string]question{
	"solid": {columns: []string{"x", "y"}, prepare: solid},
	"sight": {columns: []string{"x1", "y1", "x2", "y2"}, optional: []string{"z1", "zlo", "zhi"}, prepare: sight},
	"cover": {columns: []string{"x", "y", "tx", "ty", "radius", "range"}, prepare: cover},
	"step":  {columns: []string{"x", "y", "radius", "height", "tox", "toy"}, prepare: step},
	"sound": {columns: []string{"x", "y"}, prepare: sound},
}

// Kinds returns the kinds of probe, sorted.
func Kinds() []string { return slices.Sorted(maps.Keys(questions)) }

// Run reads CSV from in and writes it to out with one more column, "result". If any row is bad it writes nothing.
// Whatever form of CSV comes in, what goes out is UTF-8 with commas and decimal points.
func Run(kind string, l *level.Level, in io.Reader, out io.Writer) error {
	q, ok := questions[strings.ToLower(kind)]
	if !ok {
		return fmt.Errorf("unknown kind of probe %s; %s", text.Quote(kind), spell.Remedy(kind, Kinds()))
	}
	ask, err := q.prepare(l)
	if err != nil {
		return err
	}
	table, err := sheet.Read(inputName, in)
	if err != nil {
		return err
	}
	names := q.columns
	if slices.ContainsFunc(q.optional, table.Has) {
		names = slices.Concat(names, q.optional)
	}
	columns, err := table.Columns(names...)
	if err != nil {
		return err
	}

	var answered bytes.Buffer
	writer := csv.NewWriter(&answered) // which cannot fail on a buffer
	_ = writer.Write(append(slices.Clone(table.Header.Cells), "result"))
	values, cells := make([]float64, len(columns)), []string(nil)
	for _, row := range table.Rows {
		if err := readValues(values, table, row, columns); err != nil {
			return err
		}
		result, err := ask(values)
		if err != nil {
			return table.Errorf(row, "%w", err)
		}
		cells = cells[:0]
		for _, cell := range row.Cells {
			cells = append(cells, table.Plain(cell))
		}
		cells = append(cells, result)
		_ = writer.Write(cells)
	}
	writer.Flush()
	if _, err := answered.WriteTo(out); err != nil {
		return fmt.Errorf("cannot write the results: %w", err)
	}
	return nil
}

func readValues(values []float64, table *sheet.Sheet, row sheet.Row, columns []int) (err error) {
	for i, column := range columns {
		if values[i], err = table.Number(row, column); err != nil {
			return err
		}
		if math.Abs(values[i]) > maxValue {
			return table.Want(row, column, fmt.Sprintf("a number within %g of 0", maxValue))
		}
	}
	return nil
}

func bit(yes bool) string {
	if yes {
		return "1"
	}
	return "0"
}
