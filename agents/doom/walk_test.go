package doom

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/perception"
)

func TestD16AStepIsAllOrNothing(t *testing.T) {
	s := hall(t)
	m := s.monster("imp", 100, 480)
	assert.True(t, s.steps(m, northEast))
	assert.Equal(t, point(105.7373046875, 485.7373046875), m.at)
	assert.False(t, s.steps(m, north))
	assert.Equal(t, 485.7373046875, m.at.Y)
}

func TestD17BodiesOfAnyHeightAndBlockingLinesStopAStep(t *testing.T) {
	s := rooms(t, room{length: 200}, room{length: 200, flags: wad.BlocksMonsters})
	m, flyer := s.monster("imp", 172, 0), s.monster("cacodemon", 180, 59)
	s.d.put(flyer, flyer.at, 200)
	assert.Equal(t, []bool{true, false, true, false}, []bool{s.steps(m, east), s.steps(m, east), s.steps(m, north), s.steps(m, north)})
	s.Damage(flyer.id, m.id, 1000)
	freeze(m)
	assert.Equal(t, fallTime, s.until(func() bool { return s.steps(m, north) }), "the dead block until they have fallen")
}

func TestARoundBodyInTheCornerOfASquareDoesNotTrapIt(t *testing.T) {
	s := hall(t)
	m := s.monster("imp", 100, 0)
	s.player(126, 26)
	assert.Equal(t, []bool{false, true}, []bool{s.steps(m, east), s.steps(m, west)})
}

func stepsInto(t *testing.T, to ...room) (*actor, bool) {
	s := rooms(t, append([]room{{length: 200}}, to...)...)
	m := s.monster("imp", 100, 0)
	for range 20 {
		if !s.steps(m, east) {
			return m, false
		}
	}
	return m, true
}

func TestD18Headroom(t *testing.T) {
	for next, passes := range map[room]bool{{ceiling: 56}: true, {ceiling: 55}: false, {floor: -16, ceiling: 48}: false, {floor: 8, ceiling: 63}: false} {
		next.length = 200
		_, passed := stepsInto(t, next)
		assert.Equal(t, passes, passed, next)
	}
}

func TestD19StepUp(t *testing.T) {
	m, passed := stepsInto(t, room{length: 200, floor: 24})
	assert.True(t, passed && m.feet == 24)
	_, passed = stepsInto(t, room{length: 200, floor: 25})
	assert.False(t, passed)
}

func TestD20DropOffsAndSteepStairs(t *testing.T) {
	passes := func(to ...room) bool {
		_, passed := stepsInto(t, to...)
		return passed
	}
	assert.True(t, passes(room{length: 200, floor: -24}))
	assert.False(t, passes(room{length: 200, floor: -25}))
	assert.False(t, passes(room{length: 16, floor: -16}, room{length: 200, floor: -32}))
	assert.True(t, passes(room{length: 48, floor: -16}, room{length: 200, floor: -32}))
}

func TestD21ItKeepsItsHeadingUntilTheCounterRunsOut(t *testing.T) {
	s := hall(t)
	m, p := s.monster("demon", 1000, 0), s.player(1030, 400)
	assert.True(t, m.heading == east && m.counter == 0)
	m.counter = 3
	for range 3 {
		s.d.walk(m, p)
	}
	assert.Equal(t, point(1030, 0), m.at)
	s.d.walk(m, p)
	assert.Equal(t, point(1030, 10), m.at)
}

func TestD22TheRanksOfHeadings(t *testing.T) {
	chosen := func(half int, x float64, old heading, target [2]float64) map[heading]int {
		s, counts, counters := narrow(t, half, room{length: 1000}), map[heading]int{}, map[int32]bool{}
		m := s.monster("imp", x, 0)
		for range 1024 {
			s.moveTo(m, x, 0)
			m.heading = old
			s.d.chooseHeading(m, &actor{at: point(x+target[0], target[1])})
			counts[m.heading]++
			counters[m.counter] = true
		}
		assert.True(t, len(counters) == 16 && counters[0] && counters[15])
		return counts
	}
	assert.Equal(t, map[heading]int{northEast: 1024}, chosen(512, 500, east, [2]float64{400, 11}))
	assert.Equal(t, map[heading]int{east: 1024}, chosen(512, 500, north, [2]float64{400, 10}))
	assert.Equal(t, map[heading]int{north: 1024}, chosen(512, 500, southWest, [2]float64{100, 101}))
	assert.InDelta(t, 220, chosen(512, 500, southWest, [2]float64{101, 100})[north], 45)
	assert.Equal(t, map[heading]int{west: 1024}, chosen(512, 500, west, [2]float64{400, 0}))
	wall := chosen(512, 980, east, [2]float64{400, 0})
	assert.True(t, len(wall) == 2 && wall[north] > 450 && wall[south] > 450, wall)
	assert.Equal(t, map[heading]int{west: 1024}, chosen(20, 980, east, [2]float64{400, 0}))
}

