package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// A span, the ticks from one checkpoint to the next, is what a seek has to simulate and a killed run can lose.
const (
	spanTicks    = 300
	spanPoses    = 60_000 // ticks times bodies, which shortens the spans of a crowd
	maxSpanTicks = 1 << 16
)

// head is the content of the first chunk. It may gain fields, and loses none.
type head struct {
	Version int     `json:"version"` // of the oldest reader that understands the file
	Name    string  `json:"name"`
	Seed    uint64  `json:"seed"`
	Rate    float64 `json:"rate"`
	Hash    string  `json:"hash"`    // of the state before the first tick
	Unicode bool    `json:"unicode"` // its text files were read as text.Decode reads them; see migrate
	Release string  `json:"release"` // the sim2d.Release that made it
}

// Writer records a run. Pass its Observe to Run.Play, and then call Close.
type Writer struct {
	out    io.Writer
	world  *sim2d.World
	packer packer
	camera *camera
	err    error

	first, tick      int // of the span in hand, and of its last frame
	track            rows
	events, steering [][]scenario.Event // as they were applied together
}

// NewWriter starts to record a run that has had no tick and no event, and takes over its Applied.
// It writes to out after the first tick and at each checkpoint, so out needs no buffer.
func NewWriter(out io.Writer, run *scenario.Run) (*Writer, error) {
	source, world := run.Source(), run.World
	switch {
	case source.File == "":
		return nil, errors.New("cannot record a scenario that was made in code; get it from scenario.Open, Load or Parse")
	case world.Tick() > 0:
		return nil, errors.New("cannot record a run that has begun; start to record before its first tick")
	}
	w := &Writer{out: out, world: world, camera: newCamera()}
	w.packer.out.WriteString(magic)
	hash, err := world.Hash()
	w.err = err
	w.addJSON(tagHead, head{version, source.Name, world.Seed(), world.Rate(), hash, true, sim2d.Release})
	level, err := world.Level().MarshalBinary()
	w.add(tagLevel, level, err)
	w.addJSON(tagSource, source)
	total := 0
	for _, name := range slices.Sorted(maps.Keys(source.Files)) {
		if total += len(source.Files[name]); total > maxFileBytes {
			return nil, fmt.Errorf("cannot record a run that reads over %d MiB; use a smaller level", maxFileBytes>>20)
		}
		file, err := pack.Append(nil, func(c *pack.Coder) { c.Fields(&name) })
		w.add(tagFiles, append(file, source.Files[name]...), err)
	}
	if w.err != nil {
		return nil, w.err
	}
	run.Applied = w.note
	w.camera.take(world)
	w.beginSpan()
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
	if w.tick++; world != w.world || world.Tick() != w.tick {
		w.err = cmp.Or(w.err, errors.New("the recording missed a tick; call Observe once after each"))
	}
	if w.err != nil {
		return w.err
	}
	w.camera.take(world)
	w.camera.takeWays(world)
	w.camera.fields(&w.track)
	if ticks := w.tick - w.first; ticks >= spanTicks || ticks*len(world.Bodies()) >= spanPoses {
		w.endSpan()
		w.beginSpan()
	}
	return w.send()
}

// Close ends the recording, but does not close what it is written to.
func (w *Writer) Close() error {
	if w.tick > w.first || w.tick == 0 {
		w.endSpan()
	}
	w.add(tagDone, nil, nil)
	err := w.send()
	w.err = cmp.Or(err, errors.New("the recording is closed"))
	return err
}

// beginSpan repeats the last frame, so that each span can be read alone.
func (w *Writer) beginSpan() {
	w.first, w.events, w.steering = w.tick, nil, nil
	w.track = rows{data: w.track.data[:0], numbers: map[string]uint64{}}
	w.camera.fields(&w.track)
}

func (w *Writer) endSpan() {
	if w.track.damaged {
		w.err = cmp.Or(w.err, errors.New("cannot record the run: it has too many bodies and behaviors, or a shot whose shooter or victim is no body"))
	}
	if len(w.events) > 0 {
		w.addJSON(tagEvents, w.events)
	}
	if len(w.steering) > 0 {
		w.addJSON(tagSteering, w.steering)
	}
	hash, hashErr := w.world.Hash()
	state, _ := pack.Append(nil, func(c *pack.Coder) { c.Fields(&hash) })
	state, err := w.world.AppendState(state)
	w.add(tagState, state, cmp.Or(hashErr, err))
	w.add(tagTrack, w.track.data, nil)
}

func (w *Writer) addJSON(tag string, value any) {
	content, err := json.Marshal(value)
	if tooManyValues(content) {
		err = errors.New("cannot record so many outside events between two checkpoints; apply fewer")
	}
	w.add(tag, content, err)
}

// add frames a chunk, unless making its content or anything before it failed.
func (w *Writer) add(tag string, content []byte, err error) {
	if w.err = cmp.Or(w.err, err); w.err == nil {
		w.err = w.packer.add(tag, w.tick, content)
	}
}

func (w *Writer) send() error {
	if w.err == nil {
		_, w.err = w.packer.out.WriteTo(w.out)
	}
	return w.err
}
