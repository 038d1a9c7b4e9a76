package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

type runCommand struct {
	File string `arg:"" optional:"" name:"scenario-or-level" help:"A scenario (YAML), or a level on which a skaarj meets a sentry. Without one, the demo."`

	Seed     *uint64  `placeholder:"N" help:"The seed, in place of the scenario's."`
	Duration duration `placeholder:"TIME" help:"How long to run, such as 30s, in place of the scenario's."`
	Set      []string `sep:"none" placeholder:"AGENT.KEY=VALUE" help:"Change a param, an input or a key of an agent, such as hunter.patience=2s. Repeat it for several."`
	Workers  uint16   `placeholder:"N" help:"Goroutines that think; one for each CPU by default. It changes no result."`
	outputFlags
	levelFlags
	doomFlags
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

func (d *duration) UnmarshalText(text []byte) error {
	seconds, err := scenario.ParseDuration(string(text))
	*d = duration(seconds)
	return err
}

func (c *runCommand) Validate() error {
	if c.File == "" && c.levelFlags != (levelFlags{}) {
		return errors.New("--map, --solid and --metre need a level file")
	}
	if strings.EqualFold(filepath.Ext(c.File), ".skr") {
		return fmt.Errorf("%s is a recording, so use skulk replay", c.File)
	}
	return c.check(c.File)
}

func (c *runCommand) Run() error {
	s, err := c.scenario()
	if err != nil {
		return err
	}
	run, err := s.Start(agents.Roster(), int(c.Workers))
	if err != nil {
		return err
	}
	whole := run.Ticks
	if err := cmp.Or(c.cut(run), c.checkAgents(run.World), c.check(slices.Collect(maps.Keys(run.Source().Files))...)); err != nil {
		return err
	}
	ctx, stop := interruptible()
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

func (c *runCommand) scenario() (s *scenario.Scenario, err error) {
	if c.File == "" {
		s, err = scenario.Demo()
	} else {
		s, err = scenario.Open(c.File, c.options())
	}
	if err != nil {
		return nil, err
	}
	if c.Seed != nil {
		s.Seed = *c.Seed
	}
	if c.Duration > 0 {
		s.Duration = float64(c.Duration)
	}
	c.override(s)
	return s.With(agents.Roster(), c.Set...)
}
