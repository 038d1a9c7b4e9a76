package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/skulk-go/skulk/internal/atomicfile"
	"github.com/skulk-go/skulk/sim2d/render"
	"github.com/skulk-go/skulk/sim2d/scenario"
	"github.com/skulk-go/skulk/sim2d/trace"
)

// outputFlags name the files that a run writes.
type outputFlags struct {
	Output string `short:"o" xor:"png" placeholder:"F.png" help:"Where to draw the picture; skulk.png by default."`
	NoPNG  bool   `name:"no-png" xor:"png" help:"Draw no picture."`
	Trace  string `placeholder:"F.jsonl" help:"Write a line of JSON for each agent on each tick."`
}

func (f *outputFlags) picture() string { return cmp.Or(f.Output, "skulk.png") }

// checkNames refuses outputs that would destroy the input or each other.
func (f *outputFlags) checkNames(input string) error {
	if ext := strings.ToLower(filepath.Ext(f.picture())); ext != ".png" && ext != "" {
		return fmt.Errorf("-o %s: the picture is a PNG, so end its name in .png", f.Output)
	}
	switch {
	case f.Trace == "-" || f.Output == "-":
		return errors.New("standard output is for the summary, so name a file in place of -")
	case sameFile(f.Trace, input) || !f.NoPNG && sameFile(f.picture(), input):
		return fmt.Errorf("%s is the input, so name another file to write", input)
	case !f.NoPNG && sameFile(f.Trace, f.picture()):
		return fmt.Errorf("%s is the picture, so name another file for --trace", f.Trace)
	}
	return nil
}

func sameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return a != "" && b != "" && filepath.Clean(a) == filepath.Clean(b) || errA == nil && errB == nil && os.SameFile(first, second)
}

// play runs to the end and writes the files. They are all opened first, so that a bad name costs no waiting,
// and none appears unless the run got to its end.
func (f *outputFlags) play(ctx context.Context, run *scenario.Run, title string) (err error) {
	var film render.Film
	var picture, lines *atomicfile.File
	var observers []scenario.Observer
	if !f.NoPNG {
		if picture, err = atomicfile.Create(f.picture()); err != nil {
			return err
		}
		defer picture.Discard()
		observers = append(observers, film.Observe)
	}
	if f.Trace != "" {
		if lines, err = atomicfile.Create(f.Trace); err != nil {
			return err
		}
		defer lines.Discard()
		observers = append(observers, trace.To(lines))
	}

	if err := run.Play(ctx, observers...); err != nil {
		return err
	}
	if picture != nil {
		if err := cmp.Or(film.EncodePNG(picture, title), picture.Flush()); err != nil {
			return err
		}
	}
	for _, file := range []*atomicfile.File{lines, picture} {
		if file != nil && err == nil {
			err = file.Commit()
		}
	}
	return err
}
