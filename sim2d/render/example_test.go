package render_test

import (
	"context"
	"fmt"
	"log"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d/render"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// A film observes a run, and then draws it.
func Example() {
	s, err := scenario.Demo()
	if err != nil {
		log.Fatal(err)
	}
	run, err := s.Start(agents.Roster(), 0)
	if err != nil {
		log.Fatal(err)
	}
	var film render.Film
	if err := run.Play(context.Background(), film.Observe); err != nil {
		log.Fatal(err)
	}
	fmt.Println(film.Image("demo").Bounds().Dx(), "pixels wide") // or film.EncodePNG
	// Output:
	// 1400 pixels wide
}
