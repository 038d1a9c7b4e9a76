// Command hashrun plays a scenario with 1, 2 and 8 workers, and prints the tick and the hash at which each run ends.
// It is skulk without all that draws and serves, so that .ci/same-bits can build it five times over.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: hashrun SCENARIO")
	}
	for _, workers := range []int{1, 2, 8} {
		summary, err := play(os.Args[1], workers)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%s after %d ticks with %d workers\n", summary.Hash, summary.Ticks, workers)
	}
}

func play(path string, workers int) (*scenario.Summary, error) {
	s, err := scenario.Load(path)
	if err != nil {
		return nil, err
	}
	run, err := s.Start(agents.Roster(), workers)
	if err != nil {
		return nil, err
	}
	if err := run.Play(context.Background()); err != nil {
		return nil, err
	}
	return run.Summary()
}
