package main

import (
	"image/color"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

const (
	ambushBonus = 4 // times the damage, to an enemy that has not noticed the player
	slamRange   = 2.5 * metre
	slamDamage  = 30
	flashTime   = 0.3 // seconds
)

// flash shows a shot as a line, or a noise or a slam as a ring.
type flash struct {
	time     float64
	from, to vec
	radius   float64 // 0 for a line
	colour   color.NRGBA
}

// shoot fires at eye height. The shot lands at once, and passes over one who crouches behind a crate.
func (w *world) shoot(a *actor) {
	a.nextAttack = w.time + a.interval
	flight := direction(angle(a.Facing) + a.spread*(2*w.dice.Float64()-1)).Mul(sight)
	eye := a.Sightline(&a.Body).Eye
	nearest, _ := w.walls.Cast(a.Position, a.Position.Add(flight), perception.Looking(eye))
	var victim *actor
	for _, other := range w.actors {
		entry := geom.Entry(geom.From(a.Position), geom.From(flight), geom.From(other.Position), other.Radius)
		if entry < nearest && w.canHit(a, other) {
			nearest, victim = entry, other
		}
	}
	end := a.Position.Add(flight.Mul(nearest))
	if victim == nil {
		w.inspector.Shot(&a.Body, nil, end)
	} else {
		w.inspector.Shot(&a.Body, &victim.Body, end)
		w.wound(victim, a.damage)
	}
	w.flashes = append(w.flashes, flash{time: w.time, from: a.Position, to: end, colour: a.colour})
	w.makeNoise(a, shotRange)
}

func (w *world) slam(a *actor) {
	a.nextAttack = w.time + flashTime
	if w.player.Position.Sub(a.Position).Len() < slamRange && w.canHit(a, w.player) {
		w.wound(w.player, slamDamage)
	}
	w.flashes = append(w.flashes, flash{time: w.time, from: a.Position, radius: slamRange, colour: red})
}

func (w *world) canHit(a, other *actor) bool {
	return other.Team != a.Team && !other.Dead && !w.walls.Hidden(&a.Body, &other.Body)
}

func (w *world) wound(a *actor, damage float64) {
	if a != w.player && !a.enemy.Known && a.Health == 1 {
		damage *= ambushBonus
	}
	a.Health, a.Hurt = a.Health-damage/a.hitPoints, true
	if a.Health > 1e-9 { // tenths do not add up to exactly 1
		return
	}
	a.Health, a.Dead, a.Velocity, a.Claim = 0, true, vec{}, perception.Claim{}
	if a.loot != "" {
		w.pickups = append(w.pickups, perception.Body{ID: len(w.level.Entities) + a.ID, Item: a.loot, Position: a.Position, Radius: 8})
	}
}
