package main

import (
	"image/color"
	"math"

	"github.com/skulk-go/skulk/agents/guard"
	"github.com/skulk-go/skulk/agents/skaarj"
	"github.com/skulk-go/skulk/agents/soldier"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/perception"
)

const (
	thieves = 1 // teams
	keepers = 2

	sight       = 11 * metre    // also the range of every gun
	fieldOfView = 0.6 * math.Pi // radians
	notice      = 1.0           // seconds to notice one who stands still 10 m off; 2.5 times that for one who crouches
	turnRate    = 1.5 * math.Pi // radians a second, for all but the player
)

// kind is what the fighters of one class have in common.
type kind struct {
	radius, speed     float64 // pixels, and pixels a second
	hitPoints, damage float64
	interval          float64 // seconds between two attacks
	spread            float64 // radians by which a shot may stray
	colour            color.NRGBA
}

// kinds go by an object's class in Tiled.
var kinds = map[string]kind{
	"Player":  {radius: 10, speed: 5 * metre, hitPoints: 100, damage: 10, interval: 0.25, spread: 0.02, colour: cyan},
	"Guard":   {radius: 10, speed: 4.5 * metre, hitPoints: 40, damage: 10, interval: 0.5, spread: 0.1, colour: yellow},
	"Soldier": {radius: 10, speed: 4.5 * metre, hitPoints: 60, damage: 6, interval: 0.3, spread: 0.1, colour: orange},
	"Skaarj":  {radius: 10, speed: 6 * metre, hitPoints: 90, damage: 10, interval: 0.3, spread: 0.07, colour: green},
	"Warden":  {radius: 17, speed: 8 * metre, hitPoints: 500, damage: 6, interval: 0.12, spread: 0.15, colour: purple},
}

// spawn makes a fighter of a Tiled object.
func (w *world) spawn(id int, entity *layout.Entity, k kind) {
	a := &actor{kind: k, Body: perception.Body{
		ID: id, Team: keepers, Position: entity.At, Facing: direction(entity.Angle), Health: 1,
		Radius: k.radius, Speed: k.speed, Height: 1.85 * metre, // so that all see just over a crate
	}}
	senses := perception.Config{Sight: sight, FieldOfView: fieldOfView, Notice: notice, Memory: 30, Spread: k.spread}
	switch entity.Class {
	case "Player":
		w.player, a.Team = a, thieves
		senses.FieldOfView, senses.Notice = 2*math.Pi, 0 // the script sees as one who looks at the screen
	case "Guard":
		a.brain = &guard.Guard{Route: entity.Route("route"), Loop: true, Patience: 20}
	case "Soldier":
		a.brain = soldier.New()
	case "Skaarj":
		a.brain = skaarj.New()
	case "Warden":
		a.brain, a.loot = NewWarden(), "gem"
	}
	a.senses = perception.NewSensor(w.walls, senses)
	w.actors = append(w.actors, a)
}

// The actions that brains propose, beside behaviors.Shoot and behaviors.Crouch.
var (
	callOut = behaviors.MustAction("call_out")
	warn    = behaviors.MustAction("warn")
	slam    = behaviors.MustAction("slam")
)
