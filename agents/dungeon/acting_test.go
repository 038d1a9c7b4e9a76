package dungeon

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/internal/fixture"
)

// is checks the creature's state, cell and timers.
func (r *rig) is(t *testing.T, s state, at cell, want timers) *rig {
	t.Helper()
	assert.Equal(t, []any{stateNames[s], at, want}, []any{stateNames[r.c.state], r.c.at, r.timers()}, strings.Join(r.notes, "\n"))
	return r
}

func (r *rig) aimedAt(target cell) *rig {
	r.c.target = target
	return r
}

func TestM23Wander(t *testing.T) {
	newRig(t, "vexirk", "c...p").run(act, 3).is(t, attack, xy(0, 0), timers{1, 7})
	newRig(t, "vexirk", "c.. ..p").run(act, 3).is(t, approach, xy(0, 0), timers{1, 3})
	newRig(t, "worm", "p..c.").run(act, 3).is(t, wander, xy(2, 0), timers{18, 3})
	newRig(t, "mummy", "p#c.").run(act, 3).is(t, wander, xy(3, 0), timers{17, 3})
	r := newRig(t, "mummy", "p#c.").draw(23, 0, 2).run(act, 3).is(t, wander, xy(2, 0), timers{17, 3})
	assert.Equal(t, south, r.c.facing)
	assert.Equal(t, north, newRig(t, "mummy", "p#c").draw(23, 1, 0).run(act, 3).c.facing)
}

func TestM24EnteringAttack(t *testing.T) {
	newRig(t, "mummy", "cp").run(act, 3).is(t, attack, xy(0, 0), timers{1, 9})
	r := newRig(t, "mummy", "c p").draw(24, 3, 0)
	r.c.striking = true
	r.run(act, 3).is(t, attack, xy(0, 0), timers{5, 8})
	assert.Equal(t, []any{south, false}, []any{r.c.facing, r.c.striking})
	newRig(t, "mummy", "cp").draw(24, 0).run(look, 20).is(t, attack, xy(0, 0), timers{7, 9})
	newRig(t, "mummy", "cp").run(look, 2).is(t, attack, xy(0, 0), timers{3, 9})
}

func TestM25Approach(t *testing.T) {
	newRig(t, "mummy", "cp").in(approach).run(act, 3).is(t, attack, xy(0, 0), timers{1, 9})
	newRig(t, "mummy", "c..p").in(approach).run(act, 3).is(t, approach, xy(1, 0), timers{9, 3})
	newRig(t, "mummy", "c..#p").in(approach).aimedAt(xy(2, 0)).run(act, 3).is(t, approach, xy(1, 0), timers{17, 3})
	r := newRig(t, "mummy", "c..#p").in(approach).draw(25, 2).run(act, 3).is(t, wander, xy(0, 0), timers{17, 3})
	assert.Equal(t, south, r.c.facing)
}

func TestM26Attack(t *testing.T) {
	attacks := func(kind, rows string, draws ...int) *rig {
		return newRig(t, kind, rows).in(attack).aimedAt(xy(1, 0)).draw(26, draws...).run(attackAct, 10)
	}
	r := attacks("mummy", "cp").is(t, attack, xy(0, 0), timers{4, 15})
	assert.Equal(t, []any{1, true}, []any{r.strikes, r.c.striking})
	r.draw(26, 3, 0).run(attackAct, 10).is(t, attack, xy(0, 0), timers{14, 18})
	assert.Equal(t, []any{1, false}, []any{r.strikes, r.c.striking})
	attacks("worm", "cp").draw(26, 0, 7).run(attackAct, 0).is(t, attack, xy(0, 0), timers{23, 6})

	assert.Equal(t, 1, attacks("flying_eye", "p..c", 2).strikes)
	assert.Equal(t, 1, attacks("vexirk", "c...p", 3).strikes)
	attacks("vexirk", "c...p", 2).is(t, approach, xy(1, 0), timers{5, 10})
	attacks("mummy", "c.p").is(t, approach, xy(1, 0), timers{9, 10})
	assert.Equal(t, south, attacks("mummy", "c p").is(t, attack, xy(0, 0), timers{2, 12}).c.facing)
	attacks("mummy", "c.#p").is(t, approach, xy(1, 0), timers{17, 10})
	attacks("mummy", ".c#p").is(t, wander, xy(1, 0), timers{17, 10})
}

func TestM27Flee(t *testing.T) {
	flees := func(rows string, counter uint8, coin int) *rig {
		r := newRig(t, "mummy", rows).in(flee).aimedAt(xy(0, 0)).draw(27, coin)
		r.c.fleeCounter, r.c.home = counter, xy(0, 0)
		return r.run(act, 3)
	}
	assert.EqualValues(t, 5, flees(".c.p", 5, 0).is(t, flee, xy(0, 0), timers{13, 3}).c.fleeCounter)
	assert.EqualValues(t, 4, flees(".c.#p", 5, 0).is(t, flee, xy(2, 0), timers{13, 3}).c.fleeCounter)
	assert.EqualValues(t, 255, flees(".c.#p", 0, 1).is(t, flee, xy(0, 0), timers{17, 3}).c.fleeCounter)
	flees(".c.#p", 1, 0).is(t, wander, xy(1, 0), timers{17, 3})
	flees("pc?", 5, 1).is(t, wander, xy(1, 0), timers{17, 3})
	flees("p#c#", 5, 1).is(t, flee, xy(2, 0), timers{17, 3})
}

