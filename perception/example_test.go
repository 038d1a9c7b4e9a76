package perception_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
)

// A sensor sees an enemy, and finds cover behind a wall.
func Example() {
	walls := perception.NewIndex([]perception.Wall{{A: mgl64.Vec2{2, 1}, B: mgl64.Vec2{2, 5}}})
	senses := perception.NewSensor(walls, perception.Config{})
	p := senses.Sense(perception.Body{ID: 1}, []perception.Body{{ID: 2, Position: mgl64.Vec2{15, 0}}}, 1.0/60)
	fmt.Println(p.Enemy.Visible, p.Enemy.Distance, p.Cover.Found)
	// Output:
	// true 15 true
}
