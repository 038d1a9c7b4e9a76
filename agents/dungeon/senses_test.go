package dungeon

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestM15WhenThePartyIsSeen(t *testing.T) {
	for _, test := range []struct {
		kind, rows      string
		darkness        int
		invisible, seen bool
	}{
		{"mummy", "c...p", 0, false, true},
		{"mummy", "c....p", 0, false, false},
		{"mummy", "c...p", 5, false, true},
		{"vexirk", "c..p", 5, false, true},
		{"vexirk", "c...p", 5, false, false},
		{"worm", "cp", 5, false, true},
		{"mummy", "cp", 0, true, false},
		{"black_flame", "cp", 0, true, true},
		{"mummy", "p.c", 0, false, false},
		{"flying_eye", "p.c", 0, false, true},
		{"flying_eye", "p#c", 0, false, false},
	} {
		r := newRig(t, test.kind, test.rows)
		r.Floors[0].Darkness, r.p.invisible = test.darkness, test.invisible
		assert.Equal(t, test.seen, r.sees(r.c), "%v", test)
	}
}

func TestM16TheCone(t *testing.T) {
	for facing := range direction(4) {
		for ahead, row := range []string{".......", "..xxx..", ".xxxxx.", "xxxxxxx"} {
			for side, mark := range row {
				fx, fy := facing.offset()
				sx, sy := facing.turned(1).offset()
				at := xy(fx*(ahead-1)+sx*(side-3), fy*(ahead-1)+sy*(side-3))
				assert.Equal(t, mark == 'x', inCone(xy(0, 0), facing, at), "%v %v", facing, at)
			}
		}
	}
}

func TestM17WhatIsOpaque(t *testing.T) {
	for thing, seen := range map[string]bool{"wall": false, "false wall": false, "illusory wall": false, "pit": true, "door": false,
		"door, position 3": false, "door, position 2": true, "door, see-through": true, "door, smashed": true} {
		r := newRig(t, "mummy", "cxp", "x = "+thing)
		assert.Equal(t, seen, r.sees(r.c), thing)
	}
	r := newRig(t, "mummy", "cap")
	r.add("worm", "a")
	assert.True(t, r.sees(r.c))
}

func TestM18TheLine(t *testing.T) {
	for rows, clear := range map[string]bool{
		"pc":               true,
		"p.#.c .....":      false,
		"p#. ..# ..c":      true,
		"p#. #.. ..c":      false,
		"p.. .#. ..c":      false,
		"p.. ..# .#c":      false,
		"p## ..c":          true, // a tie, so y
		"p.. #.c":          true, // a tie, so y and then x
		"p#. #.c":          false,
		"p.. .#c":          false, // y was open, and there is no going back
		"p.## #..c":        true,  // slope 21: x makes 32 and y 0; then x makes 64 and y 0
		"p#.. ...c":        false,
		"p... ##.c":        false,
		"p# .. #. #c":      true,
		"##.p c..#":        true,
		"p..### ##...c":    true,
		"p..... ###..c":    false,
		"p..#### ##....c":  true, // slope 10: at (1,0) x makes 16 and y 0; at (2,0) x makes 21 and y 0
		"p...### ###...c":  false,
		"c..# ##.p":        true,
		"#c #. .. p#":      true,
		"p.... ..... ...c": true,
	} {
		r := newRig(t, "mummy", rows)
		assert.Equal(t, clear, r.clear(r.p.at, r.c.at, (*square).opaque), rows)
	}
}

func TestM18TheLineCrossesAnyOpenRoom(t *testing.T) {
	r := newRig(t, "mummy", "pc"+strings.Repeat(".", 19)+strings.Repeat(" "+strings.Repeat(".", 21), 20))
	for i := range 21 * 21 {
		assert.True(t, r.clear(xy(i%21, i/21), xy(10, 10), (*square).opaque), "%v", xy(i%21, i/21))
	}
}

func TestM19Smell(t *testing.T) {
	for _, test := range []struct {
		kind, rows string
		smelled    bool
	}{{"worm", "p.+..c", true}, {"worm", "p.....c", false}, {"worm", "p.?.c", false}, {"giggler", "p.c", true}, {"mummy", "p.c", false}, {"skeleton", "pc", false}} {
		r := newRig(t, test.kind, test.rows)
		at, smelled := r.smells(r.c)
		assert.Equal(t, test.smelled, smelled, "%v", test)
		assert.Equal(t, xy(0, 0), at)
	}
	for draw, follows := range []bool{false, false, false, true} { // it needs over 26
		r := newRig(t, "mummy", "p..c.").draw(19, draw)
		r.p.trail = []mark{{xy(3, 0), 80}, {xy(2, 0), 24}, {xy(3, 0), 24}, {xy(4, 0), 24}, {xy(0, 0), 24}}
		at, smelled := r.smells(r.c)
		assert.Equal(t, follows, smelled && at == xy(4, 0))
		assert.Equal(t, follows, smelled)
	}
}

func TestM20TheTrail(t *testing.T) {
	r := newRig(t, "black_flame", "p"+strings.Repeat(".", 40)+"#c")
	for x, tick := range []int{10, 11, 110} {
		r.until(tick)
		r.enter(r.p, xy(x+1, 0))
	}
	assert.Equal(t, []mark{{xy(0, 0), 33}, {xy(1, 0), 24}, {xy(2, 0), 80}, {xy(3, 0), 24}}, r.p.trail)
	r.until(128)
	assert.Equal(t, []mark{{xy(0, 0), 32}, {xy(1, 0), 23}, {xy(2, 0), 79}, {xy(3, 0), 24}}, r.p.trail)
	for x := 4; x <= 30; x++ {
		r.enter(r.p, xy(x, 0))
	}
	assert.Len(t, r.p.trail, 24)
	assert.Equal(t, xy(7, 0), r.p.trail[0].at)
}
