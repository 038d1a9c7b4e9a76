package sim2d

import (
	"math"

	"github.com/skulk-go/skulk/internal/dice"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

const shotLoudness = 1.25 // how far a shot is heard, as a multiple of how far it reaches

// The purposes of the world's random draws. Its movers, which have the same seed, take 3 to 5.
const (
	drawSpreadLeft = iota + 1
	drawSpreadRight
)

// RecordShot notes a shot that has landed, and counts a hit on an enemy. The driver counts Stats.Shots as it fires.
func (w *World) RecordShot(shot Shot) {
	w.shots = append(w.shots, shot)
	if shot.Victim != Nobody && w.bodies[shot.Shooter].Hostile(&w.bodies[shot.Victim]) {
		w.agents[shot.Shooter].Stats.Hits++
	}
}

// Shots returns the shots that landed on the last tick.
func (w *World) Shots() []Shot { return w.shots }

// shoot fires along a body's facing. The shot lands at once, finds its own height, and hits the first body that it can reach.
// It passes scenery: the neutral bodies that cannot be destroyed.
func (w *World) shoot(id int, gun *Gun) {
	shooter, agent := &w.bodies[id], &w.agents[id]
	roll := func(purpose uint64) float64 { return dice.Roll(w.config.Seed, uint64(id), uint64(w.tick), purpose) }
	from := geom.From(shooter.Position)
	flight := geom.From(shooter.Facing).Rotate(gun.Spread * (roll(drawSpreadLeft) - roll(drawSpreadRight))).Scale(gun.Range)

	victim, reached := w.firstInLine(shooter, flight)
	if victim == Nobody {
		reached, _ = w.walls.Cast(from.Vec2(), from.Add(flight).Vec2(), perception.Looking(shooter.Sightline(shooter).Eye))
	} else {
		w.Damage(victim, id, gun.Damage)
	}
	agent.Stats.Shots++
	w.RecordShot(Shot{Shooter: id, Victim: victim, From: from.Vec2(), To: from.Add(flight.Scale(reached)).Vec2()})
	w.Sound(perception.Sound{Position: shooter.Position, Range: shotLoudness * gun.Range, Source: shooter})
}

// firstInLine returns the first body that a shot can reach, and how far along its flight that is.
// It looks in stages, because in a crowd a shot does not get far.
func (w *World) firstInLine(shooter *perception.Body, flight geom.Vec) (victim int, reached float64) {
	from, length := geom.From(shooter.Position), flight.Len()
	victim, reached = Nobody, 1
	for start, end := 0.0, 1.0/16; start < reached; start, end = end, min(2*end, end+0.25) {
		for other := range w.Near(from.Add(flight.Scale((start+end)/2)).Vec2(), float64((end-start)/2*length)) {
			t := geom.Entry(from, flight, geom.From(other.Position), other.Radius)
			if t >= reached || other == shooter || other.Dead || other.Neutral && math.IsInf(w.agents[other.ID].Health, 1) {
				continue
			}
			line := shooter.Sightline(other)
			line.To = from.Add(flight.Scale(t)).Vec2()
			if w.walls.Sees(line) {
				victim, reached = other.ID, t
			}
			if reached == 0 { // none can be nearer, in a heap of thousands
				return victim, 0
			}
		}
	}
	return victim, reached
}
