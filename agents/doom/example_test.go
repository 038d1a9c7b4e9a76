package doom_test

import (
	"fmt"
	"log"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/agents/doom"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

// An imp wakes when it sees a player.
func Example() {
	field, err := level.New("field", 32)
	if err != nil {
		log.Fatal(err)
	}
	w := sim2d.New(field, sim2d.Config{Rate: 35})
	w.Add(sim2d.Spec{Name: "player", Team: 1, At: mgl64.Vec2{400, 0}}, nil)
	imp := doom.Roster()["doom/imp"]
	spec, err := imp.Measure(sim2d.Spec{Name: "imp", Team: 2}, field)
	if err != nil {
		log.Fatal(err)
	}
	if err := imp.Add(w, spec); err != nil {
		log.Fatal(err)
	}
	w.TakeNotes(true)
	for len(w.Notes()) == 0 && w.Time() < 1 {
		w.Step()
	}
	fmt.Println(w.Notes()[0].Text)
	// Output:
	// D3: sees player ahead, at 400 units: wakes
}
