package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/internal/sheet"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/perception"
)

type evalCommand struct {
	File     string  `arg:"" help:"The .grl file."`
	Behavior string  `placeholder:"NAME" help:"Which to run. Default: the only one that no other calls."`
	Dt       seconds `default:"0.1" help:"The length of a tick, in seconds or as in 50ms, unless there is a column dt."`
	Seed     uint64  `default:"1" help:"The seed of random()."`
}

func (evalCommand) Help() string {
	return `Reads CSV from standard input, and prints vector.x,vector.y,action,activation,leader for each row.

Columns name inputs, parameters or what the agent knows: ammo, goal.x, ranges.0, enemy.visible, rays.0.distance, dt. What has no column is zero, or a parameter's default. A column of remarks is skipped. Empty cells at the end of a list shorten it. Actions are joined with +.

Example:

    printf 'ammo,self.hidden\n3,false\n0,true\n' | grlc eval guard.grl --behavior guard`
}

// seconds is a flag that is a time above zero.
type seconds float64

func (s *seconds) UnmarshalText(written []byte) error {
	x, ok := text.Time(string(written))
	if !ok || x <= 0 {
		return fmt.Errorf("%q is not a time above 0, such as 0.05 or 50ms", written)
	}
	*s = seconds(x)
	return nil
}

func (c evalCommand) Run() error {
	program, err := grl.Load(c.File)
	if err != nil {
		return err
	}
	network, err := program.Network(c.Behavior)
	if err != nil && c.Behavior == "" && len(program.Behaviors()) > 1 {
		return fmt.Errorf("%w with --behavior", err)
	} else if err != nil {
		return err
	}
	table, err := sheet.Read("stdin", os.Stdin)
	if err != nil {
		return err
	}
	results, warnings, err := c.play(network, table)
	if err != nil {
		return err
	}
	for _, warning := range warnings {
		fmt.Fprintln(os.Stderr, warning)
	}
	if _, err := os.Stdout.Write(results); err != nil {
		return fmt.Errorf("cannot write the results: %w", err)
	}
	return nil
}

// play runs every row before anything is printed, so that a bad row leaves no output.
func (c evalCommand) play(network *grl.Network, table *sheet.Sheet) (results []byte, warnings []error, err error) {
	percept := &perception.Percept{Dt: float64(c.Dt), Seed: c.Seed}
	feed, err := newFeed(table, network, percept)
	if err != nil {
		return nil, nil, err
	}
	out := bytes.NewBufferString("vector.x,vector.y,action,activation,leader\n")
	var why behaviors.Explanation
	faulty := map[string]bool{}
	for _, row := range table.Rows {
		if err := feed.read(row); err != nil {
			return nil, nil, err
		}
		move := feed.brain.Propose(percept)
		feed.brain.Explain(&why)
		percept.Tick++
		// Adding 0 turns -0 into 0. No name holds a comma or a quote.
		fmt.Fprintf(out, "%v,%v,%s,%v,%s\n", move.Vector[0]+0, move.Vector[1]+0, strings.Join(move.Action.AppendNames(nil), "+"), move.Activation, why.Leader)
		for _, level := range why.Levels {
			if level.Faulty && !faulty[level.Name] {
				faulty[level.Name] = true
				warnings = append(warnings, table.Errorf(row, "warning: %s proposed NaN or infinity, which counts as idle", level.Name))
			}
		}
	}
	return out.Bytes(), append(feed.warnings, warnings...), nil
}
