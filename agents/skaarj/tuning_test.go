package skaarj_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/scene"
)

// outings returns the mean time in sight and out of it, in a long fight with a player who does or does not shoot back.
func outings(t *testing.T, params string, armed bool) (out, hidden float64) {
	take := scene.Play(t, fmt.Sprintf(`
level: {size: [40, 30], walls: [box: [10, 17, 13, 20]]}
duration: 150s
rate: 30
agents:
  - {name: hunter, kind: skaarj, at: [14, 15], health: .inf, params: {%s}}
  - {name: player, kind: sentry, at: [22, 15], facing: 180, armed: %v, health: .inf}
`, params, armed))
	player, spells, seen := take.Of("player")[0], 0.0, true
	for _, line := range take.Of("hunter").Between(2, 150) {
		was := seen
		if seen = take.InSight(player, line); !seen {
			hidden += 1.0 / 30
		} else if out += 1.0 / 30; !was {
			spells++
		}
	}
	return out / spells, hidden / spells
}

func TestPatienceIsHowLongItHides(t *testing.T) {
	const comingAndGoing = 0.4 // seconds
	for _, patience := range []float64{1.5, 3, 6} {
		_, hidden := outings(t, fmt.Sprint("patience: ", patience), false)
		assert.InEpsilon(t, patience+comingAndGoing, hidden, 0.2)
	}
}

func TestCautionShortensItsOutingsAndMoreSoUnderFire(t *testing.T) {
	ratio := map[bool]float64{}
	for _, armed := range []bool{false, true} {
		bold, _ := outings(t, "caution: 0", armed)
		usual, _ := outings(t, "", armed)
		wary, _ := outings(t, "caution: 1", armed)
		assert.Greater(t, bold, 1.25*usual)
		assert.Greater(t, usual, 1.25*wary)
		ratio[armed] = bold / wary
	}
	assert.Greater(t, ratio[true], ratio[false])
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
		assert.Equal(t, usual.Leaders()[:3], hunter.Leaders()[:3], "at %d Hz", rate)
		run, want := hunter.Spells()[0].Last().Time, usual.Spells()[0].Last().Time
		assert.InEpsilon(t, want, run, 0.05, "at %d Hz", rate)
		assert.Less(t, hunter.Spells()[1].Last().From(usual.Spells()[1].Last().At()), 0.05, "at %d Hz", rate)
		assert.InDelta(t, len(spellsOf(usual, "jump_out")), len(spellsOf(hunter, "jump_out")), 1, "at %d Hz", rate)
	}
}
