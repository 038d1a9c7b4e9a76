package batch

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/sheet"
	"github.com/skulk-go/skulk/internal/text"
)

const maxFigure = 1e100 // so that sums of squares are finite

// results are the rows of one batch, from any number of files.
type results struct {
	manifest
	first string // the file that the manifest is from
	seeds spans  // that any of the files was meant to have
	runs  map[trial]*played
	notes []string

	keepRows bool
}

// played is the rows of one run.
type played struct {
	hash     string
	size     int // the agents that it should have
	agents   map[int]record
	repeated bool
}

func (p *played) whole() bool { return len(p.agents) == p.size }

// record is what one agent did in one run.
type record struct {
	name    string
	figures []float64 // as in figureColumns
	led     map[string]float64
	row     sheet.Row // kept only for restore
}

// metric returns a figure, or a behavior's time such as "led_s.hide".
func (r record) metric(name string) float64 {
	if behavior, ok := strings.CutPrefix(name, ledPrefix); ok {
		return r.led[behavior]
	}
	return r.figures[slices.Index(figureColumns, name)]
}

func (r *results) addFile(path string) (*table, error) {
	data, err := files.Read(files.OS, path, files.MaxTextBytes)
	if err != nil {
		return nil, err
	}
	return r.add(path, data)
}

// add reads a file, which may have been saved again by a spreadsheet, or be several shards joined end to end.
func (r *results) add(name string, data []byte) (*table, error) {
	if !hasMark(data) {
		return nil, fmt.Errorf("%s: %w", name, errNotResults)
	}
	s, err := sheet.Parse(name, data)
	if lines := data[:bytes.LastIndexByte(data, '\n')+1]; len(lines) < len(data) && (err != nil || endsInTornID(s)) {
		if shorter, stillBad := sheet.Parse(name, lines); stillBad == nil {
			s, err, r.notes = shorter, nil, append(r.notes, name+": the last line is cut short, and is left out")
		}
	}
	if err != nil {
		return nil, err
	}
	t := table{Sheet: s, at: map[string]int{}}
	names := slices.Concat([]string{"seed", "agent", "led_s", "hash", "group", "agent_no", "agents"}, figureColumns)
	if err := r.adopt(name, &t, s.Header); err != nil {
		return nil, err
	}
	columns, err := s.Columns(names...)
	if err == nil {
		err = s.Legible(append(columns, t.id)...)
	}
	if err != nil {
		return nil, err
	}
	for i, name := range names {
		t.at[name] = columns[i]
	}
	for _, t.row = range s.Rows {
		switch id := t.row.Cells[t.id]; {
		case strings.EqualFold(id, r.ID):
			err = r.addRow(&t)
		case strings.HasPrefix(id, mark):
			err = r.adopt(name, &t, t.row)
		default:
			err = s.Errorf(t.row, "the row is not from this batch, since column %d is %s and not %s; remove it", t.id+1, text.Quote(id), text.Quote(r.ID))
		}
		if err != nil {
			return nil, err
		}
	}
	return &t, nil
}

func endsInTornID(s *sheet.Sheet) bool {
	m, column, err := findManifest(s.Header.Cells)
	if err != nil || len(s.Rows) == 0 {
		return false
	}
	id := s.Rows[len(s.Rows)-1].Cells[column]
	return id != m.ID && strings.HasPrefix(m.ID, id)
}

// adopt takes in a header's manifest.
func (r *results) adopt(name string, t *table, header sheet.Row) error {
	m, column, err := findManifest(header.Cells)
	if err != nil {
		return t.Errorf(header, "%w", err)
	}
	if r.runs == nil {
		r.manifest, r.first, r.runs = m, name, map[trial]*played{}
	}
	if !m.sameRelease(r.manifest) {
		return t.Errorf(header, "another release made these runs than those of %s; run each file's skulk batch again with one release, or report on each by itself", r.first)
	}
	if m.ID != r.ID || inJSON(m.Grid) != inJSON(r.Grid) {
		return t.Errorf(header, "these runs are of another scenario or other settings than those of %s; report on each batch by itself", r.first)
	}
	if !strings.HasPrefix(header.Cells[column], mark) {
		r.notes = append(r.notes, name+": the letter case of the header was changed, so settings and commands may be misspelled")
	}
	seeds, _ := parseSeeds(m.Seeds) // findManifest has checked them
	for _, one := range seeds {
		r.seeds.add(one)
	}
	t.id = column
	return nil
}

