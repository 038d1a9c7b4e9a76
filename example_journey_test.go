package skulk_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

// An agent finds its way to the other side of a long wall, and asks for the door in it to be opened.
func Example_journey() {
	walls := perception.NewIndex([]perception.Wall{
		{A: mgl64.Vec2{5, -30}, B: mgl64.Vec2{5, 3}},
		{A: mgl64.Vec2{5, 3}, B: mgl64.Vec2{5, 5}, Door: true},
		{A: mgl64.Vec2{5, 5}, B: mgl64.Vec2{5, 30}},
	})
	agent, goal := perception.Body{Radius: 0.4, Speed: 5}, mgl64.Vec2{10, 0}
	fmt.Printf("%.1f m to walk\n", walls.WalkingDistance(agent.Position, goal, perception.Walker{Radius: agent.Radius}))

	brain, open := behaviors.NewGoTo(goal), behaviors.MustAction("open")
	senses := perception.NewSensor(walls, perception.Config{Needs: brain.Needs()})
	for range 3 * 60 {
		percept := senses.Sense(agent, nil, 1.0/60)
		move := brain.Propose(percept)
		if id := perception.WallID(percept.Door.Wall); move.Action.Has(open) {
			door := *walls.Wall(id)
			door.Opening = perception.Opening{Top: 2.5}
			walls.Set(id, door)
			fmt.Println("opened wall", id)
		}
		agent.Velocity = move.Vector.Mul(agent.Speed)
		agent.Position = agent.Position.Add(agent.Velocity.Mul(1.0 / 60))
	}
	fmt.Printf("%.1f m from the goal\n", agent.Position.Sub(goal).Len())
	// Output:
	// 12.2 m to walk
	// opened wall 1
	// 0.0 m from the goal
}