func TestD23AMonsterWithoutMeleeVeersOffItsTarget(t *testing.T) {
	s := hall(t)
	m, p := s.monster("zombieman", 100, 0), s.player(136, 0)
	s.d.chooseHeading(m, p)
	assert.Contains(t, []heading{north, south}, m.heading)
}

func TestD24FacingSwingsTowardTheHeading(t *testing.T) {
	assert.Equal(t, []heading{northEast, southEast, east, northEast},
		[]heading{east.swung(west), east.swung(south), east.swung(east), headingOf(point(1, 50))})
	s := hall(t)
	m, p := s.monster("demon", 1000, 0), s.player(1000, 400)
	m.target, m.heading, m.counter = p.id, west, 9
	s.d.takeTurn(m)
	assert.Equal(t, compass[northEast], s.d.facing(m))
	s.attack(m, p, true)
	assert.Equal(t, point(10, 400).Unit(), s.d.facing(m))
}

// boxedIn wakes a zombieman in a cage of its own size.
func boxedIn(t *testing.T, options ...string) (*stage, *actor) {
	s := narrow(t, 20, room{length: 40}, room{length: 200, flags: wad.Impassable})
	s.player(150, 0)
	return s, s.monster("zombieman", 20, 0, append(options, "awake")...)
}

func TestD25Paralysis(t *testing.T) {
	s, m := boxedIn(t)
	s.run(400)
	assert.Equal(t, []int{-100, 0, 399}, []int{int(m.counter), s.d.stats(m).Shots, s.d.stats(m).Stuck})
	s, m = boxedIn(t, "fast")
	s.run(400)
	assert.NotZero(t, s.d.stats(m).Shots)
}

func TestD25ByTheArticleTheCounterWrapsAndEndsParalysis(t *testing.T) {
	for options, fires := range map[string]bool{"article": true, "awake": false} {
		s, m := boxedIn(t, options)
		s.TakeNotes(false)
		s.run(4<<16 + 20)
		assert.Equal(t, fires, s.d.stats(m).Shots > 0)
	}
}

func TestD26AFlyerRisesAndSinksAtObstacles(t *testing.T) {
	s := rooms(t, room{length: 200}, room{length: 200, floor: 100}, room{length: 200, floor: -100, ceiling: 160}, room{length: 200, floor: -100, ceiling: 100})
	m, steps := s.monster("cacodemon", 169, 0), 0
	for ; m.at.X == 169; steps++ {
		assert.True(t, s.steps(m, east))
	}
	assert.Equal(t, []float64{20, 76}, []float64{float64(steps), m.feet})
	s.run(1)
	for m.at.X < 700 {
		require.True(t, s.steps(m, east))
	}
	assert.Equal(t, 44.0, m.feet)
}

func TestD27AFlyerOffTheFloorFollowsItsTargetsHeight(t *testing.T) {
	rises := func(feet float64, options ...string) float64 {
		s := rooms(t, room{length: 200}, room{length: 200, floor: 150})
		m := freeze(s.monster("cacodemon", 100, 0, options...))
		m.state, m.target = chasing, s.player(250, 0).id
		s.d.put(m, m.at, feet)
		s.run(100)
		return m.feet
	}
	assert.Equal(t, []float64{0, 129, 1}, []float64{rises(0), rises(1), rises(1, "article")})
}

func door(t *testing.T, line room) (*stage, *actor) {
	line.length, line.shut = 16, true
	s := rooms(t, room{length: 200, ceiling: 100}, line, room{length: 200})
	return s, freeze(s.monster("imp", 180, 0))
}

func TestD28ADoorOpensWaitsAndCloses(t *testing.T) {
	s, m := door(t, room{special: pushDoor})
	p, ceiling := s.player(300, 0), &s.d.land.Sectors[1].Ceiling
	assert.True(t, s.steps(m, east) && m.heading == nowhere && m.at.X == 180)
	assert.Equal(t, 48, s.until(func() bool { return *ceiling == 96 }))
	assert.True(t, s.d.sees(m, p))
	assert.Equal(t, 150+48, s.until(func() bool { return *ceiling == 0 }))
	assert.False(t, s.d.sees(m, p))

	s.steps(m, east)
	s.run(48 + 150 + 40)
	s.steps(m, east)
	assert.Equal(t, 40, s.until(func() bool { return *ceiling == 96 }), "a closing door reopens")
	s.moveTo(p, 208, 0)
	for range 1000 {
		s.run(1)
		assert.GreaterOrEqual(t, *ceiling, 56.0)
	}
}

func TestD28OtherDoorsStayShut(t *testing.T) {
	for line, success := range map[room]bool{{special: 33}: true, {special: pushDoor, flags: wad.Secret}: false, {special: 26}: false} {
		s, m := door(t, line)
		assert.Equal(t, success, s.steps(m, east), line)
		assert.True(t, m.heading == nowhere && len(s.d.machines.movers) == 0)
	}
}

