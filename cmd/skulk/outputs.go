package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/cmd/internal/cli"
	"github.com/skulk-go/skulk/internal/atomicfile"
	"github.com/skulk-go/skulk/sim2d/record"
	"github.com/skulk-go/skulk/sim2d/render"
	"github.com/skulk-go/skulk/sim2d/scenario"
	"github.com/skulk-go/skulk/sim2d/trace"
	"github.com/skulk-go/skulk/sim2d/view"
)

// outputFlags say what a run or a replay prints and writes.
type outputFlags struct {
	JSON   bool   `xor:"stdout" help:"Print the summary as JSON."`
	Output string `short:"o" xor:"png" placeholder:"F.png" help:"Where to draw the picture; skulk.png by default. A name that ends in .gif gets an animation."`
	NoPNG  bool   `name:"no-png" xor:"png" help:"Draw no picture."`
	Trace  string `placeholder:"F.jsonl" help:"Write a line of JSON for each agent on each tick."`
	Record string `placeholder:"F.skr" help:"Write a recording, for skulk replay."`
	HTML   string `name:"html" placeholder:"F.html" help:"Write a page that plays the run in a browser, offline."`
	explainFlags
	excerptFlags

	ofGame bool    // which has no seed and no hash
	lost   float64 // seconds at its start, which it did not keep
}

func (f *outputFlags) picture() string {
	if f.NoPNG {
		return ""
	}
	return cmp.Or(f.Output, "skulk.png")
}

func (f *outputFlags) animated() bool { return strings.EqualFold(filepath.Ext(f.picture()), ".gif") }

// player is a run or a replay.
type player interface {
	Play(context.Context, ...scenario.Observer) error
	Summary() (*scenario.Summary, error)
}

// outputs are the open files of a run. They are all opened first, so that a bad name costs no waiting.
// Only the recording appears before the end, so that it outlives a crash.
type outputs struct {
	*outputFlags
	film                 render.Animation
	page                 view.Page
	picture, lines, html *atomicfile.File
	recording            *atomicfile.Growing
	recorder             *record.Writer
}

// open opens the files. Always defer discard.
func (f *outputFlags) open(run *scenario.Run) (o *outputs, err error) {
	o = &outputs{outputFlags: f}
	if len(f.Agent) > 0 {
		o.film.Lead = f.Agent[0]
	}
	if !f.NoPNG {
		o.picture, err = atomicfile.Create(f.picture())
	}
	if f.Trace != "" && err == nil {
		o.lines, err = atomicfile.Create(f.Trace)
	}
	if f.HTML != "" && err == nil {
		o.page = view.Page{Ticks: run.Ticks, Agents: f.Agent}
		o.html, err = atomicfile.Create(f.HTML)
	}
	if f.Record != "" && err == nil {
		if o.recording, err = atomicfile.Grow(f.Record); err == nil {
			o.recorder, err = record.NewWriter(o.recording, run)
		}
	}
	return o, err
}

func (o *outputs) discard() {
	for _, file := range []*atomicfile.File{o.lines, o.html, o.picture} {
		if file != nil {
			file.Discard()
		}
	}
	if o.recording != nil {
		_ = o.recording.Close() // play reports what matters
	}
}

// observers returns what fills the files. The recording has every tick, or it could not be replayed.
func (o *outputs) observers() (observers []scenario.Observer) {
	if o.recorder != nil {
		observers = append(observers, o.recorder.Observe)
	}
	if o.animated() {
		observers = append(observers, o.narrow(o.film.Observe))
	} else if o.picture != nil {
		observers = append(observers, o.narrow((*render.Film)(&o.film.Film).Observe))
	}
	if o.lines != nil {
		observers = append(observers, o.narrow(trace.To(o.lines, o.Agent...)))
	}
	if o.html != nil {
		observers = append(observers, o.narrow(o.page.Observe))
	}
	return observers
}

// play plays to the end or to Ctrl-C, writes the files and prints the summary. Run is the one that p plays.
func (o *outputs) play(ctx context.Context, p player, run *scenario.Run, title string, first ...scenario.Observer) error {
	first, err := o.explaining(run.World, first)
	if err != nil {
		return err
	}
	ended := p.Play(ctx, append(first, o.observers()...)...)
	if ended != nil {
		if !errors.Is(ended, context.Cause(ctx)) {
			return ended
		}
		ended = fmt.Errorf("%w at %.6g s; the outputs go up to there", cli.ErrInterrupted, run.World.Time())
	}
	if err := o.commit(title); err != nil {
		return err
	}
	return cmp.Or(o.printSummary(p, run, title), ended)
}

func (o *outputs) commit(title string) (err error) {
	if o.recorder != nil {
		err = cmp.Or(o.recorder.Close(), o.recording.Close())
	}
	if o.html != nil && err == nil {
		err = cmp.Or(o.page.EncodeHTML(o.html, title), o.html.Flush())
	}
	if o.picture != nil && err == nil {
		encode := o.film.EncodePNG
		if o.animated() {
			encode = o.film.EncodeGIF
		}
		err = cmp.Or(encode(o.picture, title), o.picture.Flush())
	}
	for _, file := range []*atomicfile.File{o.lines, o.html, o.picture} {
		if file != nil && err == nil {
			err = file.Commit()
		}
	}
	return err
}

func (o *outputs) printSummary(p player, run *scenario.Run, title string) error {
	summary, err := p.Summary()
	if err != nil {
		return err
	}
	summary.Agents = slices.DeleteFunc(summary.Agents, func(r scenario.Result) bool { return !o.shows(r.Name) })
	if o.JSON {
		return json.NewEncoder(os.Stdout).Encode(summary)
	}
	heading := fmt.Sprintf("%.8g s", run.World.Time())
	if o.lost > 0 {
		heading = fmt.Sprintf("%.8g s to %s; the figures count from 0 s", o.lost, heading)
	} else if !o.ofGame {
		heading += fmt.Sprintf(", seed %d, hash %s", summary.Seed, cmp.Or(summary.Hash, "not kept"))
	}
	_, err = fmt.Printf("%s: %s\n\n%s", title, heading, summary.Table())
	if o.picture != nil {
		fmt.Fprintf(os.Stderr, "\ndrew %s\n", o.outputFlags.picture())
	}
	return err
}
