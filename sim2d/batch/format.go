package batch

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The last column's name is the mark, the version and a manifest, and its cells are the manifest's ID. So the file is
// plain CSV, and stays whole when a spreadsheet sorts it. Readers find columns by name: adding one needs no new version.
const (
	mark    = "skulk_batch_v"
	version = 1

	sniffBytes = 64 << 10 // the mark lies within so many
)

// manifest describes the whole batch, and is the same in every shard.
type manifest struct {
	ID    string   `json:"id"` // a digest of what the user gave, but for the seeds; a hyphen; and the sim2d.Release
	Args  []string `json:"args,omitempty"`
	Seeds string   `json:"seeds"`
	Grid  grid     `json:"set,omitempty"`
}

// origin returns the two parts of the ID. That of the first release has neither.
func (m manifest) origin() (given, release string) {
	if given, release, ok := strings.Cut(strings.ToLower(m.ID), "-"); ok {
		return given, release
	}
	return "", ""
}

func (m manifest) sameRelease(other manifest) bool {
	_, release := m.origin()
	_, others := other.origin()
	return release == others
}

// The columns after seed, the settings, agent and kind.
var (
	figureColumns = []string{"alive", "damage_taken", "shots", "hits", "distance", "exposed_s", "stuck_s", "collisions", "passed"}
	otherColumns  = []string{"led_s", "ticks", "hash", "group", "agent_no", "agents"}
)

func (m manifest) columns() []string {
	columns := []string{"seed"}
	for _, a := range m.Grid {
		columns = append(columns, guard(a.Key))
	}
	return slices.Concat(columns, []string{"agent", "kind"}, figureColumns, otherColumns, []string{fmt.Sprint(mark, version, " ", inJSON(m))})
}

var errNotResults = errors.New("this is not a file of results from skulk batch, whose first row has a column that starts with " + mark)

// hasMark reports whether a text is likely to hold results, whatever its encoding and its separator.
func hasMark(data []byte) bool {
	start := bytes.ReplaceAll(data[:min(len(data), sniffBytes)], []byte{0}, nil) // which leaves the ASCII of UTF-16
	return bytes.Contains(bytes.ToLower(start), []byte(mark))
}

func findManifest(header []string) (m manifest, column int, _ error) {
	column = slices.IndexFunc(header, func(cell string) bool { return strings.HasPrefix(strings.ToLower(cell), mark) })
	if column < 0 {
		return m, 0, errNotResults
	}
	number, rest, _ := strings.Cut(header[column][len(mark):], " ")
	n, _ := strconv.Atoi(number)
	if n > version {
		return m, 0, fmt.Errorf("the results have format version %d, and this release reads up to %d; upgrade Skulk", n, version)
	}
	err := json.Unmarshal([]byte(rest), &m)
	if _, badSeeds := parseSeeds(m.Seeds); n < 1 || err != nil || badSeeds != nil || m.ID == "" || !m.Grid.fits() {
		return m, 0, fmt.Errorf("the name of column %d is damaged; put back the one that skulk batch wrote", column+1)
	}
	return m, column, nil
}

// rows returns a run's cells, by agent.
func (m manifest) rows(o outcome) (rows [][]string) {
	t, s := o.trial, o.summary
	start := []string{seedCell(t.seed)}
	for _, value := range m.Grid.values(t.group) {
		if !quantity.MatchString(value) {
			value = guard(value)
		}
		start = append(start, value)
	}
	hash := guardNumeral(s.Hash, numeral.MatchString(s.Hash))
	for i, a := range s.Agents {
		cells := append(slices.Clip(start), guard(a.Name), guard(a.Kind))
		for _, figure := range []any{a.Alive, a.DamageTaken, a.Shots, a.Hits, a.Distance, a.Exposed, a.Stuck, a.Collisions, o.passed, a.Led, s.Ticks} {
			cells = append(cells, inJSON(figure))
		}
		rows = append(rows, append(cells, hash, fmt.Sprint(t.group+1), fmt.Sprint(i+1), fmt.Sprint(len(s.Agents)), m.ID))
	}
	return rows
}

// seedCell guards a long seed, since spreadsheets show it rounded, and save what they show.
func seedCell(seed uint64) string { return guardNumeral(fmt.Sprint(seed), seed >= 1e11) }

// inJSON has no semicolon in its result, since some spreadsheets start a cell at one whatever the quotes.
func inJSON(v any) string {
	data, err := json.Marshal(v)
	if err != nil { // an infinity
		return fmt.Sprint(v)
	}
	return string(bytes.ReplaceAll(data, []byte(";"), []byte(`\u003b`)))
}

func appendLine(line []byte, cells []string) []byte {
	for _, cell := range cells {
		if strings.ContainsAny(cell, "\",;| \t\r\n") { // more than encoding/csv quotes, for readers that guess the separator
			cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		line = append(append(line, cell...), ',')
	}
	return append(line[:len(line)-1], '\n')
}

var (
	word      = regexp.MustCompile(`^\pL`)
	converted = regexp.MustCompile(`(?i)^(true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-./ ]*\d[-\d./, ]*)$`)
	quantity  = regexp.MustCompile(`^(true|false|-?\d+(\.\d+)?|\d+(\.\d+)?[a-z]+)$`)
	numeral   = regexp.MustCompile(`^\d+(e\d+)?$`)
)

// guard puts an apostrophe before text that a spreadsheet could take for a formula, a number or a date, and after each semicolon.
func guard(s string) string {
	if s = strings.ReplaceAll(s, ";", ";'"); !word.MatchString(s) || converted.MatchString(s) {
		return "'" + s
	}
	return s
}

func guardNumeral(s string, fragile bool) string {
	if fragile {
		return "'" + s
	}
	return s
}

func unguard(cell string) string { return strings.ReplaceAll(strings.TrimPrefix(cell, "'"), ";'", ";") }
