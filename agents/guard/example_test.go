package guard_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/agents/guard"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

// A guard in a game's own loop grows aware of a thief who crouches in the open.
func Example() {
	walls := perception.NewIndex([]perception.Wall{{A: mgl64.Vec2{2, 1}, B: mgl64.Vec2{2, 5}}})
	brain := guard.New()
	senses := perception.NewSensor(walls, brain.Senses())

	watchman := perception.Body{ID: 1, Facing: mgl64.Vec2{1, 0}, Radius: 0.4, Speed: 5}
	others := []perception.Body{{ID: 2, Position: mgl64.Vec2{25, 0}, Crouching: true}}
	var now behaviors.Explanation
	const dt = 1.0 / 60
	for tick := range 600 {
		move := brain.Propose(senses.Sense(watchman, others, dt))
		watchman.Velocity, watchman.Facing = move.Vector.Mul(watchman.Speed), move.Face
		watchman.Position = watchman.Position.Add(watchman.Velocity.Mul(dt))

		before := now.Leader
		if brain.Explain(&now); now.Leader != before {
			fmt.Printf("%.1f s: %s\n", float64(tick)*dt, now.Leader)
		}
	}
	// Output:
	// 0.0 s: rounds
	// 1.4 s: peer
	// 4.7 s: go_and_look
	// 8.4 s: fight
}
