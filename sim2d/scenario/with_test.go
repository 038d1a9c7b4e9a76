package scenario

import (
	"fmt"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/perception"
)

func walkers(t *testing.T, keys string) *Scenario {
	const network = "input drift float\nbehavior walk(pace = 0.5, speed = 0) {\nvector: vec(pace + speed, drift)\nactivation: 1\n}\n"
	s, err := Parse(fstest.MapFS{"walk.grl": {Data: []byte(network)}}, "s.yaml", fmt.Appendf(nil,
		"level: {size: [40, 30]}\nduration: 1s\nagents:\n- {name: a.b, %s}\n- {name: pack, kind: skaarj, count: 2, at: random}", keys))
	require.NoError(t, err)
	return s
}

func playedOut(t *testing.T, s *Scenario) (hash string, source Source) {
	run, err := s.Start(agents.Roster(), 1)
	require.NoError(t, err)
	require.NoError(t, run.Play(t.Context()))
	hash, err = run.World.Hash()
	require.NoError(t, err)
	return hash, run.Source()
}

func TestASettingIsAsIfWrittenInTheFile(t *testing.T) {
	const walker = "kind: walk.grl, at: [5, 5]"
	base := walkers(t, walker)
	before, _ := playedOut(t, base)
	for setting, keys := range map[string]string{
		"a.b.pace=0.25":        walker + ", params: {pace: 0.25}",
		"a.b.drift=250ms":      walker + ", inputs: {drift: 0.25}",
		"a.b.inputs.drift=1":   walker + ", inputs: {drift: 1}",
		"a.b.params.speed=0.1": walker + ", params: {speed: 0.1}",
		"a.b.Speed = 2":        walker + ", speed: 2",
		"a.b.at=[7, 8]":        "kind: walk.grl, at: [7, 8]",
		"a.b.at=random":        "kind: walk.grl, at: random",
		"a.b.kind=Rusher":      "kind: rusher, at: [5, 5]",
	} {
		changed, err := base.With(agents.Roster(), setting)
		require.NoError(t, err)
		want, _ := playedOut(t, walkers(t, keys))
		got, source := playedOut(t, changed)
		assert.Equal(t, want, got, setting)
		assert.NotEqual(t, before, got, setting)

		reopened, err := source.Open()
		require.NoError(t, err)
		got, _ = playedOut(t, reopened)
		assert.Equal(t, want, got, "%s, from its source", setting)
	}
	after, _ := playedOut(t, base)
	assert.Equal(t, before, after, "the original changed")
}

func TestBadSettings(t *testing.T) {
	base := walkers(t, "kind: walk.grl, at: [5, 5]")
	for setting, want := range map[string]string{
		"pace=1":            "write AGENT.KEY=VALUE",
		"a.b.pace":          "write AGENT.KEY=VALUE",
		"a.b.pace=":         `--set a.b.pace=: the value is ""`,
		"a.b.pace=true":     "--set a.b.pace=true: pace cannot be true",
		"a.b.drift=true":    "--set a.b.drift=true: drift cannot be true",
		"a.b.drfit=1":       `a.b has no key, param or input "drfit"; did you mean "drift"?`,
		"pack.helth=1":      `did you mean "health"?`,
		"pack.patiense=1":   `did you mean "patience"?`,
		"pakc.patience=1":   `unknown agent "pakc"; did you mean "pack"?`,
		"pack2.patience=1":  `name "pack" to set them all`,
		"a.b.inputs.xs.0=1": "is set as a whole; write a.b.inputs.xs=…",
		"pack.count=3":      "change it in the scenario",
		"pack.behavior=x":   "set the kind first",
		"a.b.at=[1, x]":     "--set a.b.at=[1, x]: a coordinate is",
		"a.b.at=[100, 100]": "--set a.b.at=[100, 100]: ",
		"pack.sight=9":      "sight is set twice",
	} {
		_, err := base.With(agents.Roster(), "pack.sight=8", setting)
		assert.ErrorContains(t, err, want, setting)
	}
}

func FuzzWith(f *testing.F) {
	for _, seed := range []string{"hunter.patience=2s", "hunter.at=[3, 4]", "walker.route=[[1, 1], [2, 2]]", "walker.kind=doom/imp", "hunter.params.nerve=0.5", "hunter.rays=7"} {
		f.Add(seed)
	}
	base, err := parseText("level: {size: [9, 9]}\nduration: 50ms\nagents: [{name: hunter, kind: skaarj}, {name: walker, kind: patrol, route: [[4, 4]]}]")
	require.NoError(f, err)
	roster := agents.Roster()
	f.Fuzz(func(t *testing.T, setting string) {
		s, err := base.With(roster, setting)
		if err != nil {
			require.NotContains(t, err.Error(), "\n")
			return
		}
		run, err := s.Start(roster, 1)
		require.NoError(t, err)
		require.NoError(t, run.Play(t.Context()))
	})
}

func TestAPartOfAGunIsSetAlone(t *testing.T) {
	base := walkers(t, "kind: sentry, gun: {magazine: 7}")
	changed, err := base.With(agents.Roster(), "a.b.gun.Range=12")
	require.NoError(t, err)
	run, err := changed.Start(agents.Roster(), 1)
	require.NoError(t, err)
	run.World.Step()
	assert.Equal(t, perception.Gun{Range: 12, Ammo: 7, Magazine: 7}, run.World.Percept(0).Gun)

	_, err = base.With(agents.Roster(), "a.b.gun.rnge=12")
	assert.ErrorContains(t, err, `unknown key "rnge" in gun; did you mean "range"?`)
}
