package scenario

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"golang.org/x/text/unicode/norm"
)

const maxTableRows = 20

// Table returns the agents' results as text for a person to read. It joins accents to their letters, to keep columns straight.
func (s *Summary) Table() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "agent\tkind\talive\tdamage\thits/shots\twalked\texposed\tstuck\tled by")
	for _, a := range s.rows() {
		alive := "yes"
		if !a.Alive {
			alive = "no"
		} else if a.Gone {
			alive = "gone"
		}
		fmt.Fprintf(table, "%s\t%s\t%s\t%.10g\t%d/%d\t%.1f\t%.1f s\t%.1f s\t%s\n",
			norm.NFC.String(a.Name), norm.NFC.String(a.Kind), alive, a.DamageTaken, a.Hits, a.Shots, a.Distance, a.Exposed, a.Stuck, a.leaders())
	}
	_ = table.Flush() // a strings.Builder cannot fail
	if more := len(s.Agents) - maxTableRows; more > 0 {
		fmt.Fprintf(&text, "and %d more; --json lists them all\n", more)
	}
	return text.String()
}

// rows returns the agents that fit in the table. Those to whom nothing happened give way, except the first of a kind.
func (s *Summary) rows() []Result {
	rows, excess := make([]Result, 0, len(s.Agents)), len(s.Agents)-maxTableRows
	first := map[string]int{} // of each kind
	for i, a := range slices.Backward(s.Agents) {
		first[a.Kind] = i
	}
	for i, a := range slices.Backward(s.Agents) {
		uneventful := a.Distance == 0 && a.Shots == 0 && a.DamageTaken == 0
		if excess > 0 && uneventful && i > first[a.Kind] {
			excess--
		} else {
			rows = append(rows, a)
		}
	}
	slices.Reverse(rows)
	return rows[:min(len(rows), maxTableRows)]
}

// leaders lists the behaviors that led, the longest first.
func (r *Result) leaders() string {
	var parts []string
	longest := func(a, b string) int { return cmp.Or(cmp.Compare(r.Led[b], r.Led[a]), cmp.Compare(a, b)) }
	for _, name := range slices.SortedFunc(maps.Keys(r.Led), longest) {
		if r.Led[name] > 0 {
			parts = append(parts, fmt.Sprintf("%s %.1f s", name, r.Led[name]))
		}
	}
	return cmp.Or(strings.Join(parts, ", "), "nothing")
}
