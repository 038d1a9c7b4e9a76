package cover

import (
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/ground"
)

const hauntRadii = 5 // the least distance between two

// Haunts are the places where the enemy has lately been. One that paces comes back to them, so cover that is
// hidden from them all will last.
type Haunts struct {
	Enemy  int64
	Places [6]struct {
		At   geom.Vec
		Left float64 // seconds until it is forgotten
	}
}

// Note lets time pass, and adds where an enemy is now. Memory is in seconds.
func (h *Haunts) Note(enemy int64, at geom.Vec, radius, dt, memory float64) {
	if enemy != h.Enemy {
		*h = Haunts{Enemy: enemy}
	}
	stalest, same, near := 0, -1, hauntRadii*radius
	for i := range h.Places {
		place := &h.Places[i]
		if place.Left -= dt; place.Left < h.Places[stalest].Left {
			stalest = i
		}
		if place.Left > 0 && place.At.Sub(at).Len2() < near*near {
			same = i
		}
	}
	if same < 0 {
		same, h.Places[stalest].At = stalest, at
	}
	h.Places[same].Left = memory
}

// appendTo appends the enemy as it would stand in each of the places where it is not now.
func (h *Haunts) appendTo(course []ground.Upright, enemy ground.Upright, terrain ground.Terrain) []ground.Upright {
	for _, place := range h.Places {
		if place.Left > 0 && place.At != enemy.At {
			course = append(course, enemy.MovedTo(place.At, terrain))
		}
	}
	return course
}
