package perception

import (
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/perception/internal/cover"
)

const (
	maxHaunts  = 6
	hauntRadii = 5 // the least distance between two
)

// haunts are the places where the enemy has lately been. One that paces comes back to them, so cover that is
// hidden from them all will last.
type haunts struct {
	Enemy  int64
	Places [maxHaunts]haunt
}

type haunt struct {
	At   geom.Vec
	Left float64 // seconds until it is forgotten
}

// note lets time pass, and adds where the enemy is now.
func (h *haunts) note(enemy *threat, radius, dt, memory float64) {
	if enemy.Mark.ID != h.Enemy {
		*h = haunts{Enemy: enemy.Mark.ID}
	}
	stalest, same, near := &h.Places[0], (*haunt)(nil), hauntRadii*radius
	for i := range h.Places {
		place := &h.Places[i]
		if place.Left -= dt; place.Left < stalest.Left {
			stalest = place
		}
		if place.Left > 0 && place.At.Sub(enemy.Body.At).Len2() < near*near {
			same = place
		}
	}
	if same != nil {
		same.Left = memory
	} else {
		*stalest = haunt{enemy.Body.At, memory}
	}
}

// addTo adds the enemy as it would stand in each of the places where it is not now.
func (h *haunts) addTo(q *cover.Query) {
	for _, place := range h.Places {
		if place.Left > 0 && place.At != q.Threat().At {
			q.Haunts.Add(movedTo(*q.Threat(), place.At, q.Terrain))
		}
	}
}

// movedTo returns a body as it would stand somewhere else.
func movedTo(body cover.Upright, at geom.Vec, ground cover.Terrain) cover.Upright {
	rise := ground.Floor(at) - ground.Floor(body.At)
	return cover.Upright{At: at, Feet: body.Feet + rise, Head: body.Head + rise}
}
