package trace_test

import (
	"context"
	"log"
	"os"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d/scenario"
	"github.com/skulk-go/skulk/sim2d/trace"
)

// A trace has a line for each agent on each tick.
func Example() {
	s, err := scenario.Parse(nil, "example.yaml", []byte(`
level: {size: [20, 10]}
duration: 1s
rate: 1
agents: [{kind: patrol, at: [2, 5], route: [[12, 5]]}]`))
	if err != nil {
		log.Fatal(err)
	}
	run, err := s.Start(agents.Roster(), 0)
	if err != nil {
		log.Fatal(err)
	}
	if err := run.Play(context.Background(), trace.To(os.Stdout)); err != nil {
		log.Fatal(err)
	}
	// Output:
	// {"tick":1,"time":1,"agent":"patrol","x":7,"y":5,"facing":0,"health":100,"action":[],"leader":"follow_route","activations":{"follow_route":0.4,"shoot":0}}
}
