package ldtk

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"

	"github.com/skulk-go/skulk/internal/text"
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
	inside = bytes.TrimSpace(inside[:len(inside)-1])
	for len(inside) > 0 {
		var n loose.Int
		if len(inside) > 1 && inside[1] == ',' && inside[0] >= '0' && inside[0] <= '9' {
			n, inside = loose.Int(inside[0]-'0'), inside[2:]
		} else {
			var field []byte
			field, inside, _ = bytes.Cut(inside, []byte(","))
			if err := n.UnmarshalJSON(bytes.TrimSpace(field)); err != nil {
				return err
			}
		}
		*c = append(*c, int32(n))
	}
	return nil
}

var listOpening = regexp.MustCompile(`^\s*:\s*\[`)

// setAside takes the lists of cells out of a file, and leaves each one's number. They are most of a large file,
// and so can be counted before anything is parsed, and parsed only for the level that is wanted.
func setAside(data []byte) (rest []byte, lists [][]byte) {
	const key = `"intGridCsv"`
	for {
		before, after, found := bytes.Cut(data, []byte(key))
		if rest = append(rest, before...); !found {
			return rest, lists
		}
		start, end := len(listOpening.Find(after)), bytes.IndexByte(after, ']')
		if start == 0 || end < start {
			rest, data = append(rest, key...), after
			continue
		}
		lists, data = append(lists, after[start-1:end+1]), after[end+1:]
		rest = fmt.Appendf(rest, `"setAside":%d%s`, len(lists), bytes.Repeat([]byte("\n"), bytes.Count(after[:end], []byte("\n"))))
	}
}

// takeBack parses the cells of a level that setAside took out.
func (f *file) takeBack(l level) error {
	for i := range l.LayerInstances {
		layer := &l.LayerInstances[i]
		if layer.SetAside < 1 || layer.SetAside > len(f.lists) {
			continue
		}
		list := f.lists[layer.SetAside-1]
		if f.lists[layer.SetAside-1] = nil; layer.IntGridCsv.UnmarshalJSON(list) != nil {
			return fmt.Errorf("the layer %s has a cell that is not a whole number; %s", text.Quote(layer.Name), saveItAgain)
		}
	}
	return nil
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
