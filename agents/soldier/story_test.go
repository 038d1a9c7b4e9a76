package soldier_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/scene"
)

// block has a wall for the squad, and a long building behind which one can get to the player's side.
const block = `
level: {size: [44, 30], walls: [box: [12, 8, 13, 15], box: [12, 17, 31, 22]]}
seed: %d
duration: 30s
agents:
  - {name: a, kind: soldier, team: squad, at: [14, 7], health: .inf, params: {%[2]s}}
  - {name: b, kind: soldier, team: squad, at: [11, 16], health: .inf, params: {%[2]s}}
  - {name: c, kind: soldier, team: squad, at: [11, 6], health: .inf, params: {%[2]s}}
  - {name: player, kind: sentry, team: players, at: [30, 11], facing: 180, health: .inf}
`

var squad = []string{"a", "b", "c"}

func leading(take *scene.Take, tick int, leader string) (names []string) {
	return slices.DeleteFunc(slices.Clone(squad), func(name string) bool { return take.Of(name)[tick].Leader != leader })
}

func TestOneGoesRoundUnseenWhileTheOthersTakeTurnsToFire(t *testing.T) {
	for seed := 1; seed <= 4; seed++ {
		take := scene.Play(t, fmt.Sprintf(block, seed, ""))
		player, going, seen, covered := take.Of("player")[0], 0, 0, 0
		for tick := range take.Of("a") {
			flankers, out := leading(take, tick, "go_round"), leading(take, tick, "jump_out")
			require.LessOrEqual(t, len(flankers), 1)
			require.LessOrEqual(t, len(out), 1)
			for _, name := range flankers {
				if going, covered = going+1, covered+len(out); take.InSight(player, take.Of(name)[tick]) {
					seen++
				}
			}
		}
		assert.Less(t, seen, going/8, "seed %d", seed)
		assert.Greater(t, covered, going/3, "seed %d", seed)
		assert.True(t, slices.ContainsFunc(squad, func(name string) bool {
			return slices.ContainsFunc(take.Of(name), func(l scene.Line) bool { return l.Does("shoot") && l.X > 30 })
		}), "seed %d", seed)
	}
}

func TestWithNoFlankTheyAllStayAndFire(t *testing.T) {
	take := scene.Play(t, fmt.Sprintf(block, 1, "flank: 0"))
	for _, name := range squad {
		assert.NotContains(t, take.Of(name).Leaders(), "go_round")
		assert.Contains(t, take.Of(name).Leaders(), "jump_out")
	}
}

func TestACallReachesOnlyThoseInEarshot(t *testing.T) {
	take := scene.Play(t, `
level: {size: [90, 30], walls: [box: [60, 0, 61, 26]]}
duration: 2s
agents:
  - {name: scout, kind: soldier, team: squad, at: [64, 10]}
  - {name: near, kind: soldier, team: squad, at: [56, 10], facing: 180}
  - {name: far, kind: soldier, team: squad, at: [30, 10], facing: 180}
  - {name: player, kind: sentry, team: players, at: [80, 10], armed: false, health: .inf}
`)
	assert.Equal(t, mgl64.Vec2{80, 10}, take.World.Percept(1).Enemy.Position)
	assert.False(t, take.World.Percept(2).Enemy.Known)
}

func TestTheyDoNotHideInADoorway(t *testing.T) {
	take := scene.Play(t, `
level: {size: [30, 20], walls: [box: [0, 12, 10, 15], box: [11.3, 12, 30, 15]]}
duration: 3s
agents:
  - {name: a, kind: soldier, team: squad, at: [10.5, 11], params: {patience: 20s}}
  - {name: b, kind: soldier, team: squad, at: [9, 9], params: {patience: 20s}}
  - {name: player, kind: sentry, team: players, at: [24, 6], armed: false, health: .inf}
`)
	for _, name := range []string{"a", "b"} {
		assert.Greater(t, take.Of(name).Last().Y, 15.0, name)
	}
}

func TestAPatientSoldierDoesNotForgetTheEnemy(t *testing.T) {
	take := scene.Play(t, fmt.Sprintf(block, 1, "flank: 0, patience: 25s"))
	for _, name := range squad {
		assert.NotContains(t, take.Of(name).Between(2, 30).Leaders(), "stand_by", name)
	}
}

func TestOneWithNowhereToShootFromTakesNoTurn(t *testing.T) {
	take := scene.Play(t, `
level: {size: [44, 40], walls: [box: [12, 8, 13, 15], box: [0, 17, 44, 18]]}
duration: 20s
agents:
  - {name: a, kind: soldier, team: squad, at: [14, 7], health: .inf, params: {flank: 0}}
  - {name: b, kind: soldier, team: squad, at: [11, 22], params: {flank: 0}}
  - {name: player, kind: sentry, team: players, at: [30, 11], facing: 180, health: .inf}
`)
	assert.Contains(t, take.Of("b").Leaders(), "hide")
	assert.NotContains(t, take.Of("b").Leaders(), "jump_out")
	assert.Greater(t, take.World.Agents()[0].Stats.Shots, 12)
}

// A place where it came to rest may hide it by a hair, and wheels or an ally may keep it from getting back just there.
func TestItLeavesCoverThatItCannotQuiteGetInto(t *testing.T) {
	scene.Play(t, `
level:
  size: [44, 28]
  walls: [box: [9, 3, 19, 7], box: [21.5, 3, 33, 7], box: [9, 21, 16, 25], box: [18.5, 21, 33, 25], {box: [12.5, 12, 13.2, 16], height: 1.1},
    box: [20, 10, 22, 12], box: [22, 16, 24, 18], box: [30, 9.5, 31, 13], {box: [30.2, 15, 30.9, 19], height: 1.1}, box: [37, 12, 39, 16]]
duration: 40s
agents:
  - {kind: sentry, at: [10.5, 14], health: .inf}
  - {name: s, kind: soldier, count: 4, at: [34, 14], facing: 180, drive: differential, gun: {magazine: 8}}
expect: [s1.led_s.run_for_cover < 8, s2.led_s.run_for_cover < 8, s3.led_s.run_for_cover < 8, s4.led_s.run_for_cover < 8]
`)
}
