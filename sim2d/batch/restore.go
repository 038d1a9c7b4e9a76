package batch

import (
	"bytes"
	"fmt"
)

// restore writes results that a spreadsheet has sorted or saved in the ledger's own layout again, and notes their runs.
// It drops a run that lacks some rows, which will then be made again.
func (l *ledger) restore(header []byte) error {
	all := results{keepRows: true}
	t, err := all.addFile(l.path)
	if err != nil {
		return err
	}
	if err := l.checkManifest(all.manifest); err != nil {
		return fmt.Errorf("%s: %w", l.path, err)
	}
	if err := t.Legible(); err != nil {
		return err
	}
	names := l.columns()
	columns, err := t.Columns(names[:len(names)-1]...)
	if err != nil || len(t.Header.Cells) != len(names) {
		return t.Errorf(t.Header, "columns were added, removed or renamed, so no runs can be added; write the missing seeds to another file, and give both to skulk report")
	}
	var rows bytes.Buffer
	l.had = nil
	for _, which := range all.trials() {
		run := all.runs[which]
		if !run.whole() {
			continue
		}
		index, planned := l.index(which)
		if !planned {
			return t.Errorf(run.agents[1].row, unplanned, which.seed)
		}
		l.note(index, which, run.hash)
		for number := range run.size {
			cells := []string{seedCell(which.seed)}
			for _, column := range columns[1:] {
				cells = append(cells, t.Plain(run.agents[number+1].row.Cells[column]))
			}
			rows.Write(appendLine(nil, append(cells, l.ID)))
		}
	}
	if err := l.checkRelease(); err != nil {
		return err
	}
	return l.rewrite(header, &rows)
}
