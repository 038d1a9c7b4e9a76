// Package batch runs a scenario over many seeds and settings into a CSV file, and reports on such files.
package batch

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/internal/text"
)

const maxGroups = 10_000

// Plan says which runs to make, and how.
type Plan struct {
	Seeds string   // ranges and lists, such as "1-100,250"
	Set   []string // each as for scenario.Scenario.With, but with a list of values: "hunter.patience=1s,2s". They make a grid.

	Shard, Shards int // do only this part, from 1, of so many; 0 of 0 is the whole
	Workers       int // runs at a time; 0 is one for each CPU. It changes nothing in the file.

	Args     []string                 // what "skulk run" needs to open the same scenario, for the commands that a report prints
	Progress func(done, total uint64) // unless nil, is told first of the runs that the file had, and then after each new one
	Log      func(line string)        // unless nil, is told why the start may take long
}

// Validate checks what can be checked without a scenario.
func (p Plan) Validate() error {
	_, err := p.layout()
	return err
}

// layout numbers a shard's runs: by seed, and for each seed by group. So a batch that is cut short compares like with like.
type layout struct {
	seeds         spans
	grid          grid
	shard, shards uint64 // the first from 0
}

// trial names a run.
type trial struct {
	seed  uint64
	group int // from 0
}

func (p Plan) layout() (l layout, err error) {
	if (p.Shard != 0 || p.Shards != 0) && (p.Shard < 1 || p.Shard > p.Shards) {
		return l, fmt.Errorf("there is no shard %d/%d; write I/N with I from 1 to N", p.Shard, p.Shards)
	}
	l.shard, l.shards = uint64(max(p.Shard, 1)-1), uint64(max(p.Shards, 1))
	if l.seeds, err = parseSeeds(p.Seeds); err == nil {
		l.grid, err = parseGrid(p.Set)
	}
	return l, err
}

func (l layout) count() uint64 {
	return (l.seeds.count()*uint64(l.grid.size()) + l.shards - 1 - l.shard) / l.shards
}

func (l layout) at(i uint64) trial {
	i, groups := i*l.shards+l.shard, uint64(l.grid.size())
	return trial{l.seeds.at(i / groups), int(i % groups)}
}

// without yields the runs that are not done.
func (l layout) without(done spans) iter.Seq[trial] {
	return func(yield func(trial) bool) {
		for i := range l.count() {
			if !done.has(i) && !yield(l.at(i)) {
				return
			}
		}
	}
}

func (l layout) index(t trial) (i uint64, planned bool) {
	i = l.seeds.index(t.seed)*uint64(l.grid.size()) + uint64(t.group)
	return i / l.shards, l.seeds.has(t.seed) && t.group >= 0 && t.group < l.grid.size() && i%l.shards == l.shard
}

// axis is one setting and the values that it takes.
type axis struct {
	Key    string   `json:"key"`
	Values []string `json:"values"`
}

// grid makes a group of runs for each choice of one value on every axis. The last axis changes fastest.
type grid []axis

func parseGrid(set []string) (g grid, _ error) {
	for _, written := range set {
		equals := strings.LastIndex(written, "=") // a name may hold one
		if equals < 0 {
			return nil, fmt.Errorf("--set %s: write AGENT.KEY=VALUES, such as hunter.patience=1s,2s", text.Quote(written))
		}
		a := axis{strings.TrimSpace(written[:equals]), splitValues(written[equals+1:])}
		if g = append(g, a); !g.fits() {
			return nil, fmt.Errorf("--set makes over %d combinations; use fewer values", maxGroups)
		}
		for i, value := range a.Values {
			if slices.Contains(a.Values[:i], value) {
				return nil, fmt.Errorf("--set %s: %s is listed twice; list it once", text.Quote(written), text.Quote(value))
			}
		}
	}
	return g, nil
}

// splitValues splits at the commas that are outside brackets.
func splitValues(list string) (values []string) {
	start, depth := 0, 0
	for i, c := range list {
		switch {
		case c == '[' || c == '{':
			depth++
		case c == ']' || c == '}':
			depth--
		case c == ',' && depth == 0:
			values, start = append(values, strings.TrimSpace(list[start:i])), i+1
		}
	}
	return append(values, strings.TrimSpace(list[start:]))
}

func (g grid) fits() bool { return g.size() >= 1 && g.size() <= maxGroups }

func (g grid) size() int {
	size := 1
	for _, a := range g {
		size = min(size*min(len(a.Values), maxGroups+1), maxGroups+1)
	}
	return size
}

func (g grid) values(group int) []string {
	values := make([]string, len(g))
	for i, a := range slices.Backward(g) {
		values[i], group = a.Values[group%len(a.Values)], group/len(a.Values)
	}
	return values
}

func (g grid) settings(group int) []string {
	settings := g.values(group)
	for i, a := range g {
		settings[i] = a.Key + "=" + settings[i]
	}
	return settings
}

// describe names some seeds of a group for a message.
func (g grid) describe(seeds any, group int) string {
	if len(g) == 0 {
		return fmt.Sprint("seed ", seeds)
	}
	return fmt.Sprint("seed ", seeds, " with ", strings.Join(g.settings(group), " "))
}

func (g grid) keys() (keys []string) {
	for _, a := range g {
		keys = append(keys, a.Key)
	}
	return keys
}
