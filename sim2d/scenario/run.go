package scenario

import (
	"context"
	"time"

	"github.com/skulk-go/skulk/sim2d"
)

// Run is a scenario in play.
type Run struct {
	World *sim2d.World
	Ticks int      // that it lasts
	Notes []string // what was chosen on the user's behalf in placing the agents, one line each

	scenario *Scenario
	ticking  time.Duration
}

// Observer looks at a world after a tick, and changes nothing in it. An error ends the run.
type Observer func(*sim2d.World) error

// Play runs the ticks that are left. If the context ends first, it stops between two ticks and returns the cause.
func (r *Run) Play(ctx context.Context, observers ...Observer) error {
	for r.World.Tick() < r.Ticks {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		start := time.Now()
		r.World.Step()
		r.ticking += time.Since(start)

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
