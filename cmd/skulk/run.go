package main

import (
	"cmp"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/cmd/internal/cli"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

type runCommand struct {
	opening `set:"builtIn=the demo"`
	seedFlag
	Duration duration `placeholder:"TIME" help:"How long to run, such as 30s, in place of the scenario's."`
	Set      []string `sep:"none" placeholder:"AGENT.KEY=VALUE" help:"Change a param, an input or a key of an agent, such as hunter.patience=2s. Repeat it for several."`
	Workers  uint16   `placeholder:"N" help:"Goroutines that think; one for each CPU by default. It changes no result."`
	outputFlags
}

func (*runCommand) Help() string {
	return `Examples:

	skulk run
	skulk run freedoom1.wad --map E1M1 --seed 7 -o e1m1.png
	skulk run freedoom1.wad --map E1M1 --things --awake --replace imp=skaarj
	skulk run ambush.yaml --json --trace ambush.jsonl --no-png
	skulk run ambush.yaml --record ambush.skr`
}

// duration is in seconds.
type duration float64

func (d *duration) UnmarshalText(written []byte) error {
	seconds, err := text.Duration(string(written))
	*d = duration(seconds)
	return err
}

func (c *runCommand) Validate() error {
	return cmp.Or(c.checkFile(), c.check(c.File))
}

func (c *runCommand) Run() error {
	s, err := c.load(scenario.Demo, c.Seed, c.Duration)
	if err == nil {
		s, err = s.With(agents.Roster(), c.Set...)
	}
	if err != nil {
		return err
	}
	run, err := s.Start(agents.Roster(), int(c.Workers))
	if err != nil {
		return err
	}
	whole := run.Ticks
	if err := cmp.Or(c.cut(run), c.checkAgents(run.World), c.spare(run.Source().Files)); err != nil {
		return err
	}
	ctx, stop := cli.Interruptible()
	defer stop()
	files, err := c.open(run)
	defer files.discard()
	if err != nil {
		return err
	}
	if err := files.play(ctx, run, run, s.Name); err != nil {
		return err
	}
	printNotes(s.Level.Notes)
	printNotes(run.Notes)
	printNotes(doomNotes(s, run.World))
	if run.Ticks < whole { // the expectations are of the whole run
		return nil
	}
	return run.Check()
}
