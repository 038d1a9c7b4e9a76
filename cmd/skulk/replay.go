package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"strings"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/cmd/internal/cli"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/internal/atomicfile"
	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/record"
)

type replayCommand struct {
	File string `arg:"" name:"recording" help:"A file from skulk run --record, or from a game."`

	With    []string `sep:"none" placeholder:"F.grl" help:"Use this file in place of the recorded one of its name, or of the kinds that it has behaviors for. Repeat it for several."`
	Stored  bool     `help:"Simulate and check nothing: show what the recording says happened."`
	Workers uint16   `placeholder:"N" help:"Goroutines that think; one for each CPU by default. It changes no result."`
	outputFlags
}

func (*replayCommand) Help() string {
	return `If the run comes out differently, it names the first tick and agent that differ, and exits with status 1.
If that is because another release made the recording, it says so, shows what was recorded, and exits with status 0.

Examples:

	skulk replay fight.skr
	skulk replay fight.skr --with skaarj.grl --no-png
	skulk replay fight.skr --from 12s --to 15s --agent hunter --trace hunter.jsonl`
}

func (c *replayCommand) Validate() error {
	if c.Stored && c.anew() {
		return errors.New("--stored simulates nothing, so it cannot go with --with or --record")
	}
	return c.check(append([]string{c.File}, c.With...)...)
}

// anew reports whether the outputs are to show the new run even if it differs, and not the recorded one.
func (c *replayCommand) anew() bool { return len(c.With) > 0 || c.Record != "" }

func (c *replayCommand) Run() error {
	recording, err := record.Open(c.File)
	if err != nil {
		return err
	}
	defer recording.Close()
	if err := c.spareSources(recording); err != nil {
		return err
	}
	ctx, stop := cli.Interruptible()
	defer stop()

	stored, err := recording.Playback()
	if err != nil {
		return err
	}
	if c.To > 0 && instant(c.To).tick(recording.Rate) <= recording.First {
		return fmt.Errorf("--to %gs is before the start, at %.8g s; choose a later time", c.To, float64(recording.First+1)/recording.Rate)
	}
	if err := cmp.Or(c.cut(stored.Run), stored.Seek(context.Background(), stored.Ticks)); err != nil {
		return err
	}
	if err := c.checkAgents(stored.World); err != nil { // at the end, since bodies may come in mid-run
		return err
	}
	warnIfCut(c.File, recording)
	c.ofGame, c.lost = recording.OfGame(), float64(recording.First)/recording.Rate
	if c.ofGame && c.anew() {
		return fmt.Errorf("%s: a game made it, so it cannot be simulated; leave out --with and --record", c.File)
	}
	if c.Stored || recording.OfGame() {
		return c.show(ctx, stored, recording.Name)
	}
	if outdated(ctx, c.File, recording, stored.Ticks, int(c.Workers)) && len(c.With) == 0 {
		fmt.Fprintln(os.Stderr, "the outputs show the run as it was recorded")
		return c.showAndCopy(ctx, stored, recording.Name)
	}

	replay, failure := recording.Replay(agents.Roster(), int(c.Workers))
	if failure == nil {
		replay.Ticks = stored.Ticks
		err := c.show(ctx, replay, recording.Name)
		if replay.Difference == nil && err == nil {
			c.confirm(replay, recording)
			return nil
		}
		if replay.Difference == nil || err != nil && !errors.Is(err, replay.Difference) {
			return errors.Join(c.difference(replay), err)
		}
		failure = c.difference(replay)
	}
	if c.anew() {
		return failure
	}
	if err := c.show(ctx, stored, recording.Name); err != nil {
		return errors.Join(failure, err)
	}
	return fmt.Errorf("%w\nthe outputs show the run as it was recorded", failure)
}