func TestD28ALiftCarriesWhatStandsOnIt(t *testing.T) {
	for special, again := range map[int]bool{walkLift: true, walkLiftOnce: false} {
		s := rooms(t, room{length: 100, floor: 80, tag: 7}, room{length: 200, floor: 80, tag: 7, special: special, lineTag: 8}, room{length: 200, floor: 80, tag: 8}, room{length: 200})
		m, rider, p := freeze(s.monster("imp", 96, 0)), freeze(s.monster("imp", 400, 100)), s.player(400, 0)
		s.steps(m, east)
		assert.Equal(t, 20, s.until(func() bool { return rider.feet == 0 }))
		assert.Zero(t, s.d.body(p).Feet)
		assert.Equal(t, 105+20, s.until(func() bool { return rider.feet == 80 }))
		s.steps(m, west)
		assert.Equal(t, again, len(s.d.machines.movers) == 1)
	}
}

func TestD28ALiftThatWouldCrushGoesDownAgain(t *testing.T) {
	s := rooms(t, room{length: 200, ceiling: 100}, room{length: 200, floor: 80, tag: 1})
	s.d.lowerLifts([]int{1})
	s.run(20)
	freeze(s.monster("imp", 200, 0))
	floor := &s.d.land.Sectors[1].Floor
	assert.Equal(t, 105+11, s.until(func() bool { return *floor == 44 }))
	assert.Equal(t, 1+11, s.until(func() bool { return *floor == 0 }))
}

func TestD28AOneTimeTeleporterIsSpentByAFailedCrossing(t *testing.T) {
	for special, x := range map[int]float64{teleport: 300, teleportOnce: 104} {
		s := rooms(t, room{length: 100}, room{length: 100, special: special, lineTag: 5}, room{length: 200, tag: 5, exit: true})
		m := s.monster("imp", 104, 0)
		s.steps(m, west)
		s.steps(m, east)
		assert.Equal(t, x, m.at.X)
	}
}

func TestD28ACrossingOrABulletOpensTaggedDoors(t *testing.T) {
	s := rooms(t, room{length: 100}, room{length: 100, special: walkDoorOnce, lineTag: 1}, room{length: 400, special: shotDoor, lineTag: 2},
		room{length: 16, shut: true, tag: 1}, room{length: 100}, room{length: 16, shut: true, tag: 2}, room{length: 100})
	m := s.monster("zombieman", 96, 0)
	s.steps(m, east)
	s.d.shoot(freeze(m), 1)
	s.run(126)
	assert.Equal(t, []float64{252, 252}, []float64{s.d.land.Sectors[3].Ceiling, s.d.land.Sectors[5].Ceiling})
	s.run(400)
	assert.Equal(t, []float64{0, 252}, []float64{s.d.land.Sectors[3].Ceiling, s.d.land.Sectors[5].Ceiling})
}

func TestD28Teleporters(t *testing.T) {
	s := rooms(t, room{length: 100}, room{length: 100, special: monsterPortal, lineTag: 5}, room{length: 200, floor: 100, tag: 5, exit: true})
	back, first, second := s.monster("imp", 104, 200), s.monster("imp", 96, 0), s.monster("imp", 96, 100)
	s.steps(back, west)
	s.steps(first, east)
	s.steps(second, east)
	assert.Equal(t, []any{point(96, 200), point(300, 0), 100.0, point(0, 1), point(104, 100)}, []any{back.at, first.at, first.feet, s.d.facing(first), second.at})

	s.Level().Doom.Name = crushingMap
	s.steps(back, east)
	assert.True(t, first.dead && back.at == point(300, 0))
}

func TestAWallThatIsTakenAwayStopsNoMoreSteps(t *testing.T) {
	s := hall(t)
	m := s.monster("imp", 100, 0)
	wall := s.Walls().Add(perception.Wall{A: mgl64.Vec2{124, -50}, B: mgl64.Vec2{124, 50}})
	s.TakeNotes(false)
	assert.Equal(t, []bool{false, false, true, true, false}, []bool{s.steps(m, east), s.steps(m, east), s.steps(m, west), s.steps(m, east), s.steps(m, east)})
	s.Walls().Remove(wall)
	assert.True(t, s.steps(m, east))
}

func TestAnUnclosedSectorIsWalkedButNotLeft(t *testing.T) {
	s := rooms(t, room{length: 200, floor: 48, unclosed: true}, room{length: 200, floor: 64, unclosed: true})
	m := s.monster("imp", 300, 0)
	assert.Equal(t, 64.0, m.feet)
	for _, leg := range []struct {
		heading heading
		x, feet float64
	}{{east, 396, 64}, {west, 4, 48}} {
		for range 100 {
			s.steps(m, leg.heading)
		}
		assert.Equal(t, []float64{leg.x, leg.feet}, []float64{m.at.X, m.feet})
	}
}
