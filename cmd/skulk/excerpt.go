package main

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// excerptFlags narrow the outputs to some ticks and agents.
type excerptFlags struct {
	From  instant  `placeholder:"TIME" help:"Start the outputs at this time, such as 12s."`
	To    duration `placeholder:"TIME" help:"Stop at this time."`
	Agent []string `sep:"none" placeholder:"NAME" help:"Give the outputs for this agent only. Repeat it for several."`
}

// instant is a time in a run, in seconds. Unlike a duration it may be 0.
type instant float64

func (i *instant) UnmarshalText(written []byte) error {
	seconds, ok := text.Time(string(written))
	if !ok || seconds < 0 || seconds > text.MaxDuration {
		return fmt.Errorf("%s is no time; write one from 0 to 24h, such as 3.2s", text.Quote(string(written)))
	}
	*i = instant(seconds)
	return nil
}

// tick returns the tick that ends nearest to the instant. The first is 1.
func (i instant) tick(rate float64) int { return max(1, int(math.Round(float64(i)*rate))) }

func (f *excerptFlags) check() error {
	if f.To > 0 && float64(f.From) > float64(f.To) {
		return errors.New("--from is after --to; swap them")
	}
	return nil
}

// cut makes a run stop at --to, and refuses a --from that it would never reach.
func (f *excerptFlags) cut(run *scenario.Run) error {
	rate := run.World.Rate()
	if f.From > 0 && f.From.tick(rate) > run.Ticks {
		return fmt.Errorf("--from %gs is after the end, at %.8g s; choose an earlier time", f.From, float64(run.Ticks)/rate)
	}
	if f.To > 0 {
		run.Ticks = min(run.Ticks, instant(f.To).tick(rate))
	}
	return nil
}

// checkAgents refuses a name that no body of a world has.
func (f *excerptFlags) checkAgents(w *sim2d.World) error {
	for _, name := range f.Agent {
		if _, err := w.Frame().Find(name); err != nil {
			return fmt.Errorf("--agent: %w", err)
		}
	}
	return nil
}

func (f *excerptFlags) shows(agent string) bool {
	return len(f.Agent) == 0 || slices.Contains(f.Agent, agent)
}

// narrow keeps the ticks before --from from an observer.
func (f *excerptFlags) narrow(observe scenario.Observer) scenario.Observer {
	return func(w *sim2d.World) error {
		if w.Tick() < f.From.tick(w.Rate()) {
			return nil
		}
		return observe(w)
	}
}
