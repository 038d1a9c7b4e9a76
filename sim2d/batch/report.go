package batch

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
)

const ledPrefix = "led_s."

// Query says what a report plots, and which runs are the worst.
type Query struct {
	Agent   string // the first, if empty
	Metric  string // a column, or a behavior's time such as "led_s.hide"; "damage_taken" if empty
	Worst   int    // how many runs to list
	Reverse bool   // list the other end. The worst is the highest, but the lowest of alive, passed, shots and hits.
}

// Report sums up a batch, as "skulk report --json" prints it.
type Report struct {
	Runs     int    `json:"runs"`    // whole ones, each counted once
	Missing  uint64 `json:"missing"` // of those planned
	Repeated uint64 `json:"repeated"`
	Agent    string `json:"agent"`
	Metric   string `json:"metric"`

	Groups []Group  `json:"groups"`
	Worst  []Sample `json:"worst"`
	Notes  []string `json:"notes,omitempty"` // what is missing, repeated or left out, one line each

	title  string
	grid   grid
	lowest bool
}

// Group is how one agent did under one choice of settings.
type Group struct {
	Set     []string            `json:"set"`
	Agent   string              `json:"agent"`
	Runs    int                 `json:"runs"`
	Metrics map[string]Estimate `json:"metrics"`

	values []string
}

// Sample is one run's value of the report's metric, and the shell command that makes that run again.
type Sample struct {
	Seed    uint64  `json:"seed"`
	Value   float64 `json:"value"`
	Command string  `json:"command"`
}

// Read reports on the files of one batch. Their order, and that of their rows, changes nothing.
func Read(query Query, paths ...string) (*Report, error) {
	if len(paths) == 0 {
		return nil, errors.New("there is nothing to report on; name a file of results")
	}
	var all results
	for _, path := range paths {
		if _, err := all.addFile(path); err != nil {
			return nil, err
		}
	}
	return all.report(query)
}

func (r *results) report(q Query) (*Report, error) {
	seeds, missing, repeated := r.audit()
	report := &Report{Missing: missing, Repeated: repeated, Notes: r.notes, Worst: []Sample{}, grid: r.Grid, title: strings.Join(r.Args, " ")}
	if report.title == "" || report.title[0] == '-' { // no file was named
		report.title = strings.TrimSpace("demo " + report.title)
	}
	var rare []string
	for group := range seeds {
		report.Runs += len(seeds[group])
		for _, g := range r.sumUp(group, seeds[group]) {
			if report.Groups = append(report.Groups, g); g.Runs < len(seeds[group]) && !slices.Contains(rare, g.Agent) {
				rare = append(rare, g.Agent)
			}
		}
	}
	if rare != nil {
		report.Notes = append(report.Notes, "in only some runs, so spawned in them or renamed in the file: "+spell.List(rare))
	}
	if report.Runs == 0 && len(r.runs) > 1 {
		return nil, fmt.Errorf("%s: every run lacks the rows of some agent; use the file with all its rows, and pick an agent with --agent", r.first)
	}
	if report.Runs == 0 {
		return nil, fmt.Errorf("%s: there is no run with the rows of all its agents; let skulk batch finish one", r.first)
	}
	if err := report.choose(q); err != nil {
		return nil, err
	}
	type ranked struct {
		trial
		value float64
	}
	var all []ranked
	for t, run := range r.runs {
		for _, agent := range run.agents {
			if agent.name == report.Agent && run.whole() {
				all = append(all, ranked{t, agent.metric(report.Metric)})
			}
		}
	}
	slices.SortFunc(all, func(a, b ranked) int {
		order := cmp.Compare(b.value, a.value)
		if report.lowest {
			order = -order
		}
		return cmp.Or(order, cmp.Compare(a.seed, b.seed), a.group-b.group)
	})
	for _, one := range all[:min(max(q.Worst, 0), len(all))] {
		report.Worst = append(report.Worst, Sample{one.seed, one.value, r.command(one.trial)})
	}
	return report, nil
}

// sumUp returns a Group for each agent, in the scenario's order.
func (r *results) sumUp(group int, seeds []uint64) (groups []Group) {
	var names []string
	records := map[string][]record{}
	for _, seed := range seeds {
		run := r.runs[trial{seed, group}]
		for number := range run.size {
			agent := run.agents[number+1]
			if records[agent.name] == nil {
				names = append(names, agent.name)
			}
			records[agent.name] = append(records[agent.name], agent)
		}
	}
	for _, name := range names {
		g := Group{r.Grid.settings(group), name, len(records[name]), map[string]Estimate{}, r.Grid.values(group)}
		for _, metric := range figureColumns {
			g.Metrics[metric] = estimate(records[name], metric)
		}
		for _, one := range records[name] {
			for behavior := range one.led {
				if _, done := g.Metrics[ledPrefix+behavior]; !done {
					g.Metrics[ledPrefix+behavior] = estimate(records[name], ledPrefix+behavior)
				}
			}
		}
		groups = append(groups, g)
	}
	return groups
}

func (r *Report) choose(q Query) error {
	r.Agent, r.Metric = cmp.Or(norm.NFC.String(q.Agent), r.Groups[0].Agent), cmp.Or(q.Metric, "damage_taken")
	r.lowest = slices.Contains([]string{"alive", "passed", "shots", "hits"}, r.Metric) != q.Reverse
	agents, metrics := map[string]bool{}, map[string]Estimate{}
	for _, g := range r.Groups {
		if agents[g.Agent] = true; g.Agent == r.Agent {
			maps.Copy(metrics, g.Metrics)
		}
	}
	if !agents[r.Agent] {
		return fmt.Errorf("unknown agent %s; %s", text.Quote(r.Agent), spell.Offer(r.Agent, slices.Sorted(maps.Keys(agents))))
	}
	if _, known := metrics[r.Metric]; !known {
		return fmt.Errorf("%s has no metric %s; %s", r.Agent, text.Quote(r.Metric), spell.Offer(r.Metric, slices.Sorted(maps.Keys(metrics))))
	}
	return nil
}

var needsNoQuotes = regexp.MustCompile(`^[\pL\d_./+-][\pL\d_./+:,@=-]*$`)

// command is for a POSIX shell.
func (m manifest) command(t trial) string {
	words := slices.Concat([]string{"skulk", "run"}, m.Args, []string{"--seed", fmt.Sprint(t.seed)})
	for _, setting := range m.Grid.settings(t.group) {
		if strings.HasPrefix(setting, "-") {
			words = append(words, "--set="+setting)
		} else {
			words = append(words, "--set", setting)
		}
	}
	for i, word := range words {
		if !needsNoQuotes.MatchString(word) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}
