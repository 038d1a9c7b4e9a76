package record

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	tape "github.com/skulk-go/skulk/inspect/record"
	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// Writer records a run. Pass its Observe to Run.Play, and then call Close.
type Writer struct {
	tape             *tape.Writer
	world            *sim2d.World
	events, steering [][]scenario.Event // of the span in hand, as they were applied together
}

// NewWriter starts to record a run that has had no tick and no event, and takes over its Applied.
// It writes to out after the first tick and at each checkpoint, so out needs no buffer.
func NewWriter(out io.Writer, run *scenario.Run) (*Writer, error) {
	source, w := run.Source(), &Writer{world: run.World}
	switch {
	case source.File == "":
		return nil, errors.New("cannot record a scenario that was made in code; get it from scenario.Open, Load or Parse")
	case w.world.Tick() > 0:
		return nil, errors.New("cannot record a run that has begun; start to record before its first tick")
	}
	hash, err := w.world.Hash()
	if err == nil {
		w.tape, err = tape.NewWriter(out, w.world.Frame(), tape.Head{Name: source.Name, Hash: hash, Unicode: true, Release: sim2d.Release}, nil)
	}
	if err != nil {
		return nil, err
	}
	w.tape.AddJSON(tagSource, source)
	total := 0
	for _, name := range slices.Sorted(maps.Keys(source.Files)) {
		if total += len(source.Files[name]); total > maxFileBytes {
			return nil, fmt.Errorf("cannot record a run that reads over %d MiB; use a smaller level", maxFileBytes>>20)
		}
		file, _ := pack.Append(nil, func(c *pack.Coder) { c.Fields(&name) }) // a text cannot fail
		w.tape.Add(tagFiles, append(file, source.Files[name]...))
	}
	run.Applied, w.tape.Checkpoint = w.note, w.checkpoint
	return w, nil
}

// note keeps steering apart, because a seek needs only its own span's: the checkpoint has the rest.
func (w *Writer) note(events []scenario.Event) {
	steers := func(e scenario.Event) bool { return e.Steer != nil }
	if lasting := slices.DeleteFunc(slices.Clone(events), steers); len(lasting) > 0 {
		w.events = append(w.events, lasting)
	}
	for _, e := range events {
		if steers(e) {
			steer := *e.Steer // the caller may use its own again
			steer.Actions, e.Steer = slices.Clone(steer.Actions), &steer
			w.steering = append(w.steering, []scenario.Event{e})
		}
	}
}

// Observe records the last tick. It must see every one. After an error it records no more.
func (w *Writer) Observe(world *sim2d.World) error {
	if world != w.world {
		return errors.New("the recording is of another world; make a writer for each run")
	}
	return w.tape.Observe(world.Frame())
}

// Close ends the recording, but does not close what it is written to.
func (w *Writer) Close() error { return w.tape.Close() }

func (w *Writer) checkpoint() error {
	if len(w.events) > 0 {
		w.tape.AddJSON(tagEvents, w.events)
	}
	if len(w.steering) > 0 {
		w.tape.AddJSON(tagSteering, w.steering)
	}
	w.events, w.steering = nil, nil
	hash, hashErr := w.world.Hash()
	state, _ := pack.Append(nil, func(c *pack.Coder) { c.Fields(&hash) })
	state, err := w.world.AppendState(state)
	w.tape.Add(tagState, state)
	return cmp.Or(hashErr, err)
}
