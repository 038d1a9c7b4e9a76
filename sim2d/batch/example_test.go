package batch_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d/batch"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// Three seeds for each of two settings.
func Example() {
	s, err := scenario.Demo()
	if err != nil {
		log.Fatal(err)
	}
	folder, err := os.MkdirTemp("", "batch")
	if err != nil {
		log.Fatal(err)
	}
	results := filepath.Join(folder, "results.csv")
	plan := batch.Plan{Seeds: "1-3", Set: []string{"hunter.patience=1s,4s"}}
	if err := batch.Run(context.Background(), s, agents.Roster(), plan, results); err != nil {
		log.Fatal(err)
	}
	report, err := batch.Read(batch.Query{}, results)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Runs, "runs,", report.Missing, "missing")
	_ = os.RemoveAll(folder)
	// Output:
	// 6 runs, 0 missing
}
