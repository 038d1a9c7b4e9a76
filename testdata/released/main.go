// This program and the files beside it were written for the first release, from its manual. Never change them.
package main

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/agents/skaarj"
	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/schedule"
	"github.com/skulk-go/skulk/sim2d/level"
)

type standStill struct{}

func (standStill) Propose(*perception.Percept) behaviors.Proposal {
	return behaviors.Proposal{Activation: 0.01}
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func main() {
	l := must(must(level.New("yard", 1)).With(level.Box(mgl64.Vec2{2, 1}, mgl64.Vec2{2.5, 5})))
	walls := perception.NewIndex(l.Walls)
	compiled := skaarj.New()
	compiled.Patience = 5

	for _, brain := range []behaviors.Behavior{
		compiled,
		must(must(must(grl.Load("skaarj.grl")).Network("skaarj")).New(nil)),
		arbiter.Highest(behaviors.NewRunForCover(), behaviors.NewHide(), standStill{}),
	} {
		senses := perception.NewSensor(walls, perception.Config{})
		bodies := []perception.Body{{ID: 1, Facing: mgl64.Vec2{1, 0}, Radius: 0.4, Speed: 5}, {ID: 2, Position: mgl64.Vec2{15, 0}}}
		scheduler := schedule.Scheduler{Near: 30, Far: 100, Longest: 0.5}
		var crowd perception.Crowd
		for range 60 {
			crowd.Update(bodies)
			for _, turn := range scheduler.Turns(1.0/60, 1, func(int) float64 { return 15 }) {
				body := &bodies[turn.Agent]
				move := brain.Propose(senses.SenseIn(&crowd, body, turn.Dt))
				body.Position, body.Claim = body.Position.Add(move.Vector.Mul(body.Speed*turn.Dt)), senses.Claim()
			}
		}
		fmt.Println("hidden:", walls.Hidden(&bodies[1], &bodies[0]), senses.UnmarshalBinary(must(senses.MarshalBinary())))
	}
}
