package skaarj_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/agents/skaarj"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d"
)

// spots returns a stage hand that lists the spots of cover that the first agent chooses.
func spots(chosen *[]mgl64.Vec2) func(*sim2d.World) {
	return func(w *sim2d.World) {
		if cover := w.Percept(0).Cover; cover.Found && (len(*chosen) == 0 || (*chosen)[len(*chosen)-1] != cover.Point) {
			*chosen = append(*chosen, cover.Point)
		}
	}
}

func TestItHoldsOneOfTwoEqualSpotsWhileTheEnemyPaces(t *testing.T) {
	var chosen []mgl64.Vec2
	scene.Direct(t, scene.Start(t, `
level: {size: [40, 30], walls: [box: [10, 17, 12, 22], box: [10, 8, 12, 13]]}
agents:
  - {name: hunter, kind: skaarj, at: [13, 15], health: .inf}
  - {name: player, kind: patrol, at: [30, 15], speed: 1.5, route: [[30, 17], [30, 13]], loop: true, health: .inf}
`), spots(&chosen))
	assert.Len(t, chosen, 1)
}

func TestItLeavesWithinHalfASecondOfBeingFlanked(t *testing.T) {
	for name, route := range map[string]string{"by the north": "[[16, 25], [4, 25]]", "by the south": "[[16, 9], [4, 9]]", "up close": "[[13, 21], [9, 21]]"} {
		take := scene.Play(t, `
level: {size: [40, 30], walls: [box: [10, 16, 12, 20]]}
duration: 9s
agents:
  - {name: hunter, kind: skaarj, at: [13, 15], health: .inf, params: {patience: 60s}}
  - {name: player, kind: patrol, at: [30, 15], speed: 4, armed: false, health: .inf, route: `+route+`}
`)
		hunter, player := take.Of("hunter"), take.Of("player")
		unaware, flanked := 0.0, false
		for _, line := range hunter {
			if unaware += 1.0 / 60; line.Leader != "hide" || take.Hidden(player[line.Tick-1], line) {
				unaware = 0
			}
			flanked = flanked || line.Time > 3 && line.Leader == "run_for_cover"
			require.LessOrEqual(t, unaware, 0.5, "%s, at %v s", name, line.Time)
		}
		assert.True(t, flanked, name)
	}
}

func TestItCrouchesBehindALowWallAndStandsToShoot(t *testing.T) {
	take := scene.Play(t, `
level: {size: [40, 30], walls: [{box: [12, 12, 12.5, 18], height: 1.1}]}
agents:
  - {name: hunter, kind: skaarj, at: [10, 15], health: .inf}
  - {name: player, kind: sentry, at: [28, 15], facing: 180, health: .inf}
expect: [hunter.hits > 5, hunter.exposed_s < 8]
`)
	for _, line := range take.Of("hunter").Between(1, 30) {
		switch line.Leader {
		case "hide":
			require.True(t, line.Does("crouch") && take.Hidden(take.Of("player")[0], line))
		case "jump_out":
			require.False(t, line.Does("crouch"))
		}
	}
}

func TestItRunsToFartherCoverSoonerThanPastTheEnemy(t *testing.T) {
	player := mgl64.Vec2{24, 15}
	hunter := scene.Play(t, `
level: {size: [40, 30], walls: [box: [25, 15.5, 26, 17], box: [9, 14, 11, 16]]}
duration: 4s
agents:
  - {name: hunter, kind: skaarj, at: [20, 15], health: .inf, params: {patience: 60s}}
  - {name: player, kind: sentry, at: [24, 15], facing: 180, health: .inf}
`).Of("hunter")
	for _, line := range hunter {
		require.GreaterOrEqual(t, line.From(player), 0.9*4)
	}
	assert.Equal(t, "hide", hunter.Last().Leader)
	assert.Less(t, hunter.Last().X, 9.0)
}

