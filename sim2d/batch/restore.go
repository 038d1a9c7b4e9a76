package batch

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/skulk-go/skulk/internal/sheet"
)

// restore writes results that a spreadsheet has sorted or saved in the ledger's own layout again, and notes their runs.
// It drops a run that lacks some rows, which will then be made again. Columns that the user added go last.
func (l *ledger) restore() error {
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
	if err != nil {
		return err
	}
	added, cellsLeft := t.besides(columns)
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
			row, cells := run.agents[number+1].row, []string{seedCell(which.seed)}
			for _, column := range columns[1:] {
				cells = append(cells, t.Plain(row.Cells[column]))
			}
			own, filled := pick(row, added)
			cellsLeft -= filled
			rows.Write(appendLine(nil, slices.Concat(cells, []string{l.ID}, own)))
		}
	}
	if cellsLeft > 0 {
		return fmt.Errorf("%s: your columns have text in rows of repeated or unfinished runs, which would be dropped; delete those rows, or name another file", l.path)
	}
	if err := l.checkRelease(); err != nil {
		return err
	}
	own, _ := pick(t.Header, added)
	l.added = len(added)
	return l.rewrite(appendLine(nil, append(names, own...)), &rows)
}

// besides returns the columns that are neither among some nor the manifest's, and how many of their cells are filled.
func (t *table) besides(known []int) (columns []int, filled int) {
	for column := range t.Header.Cells {
		if column != t.id && !slices.Contains(known, column) {
			columns = append(columns, column)
		}
	}
	for _, row := range t.Rows {
		_, n := pick(row, columns)
		filled += n
	}
	return columns, filled
}

func pick(row sheet.Row, columns []int) (cells []string, filled int) {
	for _, column := range columns {
		cells, filled = append(cells, row.Cells[column]), filled+min(len(row.Cells[column]), 1)
	}
	return cells, filled
}
