package scenario

import (
	"context"
	"time"

	"github.com/skulk-go/skulk/sim2d"
)

// Run is a scenario in play. It belongs to one goroutine at a time.
type Run struct {
	World *sim2d.World
	Ticks int      // that it lasts; change it to stop sooner or to go on
	Notes []string // what was chosen on the user's behalf in placing the agents, one line each

	// Applied, unless nil, is told of the events that each call of Apply has carried out. A record.Writer sets it.
	Applied func([]Event)

	scenario *Scenario // nil for a world that only shows a recording
	cast     []member
	places   map[string]int    // in the cast, by name
	programs map[string][]byte // the .grl files as they were at the start
	tuning   tuning
	ticking  time.Duration
}

// Observer looks at a world after a tick, and changes nothing in it. An error ends the run.
type Observer func(*sim2d.World) error

// Step runs one tick, and counts the time that it takes.
func (r *Run) Step() {
	start := time.Now()
	r.World.Step()
	r.ticking += time.Since(start)
}

// Play runs the ticks that are left. If the context ends first, it stops between two ticks and returns the cause.
func (r *Run) Play(ctx context.Context, observers ...Observer) error {
	for r.World.Tick() < r.Ticks {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		r.Step()
		if r.World.Tick() == 1 { // only now have the brains named their behaviors
			if err := r.checkBehaviorNames(); err != nil {
				return err
			}
		}
		for _, observe := range observers {
			if err := observe(r.World); err != nil {
				return err
			}
		}
	}
	return nil
}
