// Command skulk runs agents on a level and draws the fight.
package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/skulk-go/skulk/cmd/internal/cli"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d/level"
)

type commands struct {
	cli.VersionFlag

	Run    runCommand    `cmd:"" help:"Simulate a fight, print a summary and draw it."`
	Replay replayCommand `cmd:"" help:"Run a recording again, and check that it comes out the same."`
	Why    whyCommand    `cmd:"" help:"Tell why an agent of a recording did what it did, or why not something else."`
	Watch  watchCommand  `cmd:"" help:"Show a fight live in a browser, to play and to tune."`
	Batch  batchCommand  `cmd:"" help:"Run a scenario over many seeds and settings, into a CSV file."`
	Report reportCommand `cmd:"" help:"Compare the runs of a batch, plot them and list the worst."`
	Probe  probeCommand  `cmd:"" help:"Ask a level one question for each row of CSV."`
}

// levelFlags go wherever a level is named.
type levelFlags struct {
	Map   string `placeholder:"NAME" help:"The level inside a WAD or an LDtk project, such as E1M1."`
	Solid string `placeholder:"RULE" help:"What counts as a wall: layer=Walls (Tiled), 'intgrid Ground=1' (LDtk), 'occupancy>0.65' (ROS) or chars=@OT (grids)."`
	Metre metre  `placeholder:"UNITS" help:"Level units in a metre, if not the format's own."`
}

func (f levelFlags) options() level.Options {
	return level.Options{Map: f.Map, Solid: f.Solid, Metre: float64(f.Metre)}
}

// metre refuses 0, which level.Options would take for the default.
type metre float64

func (m *metre) UnmarshalText(written []byte) error {
	units, ok := text.Number(string(written))
	if !ok || units <= 0 {
		return fmt.Errorf("%s is no length; write a number above 0", text.Quote(string(written)))
	}
	*m = metre(units)
	return nil
}

func printNotes(notes []string) {
	for _, note := range notes {
		fmt.Fprintln(os.Stderr, note)
	}
}

func main() {
	command := cli.Parse("skulk", &commands{}, kong.Vars{"probes": strings.Join(probes().Kinds(), ", ")},
		kong.Description("Runs agents on a level and draws the fight.\n\nExample: skulk run freedoom1.wad --map E1M1"))
	cli.Run(command)
}
