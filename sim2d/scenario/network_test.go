package scenario

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d/trace"
)

var programs = fstest.MapFS{
	"go.grl": {Data: []byte(`use "./lib/pace.grl"
		input weights []float
		input stops []vec
		input loop bool
		behavior _along(way vec) { vector: way*pace() + stops[0]; activation: if loop then 0 else 1 }
		behavior go(way = vec(1, 0)) = _along(way)`)},
	"lib/pace.grl": {Data: []byte("input weights []float\nfunc pace() = sum(w for w in weights else 1)")},
	"walk.grl":     {Data: []byte("behavior walk(route []vec) { vector: route[1] - route[0]; activation: 1 }")},
	"chain.grl":    {Data: []byte("behavior a { activation: 1 }\nbehavior _b = a()\nbehavior c = _b()")},
	"two.grl":      {Data: []byte("behavior left = idle\nbehavior right(route = 1) = idle\nbehavior wrap(wish proposal) = wish")},
	"act.grl":      {Data: []byte("action wave\nbehavior act(do = none) { vector: vec(1, 0); activation: if do == wave | crouch then 1 else 0 }")},
	"empty.grl":    {},
	"bad.grl":      {Data: []byte("behavior bad { activation: self.helth }")},
	"lost.grl":     {Data: []byte(`use "./nowhere.grl"`)},
}

func startAgent(agent string) (*Run, error) {
	s, err := Parse(programs, "s.yaml", []byte("level: {size: [20, 20]}\nduration: 1s\nagents:\n- {"+agent+", at: [10, 10]}"))
	if err != nil {
		return nil, err
	}
	return s.Start(agents.Roster(), 1)
}

func TestAProgramIsAKind(t *testing.T) {
	for agent, want := range map[string]mgl64.Vec2{
		"kind: go.grl": {15, 10},
		"kind: act.grl, params: {do: wave+crouch}":           {15, 10},
		"kind: go.grl, behavior: go, params: {way: [0, -1]}": {10, 5},
		"kind: go.grl, inputs: {weights: [0.25, 0.25]}":      {12.5, 10},
		"kind: go.grl, inputs: {weights: [], stops: []}":     {15, 10},
		"kind: go.grl, inputs: {stops: [[-2, 0]]}":           {5, 10},
		"kind: go.grl, loop: true":                           {10, 10},
		"kind: walk.grl, route: [[3, 3], [3, 4]]":            {10, 15},
		"kind: chain.grl":                                    {10, 10},
	} {
		run, err := startAgent(agent)
		require.NoError(t, err, agent)
		require.NoError(t, run.Play(t.Context()))
		assert.InDelta(t, 0, run.World.Bodies()[0].Position.Sub(want).Len(), 1e-9, agent)
	}
}

func TestMistakesAboutAProgramAreNamedInPlace(t *testing.T) {
	for agent, want := range map[string]string{
		"kind: goo.grl":                       `s.yaml:4:10: goo.grl: no such file; did you mean "go.grl"?`,
		"kind: bad.grl":                       `bad.grl:1:33: `,
		"kind: lost.grl":                      `lost.grl:1:5: cannot read nowhere.grl: file does not exist;`,
		"kind: empty.grl":                     `s.yaml:4:10: empty.grl: there is no behavior to run`,
		"kind: two.grl":                       `s.yaml:4:10: two.grl: there is more than one behavior to run; name one of left, right, wrap with "behavior:"`,
		"kind: two.grl, behavior: lfet":       `s.yaml:4:29: two.grl: there is no behavior "lfet"; did you mean "left"?`,
		"kind: two.grl, behavior: wrap":       `s.yaml:4:3: wrap needs "wish" among its params, because it has no default; give it a behaviors.Behavior`,
		"kind: walk.grl":                      `s.yaml:4:3: walk needs "route" among its params, because it has no default; write a list of points`,
		"kind: go.grl, params: {wya: 1}":      `s.yaml:4:27: go has no "wya" among its params; did you mean "way"?`,
		"kind: go.grl, params: {way: 1}":      `s.yaml:4:27: way cannot be 1; write a point such as [1, 2]`,
		"kind: go.grl, params: {loop: true}":  `s.yaml:4:27: go has "loop" among its inputs, not its params`,
		"kind: go.grl, inputs: {loop: 2}":     `s.yaml:4:27: loop cannot be 2; write true or false`,
		"kind: chain.grl, inputs: {ammo: 2}":  `s.yaml:4:30: c has no inputs; remove "ammo"`,
		"kind: go.grl, route: [[1, 1]]":       `s.yaml:4:25: go has no parameter or input named route`,
		"kind: skaarj, params: {patiense: 1}": `s.yaml:4:27: a skaarj has no "patiense" among its params; did you mean "patience"?`,

		"kind: go.grl, loop: true, inputs: {loop: true}":  `s.yaml:4:24: loop is also among the inputs; give it once`,
		"kind: two.grl, behavior: right, route: [[1, 1]]": `s.yaml:4:43: route cannot be [[1 1]]; write a number`,
	} {
		_, err := startAgent(agent)
		assert.ErrorContains(t, err, want, agent)
	}
}

func TestTheInterpretedSkaarjIsTheCompiledOne(t *testing.T) {
	const fight = `
level: {size: [40, 30], walls: [box: [10, 10, 14, 12], box: [25, 18, 27, 26], {box: [18, 5, 24, 6], height: 1.1}]}
duration: 20s
agents:
  - {name: s, kind: %s, team: monsters, count: 3, at: random}
  - {kind: rusher, team: players, at: random, health: 400}
  - {kind: sentry, team: players, at: [34, 12], facing: 180, health: .inf}
`
	play := func(kind string) (lines []string, hash string) {
		s, err := Parse(os.DirFS("../../agents/skaarj"), "fight.yaml", fmt.Appendf(nil, fight, kind))
		require.NoError(t, err)
		run, err := s.Start(agents.Roster(), 2)
		require.NoError(t, err)
		var written bytes.Buffer
		require.NoError(t, run.Play(t.Context(), trace.To(&written)))
		summary, err := run.Summary()
		require.NoError(t, err)
		assert.Contains(t, written.String(), `"leader":"run_for_cover"`)
		return strings.Split(written.String(), "\n"), summary.Hash
	}
	compiled, compiledHash := play("skaarj")
	interpreted, interpretedHash := play("skaarj.grl")
	require.Len(t, interpreted, len(compiled))
	for i := range compiled {
		require.Equal(t, compiled[i], interpreted[i])
	}
	assert.Equal(t, compiledHash, interpretedHash)
}
