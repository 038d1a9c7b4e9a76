package why_test

import (
	"fmt"
	"log"

	"github.com/skulk-go/skulk/agents/skaarj"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/perception"
)

// An account is plain data, as well as text.
func Example() {
	brain := skaarj.New()
	witness, err := grl.NewWitness(brain)
	if err != nil {
		log.Fatal(err)
	}
	percept := perception.NewSensor(nil, perception.Config{}).Sense(perception.Body{}, nil, 0.1)
	brain.Propose(percept)
	if err := witness.Observe(percept); err != nil {
		log.Fatal(err)
	}
	for _, behavior := range witness.Why().Behaviors {
		if behavior.Share > 0 && !behavior.Wrapper {
			fmt.Println(behavior.Name, behavior.Activation)
		}
	}
	// Output:
	// lurk 0.05
}
