package sparring_test

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/agents/sparring"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

// A sentry takes a moment to aim before it fires.
func Example() {
	brain := sparring.NewSentry()
	senses := perception.NewSensor(nil, perception.Config{Needs: brain.Needs()})
	intruder := []perception.Body{{ID: 2, Position: mgl64.Vec2{10, 0}}}
	for range 3 {
		fmt.Println(brain.Propose(senses.Sense(perception.Body{ID: 1}, intruder, 0.1)).Action.Has(behaviors.Shoot))
	}
	// Output:
	// false
	// false
	// true
}
