package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/skulk-go/skulk/internal/atomicfile"
	"github.com/skulk-go/skulk/sim2d/batch"
)

type reportCommand struct {
	Files []string `arg:"" name:"results" help:"A file from skulk batch, or all its shards."`

	Agent   string `placeholder:"NAME" help:"The agent to plot and to rank runs by; the first by default."`
	Metric  string `placeholder:"NAME" help:"What to rank runs by, such as stuck_s or led_s.hide; damage_taken by default."`
	Worst   uint16 `default:"5" placeholder:"N" help:"How many of the worst runs to list; 5 by default."`
	Reverse bool   `help:"List the other end. The worst is the highest, but the lowest of alive, passed, shots and hits."`
	JSON    bool   `help:"Print every agent and metric as JSON."`
	Output  string `short:"o" xor:"png" placeholder:"F.png" help:"Where to draw the plot; report.png by default."`
	NoPNG   bool   `name:"no-png" xor:"png" help:"Draw no plot."`
}

func (*reportCommand) Help() string {
	return `If runs are missing, it reports on the rest and exits with status 1.

Examples:

	skulk report patience.csv
	skulk report part*.csv --agent hunter --metric stuck_s -o stuck.png`
}

func (c *reportCommand) Validate() error {
	c.Output = cmp.Or(c.Output, "report.png")
	if !strings.EqualFold(filepath.Ext(c.Output), ".png") {
		return fmt.Errorf("-o %s: the plot is a PNG, so end its name in .png", c.Output)
	}
	if c.NoPNG {
		return nil
	}
	return pictureTarget(c.Output).check(c.Files)
}

func (c *reportCommand) Run() error {
	report, err := batch.Read(batch.Query{Agent: c.Agent, Metric: c.Metric, Worst: int(c.Worst), Reverse: c.Reverse}, c.Files...)
	if err == nil && !c.NoPNG {
		err = c.draw(report)
	}
	if err != nil {
		return err
	}
	if c.JSON {
		err = json.NewEncoder(os.Stdout).Encode(report)
	} else if _, err = fmt.Print(report); !c.NoPNG {
		fmt.Fprintf(os.Stderr, "\ndrew %s\n", c.Output)
	}
	if printNotes(report.Notes); err == nil && report.Missing > 0 {
		return errors.New("the report lacks those runs; name every shard's file, or run the same skulk batch again")
	}
	return err
}

func (c *reportCommand) draw(report *batch.Report) error {
	file, err := atomicfile.Create(c.Output)
	if err != nil {
		return err
	}
	defer file.Discard()
	if err := report.EncodePNG(file); err != nil {
		return err
	}
	return file.Commit()
}
