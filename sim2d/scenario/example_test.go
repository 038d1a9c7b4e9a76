package scenario_test

import (
	"context"
	"fmt"
	"log"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// A scenario can be its own test.
func Example() {
	s, err := scenario.Parse(nil, "example.yaml", []byte(`
level: {size: [20, 10]}
duration: 5s
agents: [{kind: patrol, at: [2, 5], route: [[12, 5]]}]
expect: [patrol.distance > 20]`))
	if err != nil {
		log.Fatal(err)
	}
	run, err := s.Start(agents.Roster(), 0)
	if err != nil {
		log.Fatal(err)
	}
	if err := run.Play(context.Background()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(run.Check())
	// Output:
	// example.yaml:5:10: expected patrol.distance > 20, but it was 9.984
}
