package main

import (
	"cmp"
	"math"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

const (
	crouchPace = 0.55 // of top speed
	stride     = 0.3  // seconds between two footsteps

	// How far each sound carries. A wall halves that.
	footstepRange = 5 * metre
	shotRange     = 9 * metre
	callRange     = 14 * metre
)

// actor is the player or an enemy.
type actor struct {
	perception.Body
	kind
	brain  behaviors.Behavior // nil for a player at the keyboard
	senses *perception.Sensor
	loot   string // the item that it drops

	move  behaviors.Proposal // what its brain or the keyboard wants
	enemy perception.Enemy   // what it knows of the other side

	nextAttack, nextFootstep float64 // times
}

// think is all that Skulk asks of a game: sense, and then propose.
func (w *world) think(a *actor, bodies []perception.Body) {
	percept := a.senses.Sense(a.Body, bodies, dt)
	a.move, a.enemy = a.brain.Propose(percept), percept.Enemy
	w.inspector.Watch(a.brain, percept, a.move)
	a.Claim = a.senses.Claim() // so that allies take other cover and other roles
	if a.move.Activation == 0 {
		a.move = behaviors.Proposal{}
	}
}

// act carries out a proposal, by the same rules for the player as for the rest.
func (w *world) act(a *actor) {
	wish, action := a.move.Vector, a.move.Action
	if a.Crouching = action.Has(behaviors.Crouch); a.Crouching {
		wish = wish.Mul(crouchPace)
	}
	w.mover.Move(&a.Body, wish, w.bodies(), dt)
	w.turn(a)

	if a == w.player && !a.Crouching && a.Velocity.Len() > 0 && w.time >= a.nextFootstep {
		a.nextFootstep = w.time + stride
		w.makeNoise(a, footstepRange)
	}
	if action.Has(callOut) {
		w.broadcast(perception.Sound{Position: a.Position, Range: callRange, Source: &a.Body, Call: &a.enemy})
	}
	if action.Has(behaviors.Shoot) && w.time >= a.nextAttack {
		w.shoot(a)
	}
	if action.Has(slam) && w.time >= a.nextAttack {
		w.slam(a)
	}
}

func (w *world) turn(a *actor) {
	look := cmp.Or(a.move.Face, a.move.Vector, a.Facing) // the first that is not zero
	turn := math.Remainder(angle(look)-angle(a.Facing), 2*math.Pi)
	if a != w.player {
		turn = max(-turnRate*dt, min(turn, turnRate*dt))
	}
	a.Facing = direction(angle(a.Facing) + turn)
}

func (w *world) makeNoise(a *actor, reach float64) {
	w.broadcast(perception.Sound{Position: a.Position, Range: reach, Source: &a.Body})
	if a == w.player {
		w.flashes = append(w.flashes, flash{time: w.time, from: a.Position, radius: reach, colour: fade(white, 0.25)})
	}
}

// broadcast offers a sound to every sensor, which decides whether it is heard.
func (w *world) broadcast(sound perception.Sound) {
	for _, a := range w.actors {
		a.senses.Hear(sound)
	}
}

func angle(v vec) float64         { return math.Atan2(v.Y(), v.X()) }
func direction(angle float64) vec { return vec{math.Cos(angle), math.Sin(angle)} }
