package explain_test

import (
	"context"
	"fmt"
	"log"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d/explain"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// A follower watches a run, and answers questions about its last tick.
func Example() {
	s, err := scenario.Demo()
	if err != nil {
		log.Fatal(err)
	}
	run, err := s.Start(agents.Roster(), 0)
	if err != nil {
		log.Fatal(err)
	}
	follower, err := explain.Follow(run.World, "hunter")
	if err != nil {
		log.Fatal(err)
	}
	run.Ticks = 10
	if err := run.Play(context.Background(), follower.Observe); err != nil {
		log.Fatal(err)
	}
	report, err := follower.Why("hunter", "")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Leader)
	// Output:
	// lurk
}
