package skaarj_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/agents/skaarj"
	"github.com/skulk-go/skulk/perception"
)

// A skaarj in a game's own loop sees the player, and gets behind the only wall.
func Example() {
	walls := perception.NewIndex([]perception.Wall{{A: mgl64.Vec2{2, 1}, B: mgl64.Vec2{2, 5}}})
	brain := skaarj.New()
	senses := perception.NewSensor(walls, perception.Config{Needs: brain.Needs()})

	monster := perception.Body{ID: 1, Facing: mgl64.Vec2{1, 0}, Radius: 0.4, Speed: 5}
	others := []perception.Body{{ID: 2, Position: mgl64.Vec2{15, 0}}}
	const dt = 1.0 / 60
	for range 60 {
		move := brain.Propose(senses.Sense(monster, others, dt))
		monster.Position = monster.Position.Add(move.Vector.Mul(monster.Speed * dt))
	}
	fmt.Println("hidden:", walls.Hidden(&others[0], &monster))
	// Output: hidden: true
}
