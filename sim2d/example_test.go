package sim2d_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

// A world can be built without a scenario.
func Example() {
	field, err := level.New("field", 1)
	if err != nil {
		log.Fatal(err)
	}
	w := sim2d.New(field, sim2d.Config{})
	walker := w.Add(sim2d.Spec{Name: "walker"}, behaviors.NewArrive(mgl64.Vec2{3, 4}))
	for w.Time() < 5 {
		w.Step()
	}
	fmt.Printf("%.1f\n", w.Bodies()[walker].Position)
	// Output:
	// [3.0 4.0]
}
