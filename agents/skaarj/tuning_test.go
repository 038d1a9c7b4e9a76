package skaarj_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/scene"
)

// meanSpell returns how long a behavior leads at a stretch, in a fight with a player who does not shoot back.
func meanSpell(t *testing.T, params, leader string) float64 {
	hunter := scene.Play(t, `
level: {size: [40, 30], walls: [box: [10, 17, 13, 20]]}
duration: 150s
rate: 20
agents:
  - {name: hunter, kind: skaarj, at: [14, 15], params: {`+params+`}}
  - {name: player, kind: sentry, at: [30, 15], armed: false, health: .inf}
`).Of("hunter")
	var seconds, spells float64
	for _, spell := range hunter.Spells() {
		if spell[0].Leader == leader {
			seconds, spells = seconds+float64(len(spell))/20, spells+1
		}
	}
	return seconds / spells
}

func TestPatienceIsHowLongItHides(t *testing.T) {
	for _, patience := range []float64{1.5, 3, 6} {
		assert.InEpsilon(t, patience, meanSpell(t, fmt.Sprint("patience: ", patience), "hide"), 0.2)
	}
}

func TestCautionShortensItsOutings(t *testing.T) {
	bold, usual, wary := meanSpell(t, "caution: 0", "jump_out"), meanSpell(t, "", "jump_out"), meanSpell(t, "caution: 1", "jump_out")
	assert.Greater(t, bold, 1.25*usual)
	assert.Greater(t, usual, 1.25*wary)
}

func TestChaseIsHowFarItGoesAfterAPlayerWhoHasGone(t *testing.T) {
	for _, radii := range []float64{0, 10, 25} {
		walked := 0.0
		hunter := vanish(t, 1, fmt.Sprint("chase: ", radii))
		for i, line := range hunter[1:] {
			if line.Leader == "go_to_last_seen" {
				walked += line.From(hunter[i].At())
			}
		}
		assert.InDelta(t, 0.4*radii, walked, 0.4)
	}
}

func scaledYard(t *testing.T, metre float64, rate int) scene.Lines {
	m := func(metres float64) float64 { return metres * metre }
	return scene.Play(t, fmt.Sprintf(`
level: {metre: %v, size: [%v, %v], walls: [box: [%v, %v, %v, %v], polygon: [[%v, %v], [%v, %v], [%v, %v]]]}
rate: %d
duration: 20s
agents:
  - {name: hunter, kind: skaarj, at: [%v, %v], health: .inf}
  - {name: player, kind: sentry, at: [%v, %v], facing: 180, health: .inf}
`, metre, m(40), m(30), m(10), m(17), m(13), m(20), m(20), m(2), m(25), m(3), m(22), m(6), rate, m(17), m(11), m(30), m(15))).Of("hunter")
}

func TestUnitsMakeNoDifference(t *testing.T) {
	metres, units := scaledYard(t, 1, 60), scaledYard(t, 32, 60)
	for i, line := range units {
		line.X, line.Y = line.X/32, line.Y/32
		require.Equal(t, metres[i], line)
	}
}

func TestTheTickRateMakesLittleDifference(t *testing.T) {
	usual := scaledYard(t, 1, 60)
	for _, rate := range []int{10, 30, 240} {
		hunter := scaledYard(t, 1, rate)
		assert.Equal(t, usual.Leaders()[:8], hunter.Leaders()[:8], "at %d Hz", rate)
		run, want := hunter.Spells()[0].Last().Time, usual.Spells()[0].Last().Time
		assert.InEpsilon(t, want, run, 0.05, "at %d Hz", rate)
		assert.Less(t, hunter.Spells()[1].Last().From(usual.Spells()[1].Last().At()), 0.01, "at %d Hz", rate)
	}
}
