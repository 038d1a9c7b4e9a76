package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/cmd/internal/cli"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d/batch"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

type batchCommand struct {
	opening  `set:"builtIn=the demo"`
	Seeds    string   `required:"" placeholder:"1-1000" help:"Ranges and lists, such as 1-100,250."`
	Output   string   `required:"" short:"o" placeholder:"R.csv" help:"The results. If the file is there, only the runs that it lacks are made."`
	Set      []string `sep:"none" placeholder:"AGENT.KEY=A,B" help:"Values for a param, an input or a key of an agent. Several of these make a grid."`
	Shard    shard    `placeholder:"I/N" help:"Make only part I, from 1 to N, of the runs."`
	Duration duration `placeholder:"TIME" help:"How long each run is, in place of the scenario's."`
	Workers  uint16   `placeholder:"N" help:"Runs at a time; one for each CPU by default. It changes nothing in the file."`
}

func (*batchCommand) Help() string {
	return `Examples:

	skulk batch ambush.yaml --seeds 1-1000 --set hunter.patience=1s,2s,4s -o patience.csv
	skulk batch freedoom1.wad --map E1M1 --seeds 1-1000 --shard 3/8 -o part3.csv`
}

type shard struct{ part, of int }

func (s *shard) UnmarshalText(written []byte) error {
	part, of, _ := strings.Cut(string(written), "/")
	s.part, _ = strconv.Atoi(part)
	s.of, _ = strconv.Atoi(of)
	if s.part < 1 || s.part > s.of {
		return fmt.Errorf("%s is no shard; write I/N with I from 1 to N, such as 3/8", text.Quote(string(written)))
	}
	return nil
}

func (c *batchCommand) plan() batch.Plan {
	return batch.Plan{Seeds: c.Seeds, Set: c.Set, Shard: c.Shard.part, Shards: c.Shard.of, Workers: int(c.Workers), Args: c.runArgs()}
}

func (c *batchCommand) Validate() error {
	switch {
	case c.Seeds == "" || c.Output == "":
		return errors.New("give the seeds and a file for the results, as in --seeds 1-100 -o results.csv")
	case c.Output == "-":
		return errors.New("a batch goes on from what its file holds, so name one in place of -")
	}
	return cmp.Or(c.checkFile(), c.plan().Validate())
}

// runArgs returns what skulk run needs to open the same scenario.
func (c *batchCommand) runArgs() (args []string) {
	add := func(given bool, words ...any) {
		for _, word := range words {
			if given {
				args = append(args, fmt.Sprint(word))
			}
		}
	}
	add(c.File != "", c.File)
	add(c.Map != "", "--map", c.Map)
	add(c.Solid != "", "--solid", c.Solid)
	add(c.Metre != 0, "--metre", c.Metre)
	add(c.Duration != 0, "--duration", fmt.Sprint(c.Duration, "s"))
	add(c.Things, "--things")
	add(c.Skill != 0, "--skill", c.Skill)
	add(c.Fast, "--fast")
	add(c.Awake, "--awake")
	if c.Preset != nil {
		add(true, "--preset", *c.Preset)
	}
	for _, kind := range slices.Sorted(maps.Keys(c.Replace)) {
		add(true, "--replace", kind+"="+c.Replace[kind])
	}
	return args
}

func (c *batchCommand) Run() error {
	s, err := c.load(scenario.Demo, nil, c.Duration)
	if err != nil {
		return err
	}
	ctx, stop := cli.Interruptible()
	defer stop()
	var p progress
	plan := c.plan()
	plan.Progress, plan.Log = p.update, func(line string) { fmt.Fprintln(os.Stderr, line) }
	err = batch.Run(ctx, s, agents.Roster(), plan, c.Output)
	if p.bar != nil {
		_ = p.bar.Clear()
	}
	switch {
	case err == nil:
		printNotes(s.Level.Notes)
		fmt.Fprintf(os.Stderr, "%s has all %d runs, of which %d are new\n", c.Output, p.total, p.done-p.had)
		if seed, err := strconv.ParseUint(c.Seeds, 10, 64); err == nil && seed > 1 {
			fmt.Fprintf(os.Stderr, "--seeds %d is that one seed; for %[1]d of them, write --seeds 1-%[1]d\n", seed)
		}
	case errors.Is(err, context.Cause(ctx)):
		return fmt.Errorf("%w after %d runs; the same command adds the rest to %s", cli.ErrInterrupted, p.done, c.Output)
	}
	return err
}

// progress counts runs, and shows a bar of the new ones if standard error is a terminal.
type progress struct {
	had, done, total uint64
	started          bool
	bar              *progressbar.ProgressBar
}

func (p *progress) update(done, total uint64) {
	if !p.started {
		p.started, p.had = true, done
		if done < total && term.IsTerminal(int(os.Stderr.Fd())) {
			p.bar = progressbar.NewOptions64(int64(total-done), progressbar.OptionSetWriter(os.Stderr), progressbar.OptionShowCount(),
				progressbar.OptionShowIts(), progressbar.OptionSetItsString("runs"), progressbar.OptionSetWidth(24),
				progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionSetRenderBlankState(true))
		}
	}
	if p.done, p.total = done, total; p.bar != nil {
		_ = p.bar.Set64(int64(done - p.had)) // a bar that cannot be drawn spoils no run
	}
}