func TestBetweenTwoEnemiesItPicksASideAndKeepsIt(t *testing.T) {
	hunter := scene.Play(t, `
level: {size: [80, 80]}
duration: 2s
agents:
  - {name: hunter, kind: skaarj, at: [40, 40], health: .inf, field_of_view: 360}
  - {name: east, kind: sentry, team: a, at: [48, 40], facing: 180}
  - {name: west, kind: sentry, team: a, at: [32, 40]}
`).Of("hunter")
	side := hunter.Between(0.5, 2)[0].Y - 40
	assert.Greater(t, math.Abs(side), 0.4)
	assert.True(t, slices.IsSortedFunc(hunter, func(a, b scene.Line) int { return int(math.Copysign(1, side*(a.Y-b.Y))) }))
}

// Each pillar is so thin that its shadow holds one body, and the room so shallow that it holds no second behind.
const threePillars = `
level: {size: [30, 30], walls: [box: [1.2, 9.5, 1.6, 10.5], box: [1.2, 14.5, 1.6, 15.5], box: [1.2, 19.5, 1.6, 20.5]]}
agents:
  - {name: a, kind: skaarj, team: monsters, at: [5, 13]}
  - {name: b, kind: skaarj, team: monsters, at: [5, 14]}
  - {name: c, kind: skaarj, team: monsters, at: [5, 15]}
  - {name: d, kind: skaarj, team: monsters, at: [5, 16]}
  - {name: e, kind: skaarj, team: monsters, at: [5, 17]}
  - {name: player, kind: sentry, at: [28, 15], facing: 180, health: .inf, armed: false}
`

func TestFiveAlliesShareOutThreeSpots(t *testing.T) {
	w := scene.Start(t, threePillars).World
	pillars := func(ticks int) (claimed []int, holders []int) {
		for range ticks {
			w.Step()
		}
		for _, body := range w.Bodies() {
			if body.Claim.Held {
				claimed, holders = append(claimed, int(math.Round(body.Claim.Point[1]/5))), append(holders, body.ID)
			}
		}
		return claimed, holders
	}
	// A claim is seen on the next tick, so it takes a tick for each spot that is contested in turn.
	claimed, holders := pillars(4)
	assert.ElementsMatch(t, []int{2, 3, 4}, claimed)
	fallbacks := 0
	for _, agent := range w.Agents() {
		if agent.Explanation.Leader == "find_cover" {
			fallbacks++
		}
	}
	assert.Equal(t, 2, fallbacks)

	w.Remove(holders[0])
	claimed, _ = pillars(20)
	assert.ElementsMatch(t, []int{2, 3, 4}, claimed)
}

func TestAlliesDoNotShootThroughEachOther(t *testing.T) {
	eachSeed(t, func(t *testing.T, seed int) {
		shots, friendly := 0, 0
		scene.Direct(t, scene.Start(t, fmt.Sprintf(`
level: {size: [40, 30], walls: [box: [10, 17, 12, 22], box: [10, 8, 12, 13], box: [16, 14, 17, 16]]}
seed: %d
duration: 20s
agents:
  - {name: player, kind: sentry, at: [32, 15], facing: 180, health: .inf}
  - {name: hunter, kind: skaarj, team: monsters, count: 6, facing: 0, health: .inf}
`, seed)), func(w *sim2d.World) {
			for _, shot := range w.Shots() {
				if shots++; shot.Shooter > 0 && shot.Victim > 0 && shot.To.Sub(shot.From).Len() < w.Percept(shot.Shooter).Enemy.Distance {
					friendly++
				}
			}
		})
		assert.Greater(t, shots, 30)
		assert.Zero(t, friendly)
	})
}

func TestItHoldsFireForAnAllyBeyondItsNearestEight(t *testing.T) {
	// Few enough to look at on every tick; a crowd; and a crowd of which a wall hides half.
	for bystanders, walls := range map[int]string{8: "", 40: "", 41: "line: [[4, 16], [11, 16]]"} {
		text := `
level: {size: [40, 30], walls: [` + walls + `]}
duration: 2s
agents:
  - {name: hunter, kind: skaarj, team: monsters, at: [5, 15], speed: 0.01}
  - {name: player, kind: player, at: [25, 15], health: .inf}
`
		for i := range bystanders {
			text += fmt.Sprintf("  - {kind: player, name: aside%d, team: monsters, at: [%d, %d]}\n", i, 6+i/2%4, 15+(i%2*2-1)*(2+i/8))
		}
		scene.Play(t, text+"expect: [hunter.shots > 3]")
		scene.Play(t, text+"  - {kind: player, name: ahead, team: monsters, at: [15, 15]}\nexpect: [hunter.shots == 0]")
	}
}

