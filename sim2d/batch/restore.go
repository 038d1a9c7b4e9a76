package batch

import (
	"bytes"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/text/unicode/norm"

	"github.com/skulk-go/skulk/internal/sheet"
)

// restore writes results that a spreadsheet has sorted or saved, or that another release made, in the ledger's own
// layout, and notes their runs. It drops a run that lacks some rows, which will then be made again.
// Columns that the user added go last.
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
	var kept []trial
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
		kept = append(kept, which)
		for _, agent := range run.agents {
			_, filled := pick(agent.row, added)
			cellsLeft -= filled
		}
	}
	if cellsLeft > 0 {
		return fmt.Errorf("%s: your columns have text in rows of repeated or unfinished runs, which would be dropped; delete those rows, or name another file", l.path)
	}
	var lines []byte
	write := func(cells []string, old sheet.Row) {
		own, _ := pick(old, added)
		lines = appendLine(lines, slices.Concat(cells, own))
	}
	write(names, t.Header)
	if all.sameRelease(l.manifest) {
		for _, which := range kept {
			for number := range all.runs[which].size {
				row := all.runs[which].agents[number+1].row
				write(append(t.plain(which, row, columns[1:]), l.ID), row)
			}
		}
		err = l.checkCode()
	} else {
		err = l.takeOver(&all, kept, write)
	}
	if err != nil {
		return err
	}
	l.added = len(added)
	return l.rewrite(lines, bytes.NewReader(nil))
}

// takeOver makes all of another release's runs again, since a change may show in only one, and writes them if none differs.
func (l *ledger) takeOver(old *results, trials []trial, write func(cells []string, old sheet.Row)) error {
	if l.log != nil {
		l.log(l.path + ": another release made its runs, so each is made again to check it")
	}
	return l.play(slices.Values(trials), func(o outcome) error {
		run := old.runs[o.trial]
		if !run.cameOutAs(o) {
			return fmt.Errorf("%s: another release made its runs, and %s now comes out differently; %s", l.path, l.grid.describe(o.seed, o.group), finishThere)
		}
		for i, cells := range l.rows(o) {
			write(cells, run.agents[i+1].row)
		}
		return nil
	})
}

// cameOutAs compares results and not hashes, which depend on how a release lays out its state.
func (p *played) cameOutAs(o outcome) bool {
	for i, a := range o.summary.Agents {
		now := record{name: norm.NFC.String(a.Name), figures: []float64{
			share(a.Alive), a.DamageTaken, float64(a.Shots), float64(a.Hits), a.Distance, a.Exposed, a.Stuck, float64(a.Collisions), share(o.passed),
		}}
		if old := p.agents[i+1]; !old.agrees(now) || !maps.Equal(old.led, a.Led) {
			return false
		}
	}
	return p.size == len(o.summary.Agents)
}

// plain returns a run's seed and some cells of one of its rows, as they were before a spreadsheet saved them.
func (t *table) plain(which trial, row sheet.Row, columns []int) []string {
	cells := []string{seedCell(which.seed)}
	for _, column := range columns {
		cells = append(cells, t.Plain(row.Cells[column]))
	}
	return cells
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
