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
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/sheet"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d/level"
)

const (
	inputName = "stdin"
	maxValue  = 1e12 // far beyond any level, and far short of overflow
)

// Question is a kind of probe.
type Question struct {
	Columns  []string
	Optional []string // all or none of them
	Prepare  func(*level.Level) (Answer, error)
}

// Answer gives the result for one row: the values of the columns, then those of the optional ones if they are there.
// Run puts the row's line before an error.
type Answer func(values []float64) (string, error)

// Questions holds kinds of probe by name.
type Questions map[string]Question

// Stock returns the probes "solid", "sight", "cover" and "path". Add your own to it.
func Stock() Questions {
	return Questions{
		"solid": {Columns: []string{"x", "y"}, Prepare: solid},
		"sight": {Columns: []string{"x1", "y1", "x2", "y2"}, Optional: []string{"z1", "zlo", "zhi"}, Prepare: sight},
		"cover": {Columns: []string{"x", "y", "tx", "ty", "radius", "range"}, Prepare: cover},
		"path":  {Columns: []string{"x1", "y1", "x2", "y2", "radius"}, Prepare: path},
	}
}

// Kinds returns the names, sorted.
func (questions Questions) Kinds() []string { return slices.Sorted(maps.Keys(questions)) }

// Run reads CSV from in and writes it to out with one more column, "result". If any row is bad it writes nothing.
// Whatever form of CSV comes in, what goes out is UTF-8 with commas and decimal points.
func (questions Questions) Run(kind string, l *level.Level, in io.Reader, out io.Writer) error {
	q, ok := questions[strings.ToLower(kind)]
	if !ok {
		return fmt.Errorf("unknown kind of probe %s; %s", text.Quote(kind), spell.Remedy(kind, questions.Kinds()))
	}
	ask, err := q.Prepare(l)
	if err != nil {
		return err
	}
	table, err := sheet.Read(inputName, in)
	if err != nil {
		return err
	}
	names := q.Columns
	if slices.ContainsFunc(q.Optional, table.Has) {
		names = slices.Concat(names, q.Optional)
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

// points writes a way as "x y x y …".
func points(way []mgl64.Vec2) string {
	var numbers []string
	for _, point := range way {
		numbers = append(numbers, strconv.FormatFloat(point[0], 'f', -1, 64), strconv.FormatFloat(point[1], 'f', -1, 64))
	}
	return strings.Join(numbers, " ")
}
