package skaarj_test

import (
	"fmt"
	"log"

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

	percept := &perception.Percept{Dt: 0.1, Enemy: perception.Enemy{Known: true, Visible: true, Distance: 10}}
	brain.Propose(percept)
	if err := witness.Observe(percept); err != nil {
		log.Fatal(err)
	}

	for _, b := range witness.Why().Behaviors[1:3] {
		fmt.Println(b.Name, b.Activation, b.Outcome)
	}
	// Output:
	// run_for_cover 0 inactive: cover.found = false
	// find_cover 0.8 leads
}
