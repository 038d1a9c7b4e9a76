package agents_test

import (
	"fmt"
	"log"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// A kind of your own joins the ready-made ones.
func Example() {
	roster := agents.Roster()
	roster["drifter"] = sim2d.Thinking(func(sim2d.Spec) (behaviors.Behavior, error) { return behaviors.NewWander(), nil })
	s, err := scenario.Parse(nil, "example.yaml", []byte(`
level: {size: [20, 20]}
agents: [{kind: drifter}]`))
	if err != nil {
		log.Fatal(err)
	}
	run, err := s.Start(roster, 0)
	if err != nil {
		log.Fatal(err)
	}
	run.Step()
	fmt.Println(run.World.Agents()[0].Explanation.Leader)
	// Output:
	// wander
}
