package skaarj_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/sim2d"
)

// yard has a pillar near the hunter, and a screen from behind which the player comes.
const yard = `
level:
  size: [40, 30]
  walls:
    - box: [10, 17, 13, 20]
    - box: [27, 0, 28, 11]
    - box: [30, 24, 40, 25]
    - box: [30, 24, 31, 30]
seed: %d
duration: %s
agents:
  - {name: hunter, kind: skaarj, at: [14, 13], facing: 0, health: .inf, params: {%s}}
  - {name: player, kind: patrol, at: [31, 3], route: [[31, 15]], speed: 3, health: .inf}
`

var (
	playersPost = mgl64.Vec2{31, 15}
	sealedRoom  = mgl64.Vec2{35, 28}
)

func eachSeed(t *testing.T, test func(t *testing.T, seed int)) {
	for seed := 1; seed <= 5; seed++ {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { test(t, seed) })
	}
}

// fight plays the yard. It returns the index of the first line after which the two are in each other's sight.
func fight(t *testing.T, seed int, duration, params string) (take *scene.Take, hunter, player scene.Lines, sighted int) {
	take = scene.Play(t, fmt.Sprintf(yard, seed, duration, params))
	hunter, player = take.Of("hunter"), take.Of("player")
	sighted = slices.IndexFunc(hunter, func(l scene.Line) bool { return take.InSight(l, player[l.Tick-1]) })
	require.Greater(t, sighted, 60, "the player starts out of sight")
	return take, hunter, player, sighted
}

func TestItDoesNothingBeforeItSeesThePlayer(t *testing.T) {
	_, hunter, _, sighted := fight(t, 1, "5s", "")
	for _, line := range hunter[:sighted+1] {
		require.Empty(t, line.Action)
		require.Equal(t, "lurk", line.Leader)
		require.Equal(t, []float64{14, 13, 0}, []float64{line.X, line.Y, line.Facing})
	}
}

func TestItDoesNotSeeBehindItself(t *testing.T) {
	hunter := scene.Play(t, `
level: {size: [20, 20]}
duration: 3s
agents:
  - {name: hunter, kind: skaarj, at: [10, 10], facing: 0}
  - {name: player, kind: sentry, at: [7, 10], armed: false}
`).Of("hunter")
	assert.Equal(t, []string{"lurk"}, hunter.Leaders())
}

func TestOnSightItRunsForCoverUntilItIsHidden(t *testing.T) {
	eachSeed(t, func(t *testing.T, seed int) {
		take, hunter, player, sighted := fight(t, seed, "8s", "")
		spells := hunter.Spells()
		require.Equal(t, []string{"lurk", "run_for_cover", "hide"}, hunter.Leaders()[:3])
		run, hiding := spells[1], spells[2]
		assert.LessOrEqual(t, run[0].Time-hunter[sighted].Time, 0.2)
		for _, line := range run {
			for name, level := range line.Activations {
				require.LessOrEqual(t, level, line.Activations["run_for_cover"], name)
			}
		}
		assert.True(t, slices.ContainsFunc(run, func(l scene.Line) bool { return l.Does("shoot") }), "it fires as it runs")
		assert.Greater(t, run.Last().From(playersPost), run[0].From(playersPost), "it runs away")
		assert.True(t, take.Hidden(player[hiding[0].Tick-1], hiding[0]))
		wish := func(l scene.Line) float64 { return l.Activations["run_for_cover"] }
		assert.Less(t, wish(hiding[0]), wish(run[0]), "the wish to run falls as it gets hidden")
		assert.Zero(t, wish(hunter.Between(hiding[0].Time+0.25, 8)[0]))
	})
}

func TestItStaysHiddenAndJumpsOutAtUnevenIntervals(t *testing.T) {
	firstOutings := map[float64]bool{}
	eachSeed(t, func(t *testing.T, seed int) {
		take, hunter, player, _ := fight(t, seed, "60s", "")
		settled := hunter.Between(6, 60)
		hidden := 0.0
		for _, line := range settled {
			if take.Hidden(player[line.Tick-1], line) {
				hidden++
			}
		}
		assert.Greater(t, hidden/float64(len(settled)), 0.7)

		var starts, gaps []float64
		spells := settled.Spells()
		for i, spell := range spells[:len(spells)-2] {
			if spell[0].Leader != "jump_out" || i == 0 {
				continue
			}
			assert.True(t, slices.ContainsFunc(spell, func(l scene.Line) bool { return l.Does("shoot") }), "it shoots at %v s", spell[0].Time)
			assert.Equal(t, []string{"run_for_cover", "hide"}, []string{spells[i+1][0].Leader, spells[i+2][0].Leader})
			if starts = append(starts, spell[0].Time); len(starts) > 1 {
				gaps = append(gaps, spell[0].Time-starts[len(starts)-2])
			}
		}
		require.GreaterOrEqual(t, len(gaps), 8)
		assert.Greater(t, slices.Max(gaps)-slices.Min(gaps), 1.2)
		firstOutings[starts[0]] = true
	})
	assert.Len(t, firstOutings, 5, "each seed has its own timing")
}

