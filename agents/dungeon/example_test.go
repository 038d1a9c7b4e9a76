package dungeon_test

import (
	"context"
	"fmt"
	"log"

	"github.com/skulk-go/skulk/agents/dungeon"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// A mummy comes down a corridor at a party that stands still.
func Example() {
	s, err := scenario.Parse(nil, "example.yaml", []byte(`
level: {size: [6, 1]}
agents: [{kind: dungeon/mummy, at: [1, 0], facing: 0}, {kind: dungeon/party, at: [4, 0], health: .inf}]`))
	if err != nil {
		log.Fatal(err)
	}
	run, err := s.Start(dungeon.Roster(), 0)
	if err != nil {
		log.Fatal(err)
	}
	if err := run.Play(context.Background()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(run.World.Bodies()[0].Position, run.World.Agents()[1].Stats.DamageTaken > 0)
	// Output:
	// [3.5 0.5] true
}
