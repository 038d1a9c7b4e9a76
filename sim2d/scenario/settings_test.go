package scenario

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/grl"
)

const porter = `enum lamp { off, on, dim }
record crate { at vec; light lamp; label text; heavy bool; deed action; worth float }
behavior porter(light = off, wait = 2s in 0s..60s, goal = vec(0, 0)) { activation: if light == dim then 1 else 0.5 }
input crates []crate
input lamps []lamp
input stops []vec
`

// startPorter has its agent on line 3, in a level with a point named g at (3.5, 1.5).
func startPorter(keys string, set ...string) (*Run, error) {
	fsys := fstest.MapFS{"porter.grl": {Data: []byte(porter)}, "yard.txt": {Data: []byte("######\n#..g.#\n#....#\n######\n")}}
	s, err := Parse(fsys, "s.yaml", fmt.Appendf(nil, "level: yard.txt\nagents:\n- {name: a, at: [1.5, 1.5], %s}", keys))
	if err == nil {
		s, err = s.With(agents.Roster(), set...)
	}
	if err != nil {
		return nil, err
	}
	return s.Start(agents.Roster(), 1)
}

func TestSettingsAreReadByTheirTypes(t *testing.T) {
	for _, test := range []struct{ group, name, written, want string }{
		{"params", "light", "on", "1"},
		{"params", "light", "DIM", "2"},
		{"params", "wait", "1min", "60"},
		{"params", "goal", "G", "[3.5 1.5]"},
		{"inputs", "lamps", "[on, dim]", "[1 2]"},
		{"inputs", "stops", "[[1, 2], g]", "[[1 2] [3.5 1.5]]"},
		{"inputs", "crates", "[]", "[]"},
		{"inputs", "crates", "[{at: g, Light: on, label: 3 figs, heavy: yes, deed: shoot, worth: 2}]", "[{[3.5 1.5] 1 3 figs true shoot 2}]"},
	} {
		inFile, err := startPorter(fmt.Sprintf("kind: porter.grl, %s: {%s: %s}", test.group, test.name, test.written))
		require.NoError(t, err)
		bySet, err := startPorter("kind: porter.grl", "a."+test.name+"="+test.written)
		require.NoError(t, err)
		for _, run := range []*Run{inFile, bySet} {
			assert.Equal(t, test.want, fmt.Sprint(merged(run.cast[0].Params, run.cast[0].Inputs)[test.name]))
		}
	}
}

func TestAWrongSettingIsNamedInPlace(t *testing.T) {
	for keys, want := range map[string]string{
		"kind: skaarj, params: {chase: 2s}":                      "3:52: chase cannot be 2s, which is a time; write a number from 0 to 1000",
		"kind: skaarj, params: {patience: 30deg}":                "3:52: patience cannot be 30deg, which is an angle; write a time from 0s to 60s",
		"kind: skaarj, params: {caution: 50}":                    "3:52: caution cannot be 50; write a number from 0 to 1",
		"kind: dungeon/mummy, params: {first_act: 2s}":           "first_act cannot be 2s, which is a time",
		"kind: porter.grl, params: {wait: -5}":                   "3:56: wait cannot be -5; write a time from 0s to 60s",
		"kind: porter.grl, params: {light: dimm}":                `light cannot be dimm; did you mean "dim"?`,
		"kind: porter.grl, params: {light: 1}":                   "light cannot be 1; use one of off, on, dim",
		"kind: porter.grl, inputs: {crates: [{lihgt: on}]}":      `3:66: unknown key "lihgt" in an item of crates; did you mean "light"?`,
		"kind: porter.grl, inputs: {crates: [{at: g, AT: g}]}":   "3:73: ",
		"kind: porter.grl, inputs: {crates: [{at: q}]}":          `3:70: the level has no point named "q"`,
		"kind: porter.grl, inputs: {crates: [{at: [1, 2, 3]}]}":  "at is a list of 3; write a point such as [1, 2]",
		"kind: porter.grl, inputs: {crates: [{at: [1e99, 2]}]}":  `a coordinate is "1e99"`,
		"kind: porter.grl, inputs: {crates: [{worth: }]}":        "worth is empty; write a number",
		"kind: porter.grl, inputs: {crates: [{deed: shot}]}":     `there is no action "shot"`,
		"kind: porter.grl, inputs: {crates: {at: g}}":            "crates is a set of keys; write a list, with each item {at: …, light: …",
		"kind: porter.grl, inputs: {crates: [{at: g}, [1, 2]]}":  "an item of crates is a list of 2; write {at: …",
		"kind: porter.grl, inputs: {crates: [{heavy: perhaps}]}": "heavy cannot be perhaps; write true or false",
	} {
		_, err := startPorter(keys)
		assert.ErrorContains(t, err, want, keys)
	}
	for _, set := range []string{"a.wait=30deg", "a.wait=61", "a.crates=[{lihgt: on}]", "a.crates=[{light: up}]"} {
		_, err := startPorter("kind: porter.grl, params: {wait: 1}", set)
		assert.ErrorContains(t, err, "--set "+set+": ")
	}
}

func TestSettingsInARun(t *testing.T) {
	run, err := startPorter("kind: porter.grl, params: {light: dim, wait: 30s}, inputs: {crates: [{light: on}]}")
	require.NoError(t, err)
	swap := func(edits ...string) error {
		return run.Apply(Event{Files: map[string][]byte{"porter.grl": []byte(strings.NewReplacer(edits...).Replace(porter))}})
	}
	activation := func() float64 {
		run.Step()
		return run.World.Brain(0).(*grl.Instance).Propose(run.World.Percept(0)).Activation
	}
	require.NoError(t, swap("off, on, dim", "dim, off, on", "; heavy bool", ""))
	assert.Equal(t, 1.0, activation(), "an enum's value keeps its name through an edit")
	require.NoError(t, run.Apply(Event{Agent: "a", Param: "light", Value: "on"}))
	assert.Equal(t, 0.5, activation())

	assert.ErrorContains(t, swap("60s", "10s"), "s.yaml:3:68: wait cannot be 30s; write a time from 0s to 10s")
	assert.EqualError(t, run.Apply(Event{Agent: "a", Param: "wait", Value: 61}), "a: wait cannot be 61; write a time from 0s to 60s")
	require.NoError(t, run.Apply(Event{Agent: "a", Param: "wait", Value: "5s"}))
	require.NoError(t, swap("60s", "10s"))
	assert.ErrorContains(t, swap("60s", "3s"), "a, as tuned in this run: wait cannot be 5s")
}

func TestARouteIsNamedInSettings(t *testing.T) {
	camp, err := os.ReadFile("../level/testdata/camp.ldtk")
	require.NoError(t, err)
	fsys := fstest.MapFS{"porter.grl": {Data: []byte(porter)}, "camp.ldtk": {Data: camp}}
	for keys, set := range map[string][]string{
		"kind: porter.grl, inputs: {stops: Guard.patrol}": nil,
		"kind: porter.grl":             {"a.stops=Guard.patrol"},
		"kind: patrol, route: [Guard]": {"a.route=Guard.patrol"},
	} {
		s, err := Parse(fsys, "s.yaml", fmt.Appendf(nil, "level: camp.ldtk\nagents: [{name: a, at: [40, 20], %s}]", keys))
		require.NoError(t, err)
		s, err = s.With(agents.Roster(), set...)
		require.NoError(t, err)
		run, err := s.Start(agents.Roster(), 1)
		require.NoError(t, err)
		assert.Contains(t, fmt.Sprint(run.cast[0].Route, run.cast[0].Inputs), "[[30 13] [46 21]]", keys)
	}
}
