package sim2d

import "github.com/skulk-go/skulk/sim2d/internal/prefetch"

// A crowd fits in no cache. So while one agent thinks, the next one's memory is fetched, a part at each stage.

// upNext is the mind that thinks after the present one, or nil.
type upNext struct{ *mind }

func (d *minds) lookAhead(w *World, id int) upNext {
	agent, seat := &w.agents[id], &w.seats[id]
	prefetch.Slice(agent.Explanation.Levels)
	prefetch.Slice(agent.Stats.Led)
	prefetch.Element(w.bodies, int(seat.exposure.watcher))
	if known := d.byID[id].percept; known != nil {
		prefetch.Element(w.bodies, known.Enemy.ID)
	}
	later := func(places int) int { return w.lineup.at(int(seat.place) + places) }
	next := later(1)
	prefetch.Element(w.bodies, next)
	prefetch.Element(w.agents, next)
	prefetch.Element(w.seats, next)
	prefetch.Value(d.of(later(2)))
	prefetch.Element(d.byID, later(3))
	return upNext{d.of(next)}
}

func (next upNext) fetchSensor(half uintptr) {
	if next.mind != nil {
		prefetch.Half(next.sensor, half)
	}
}

func (next upNext) fetchBrain() {
	if next.mind != nil {
		prefetch.Head(next.brain)
	}
}
