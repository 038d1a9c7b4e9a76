package dungeon

import (
	"cmp"
	"slices"
)

// timer is the type of a queue entry.
type timer uint8

const (
	danger     timer = 29
	missile    timer = 30
	bump       timer = 31
	look       timer = 32
	attackLook timer = 33
	act        timer = 37
	attackAct  timer = 38
)

var timerNames = [...]string{danger: "danger", missile: "missile", bump: "bump", look: "look", attackLook: "look", act: "act", attackAct: "act"}

type entry struct {
	creature *creature
	time     int
	serial   int
	epoch    int
	timer    timer
	gap      uint8 // ticks until the creature's other timer is due (M3)
}

// before is M4.
func (e *entry) before(other *entry) bool {
	if e.time != other.time {
		return e.time < other.time
	}
	return cmp.Or(cmp.Compare(other.timer, e.timer), cmp.Compare(e.creature.move, other.creature.move), cmp.Compare(e.serial, other.serial)) < 0
}

// queue is a binary heap. That of container/heap would allocate for each entry.
type queue struct {
	entries []entry
	serial  int
}

// reserve makes room for each creature's entry, its reactions, and void entries that are not yet due.
func (q *queue) reserve(creatures int) {
	q.entries = slices.Grow(q.entries, max(0, 64+4*creatures-len(q.entries)))
}

func (q *queue) push(c *creature, t timer, time int, gap uint8) {
	q.serial++
	e := entry{c, time, q.serial, c.epoch, t, gap}
	if t >= look {
		c.pending = e
	}
	q.entries = append(q.entries, e)
	h := q.entries
	for i := len(h) - 1; i > 0 && h[i].before(&h[(i-1)/2]); i = (i - 1) / 2 {
		h[i], h[(i-1)/2] = h[(i-1)/2], h[i]
	}
}

func (q *queue) pop() entry {
	first, h := q.entries[0], q.entries[:len(q.entries)-1]
	q.entries[0] = q.entries[len(h)]
	for i, child := 0, 1; child < len(h); i, child = child, 2*child+1 {
		if child+1 < len(h) && h[child+1].before(&h[child]) {
			child++
		}
		if !h[child].before(&h[i]) {
			break
		}
		h[i], h[child] = h[child], h[i]
	}
	q.entries = h
	return first
}