// vanish plays the yard, and whisks the player away while the hunter hides. It returns the hunter's lines from then on.
func vanish(t *testing.T, seed int, params string) scene.Lines {
	gone := 0.0
	take := scene.Direct(t, scene.Start(t, fmt.Sprintf(yard, seed, "40s", params)), func(w *sim2d.World) {
		if gone == 0 && w.Time() > 10 && w.Agents()[0].Explanation.Leader == "hide" {
			gone = w.Time()
			w.Remove(1)
			w.Place(1, sealedRoom)
		}
	})
	return take.Of("hunter").Between(gone, 40)
}

func TestItLooksWhereThePlayerWasAndThenGivesUp(t *testing.T) {
	eachSeed(t, func(t *testing.T, seed int) {
		hunter := vanish(t, seed, "")
		out := slices.Index(hunter.Leaders(), "jump_out")
		require.Equal(t, []string{"hide", "jump_out", "go_to_last_seen", "lurk"}, hunter.Leaders()[out-1:])
		search, rest := hunter.Spells()[out+1], hunter.Spells()[out+2]
		assert.Less(t, search.Last().From(playersPost), 1.0)
		assert.Less(t, rest[0].Time, 25.0)
		assert.Equal(t, rest[0].At(), rest.Last().At())
		assert.False(t, slices.ContainsFunc(hunter, func(l scene.Line) bool { return l.Does("shoot") }))
	})
}

const plain = `
level:
  size: [70, 50]
  walls: [%s]
duration: 12s
agents:
  - {name: hunter, kind: skaarj, at: [40, 25], facing: 0, health: .inf}
  - {name: player, kind: sentry, at: [47, 25], facing: 180, health: .inf}
expect: [hunter.stuck_s < 0.2, hunter.shots > 4]
`

func TestWithNoCoverItBacksOffShooting(t *testing.T) {
	hunter := scene.Play(t, fmt.Sprintf(plain, "")).Of("hunter")
	assert.Equal(t, []string{"find_cover"}, hunter.Leaders())
	assert.Greater(t, hunter.Last().From(mgl64.Vec2{47, 25}), 15.0)
	for _, line := range hunter.Between(0.5, 12) {
		require.True(t, line.Does("shoot"), "at %v s", line.Time)
	}
}

func TestItBacksOffDownANarrowCorridor(t *testing.T) {
	for _, width := range []float64{1, 1.5} {
		hunter := scene.Play(t, fmt.Sprintf(`
level: {size: [40, %[1]v]}
duration: 5s
agents:
  - {name: hunter, kind: skaarj, at: [15, %[2]v], health: .inf}
  - {name: player, kind: sentry, at: [22, %[2]v], facing: 180, health: .inf}
expect: [hunter.stuck_s == 0, hunter.shots > 10]
`, width, width/2)).Of("hunter")
		assert.Less(t, hunter.Last().X, 6.0, "%v m wide", width)
	}
}

func TestBackingOffBringsCoverIntoRange(t *testing.T) {
	hunter := scene.Play(t, fmt.Sprintf(plain, "box: [22, 16, 24, 18], box: [22, 32, 24, 34]")).Of("hunter")
	assert.Equal(t, []string{"find_cover", "run_for_cover", "hide"}, hunter.Leaders()[:3])
}

func TestShotFromBehindItTurnsAndTakesCover(t *testing.T) {
	hunter := scene.Play(t, `
level: {size: [30, 20], walls: [box: [16, 12, 18, 14]]}
duration: 3s
agents:
  - {name: hunter, kind: skaarj, at: [15, 10], facing: 0}
  - {name: player, kind: sentry, at: [3, 10], facing: 0}
`).Of("hunter")
	assert.Equal(t, []string{"lurk", "investigate", "run_for_cover", "hide"}, hunter.Leaders()[:4])
}
