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

// ruin has a long wall to hide behind. Its agents are the hunter and then the others.
const ruin = `
level: {size: [60, 30], walls: [box: [18, 12, 19, 18]]}
seed: %d
duration: 60s
agents:
  - {name: hunter, kind: skaarj, team: a, at: [20, 19], %s}
  - {name: player, kind: sentry, team: b, facing: 180, health: .inf, %s}
`

func spellsOf(lines scene.Lines, leader string) []scene.Lines {
	return slices.DeleteFunc(lines.Spells(), func(spell scene.Lines) bool { return spell[0].Leader != leader })
}

func TestItComesOutSomewhereElseEachTimeByAHiddenWay(t *testing.T) {
	eachSeed(t, func(t *testing.T, seed int) {
		take := scene.Play(t, fmt.Sprintf(ruin, seed, "health: .inf", "at: [32, 15]"))
		hunter, player := take.Of("hunter"), take.Of("player")[0]
		outings, sides := spellsOf(hunter, "jump_out"), map[bool]int{}
		require.Greater(t, len(outings), 8)
		for i, outing := range outings[1 : len(outings)-1] {
			assert.Greater(t, outing.Last().From(outings[i].Last().At()), 1.0, "at %v s", outing[0].Time)
			sides[outing.Last().Y > 15]++
		}
		assert.Greater(t, min(sides[true], sides[false]), 2, "it uses both ends of the wall")
		for _, line := range slices.Concat(spellsOf(hunter, "change_place")...) {
			require.False(t, take.InSight(player, line), "at %v s", line.Time)
		}
	})
}

func TestItLiesLowerWhenWounded(t *testing.T) {
	outings := func(wound float64) int {
		run := scene.Start(t, fmt.Sprintf(ruin, 1, "", "at: [32, 15], armed: false"))
		run.World.Damage(0, 1, wound)
		return len(spellsOf(scene.Direct(t, run).Of("hunter"), "jump_out"))
	}
	assert.Greater(t, float64(outings(0)), 1.25*float64(outings(65)))
}

func TestOutmatchedItSlipsAwayUnseenAndLives(t *testing.T) {
	for name, agents := range map[string][2]string{
		"badly hurt": {"health: 60", "at: [28, 15]"},
		"outranged":  {"sight: 15", "at: [44, 15], sight: 50, gun: {spread: 0.5}"},
		"outgunned":  {"gun: {range: 10}", "at: [34, 15], gun: {spread: 0.5}"},
	} {
		take := scene.Play(t, fmt.Sprintf(ruin, 1, agents[0], agents[1]))
		hunter, player := take.Of("hunter"), take.Of("player")[0]
		leaves := slices.IndexFunc(hunter, func(l scene.Line) bool { return l.Leader == "slip_away" })
		require.Positive(t, leaves, name)
		assert.False(t, slices.ContainsFunc(hunter[leaves:], func(l scene.Line) bool { return take.InSight(player, l) }), name)
		assert.Greater(t, hunter.Last().From(player.At()), hunter[leaves].From(player.At())+8, name)
		assert.False(t, take.World.Bodies()[0].Dead, name)
	}
}

func TestOnTheWayToCoverItBendsAwayFromTheEnemy(t *testing.T) {
	hunter := scene.Play(t, `
level: {size: [40, 30], walls: [box: [19, 22, 21, 24]]}
duration: 3s
agents:
  - {name: hunter, kind: skaarj, at: [18, 12], health: .inf}
  - {name: player, kind: sentry, at: [23, 15], facing: 180, health: .inf}
`).Of("hunter")
	run := hunter.Spells()[0]
	way, middle := run.Last().At().Sub(run[0].At()).Normalize(), run[len(run)/3]
	assert.Greater(t, middle.At().Sub(run[0].At()).Dot(mgl64.Vec2{-way[1], way[0]}), 0.3)
	assert.Greater(t, middle.Activations["keep_away"], middle.Activations["run_for_cover"]-0.1, "it has a share")
}

func TestItFindsTheOneSpotThatHidesItFromFour(t *testing.T) {
	scene.Play(t, `
level: {size: [40, 30], walls: [box: [19, 13, 21, 14], box: [8, 6, 9, 12], box: [8, 11, 13, 12], box: [12, 8, 13, 12]]}
duration: 20s
agents:
  - {name: hunter, kind: skaarj, team: a, at: [18, 15], health: .inf}
  - {kind: sentry, team: b, at: [30, 15], facing: 180, health: .inf}
  - {kind: sentry, team: b, at: [22, 26], facing: 250, health: .inf}
  - {kind: sentry, team: b, at: [28, 5], facing: 140, health: .inf}
  - {kind: sentry, team: b, at: [6, 22], facing: -30, health: .inf}
expect: [hunter.exposed_s < 10]
`)
}

func TestItReloadsInCover(t *testing.T) {
	reloads, was := 0, false
	take := scene.Direct(t, scene.Start(t, fmt.Sprintf(ruin, 1, "health: .inf, gun: {magazine: 8, reload: 2s}", "at: [32, 15]")), func(w *sim2d.World) {
		p := w.Percept(0)
		if p.Gun.Reloading && !was {
			reloads++
			assert.True(t, p.Self.Hidden, "at %v s", w.Time())
		}
		was = p.Gun.Reloading
		assert.False(t, p.Gun.Reloading && p.Enemy.Visible, "at %v s", w.Time())
	})
	assert.Greater(t, reloads, 5)
	assert.Greater(t, take.World.Agents()[0].Stats.Shots, 16)
}