func TestM28ReactionsAreQueued(t *testing.T) {
	for _, test := range []struct {
		timer        timer
		since, delay int
	}{{bump, 0, 1}, {danger, 0, 4}, {missile, 1, 3}, {missile, 9, 1}} {
		r := newRig(t, "mummy", far)
		r.c.lastStep = -test.since
		r.provoke(r.c, test.timer)
		assert.Equal(t, []timer{test.timer, act}, r.entries())
		for _, e := range r.queue.entries {
			assert.True(t, e.timer != test.timer || e.time == test.delay, "%v", test)
		}
	}
}

func TestM28Reactions(t *testing.T) {
	unchanged := timers{1, 1}
	r := newRig(t, "mummy", "pc").run(bump, 0).is(t, attack, xy(1, 0), timers{3, 9})
	assert.Equal(t, []timer{38}, r.entries())
	assert.Equal(t, xy(0, 0), newRig(t, "mummy", "pc").in(flee).run(bump, 0).is(t, flee, xy(1, 0), unchanged).c.target)

	r = newRig(t, "mummy", ".cp").in(attack)
	r.c.striking = true
	r.run(danger, 0).is(t, approach, xy(0, 0), timers{17, 9})
	assert.Equal(t, []any{false, []timer{32}}, []any{r.c.striking, r.entries()})
	newRig(t, "mummy", "cp").run(danger, 0).is(t, wander, xy(0, 0), unchanged)

	newRig(t, "mummy", "c..p").draw(28, 0).run(missile, 0).is(t, wander, xy(1, 0), timers{17, 9})
	newRig(t, "mummy", "c..p").draw(28, 1, 0).run(missile, 0).is(t, wander, xy(1, 0), timers{17, 9})
	newRig(t, "mummy", "c..p").run(missile, 0).is(t, wander, xy(0, 0), unchanged)
	newRig(t, "mummy", "c..p").in(flee).draw(28, 0).run(missile, 0).is(t, flee, xy(0, 0), unchanged)
	newRig(t, "mummy", "c..p").in(attack).draw(28, 0).run(missile, 0).is(t, attack, xy(0, 0), unchanged)
	assert.Equal(t, north, newRig(t, "mummy", "c.#p").draw(28, 1, 0).run(missile, 0).is(t, wander, xy(0, 0), unchanged).c.facing)
}

func TestM28AClosingDoorIsADanger(t *testing.T) {
	r := newRig(t, "screamer", "p#c.", "c = open door")
	r.c.epoch++
	r.moveDoor(r.c.at, 4)
	r.until(2)
	assert.Empty(t, r.entries(), "it fits under the door so far")
	r.until(3)
	assert.Equal(t, []any{[]timer{danger}, uint8(2)}, []any{r.entries(), r.square(r.at("c")).Position})
	r.until(6)
	assert.Equal(t, []any{xy(3, 0), uint8(4)}, []any{r.c.at, r.square(r.at("c")).Position})
}

func TestM29Scares(t *testing.T) {
	for _, test := range []struct {
		kind    string
		draw    int
		state   state
		counter uint8
	}{{"skeleton", 8, wander, 0}, {"skeleton", 9, flee, 4}, {"giggler", 0, flee, 21}, {"screamer", 19, wander, 0}} {
		r := newRig(t, test.kind, "cp").draw(29, test.draw)
		r.scare(r.c, 20)
		assert.Equal(t, []any{test.state, test.counter}, []any{r.c.state, r.c.fleeCounter}, "%v", test)
	}
	r := newRig(t, "mummy", "cp").in(attack).run(attackAct, 0).draw(29, 9)
	r.scare(r.c, 20)
	assert.Equal(t, []any{flee, false, []timer{37}, next{37, 1, 0}}, []any{r.c.state, r.c.striking, r.entries(), r.next()})
}

func TestM29AGigglerStealsAndRuns(t *testing.T) {
	for _, test := range []struct {
		goods   int
		draws   []int
		state   state
		counter uint8
	}{{0, []int{0, 63}, flee, 83}, {0, []int{1, 0}, attack, 0}, {1, []int{1, 0, 0}, flee, 20}, {1, []int{1, 1}, attack, 0}} {
		r := newRig(t, "giggler", "cp").in(attack).draw(29, test.draws...)
		r.p.goods = test.goods
		r.run(attackAct, 0)
		assert.Equal(t, []any{test.state, test.counter, 0}, []any{r.c.state, r.c.fleeCounter, r.p.goods}, "%v", test)
	}
}

func TestM30TheTypesAreThoseOfTheReference(t *testing.T) {
	page, err := os.ReadFile(fixture.Shared(t, "dungeon/rules.md"))
	require.NoError(t, err)
	for _, s := range bestiary {
		numbers := fmt.Sprintf("| %s | %d | %d | %d | %d | %d | %d | %d | %d | %d | %d |",
			strings.ReplaceAll(s.name, "_", " "), s.move, s.attack, s.sight, s.smell, s.reach, s.look, s.lookStriking, s.strikeLength, s.courage, s.height)
		_, rest, found := strings.Cut(strings.ToLower(string(page)), numbers)
		assert.True(t, found, numbers)
		rest, _, _ = strings.Cut(rest, "\n")
		for trait, words := range map[traits]string{nightVision: "night vision", seesAllRound: "all round", seesInvisible: "invisible",
			levitates: "levitates", wary: "wary", nonMaterial: "non-material", thief: "thief"} {
			assert.Equal(t, strings.Contains(rest, words), s.has(trait), "%s: %s", s.name, words)
		}
	}
}
