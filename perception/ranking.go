package perception

import "github.com/skulk-go/skulk/perception/geom"

// entrant is a place that has passed the cheap tests.
type entrant struct {
	at    geom.Vec
	bound float64
	index int
}

func (e *entrant) before(other *entrant) bool {
	return e.bound > other.bound || e.bound == other.bound && e.index < other.index
}

// ranking is a binary heap with the highest bound on top, and of those the first.
type ranking []entrant

func (r ranking) order() {
	for i := len(r)/2 - 1; i >= 0; i-- {
		r.sink(i)
	}
}

func (r *ranking) pop() entrant {
	top, last := (*r)[0], len(*r)-1
	(*r)[0] = (*r)[last]
	*r = (*r)[:last]
	r.sink(0)
	return top
}

func (r ranking) sink(i int) {
	for child := 2*i + 1; child < len(r); i, child = child, 2*child+1 {
		if child+1 < len(r) && r[child+1].before(&r[child]) {
			child++
		}
		if !r[child].before(&r[i]) {
			return
		}
		r[i], r[child] = r[child], r[i]
	}
}
