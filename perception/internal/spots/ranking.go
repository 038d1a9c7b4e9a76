package spots

import "github.com/skulk-go/skulk/perception/geom"

// Candidate is a place that has yet to be tested.
type Candidate struct {
	At    geom.Vec
	Bound float64 // it cannot score more
	Index int
}

func (c *Candidate) before(other *Candidate) bool {
	return c.Bound > other.Bound || c.Bound == other.Bound && c.Index < other.Index
}

// Ranking is a binary heap with the highest bound on top, and of those the lowest index. Most candidates are never
// taken, so sorting would be waste.
type Ranking []Candidate

// Order makes a heap of what has been appended.
func (r Ranking) Order() {
	for i := len(r)/2 - 1; i >= 0; i-- {
		r.sink(i)
	}
}

// Pop takes the top.
func (r *Ranking) Pop() Candidate {
	top, last := (*r)[0], len(*r)-1
	(*r)[0] = (*r)[last]
	*r = (*r)[:last]
	r.sink(0)
	return top
}

func (r Ranking) sink(i int) {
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
