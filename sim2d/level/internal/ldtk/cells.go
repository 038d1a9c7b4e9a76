package ldtk

import (
	"bytes"
	"encoding/json"

	"github.com/skulk-go/skulk/sim2d/level/internal/loose"
)

// cellValues are an IntGrid layer's, row by row. They read themselves in a fraction of the time that encoding/json takes.
type cellValues []int32

func (c *cellValues) UnmarshalJSON(data []byte) error {
	inside, isList := bytes.CutPrefix(data, []byte("["))
	if !isList {
		return json.Unmarshal(data, new([]int32)) // null, or an error
	}
	*c = make(cellValues, 0, 1+bytes.Count(inside, []byte(",")))
	if inside = bytes.TrimSpace(inside[:len(inside)-1]); len(inside) == 0 {
		return nil
	}
	for field := range bytes.SplitSeq(inside, []byte(",")) {
		var n loose.Int
		if len(field) == 1 && field[0] >= '0' && field[0] <= '9' {
			n = loose.Int(field[0] - '0')
		} else if err := n.UnmarshalJSON(bytes.TrimSpace(field)); err != nil {
			return err
		}
		*c = append(*c, int32(n))
	}
	return nil
}

// countCells counts the values of all the IntGrid layers in a file, without parsing it.
func countCells(data []byte) (cells int) {
	for {
		_, rest, found := bytes.Cut(data, []byte(`"intGridCsv"`))
		if !found {
			return cells
		}
		var list []byte
		list, data, _ = bytes.Cut(rest, []byte("]"))
		if commas := bytes.Count(list, []byte(",")); commas > 0 {
			cells += commas + 1
		}
	}
}

// spread turns the list of cells that LDtk wrote before 0.8, whose values start at 0, into today's.
func (l *layer) spread() {
	l.IntGridCsv = make(cellValues, l.Columns*l.Rows)
	for _, c := range l.IntGrid {
		if c.CoordID >= 0 && int(c.CoordID) < len(l.IntGridCsv) {
			l.IntGridCsv[c.CoordID] = int32(c.V) + 1
		}
	}
}
