package soak

import (
	"encoding/csv"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/internal/fixture"
)

// realLevels returns the "level" of a scenario for each of the reference files and Freedoom maps.
func realLevels(t *testing.T) (files, doom []string) {
	table, err := os.ReadFile(fixture.Shared(t, "levels/expected.csv"))
	require.NoError(t, err)
	rows, err := csv.NewReader(strings.NewReader(string(table))).ReadAll()
	require.NoError(t, err)
	for _, row := range rows[1:] {
		cell := func(name string) string { return row[slices.Index(rows[0], name)] }
		keys := fmt.Sprintf("file: %q", fixture.Shared(t, "levels/"+cell("file")))
		if cell("format") == "tiled" || cell("format") == "ldtk" {
			keys += fmt.Sprintf(", solid: %q", cell("solid"))
		}
		if cell("format") == "ldtk" {
			keys += fmt.Sprintf(", map: %q", cell("level"))
		}
		files = append(files, "{"+keys+"}")
	}
	for i := range 36 {
		doom = append(doom, fmt.Sprintf("{file: %q, map: E%dM%d}", fixture.Freedoom(t, "freedoom1.wad"), 1+i/9, 1+i%9))
	}
	for i := range 32 {
		doom = append(doom, fmt.Sprintf("{file: %q, map: MAP%02d}", fixture.Freedoom(t, "freedoom2.wad"), 1+i))
	}
	return files, doom
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// randomScenario returns YAML. A route is left as ROUTE and a goal as GOAL, for the caller to fill with free places.
func randomScenario(seed uint64, files, doom []string, ticks int) string {
	r := rand.New(rand.NewPCG(seed, 0))
	var yaml strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&yaml, format+"\n", args...) }
	rate := pick(r, 2, 5, 5, 10, 10, 20, 35, 60)
	line("seed: %d\nduration: %d\nrate: %d", seed, ticks/rate, rate)
	if r.IntN(2) == 0 {
		line("level: %s", pick(r, files...))
	} else {
		line("level: %s", pick(r, doom...))
		if r.IntN(4) > 0 {
			line("things: true\nskill: %d\nfast: %t\nawake: %t", 1+r.IntN(5), r.IntN(4) == 0, r.IntN(2) == 0)
			line("preset: %s", pick(r, "engine", "engine", "article"))
		}
	}
	if r.IntN(4) == 0 {
		line("schedule: {around: hero, budget: %d}", pick(r, 3, 20, 1000))
	}
	line("agents:\n  - {name: hero, kind: %s, team: 1, health: .inf}", pick(r, "explorer", "rusher", "skaarj"))

	kinds := slices.Sorted(maps.Keys(agents.Roster()))
	for range 1 + r.IntN(6) {
		kind := pick(r, pick(r, kinds...), pick(r, kinds...), pick(r, "skaarj", "guard", "soldier"), pick(r, "rusher", "explorer", "patrol", "sentry", "navigator"))
		if kind == "dungeon/party" {
			continue
		}
		keys := fmt.Sprintf("kind: %s, team: %d, count: %d, health: %s", kind, 1+r.IntN(3), pick(r, 1, 3, 8, 20), pick(r, "100", "1000", ".inf"))
		if !strings.Contains(kind, "/") {
			keys += pick(r, "", "", ", drive: differential, turn_rate: 180", ", rays: 12", ", field_of_view: 360", ", speed: 60", ", range_noise: 0.05")
			keys += pick(r, "", "", "", "", ", acceleration: 20, turn_acceleration: 720", ", knows_map: false", ", gun: {magazine: 3}")
		}
		switch kind {
		case "patrol", "guard":
			keys += ", loop: true, route: ROUTE"
		case "navigator":
			keys += ", params: {goal: GOAL}"
		}
		line("  - {%s}", keys)
	}
	return yaml.String()
}
