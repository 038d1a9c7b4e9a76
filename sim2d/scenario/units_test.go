package scenario_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

func TestAScenarioInPixelsIsToldToSetMetre(t *testing.T) {
	const pair = `agents: [{kind: skaarj, at: [100, 200], radius: 12}, {kind: sentry, at: [400, 200], radius: 12, facing: 180}]`
	s, err := scenario.Parse(nil, "s.yaml", []byte("level: {size: [640, 480]}\n"+pair))
	require.NoError(t, err)
	_, err = s.Start(agents.Roster(), 1)
	require.ErrorContains(t, err, `"metre: 30"`)

	scene.Play(t, "level: {size: [640, 480], metre: 30}\nduration: 3s\nexpect: [skaarj.shots > 0]\n"+pair)
	scene.Start(t, "level: {size: [640, 480], metre: 1}\n"+pair)
	scene.Start(t, "level: {size: [640, 480]}\nagents: [{kind: rusher, radius: 12}, {kind: skaarj, count: 5}]")
}

func TestAPatientSkaarjRemembersWhomItWaitsFor(t *testing.T) {
	jumps := func(memory string) bool {
		take := scene.Play(t, `{level: {size: [30, 20], walls: [box: [7, 13, 10, 16]]}, duration: 100s, agents: [`+
			`{kind: skaarj, at: [10, 10], params: {patience: 30s}`+memory+`}, {kind: sentry, at: [24, 10], facing: 180, armed: false}]}`)
		for _, line := range take.Of("skaarj") {
			if line.Leader == "jump_out" {
				return true
			}
		}
		return false
	}
	assert.True(t, jumps(""))
	assert.True(t, jumps(", memory: .inf"))
	assert.False(t, jumps(", memory: 5s"))
}
