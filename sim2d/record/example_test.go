package record_test

import (
	"bytes"
	"context"
	"fmt"
	"log"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d/record"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// A recording is run again, and checked against what happened.
func Example() {
	s, err := scenario.Demo()
	if err != nil {
		log.Fatal(err)
	}
	run, err := s.Start(agents.Roster(), 0)
	if err != nil {
		log.Fatal(err)
	}
	var file bytes.Buffer
	writer, err := record.NewWriter(&file, run)
	if err != nil {
		log.Fatal(err)
	}
	if err := run.Play(context.Background(), writer.Observe); err != nil {
		log.Fatal(err)
	}
	if err := writer.Close(); err != nil {
		log.Fatal(err)
	}

	recording, err := record.Read("demo.skr", bytes.NewReader(file.Bytes()))
	if err != nil {
		log.Fatal(err)
	}
	replay, err := recording.Replay(agents.Roster(), 0)
	if err != nil {
		log.Fatal(err)
	}
	if err := replay.Play(context.Background()); err != nil {
		log.Fatal(err)
	}
	fmt.Println(recording.Ticks, "ticks, the same:", replay.Difference == nil)
	// Output:
	// 1800 ticks, the same: true
}
