package skulk_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/agents/skaarj"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

// Walls can change between ticks. Here a door opens on a skaarj, and then its cover is blown away.
func Example_doorsAndDestruction() {
	walls := perception.NewIndex(nil)
	door := perception.Wall{A: mgl64.Vec2{10, -9}, B: mgl64.Vec2{10, 9}}
	doorID := walls.Add(door)
	crateID := walls.Add(perception.Wall{A: mgl64.Vec2{1, 1}, B: mgl64.Vec2{1, 3}})

	brain := skaarj.New()
	senses := perception.NewSensor(walls, perception.Config{Needs: brain.Needs()})
	monster := perception.Body{ID: 1, Radius: 0.4, Speed: 5}
	player := []perception.Body{{ID: 2, Position: mgl64.Vec2{15, 0}}}
	playASecond := func(scene string) {
		for range 60 {
			move := brain.Propose(senses.Sense(monster, player, 1.0/60))
			monster.Position = monster.Position.Add(move.Vector.Mul(monster.Speed / 60))
		}
		var why behaviors.Explanation
		brain.Explain(&why)
		fmt.Printf("%s: %s\n", scene, why.Leader)
	}

	playASecond("door shut")
	door.Opening = perception.Opening{Bottom: 0, Top: 2.5}
	walls.Set(doorID, door)
	playASecond("door open")
	walls.Remove(crateID)
	playASecond("crate gone")
	// Output:
	// door shut: lurk
	// door open: change_place
	// crate gone: find_cover
}
