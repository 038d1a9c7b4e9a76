package dungeon

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestM9NobodyTurnsRightRound(t *testing.T) {
	for _, test := range []struct {
		to   direction
		coin int
		want direction
	}{{north, 0, north}, {east, 0, east}, {south, 0, south}, {west, 0, north}, {west, 1, south}} {
		r := newRig(t, "mummy", far).draw(9, test.coin)
		r.turn(r.c, test.to)
		assert.Equal(t, test.want, r.c.facing)
	}
}

func TestM10WhatRefusesAStep(t *testing.T) {
	for _, test := range []struct {
		kind, thing     string
		strict, lenient bool
	}{
		{"mummy", "floor", true, true},
		{"black_flame", "floor", false, false},
		{"mummy", "wall", false, false},
		{"vexirk", "stairs down", false, false},
		{"mummy", "pit", false, false},
		{"flying_eye", "pit", true, true},
		{"mummy", "illusory pit", false, true},
		{"mummy", "false wall", false, false},
		{"flying_eye", "illusory wall", false, true},
		{"mummy", "door, position 1", true, true},
		{"mummy", "door, position 2", false, false},
		{"worm", "door, position 3", true, true},
		{"worm", "door", false, false},
		{"worm", "door, position 1, sideways", true, true},
		{"worm", "door, position 2, sideways", false, false},
		{"mummy", "door, smashed", true, true},
		{"mummy", "teleporter to b", true, true},
		{"vexirk", "teleporter to b", false, false},
		{"vexirk", "teleporter to b, party only", true, true},
		{"vexirk", "teleporter to a", true, true},
	} {
		r := newRig(t, test.kind, "cx.pa>", "level 1, bars vexirk mummy", "<b", "x = "+test.thing)
		assert.Equal(t, test.strict, r.allows(r.c, east, false), "%v", test)
		assert.Equal(t, test.lenient, r.allows(r.c, east, true), "%v", test)
	}

	r := newRig(t, "mummy", "acp .+.")
	r.add("worm", "a")
	assert.Equal(t, []string{"off the map", "the party", "another creature"}, []string{r.refusal(r.c, north, true), r.refusal(r.c, east, true), r.refusal(r.c, west, true)})
	r.c.species = &species{traits: nonMaterial}
	assert.True(t, r.allows(r.c, south, false))
}

func TestM7AndM8FollowATeleporter(t *testing.T) {
	r := newRig(t, "mummy", "p#a", "level 1", "ct", "t = teleporter to a").run(act, 0)
	assert.Equal(t, []any{r.at("a"), true, []timer{37}, next{37, 1, 0}}, []any{r.c.at, r.c.awake, r.entries(), r.next()})
	r = newRig(t, "mummy", "ct.p", "level 1", "a", "t = teleporter to a").in(approach).run(act, 0)
	assert.Equal(t, []any{r.at("a"), false, wander}, []any{r.c.at, r.c.awake, r.c.state})
}

func TestM11Headings(t *testing.T) {
	for to, byCoin := range map[cell][2]heading{
		xy(0, 0):   {{south, west}, {south, east}},
		xy(0, -1):  {{north, east}, {north, west}},
		xy(1, 0):   {{east, south}, {east, north}},
		xy(-2, 2):  {{west, south}, {south, west}},
		xy(3, -2):  {{east, north}, {north, east}},
		xy(-3, -1): {{west, north}, {west, south}},
		xy(1, 4):   {{south, west}, {south, east}},
	} {
		for coin, want := range byCoin {
			r := newRig(t, "mummy", "cp").draw(11, coin)
			assert.Equal(t, want, r.head(r.c, to), "%v", to)
		}
	}
}

func TestM12ADirectedStepTakesTheFirstWayAllowed(t *testing.T) {
	for _, test := range []struct {
		rows  string
		state state
		draws []int
		want  cell
	}{
		{"... .c. p..", wander, nil, xy(2, 1)},
		{"... .c# p..", wander, nil, xy(1, 0)},
		{".#. .c# p..", wander, nil, xy(1, 2)},
		{".#. .c# p#.", wander, []int{0}, xy(0, 1)},
		{".#. .c# p#.", wander, []int{3}, xy(1, 1)},
		{".?. .c? p..", wander, []int{0}, xy(1, 2)},
		{".?. .c? p..", approach, nil, xy(2, 1)},
		{".?. .c# p..", flee, []int{0}, xy(1, 0)},
		{".?. .c# p..", flee, []int{1}, xy(1, 2)},
		{".#. ?c# p?.", approach, []int{0, 0}, xy(1, 1)},
	} {
		r := newRig(t, "mummy", test.rows).in(test.state).draw(12, test.draws...)
		r.directedStep(r.c, heading{east, north}, 17)
		assert.Equal(t, test.want, r.c.at, "%v", test)
	}
	r := newRig(t, "mummy", "c#p").facing(north)
	r.directedStep(r.c, heading{east, north}, 17)
	assert.Equal(t, east, r.c.facing)
}

func TestM13ARandomStepGoesClockwise(t *testing.T) {
	for _, test := range []struct {
		rows     string
		previous cell
		draws    []int
		way      direction
		outcome  outcome
	}{
		{"... .c. p..", xy(1, 1), []int{2}, south, foundWay},
		{"... ?c. p#.", xy(1, 1), []int{2}, north, foundWay},
		{"... .c. p..", xy(1, 2), []int{2, 1}, west, foundWay},
		{"... .c. p..", xy(1, 2), []int{2, 0}, south, foundWay},
		{"... pc. .#.", xy(1, 1), []int{2}, west, metParty},
		{".#. #c# p#.", xy(1, 1), []int{2}, south, noWay},
	} {
		r := newRig(t, "mummy", test.rows).draw(13, test.draws...)
		r.c.previous = test.previous
		way, outcome := r.randomWay(r.c, false)
		assert.Equal(t, []any{test.way, test.outcome}, []any{way, outcome}, "%v", test)
	}
	assert.Equal(t, attack, newRig(t, "skeleton", "pc").run(act, 0).c.state, "it blunders into a party behind it")
}

func TestM14AStepCanComeTooSoon(t *testing.T) {
	step := func(rows string, since, draw int) (pace int, at cell, facing direction) {
		r := newRig(t, "mummy", rows).draw(14, draw)
		r.c.lastStep = -since
		pace = r.step(r.c, south, 17)
		if r.c.at != xy(0, 0) {
			assert.Equal(t, []any{xy(0, 0), 0}, []any{r.c.previous, r.since(r.c)})
		}
		return pace, r.c.at, r.c.facing
	}
	all := func(values ...any) []any { return values }
	assert.Equal(t, all(17, xy(0, 1), south), all(step("c..p .", 8, 1)))
	assert.Equal(t, all(1, xy(0, 0), south), all(step("c.p .", 7, 1)))
	assert.Equal(t, all(5, xy(0, 0), south), all(step("c.#p .", 3, 1)))
	assert.Equal(t, all(5, xy(0, 0), east), all(step("c..p .", 3, 1)))
	assert.Equal(t, all(5, xy(0, 0), south), all(step("c..p .", 3, 0)))
}