// outdated reports whether another release made a recording that this one cannot repeat up to a tick, and says so.
func outdated(ctx context.Context, path string, recording *record.Recording, ticks, workers int) bool {
	if !recording.OtherRelease {
		return false
	}
	replay, err := recording.Replay(agents.Roster(), workers)
	if err == nil {
		same := func(*sim2d.World) error {
			if replay.Difference != nil {
				return fmt.Errorf("%s: %w", path, replay.Difference)
			}
			return nil
		}
		replay.Ticks = ticks
		err = cmp.Or(replay.Play(ctx, same), same(nil))
	}
	if err == nil || ctx.Err() != nil {
		return false
	}
	fmt.Fprintf(os.Stderr, "%s: another release made the recording, and this one does not repeat it (%s)\n", path, strings.TrimPrefix(err.Error(), path+": "))
	return true
}

// showAndCopy shows a playback. That cannot be recorded anew, so --record gets a copy of the file.
func (c *replayCommand) showAndCopy(ctx context.Context, stored *record.Replay, title string) error {
	target := c.Record
	if c.Record = ""; target == "" {
		return c.show(ctx, stored, title)
	}
	original, err := files.Open(files.OS, c.File)
	if err != nil {
		return err
	}
	defer original.Close()
	duplicate, err := atomicfile.Create(target)
	if err != nil {
		return err
	}
	defer duplicate.Discard()
	if _, err := io.Copy(duplicate, original); err != nil {
		return err
	}
	if err := c.show(ctx, stored, title); err != nil {
		return err
	}
	return duplicate.Commit()
}

// recordedSources returns the files that the recording at a path was made from.
func recordedSources(path string, recording *record.Recording) (map[string][]byte, error) {
	recorded, err := recording.Files()
	read := maps.Clone(recorded)
	for name, content := range recorded { // it may have been made in its own folder, and the file edited since
		read[files.Beside(files.OS, path, name)] = content
	}
	return read, err
}

// spareSources refuses to write over a file that the recording was made from, or that --with brings in.
func (c *replayCommand) spareSources(recording *record.Recording) error {
	read, err := recordedSources(c.File, recording)
	if err != nil {
		return err
	}
	for _, file := range c.With {
		_, _ = grl.LoadWith(file, func(path string) (_ []byte, err error) { // Swap reports its mistakes
			read[path], err = files.ReadSource(path)
			return read[path], err
		})
	}
	return c.spare(read)
}

func warnIfCut(path string, recording *record.Recording) {
	if recording.CutShort {
		fmt.Fprintf(os.Stderr, "%s ends early, as if its run was killed; it is good up to %.8g s\n", path, float64(recording.Ticks)/recording.Rate)
	}
}

// show plays from --from, and writes the outputs. Unless they are to be anew, a difference stops it and leaves none.
func (c *replayCommand) show(ctx context.Context, replay *record.Replay, title string) error {
	if c.Record == "" && len(c.With) == 0 { // else every tick is needed
		err := replay.Seek(ctx, min(max(c.warmUp(replay.World.Rate()), replay.First), replay.Ticks))
		if err != nil && ctx.Err() == nil {
			return err
		}
	}
	out, err := c.open(replay.Run)
	defer out.discard()
	if err == nil && len(c.With) > 0 {
		err = replay.Swap(c.With...)
	}
	if err != nil {
		return err
	}
	return out.play(ctx, replay, replay.Run, title, func(*sim2d.World) error {
		if replay.Difference != nil && !c.anew() {
			return replay.Difference
		}
		return nil
	})
}

func (c *replayCommand) difference(replay *record.Replay) error {
	switch {
	case replay.Difference == nil:
		return nil
	case replay.CheckedFrom > 0:
		return fmt.Errorf("%s: %w (checked from tick %d; without --from it may differ sooner)", c.File, replay.Difference, replay.CheckedFrom+1)
	}
	return fmt.Errorf("%s: %w", c.File, replay.Difference)
}

func (c *replayCommand) confirm(replay *record.Replay, recording *record.Recording) {
	verdict := "are as recorded, bit for bit"
	if !replay.Exact && len(c.With) == 0 && !recording.OtherRelease {
		verdict += ", though the agents' inner state is not"
	}
	fmt.Fprintf(os.Stderr, "%s: ticks %d to %d %s\n", c.File, min(replay.CheckedFrom+1, replay.Ticks), replay.World.Tick(), verdict)
}
