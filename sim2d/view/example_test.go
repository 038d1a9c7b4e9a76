package view_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d/scenario"
	"github.com/skulk-go/skulk/sim2d/view"
)

// A page observes a run, and is then written as one file.
func Example() {
	s, err := scenario.Demo()
	if err != nil {
		log.Fatal(err)
	}
	run, err := s.Start(agents.Roster(), 0)
	if err != nil {
		log.Fatal(err)
	}
	page := view.Page{Ticks: run.Ticks}
	if err := run.Play(context.Background(), page.Observe); err != nil {
		log.Fatal(err)
	}
	var html strings.Builder
	if err := page.EncodeHTML(&html, "demo"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(strings.ToLower(html.String()[:15]))
	// Output:
	// <!doctype html>
}
