package dungeon

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/internal/fixture"
)

// far keeps the party on the creature's level, but out of its senses.
const far = "p#....... ##......c ##......."

func TestM2SinceIsAByte(t *testing.T) {
	r := newRig(t, "mummy", far)
	r.c.lastStep, r.now = 10, 10+256+7
	assert.Equal(t, 7, r.since(r.c))
}

func TestM3OneEntryHoldsBothTimers(t *testing.T) {
	for _, test := range []struct {
		state state
		timers
		want next
	}{
		{wander, timers{17, 8}, next{32, 8, 9}},
		{approach, timers{3, 8}, next{37, 3, 5}},
		{flee, timers{8, 8}, next{37, 8, 0}},
		{attack, timers{5, 4}, next{33, 4, 1}},
		{attack, timers{2, 260}, next{38, 2, 2}},
	} {
		r := newRig(t, "mummy", far).in(test.state)
		r.c.epoch++
		r.setTimers(r.c, test.act, test.look)
		assert.Equal(t, test.want, r.next())
		assert.Len(t, r.entries(), 1)
	}
}

func TestM4EntriesRunByTimeTypePaceAndAge(t *testing.T) {
	fixture.Check(t, func(t *rapid.T) {
		var q queue
		for range rapid.IntRange(1, 60).Draw(t, "entries") {
			c := &creature{species: &bestiary[rapid.IntRange(0, 2).Draw(t, "kind")]}
			q.push(c, rapid.SampledFrom([]timer{missile, look, act}).Draw(t, "type"), rapid.IntRange(0, 3).Draw(t, "time"), 0)
		}
		last := -1
		for len(q.entries) > 0 {
			e := q.pop()
			rank := e.time<<24 | (255-int(e.timer))<<16 | e.creature.move<<8 | e.serial
			require.Greater(t, rank, last)
			last = rank
		}
	})
}

func TestM5TheOtherTimerStaysDue(t *testing.T) {
	assert.Equal(t, 11, newRig(t, "mummy", far).run(look, 11).timers().act)
	assert.Equal(t, 5, newRig(t, "mummy", far).run(act, 5).timers().look)
	for coin := range 2 {
		assert.Equal(t, 8+coin, newRig(t, "mummy", far).draw(5, coin).run(act, 0).timers().look)
	}
}

func TestM6TheNextActComesAfterAboutThePace(t *testing.T) {
	for draw := range 4 {
		assert.Equal(t, 16+draw, newRig(t, "mummy", far).draw(6, draw).run(act, 0).timers().act)
	}
	assert.Equal(t, 100, newRig(t, "black_flame", far).run(act, 0).timers().act)
	r := newRig(t, "mummy", far).draw(6, 0)
	assert.Equal(t, 1, r.actDelay(r.c, 1))
}

func TestM7CreaturesWakeWhenThePartyEnters(t *testing.T) {
	r := newRig(t, "mummy", "p.", "level 1", "c..#a").facing(north)
	r.until(40)
	require.Equal(t, cell{Floor: 1, X: 2}, r.c.at)
	r.c.striking = true
	r.provoke(r.c, missile)
	r.enter(r.p, r.at("a"))
	r.settle()
	assert.Equal(t, []timer{37}, r.entries())
	assert.Equal(t, next{37, 1, 0}, r.next())
	assert.Equal(t, []any{wander, r.c.at, r.c.at, 127, false, north}, []any{r.c.state, r.c.home, r.c.previous, r.since(r.c), r.c.striking, r.c.facing})
}

func TestM8OffThePartysLevelACreatureOnlyDrifts(t *testing.T) {
	r := newRig(t, "skeleton", "pc?", "level 1", "a", "level 2", "b").in(attack).run(attackAct, 0)
	kept, facing := r.next(), r.c.facing
	r.enter(r.p, r.at("a"))
	r.settle()
	assert.Equal(t, wander, r.c.state)
	assert.Equal(t, kept, r.next())

	assert.Equal(t, next{37, 16, 0}, r.draw(8, 1).run(attackLook, 5).next())
	assert.Equal(t, xy(1, 0), r.c.at, "the test is strict, and there is no second try")
	r.enter(r.p, r.at("b"))
	assert.Equal(t, next{37, 32, 0}, r.draw(8, 3).run(act, 0).next())
	assert.Equal(t, xy(0, 0), r.c.at)
	assert.Equal(t, facing, r.c.facing)

	r.run(danger, 0).run(bump, 0)
	assert.Equal(t, []any{xy(0, 0), wander, next{37, 32, 0}}, []any{r.c.at, r.c.state, r.next()})
	assert.Equal(t, 510, newRig(t, "black_flame", "p", "level 1", "c").run(act, 0).next().delay)
}

func TestM21ALookThatSeesStartsAnApproachOrAnAttack(t *testing.T) {
	r := newRig(t, "mummy", "c..p").run(look, 5)
	assert.Equal(t, []any{approach, xy(3, 0), xy(0, 0), timers{6, 9}}, []any{r.c.state, r.c.target, r.c.at, r.timers()})
	for from, to := range map[state]state{wander: attack, approach: attack, flee: flee} {
		assert.Equal(t, to, newRig(t, "mummy", "cp").in(from).run(look, 5).c.state)
	}
	assert.Equal(t, approach, newRig(t, "vexirk", "c.p").run(look, 5).c.state, "range counts only for an act")
	assert.Equal(t, wander, newRig(t, "mummy", "pc").run(look, 5).c.state)
}

func TestM22TheNextLook(t *testing.T) {
	assert.Equal(t, timers{20, 8}, newRig(t, "mummy", "p...c").run(look, 20).timers())
	assert.Equal(t, timers{20, 9}, newRig(t, "mummy", "p . . ...c").run(look, 20).timers())
	assert.Equal(t, timers{20, 9}, newRig(t, "mummy", "p...c").in(attack).run(attackLook, 20).timers())
	r := newRig(t, "mummy", "cp").in(attack)
	r.c.striking = true
	assert.Equal(t, next{33, 5, 15}, r.run(attackLook, 20).next())
}

func TestM31StevensRecordedMummy(t *testing.T) {
	r := newRig(t, "mummy", "p", "level 1", "######..", "######/#", "######c#")
	r.c.firstAct = 145
	r.restart(r.c)
	for _, row := range []struct {
		tick  int
		drawn direction
		x, y  int
	}{{145, east, 6, 2}, {179, north, 6, 1}, {213, north, 6, 0}, {247, east, 7, 0}, {281, south, 7, 0}, {315, west, 6, 0}, {349, south, 6, 1}} {
		r.draw(8, int(row.drawn)).until(row.tick - 1)
		require.Len(t, r.c.fixed, 1, "it drew early")
		r.advance()
		assert.Equal(t, cell{Floor: 1, X: row.x, Y: row.y}, r.c.at, "tick %d", row.tick)
		assert.Equal(t, next{37, 34, 0}, r.next(), "tick %d", row.tick)
	}
	assert.Zero(t, r.c.draws, "it drew for nothing else")
}

func TestM32TheWorkedExample(t *testing.T) {
	r := newRig(t, "mummy", far).draw(6, 1).draw(5, 0)
	r.c.firstAct = 100
	r.restart(r.c)
	for _, row := range []struct {
		fired, due int
		timer      timer
		gap        int
	}{{100, 108, 32, 9}, {108, 116, 32, 1}, {116, 117, 37, 7}} {
		r.until(row.fired)
		assert.Equal(t, next{row.timer, row.due - row.fired, row.gap}, r.next())
	}
}
