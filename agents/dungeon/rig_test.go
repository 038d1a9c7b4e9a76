package dungeon

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/sim2d/level"
)

// rig is a game with a party at "p" and a creature at "c" that faces east. Any draw that a test does not fix is 1:
// so a chance of 1/n fails, M6 gives P, and a look comes after L+1.
type rig struct {
	game
	level   *level.Level
	c       *creature
	p       *party
	strikes int
	notes   []string
}

// newRig takes rows with spaces between them, and then any more lines. It stops after M7, at tick 0.
func newRig(t testing.TB, kind, rows string, more ...string) *rig {
	t.Helper()
	file := "level 0\n" + strings.ReplaceAll(rows, " ", "\n") + "\n" + strings.Join(more, "\n")
	l, err := level.Load(fstest.MapFS{"d": {Data: []byte(file)}}, "d", level.Options{})
	require.NoError(t, err)
	r := &rig{level: l, p: &party{figure: figure{id: 1, team: 1}}}
	r.maze, r.host, r.noting = newMaze(l.Dungeon), r, true
	r.addParty(r.p)
	r.enter(r.p, r.at("p"))
	r.c = r.add(kind, "c")
	r.settle()
	return r
}

func kindOf(name string) *species {
	return &bestiary[slices.IndexFunc(bestiary[:], func(s species) bool { return s.name == name })]
}

func (r *rig) add(kind, point string) *creature {
	c := &creature{figure: figure{team: 2, at: r.at(point), facing: east}, species: kindOf(kind)}
	r.addCreature(c)
	return c
}

func (r *rig) at(point string) cell {
	e := r.level.Entities.Named(point)
	if e == nil {
		panic("no point " + point)
	}
	c, _ := r.CellAt(e.At)
	return c
}

func (r *rig) roll(_, _, n int) int     { return 1 % n }
func (r *rig) strike(int, int, float64) { r.strikes++ }
func (r *rig) tell(_ int, format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
}

// draw fixes the next draws of a rule.
func (r *rig) draw(rule int, values ...int) *rig {
	for _, value := range values {
		r.c.fixed = append(r.c.fixed, fixedDraw{rule, value})
	}
	return r
}

func (r *rig) in(s state) *rig {
	r.c.state = s
	return r
}

func (r *rig) facing(way direction) *rig {
	r.c.facing = way
	return r
}

// next is the creature's look or act entry, with its time as a delay.
type next struct {
	timer      timer
	delay, gap int
}

func (r *rig) next() next {
	return next{r.c.pending.timer, r.c.pending.time - r.now, int(r.c.pending.gap)}
}

// timers is the same as two delays.
type timers struct{ act, look int }

func (r *rig) timers() timers {
	n := r.next()
	if n.timer < act {
		return timers{n.delay + n.gap, n.delay}
	}
	return timers{n.delay, n.delay + n.gap}
}

// run fires an entry now. A look or an act takes the place of the creature's own.
func (r *rig) run(t timer, gap uint8) *rig {
	if t >= look {
		r.c.epoch++
	}
	r.fire(entry{creature: r.c, timer: t, gap: gap})
	return r
}

func (r *rig) until(tick int) {
	for r.now < tick {
		r.advance()
	}
}

// entries returns the types of the creature's entries that still count.
func (r *rig) entries() (types []timer) {
	for _, e := range r.queue.entries {
		if e.creature == r.c && e.epoch == r.c.epoch {
			types = append(types, e.timer)
		}
	}
	slices.Sort(types)
	return types
}

func xy(x, y int) cell { return cell{X: x, Y: y} }
