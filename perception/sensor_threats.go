package perception

import (
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/cover"
)

// An agent keeps track of only the nearest few.
const maxThreats = 3

// threat is an enemy as it was last sensed.
type threat struct {
	Mark     mark
	Body     cover.Upright
	Velocity geom.Vec
	Age      float64
	Visible  bool
}

// sight notes where an enemy is now, given its place in the crowd.
func (t *threat) sight(other *Body, index int, visible bool) {
	t.Mark, t.Body, t.Velocity = mark{int64(other.ID), int32(index)}, other.upright(), finiteOrZero(other.Velocity)
	t.Age, t.Visible = 0, visible
}

// threats are the enemies that an agent remembers. It attends to the first.
type threats struct {
	Count uint8
	List  [maxThreats]threat
}

func (t *threats) all() []threat { return t.List[:t.Count] }

func (t *threats) find(id int) int {
	return slices.IndexFunc(t.all(), func(known threat) bool { return known.Mark.ID == int64(id) })
}

func (t *threats) forget(i int) { t.Count = uint8(len(slices.Delete(t.all(), i, i+1))) }

// age lets time pass, in which nobody has been seen yet.
func (t *threats) age(dt, memory float64) {
	for i := int(t.Count) - 1; i >= 0; i-- {
		t.List[i].Age, t.List[i].Visible = t.List[i].Age+dt, false
		if t.List[i].Age > memory {
			t.forget(i)
		}
	}
}

// place returns where to remember a newly seen enemy, or -1 if all the known ones matter more.
// One that is out of sight gives way first, and then the farthest; never the one attended to.
func (t *threats) place(from geom.Vec, distance float64) int {
	if t.Count < maxThreats {
		return int(t.Count)
	}
	place := -1
	for i := 1; i < maxThreats; i++ {
		if !t.List[i].Visible {
			return i
		}
		if d := t.List[i].Body.At.Dist(from); d > distance {
			place, distance = i, d
		}
	}
	return place
}

// attend stays with an enemy that is in sight, and otherwise turns to the nearest that is.
func (t *threats) attend(from geom.Vec, knewOne bool) {
	if knewOne && t.List[0].Visible {
		return
	}
	for i := 1; i < int(t.Count); i++ {
		first, other := &t.List[0], &t.List[i]
		if other.Visible && (!first.Visible || other.Body.At.Dist(from) < first.Body.At.Dist(from)) {
			*first, *other = *other, *first
		}
	}
}
