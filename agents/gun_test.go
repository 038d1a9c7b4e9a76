package agents_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

func TestAGunIsSetInTheScenario(t *testing.T) {
	for gun, want := range map[string]struct{ shots, damage float64 }{
		"{}":                                     {20, 100},
		"{damage: 12}":                           {20, 240},
		"{period: 1s}":                           {6, 30},
		"{range: 4}":                             {0, 0},
		"{magazine: 3, reload: 2s, period: 0.5}": {6, 30},
	} {
		agents := scene.Play(t, fmt.Sprintf(`
level: {size: [20, 20]}
duration: 6s
agents:
  - {kind: sentry, at: [5, 10], gun: %s}
  - {kind: player, at: [10, 10], health: .inf}
`, gun)).World.Agents()
		assert.Equal(t, want.shots, float64(agents[0].Stats.Shots), gun)
		assert.Equal(t, want.damage, agents[1].Stats.DamageTaken, gun)
	}
}

func TestASpreadIsInDegrees(t *testing.T) {
	for spread, expect := range map[string]string{"0.1": "hits == 33", "10": "hits < 15"} {
		scene.Play(t, fmt.Sprintf(`
level: {size: [40, 20]}
duration: 10s
agents:
  - {kind: sentry, at: [5, 10], gun: {spread: %s}}
  - {kind: player, at: [30, 10], health: .inf}
expect: [sentry.%s]
`, spread, expect))
	}
}

func TestDamageIsShownWithoutTheErrorOfItsSum(t *testing.T) {
	take := scene.Play(t, `
level: {size: [20, 20]}
duration: 1s
agents: [{kind: sentry, at: [5, 10], gun: {damage: 0.1}}, {kind: player, at: [10, 10]}]
`)
	summary, err := take.Summary()
	assert.NoError(t, err)
	assert.Contains(t, summary.Table(), " 0.3 ")
}

func TestAGunMustDoDamage(t *testing.T) {
	_, err := scenario.Parse(nil, "s.yaml", []byte("level: {size: [9, 9]}\nagents: [{kind: sentry, gun: {damage: 0}}]"))
	assert.ErrorContains(t, err, `s.yaml:2:39: damage is "0"; write a number above 0`)
}
