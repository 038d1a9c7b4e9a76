package skaarj_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/agents/skaarj"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/perception"
)

func Example_why() {
	brain := skaarj.New()
	witness, err := grl.NewWitness(brain)
	if err != nil {
		log.Fatal(err)
	}

	percept := &perception.Percept{Dt: 0.1, Enemy: perception.Enemy{Known: true, Visible: true, Position: mgl64.Vec2{10, 0}, Distance: 10}}
	brain.Propose(percept)
	if err := witness.Observe(percept); err != nil {
		log.Fatal(err)
	}

	for _, b := range witness.Why().Behaviors {
		if b.Name == "run_for_cover" || b.Name == "find_cover" {
			fmt.Printf("%s %.2f %s\n", b.Name, b.Activation, b.Outcome)
		}
	}
	// Output:
	// run_for_cover 0.00 inactive: no cover is in range
	// find_cover 0.77 leads
}
