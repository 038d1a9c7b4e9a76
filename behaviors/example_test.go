package behaviors_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

// A stock behavior is a value whose fields are its parameters.
func Example() {
	arrive := behaviors.NewArrive(mgl64.Vec2{0, 0.5})
	arrive.Urgency = 0.9
	senses := perception.NewSensor(nil, perception.Config{Needs: arrive.Needs()})
	move := arrive.Propose(senses.Sense(perception.Body{Speed: 10}, nil, 0.01))
	fmt.Println(move.Vector, move.Activation)
	// Output:
	// [0 0.2] 0.9
}
