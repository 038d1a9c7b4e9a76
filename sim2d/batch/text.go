package batch

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"text/tabwriter"
)

const maxTableAgents = 8

// shown returns the metrics that the table and the plot have room for, the chosen one first.
func (r *Report) shown() []string {
	usual := []string{"damage_taken", "alive", "hits", "exposed_s", "stuck_s", "distance"}
	if slices.ContainsFunc(r.Groups, func(g Group) bool { return g.Metrics["passed"].Mean < 1 }) {
		usual = slices.Insert(usual, 0, "passed")
	}
	return append([]string{r.Metric}, slices.DeleteFunc(usual, func(metric string) bool { return metric == r.Metric })...)[:6]
}

func (r *Report) groupsOf(agent string) []Group {
	return slices.DeleteFunc(slices.Clone(r.Groups), func(g Group) bool { return g.Agent != agent })
}

func (r *Report) facts() string {
	facts := fmt.Sprintf("means of %d runs, with %.0f%% confidence intervals", r.Runs, 100*confidence)
	if r.Runs == 1 {
		facts = "one run, so no confidence intervals"
	}
	if r.Missing > 0 {
		facts += fmt.Sprintf("; %d missing", r.Missing)
	}
	return facts
}

// String returns the means as a table, and the worst runs.
func (r *Report) String() string {
	agents, metrics := []string{r.Agent}, r.shown()
	more := false
	for _, g := range r.Groups {
		if !slices.Contains(agents, g.Agent) {
			if more = len(agents) == maxTableAgents; more {
				break
			}
			agents = append(agents, g.Agent)
		}
	}
	var out strings.Builder
	fmt.Fprintf(&out, "%s: %s\n\n", r.title, r.facts())
	table := tabwriter.NewWriter(&out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, strings.Join(slices.Concat([]string{"agent"}, r.grid.keys(), []string{"runs"}, metrics), "\t"))
	for _, agent := range agents {
		for _, g := range r.groupsOf(agent) {
			cells := slices.Concat([]string{agent}, g.values, []string{fmt.Sprint(g.Runs)})
			for _, metric := range metrics {
				cells = append(cells, g.Metrics[metric].text(isShare(metric)))
			}
			fmt.Fprintln(table, strings.Join(cells, "\t"))
		}
	}
	_ = table.Flush() // a strings.Builder cannot fail
	if more {
		out.WriteString("and more agents; --agent picks one, and --json lists them all\n")
	}
	if len(r.Worst) > 0 {
		fmt.Fprintf(&out, "\n%s %s of %s:\n", map[bool]string{false: "highest", true: "lowest"}[r.lowest], r.Metric, r.Agent)
	}
	for _, s := range r.Worst {
		fmt.Fprintf(table, "  %.6g\t%s\n", s.Value, s.Command)
	}
	_ = table.Flush()
	return out.String()
}

// text rounds to the second digit of the margin. The interval of a share is lopsided, so it gives both ends.
func (e Estimate) text(share bool) string {
	if e.Margin == nil || *e.Margin < 1e-6 {
		return fmt.Sprintf("%.6g", e.Mean)
	}
	decimals := max(0, 1-int(math.Floor(math.Log10(*e.Margin))))
	if share {
		return fmt.Sprintf("%.*f (%.*f to %.*f)", decimals, e.Mean, decimals, *e.Low, decimals, *e.High)
	}
	return fmt.Sprintf("%.*f ± %.*f", decimals, e.Mean, decimals, *e.Margin)
}
