package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/explain"
	"github.com/skulk-go/skulk/sim2d/record"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

type whyCommand struct {
	File string `arg:"" name:"recording" help:"A file from skulk run --record."`

	Agent string  `required:"" placeholder:"NAME" help:"The agent to ask about."`
	At    instant `required:"" placeholder:"TIME" help:"The time to ask about, such as 3.2s."`
	Not   string  `placeholder:"BEHAVIOR" help:"Tell what held this behavior back, and what would have had to differ."`
	Full  bool    `help:"Fold no branch of the tree."`
	JSON  bool    `help:"Print it all as JSON."`
}

func (*whyCommand) Help() string {
	return `To find the time to ask about, read skulk replay --explain.

Examples:

	skulk why fight.skr --agent hunter --at 3.2s
	skulk why fight.skr --agent hunter --at 4s --not jump_out`
}

func (c *whyCommand) Run() error {
	recording, err := record.Open(c.File)
	if err != nil {
		return err
	}
	defer recording.Close()
	warnIfCut(c.File, recording)
	report, err := c.ask(recording)
	switch {
	case err != nil:
	case c.JSON:
		encoder := json.NewEncoder(os.Stdout)
		encoder.SetEscapeHTML(false)
		err = encoder.Encode(report)
	case c.Full:
		_, err = fmt.Print(report.Full())
	default:
		_, err = fmt.Print(report)
	}
	return err
}

// ask simulates the moment again. If that no longer gives what was recorded, it falls back on what the file holds.
func (c *whyCommand) ask(recording *record.Recording) (*explain.Report, error) {
	ctx, tick := context.Background(), c.At.tick(recording.Rate)
	if tick > recording.Ticks {
		return nil, fmt.Errorf("--at %gs is after the end, at %.8g s; choose an earlier time", c.At, float64(recording.Ticks)/recording.Rate)
	}
	if !outdated(ctx, c.File, recording, tick, 0) {
		replay, failure := recording.Replay(agents.Roster(), 0)
		if failure == nil {
			report, err := explain.At(ctx, replay, tick, c.Agent, c.Not)
			if replay.Difference == nil {
				return report, err
			}
			failure = fmt.Errorf("%s: %w", c.File, replay.Difference)
		}
		fmt.Fprintln(os.Stderr, failure)
	}
	fmt.Fprintln(os.Stderr, "so this is only what the recording holds")
	stored, err := recording.Playback()
	if err != nil {
		return nil, err
	}
	return explain.At(ctx, stored, tick, c.Agent, c.Not)
}

// explainFlags add the log of decisions to the outputs of a run or a replay.
type explainFlags struct {
	Explain bool `xor:"stdout" help:"Print a log of decisions: what each agent sensed, tried and chose, and why."`

	explained int // the last tick in the log; a replay that goes astray plays the recording after it
}

// warmUp returns the tick after which a replay must be watched.
func (f *outputFlags) warmUp(rate float64) int {
	if f.Explain {
		return (f.From - explain.Hindsight).tick(rate) - 1
	}
	return f.From.tick(rate) - 1
}

// explaining adds the observers that print the log, if it is wanted.
func (f *outputFlags) explaining(w *sim2d.World, observers []scenario.Observer) ([]scenario.Observer, error) {
	if !f.Explain {
		return observers, nil
	}
	follower, err := explain.Follow(w, f.Agent...)
	log := follower.Log(os.Stdout)
	return append(observers, follower.Observe, f.narrow(func(w *sim2d.World) error {
		if w.Tick() <= f.explained {
			return nil
		}
		f.explained = w.Tick()
		return log(w)
	})), err
}
