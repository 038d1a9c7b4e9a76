package batch

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// restore writes results that a spreadsheet has sorted or saved in the ledger's own layout again, and notes their runs.
// It drops a run that lacks some rows, which will then be made again.
func (l *ledger) restore(header []byte) error {
	var all results
	t, err := all.addFile(l.path)
	if err != nil {
		return err
	}
	if err := l.checkManifest(all.manifest); err != nil {
		return fmt.Errorf("%s: %w", l.path, err)
	}
	names := l.columns()
	columns, err := t.Columns(names[:len(names)-1]...)
	if err != nil || len(t.Header.Cells) != len(names) {
		return t.Errorf(t.Header, "columns were added, removed or renamed, so no runs can be added; write the missing seeds to another file, and give both to skulk report")
	}
	runs := map[uint64][][]byte{} // each agent's line, by the layout's number
	for _, t.row = range t.Rows {
		if strings.HasPrefix(t.row.Cells[t.id], mark) { // the header of a file that was joined on
			continue
		}
		which := t.trial(l.grid)
		index, planned := l.index(which)
		if !planned {
			return t.Errorf(t.row, unplanned, which.seed)
		}
		if run := all.runs[which]; run.whole() {
			cells := []string{seedCell(which.seed)}
			for _, column := range columns[1:] {
				cells = append(cells, t.Plain(t.row.Cells[column]))
			}
			if runs[index] == nil {
				runs[index] = make([][]byte, run.size)
			}
			runs[index][t.count("agent_no", run.size)-1] = appendLine(nil, append(cells, l.ID))
		}
	}
	var rows bytes.Buffer
	l.had = nil
	for _, index := range slices.Sorted(maps.Keys(runs)) {
		l.had.add(span{index, index})
		rows.Write(bytes.Join(runs[index], nil))
	}
	return l.rewrite(header, &rows)
}