func TestANoiseMovesThePlaceThatItSearches(t *testing.T) {
	elsewhere, gone := mgl64.Vec2{20, 5}, false
	hunter := scene.Direct(t, scene.Start(t, fmt.Sprintf(yard, 1, "40s", "")), func(w *sim2d.World) {
		if !gone && w.Time() > 10 && w.Agents()[0].Explanation.Leader == "hide" {
			gone = true
			w.Remove(1)
			w.Place(1, sealedRoom)
			w.Sound(perception.Sound{Position: elsewhere, Range: 60, Source: &w.Bodies()[1]})
		}
	}).Of("hunter")
	assert.Equal(t, "lurk", hunter.Last().Leader)
	assert.Less(t, hunter.Last().From(elsewhere), 1.0)
}

func TestShotInTheBackWhileHidingItTurnsAndFights(t *testing.T) {
	take := scene.Start(t, `
level: {size: [40, 30], walls: [box: [18, 13, 20, 17]]}
duration: 12s
agents:
  - {name: hunter, kind: skaarj, at: [19, 11], health: .inf}
  - {name: front, kind: sentry, team: a, at: [34, 15], facing: 180, health: .inf}
  - {name: back, kind: sentry, team: a, at: [2, 28], facing: 90, sight: 8, health: 30}
expect: [back.alive == false]
`)
	scene.Direct(t, take, func(w *sim2d.World) {
		if w.Tick() == 120 {
			w.Place(2, mgl64.Vec2{w.Bodies()[0].Position[0] - 5, w.Bodies()[0].Position[1] - 0.5})
		}
	})
}

func TestFlankedByTwoItFightsOneAndDoesNotDither(t *testing.T) {
	hunter := scene.Play(t, `
level: {size: [40, 30], walls: [box: [19.4, 14.4, 20.6, 15.6]]}
agents:
  - {name: hunter, kind: skaarj, at: [20, 11], facing: 90, health: .inf}
  - {name: east, kind: sentry, team: a, at: [32, 15], facing: 180, health: .inf}
  - {name: west, kind: sentry, team: a, at: [8, 15], health: .inf}
expect: [hunter.hits > 10, hunter.distance < 40]
`).Of("hunter")
	assert.Less(t, len(hunter.Spells()), 45)
}

func TestAWoundAloneMakesItLookRound(t *testing.T) {
	brain, senses := skaarj.New(), perception.NewSensor(nil, perception.Config{})
	self := perception.Body{ID: 1, Facing: mgl64.Vec2{1, 0}, Hurt: true}
	others := []perception.Body{{ID: 2, Position: mgl64.Vec2{-9, 0}}, {ID: 1, Position: mgl64.Vec2{0.01, 0}}} // and a stale copy of itself
	var p *perception.Percept
	for range 10 {
		p = senses.Sense(self, others, 0.1)
		self.Facing, self.Hurt = brain.Propose(p).Face, false
	}
	assert.Equal(t, 2, p.Enemy.ID)
}

func TestASkaarjOnWheelsGetsToCover(t *testing.T) {
	hunter := scene.Play(t, `
level: {size: [40, 30], walls: [box: [10, 17, 13, 20]]}
duration: 5s
agents:
  - {name: hunter, kind: skaarj, at: [15, 13], drive: differential, turn_rate: 120, params: {patience: 10s}}
  - {name: player, kind: sentry, at: [30, 15], facing: 180}
`).Of("hunter")
	assert.Equal(t, []string{"run_for_cover", "hide"}, hunter.Leaders()[:2])
}
