package soldier_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/agents/soldier"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

// A squad in a game's own loop. The second soldier has its back to the player, and a grenade lies before it.
func Example() {
	const dt, earshot = 1.0 / 60, 30
	callOut := behaviors.MustAction("call_out")
	walls := perception.NewIndex([]perception.Wall{{A: mgl64.Vec2{2, 1}, B: mgl64.Vec2{2, 9}}})
	bodies := []perception.Body{
		{ID: 1, Team: 1, Position: mgl64.Vec2{0, -1}},
		{ID: 2, Team: 1, Position: mgl64.Vec2{-6, 4}, Facing: mgl64.Vec2{-1, 0}},
		{ID: 3, Team: 2, Position: mgl64.Vec2{20, 4}},
		{ID: 4, Position: mgl64.Vec2{-8, 4}, Item: "grenade"},
	}
	var brains [2]*soldier.Soldier
	var senses [2]*perception.Sensor
	for i := range brains {
		brains[i] = soldier.New()
		senses[i] = perception.NewSensor(walls, perception.Config{Needs: brains[i].Needs()})
	}

	var percept *perception.Percept
	for range 120 {
		for i, brain := range brains {
			self := &bodies[i]
			percept = senses[i].Sense(*self, bodies, dt)
			move := brain.Propose(percept)

			self.Claim = senses[i].Claim() // its spot and its roles, for allies to see
			if move.Action.Has(callOut) {
				for _, ears := range senses {
					ears.Hear(perception.Sound{Position: self.Position, Range: earshot, Source: self, Call: &percept.Enemy})
				}
			}
			self.Velocity = move.Vector.Mul(5)
			self.Position = self.Position.Add(self.Velocity.Mul(dt))
			if move.Face != (mgl64.Vec2{}) {
				self.Facing = move.Face
			}
		}
	}
	fmt.Println("told of the player:", percept.Enemy.Known)
	fmt.Println("clear of the grenade:", bodies[1].Position.Sub(bodies[3].Position).Len() > 7.5)
	// Output:
	// told of the player: true
	// clear of the grenade: true
}