func (r *results) addRow(t *table) error {
	which := t.trial(r.Grid)
	size := t.count("agents", math.MaxInt32)
	number, hash, agent := t.count("agent_no", size), strings.ToLower(unguard(t.cell("hash"))), t.record()
	if t.err != nil {
		return t.err
	}
	if !r.seeds.has(which.seed) {
		return t.Want(t.row, t.at["seed"], "the seed that skulk batch wrote, which is among "+brief(r.seeds))
	}
	if r.runs[which] == nil {
		r.runs[which] = &played{hash: strings.Clone(hash), size: size, agents: map[int]record{}}
	}
	run := r.runs[which]
	old, again := run.agents[number]
	if run.hash != hash || run.size != size || again && !old.agrees(agent) {
		return t.Errorf(t.row, "%s was read before with another result; keep only one, and make all shards with one release", r.Grid.describe(which.seed, which.group))
	}
	if r.keepRows {
		agent.row = t.row
	}
	if run.repeated = run.repeated || again; !again {
		run.agents[number] = agent
	}
	return nil
}

// agrees allows for a spreadsheet that saved fewer digits.
func (r record) agrees(other record) bool {
	return r.name == other.name && slices.EqualFunc(r.figures, other.figures, func(a, b float64) bool { return math.Abs(a-b) <= 0.01 })
}

// table reads the cells of a row by name. It keeps the first error, so that no step has to check.
type table struct {
	*sheet.Sheet
	at  map[string]int
	id  int // the manifest's column
	row sheet.Row
	err error
}

func (t *table) cell(name string) string { return t.row.Cells[t.at[name]] }

func (t *table) want(name, form string) { t.err = cmp.Or(t.err, t.Want(t.row, t.at[name], form)) }

func (t *table) number(name string) float64 {
	x, err := t.Number(t.row, t.at[name])
	if t.err = cmp.Or(t.err, err); x < 0 || x > maxFigure {
		t.want(name, "the figure that skulk batch wrote")
	}
	return x
}

func (t *table) count(name string, most int) int {
	x := t.number(name)
	if x != math.Floor(x) || x < 1 || x > float64(most) {
		t.want(name, fmt.Sprint("a whole number from 1 to ", most))
		return 1
	}
	return int(x)
}

func (t *table) trial(g grid) trial { return trial{t.seed(), t.count("group", g.size()) - 1} }

func (t *table) seed() uint64 {
	if seed, err := strconv.ParseUint(unguard(t.cell("seed")), 10, 64); err == nil {
		return seed
	}
	x := t.number("seed")
	if x != math.Floor(x) || x >= 1e11 {
		t.want("seed", "a whole number with all its digits")
	}
	return uint64(x)
}

func (t *table) record() record {
	r := record{name: strings.Clone(norm.NFC.String(unguard(t.cell("agent")))), figures: make([]float64, len(figureColumns))}
	if r.name == "" {
		t.want("agent", "the agent's name")
	}
	for i, name := range figureColumns {
		if !isShare(name) {
			r.figures[i] = t.number(name)
			continue
		}
		yes, err := t.Bool(t.row, t.at[name])
		r.figures[i], t.err = share(yes), cmp.Or(t.err, err)
	}
	err := json.Unmarshal([]byte(t.cell("led_s")), &r.led)
	if err != nil || slices.ContainsFunc(slices.Collect(maps.Values(r.led)), func(x float64) bool { return x < 0 || x > maxFigure }) {
		t.want("led_s", `seconds by behavior, such as {"hide":2.5}`)
	}
	return r
}

func share(yes bool) float64 {
	if yes {
		return 1
	}
	return 0
}

// trials lists the runs by seed, and then by group.
func (r *results) trials() []trial {
	return slices.SortedFunc(maps.Keys(r.runs), func(a, b trial) int { return cmp.Or(cmp.Compare(a.seed, b.seed), a.group-b.group) })
}

// audit returns the whole runs of each group by ascending seed, counts what is missing and repeated, and notes it.
func (r *results) audit() (seeds [][]uint64, missing, repeated uint64) {
	seeds = make([][]uint64, r.Grid.size())
	twice := make([]spans, len(seeds))
	for _, t := range r.trials() {
		if r.runs[t].whole() {
			seeds[t.group] = append(seeds[t.group], t.seed)
		}
		if r.runs[t].repeated {
			twice[t.group].add(span{t.seed, t.seed})
		}
	}
	absent := make([]spans, len(seeds))
	for group := range seeds {
		absent[group] = r.seeds.without(seeds[group])
	}
	missing = r.note("missing, or short of an agent", absent)
	return seeds, missing, r.note("repeated, and counted once", twice)
}

func (r *results) note(fault string, byGroup []spans) (runs uint64) {
	var parts []string
	for group, seeds := range byGroup {
		if runs += seeds.count(); len(seeds) > 0 {
			parts = append(parts, r.Grid.describe(brief(seeds), group))
		}
	}
	if len(parts) > 4 {
		parts = append(parts[:3], fmt.Sprintf("and in %d more groups", len(parts)-3))
	}
	if runs > 0 {
		r.notes = append(r.notes, fmt.Sprintf("%s (%d of %d runs): %s", fault, runs, r.seeds.count()*uint64(len(byGroup)), strings.Join(parts, "; ")))
	}
	return runs
}

func brief(seeds spans) string {
	const most = 6
	if len(seeds) > most {
		return seeds[:most].String() + ",…"
	}
	return seeds.String()
}
