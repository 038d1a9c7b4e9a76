package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/skulk-go/skulk/agents"
	tell "github.com/skulk-go/skulk/inspect/explain"
	"github.com/skulk-go/skulk/internal/atomicfile"
	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/explain"
	"github.com/skulk-go/skulk/sim2d/record"
	"github.com/skulk-go/skulk/sim2d/render"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

type whyCommand struct {
	File string `arg:"" name:"recording" help:"A file from skulk run --record, or from a game."`

	Agent  string  `placeholder:"NAME" help:"The agent to ask about, unless only one has a brain."`
	At     instant `required:"" placeholder:"TIME" help:"The time to ask about, such as 3.2s."`
	Not    string  `placeholder:"BEHAVIOR" help:"Tell what held this behavior back, and what would have had to differ."`
	Full   bool    `help:"Fold no branch of the tree."`
	JSON   bool    `help:"Print it all as JSON."`
	Output string  `short:"o" placeholder:"F.png" help:"Also draw the moment, with the candidates of the agent's picks coloured by score."`
}

func (*whyCommand) Help() string {
	return `To find the time to ask about, read skulk replay --explain.

Examples:

	skulk why fight.skr --agent hunter --at 3.2s
	skulk why fight.skr --agent hunter --at 4s --not jump_out
	skulk why fight.skr --agent sniper --at 2s -o why.png`
}

func (c *whyCommand) Validate() error {
	if ext := filepath.Ext(c.Output); ext != "" && !strings.EqualFold(ext, ".png") {
		return fmt.Errorf("-o %s: the picture is a PNG, so end its name in .png", c.Output)
	}
	return pictureTarget(c.Output).check([]string{c.File})
}

func (c *whyCommand) Run() error {
	recording, err := record.Open(c.File)
	if err != nil {
		return err
	}
	defer recording.Close()
	warnIfCut(c.File, recording)
	report, err := c.ask(recording)
	if err == nil && c.Output != "" {
		err = c.draw(recording, report)
	}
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
	if tick <= recording.First {
		return nil, fmt.Errorf("--at %gs is before the start, at %.8g s; choose a later time", c.At, float64(recording.First+1)/recording.Rate)
	}
	if err := c.chooseAgent(ctx, recording, tick); err != nil {
		return nil, err
	}
	if !recording.OfGame() && !outdated(ctx, c.File, recording, tick, 0) {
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
	if !recording.OfGame() {
		fmt.Fprintln(os.Stderr, "so this is only what the recording holds")
	}
	stored, err := recording.Playback()
	if err != nil {
		return nil, err
	}
	return explain.At(ctx, stored, tick, c.Agent, c.Not)
}

// chooseAgent fills in --agent if only one agent has decided anything by a tick.
func (c *whyCommand) chooseAgent(ctx context.Context, recording *record.Recording, tick int) error {
	if c.Agent != "" {
		return nil
	}
	stored, err := recording.Playback()
	if err == nil {
		err = stored.Seek(ctx, tick)
	}
	if err != nil {
		return err
	}
	var names []string
	for _, agent := range stored.World.Agents() {
		if len(agent.Explanation.Levels) > 0 {
			names = append(names, agent.Name)
		}
	}
	switch len(names) {
	case 0:
		return fmt.Errorf("no agent has a brain at %gs, so there is nothing to explain", c.At)
	case 1:
		c.Agent = names[0]
		return nil
	}
	return fmt.Errorf("several agents have a brain; give --agent one of %s", spell.List(names))
}

// draw shows the candidates as they were at the moment, and the paths that led up to it.
func (c *whyCommand) draw(recording *record.Recording, report *explain.Report) error {
	const leadUp = 3 // seconds
	read, err := recordedSources(c.File, recording)
	if err == nil {
		err = files.Spare(read, c.Output)
	}
	if err != nil {
		return err
	}
	stored, err := recording.Playback()
	if err != nil {
		return err
	}
	ctx, film := context.Background(), render.Film{Lead: c.Agent, Queries: report.Queries}
	stored.Ticks = report.Tick
	if err := cmp.Or(stored.Seek(ctx, max((c.At-leadUp).tick(recording.Rate)-1, recording.First)), stored.Play(ctx, film.Observe)); err != nil {
		return err
	}
	picture, err := atomicfile.Create(c.Output)
	if err != nil {
		return err
	}
	defer picture.Discard()
	if err := film.EncodePNG(picture, fmt.Sprintf("%s: %s at %.6g s", recording.Name, c.Agent, report.Time)); err != nil {
		return err
	}
	if len(report.Queries) == 0 {
		fmt.Fprintf(os.Stderr, "%s shows no candidates, as no pick of %s is known to be at work then\n", c.Output, c.Agent)
	}
	return picture.Commit()
}

// explainFlags add the log of decisions to the outputs of a run or a replay.
type explainFlags struct {
	Explain bool `xor:"stdout" help:"Print a log of decisions: what each agent sensed, tried and chose, and why."`

	explained int // the last tick in the log; a replay that goes astray plays the recording after it
}

// warmUp returns the tick after which a replay must be watched.
func (f *outputFlags) warmUp(rate float64) int {
	if f.Explain {
		return (f.From - tell.Hindsight).tick(rate) - 1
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
