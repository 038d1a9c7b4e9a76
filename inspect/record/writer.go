package record

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/json"
	"errors"
	"io"
	"reflect"
	"slices"

	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/perception"
)

// A span is what a seek has to go through, and what a killed run can lose.
const (
	spanTicks     = 300
	gameSpanTicks = 60     // fewer, since packing one holds up a frame of the game
	spanPoses     = 60_000 // ticks times bodies, which shortens the spans of a crowd
	maxSpanTicks  = 1 << 16
)

// Writer records frames. It writes after the first tick and at the end of each span, so its output needs no buffer.
type Writer struct {
	// Keep is how many of the latest ticks it holds on to for Excerpt, at the least.
	Keep int
	// Checkpoint, unless nil, is called at the end of each span, to Add chunks to it.
	Checkpoint func() error

	out    io.Writer // or nil
	head   Head
	packer packer
	camera *camera
	err    error
	lost   error // of out, which does not stop it from keeping ticks

	first, tick  int // of the span in hand, and of its last frame
	track, minds rows

	// Of a game:
	mindOf   func(index int) *Mind
	stored   []mindRows
	dossiers map[string]int
	lasting  []byte // the chunks that every excerpt needs
	kept     []keptSpan
}

type keptSpan struct {
	first, last int
	chunks      []byte
}

// NewWriter starts to record from a frame. MindOf, unless nil, gives what is to be kept of each body's brain. Out may be nil.
func NewWriter(out io.Writer, f *frame.Frame, head Head, mindOf func(index int) *Mind) (*Writer, error) {
	w := &Writer{out: out, head: head, tick: f.Tick, mindOf: mindOf, dossiers: map[string]int{"": 0}}
	w.head.Version, w.head.Seed, w.head.Rate, w.head.First = 1, f.Seed, f.Rate, f.Tick
	level, err := f.Level.MarshalBinary()
	if w.camera = newCamera(f.Level.Walls, false); mindOf != nil && err == nil {
		var read layout.Level // a game's own walls may come back otherwise, and the difference is then kept as edits
		err, w.packer.effort = read.UnmarshalBinary(level), flate.BestSpeed
		w.camera, w.head.Version, w.head.Percept = newCamera(read.Walls, true), version, new(pack.ShapeOf(reflect.TypeFor[perception.Snapshot]()))
	}
	w.err = cmp.Or(err, w.head.open(&w.packer))
	w.addLasting(tagLevel, level)
	w.take(f)
	w.beginSpan()
	return w, w.err
}

func (h Head) open(p *packer) error {
	content, err := json.Marshal(h)
	p.out.WriteString(magic)
	return cmp.Or(err, p.add(tagHead, h.First, content))
}

// Observe records a frame. It must see every one. After an error it writes no more.
func (w *Writer) Observe(f *frame.Frame) error {
	if w.tick++; f.Tick != w.tick {
		w.err = cmp.Or(w.err, errors.New("the recording missed a tick; call Observe once after each"))
	}
	if w.err != nil {
		return w.err
	}
	w.take(f)
	w.camera.takeWays(f)
	w.addFrame()
	if ticks := w.tick - w.first; ticks >= spanTicks || ticks >= gameSpanTicks && w.mindOf != nil || ticks*len(f.Bodies) >= spanPoses {
		w.endSpan()
		w.beginSpan()
	}
	return w.send()
}

func (w *Writer) take(f *frame.Frame) {
	if w.camera.take(f); w.mindOf == nil {
		return
	}
	w.stored = resized(w.stored, len(f.Bodies))
	for i := range w.stored {
		mind := w.mindOf(i)
		if mind.numbered != mind.dossier { // which spares hashing its text on every tick
			if _, known := w.dossiers[mind.dossier]; !known {
				w.dossiers[mind.dossier] = len(w.dossiers)
				w.addLasting(tagDossier, []byte(mind.dossier))
			}
			mind.numbered, mind.number = mind.dossier, w.dossiers[mind.dossier]
		}
		w.stored[i].store(f.Bodies[i].ID, mind)
	}
}

func (w *Writer) addFrame() {
	if w.camera.fields(&w.track); w.mindOf != nil {
		mindsFields(&w.minds, &w.stored)
	}
}

// Close ends the recording, but does not close what it is written to.
func (w *Writer) Close() error {
	if w.tick > w.first || w.tick == w.head.First {
		w.endSpan()
		w.first = w.tick
	}
	w.Add(tagDone, nil)
	err := w.send()
	w.err = cmp.Or(w.err, errClosed)
	return err
}

var errClosed = errors.New("the recording is closed")

// beginSpan repeats the last frame, so that each span can be read alone.
func (w *Writer) beginSpan() {
	w.first = w.tick
	w.track, w.minds = rows{data: w.track.data[:0], numbers: map[string]uint64{}}, rows{data: w.minds.data[:0]}
	w.addFrame()
}

func (w *Writer) endSpan() {
	if w.Checkpoint != nil && w.err == nil {
		w.err = cmp.Or(w.Checkpoint(), w.err)
	}
	start := w.packer.out.Len()
	if w.err = cmp.Or(w.err, w.packSpan(&w.packer)); w.Keep > 0 {
		w.kept = append(slices.DeleteFunc(w.kept, func(s keptSpan) bool { return s.last <= w.tick-w.Keep }),
			keptSpan{w.first, w.tick, bytes.Clone(w.packer.out.Bytes()[start:])})
	}
}

func (w *Writer) packSpan(p *packer) (err error) {
	if w.track.damaged || w.minds.damaged {
		return errors.New("cannot record the run: it has too many bodies and behaviors, or a shot whose shooter or victim is no body")
	}
	if w.mindOf != nil {
		err = p.add(tagMinds, w.tick, w.minds.data)
	}
	return cmp.Or(err, p.add(tagTrack, w.tick, w.track.data))
}

// Excerpt returns a recording of the ticks that it has kept, from the span that holds one of them on.
func (w *Writer) Excerpt(from int) ([]byte, error) {
	spans, head := slices.DeleteFunc(slices.Clone(w.kept), func(s keptSpan) bool { return s.last <= from && s.last < w.tick }), w.head
	if head.First = w.first; len(spans) > 0 {
		head.First = spans[0].first
	}
	p := packer{effort: w.packer.effort}
	err := head.open(&p)
	p.out.Write(w.lasting)
	for _, s := range spans {
		p.out.Write(s.chunks)
	}
	if w.tick > w.first || len(spans) == 0 {
		err = cmp.Or(err, w.packSpan(&p))
	}
	if !errors.Is(w.err, errClosed) {
		err = cmp.Or(w.err, err)
	}
	err = cmp.Or(err, p.add(tagDone, w.tick, nil))
	return p.out.Bytes(), err
}

// Add adds a chunk of the caller's own. Any error is that of the next Observe or Close.
func (w *Writer) Add(tag string, content []byte) {
	if w.err == nil {
		w.err = w.packer.add(tag, w.tick, content)
	}
}

// AddJSON is Add for a value that Recording.Decode is to read.
func (w *Writer) AddJSON(tag string, value any) {
	content, err := json.Marshal(value)
	if tooManyValues(content) {
		err = errors.New("cannot record so many outside events between two checkpoints; apply fewer")
	}
	w.err = cmp.Or(w.err, err)
	w.Add(tag, content)
}

func (w *Writer) addLasting(tag string, content []byte) {
	start := w.packer.out.Len()
	if w.Add(tag, content); w.mindOf != nil {
		w.lasting = append(w.lasting, w.packer.out.Bytes()[start:]...)
	}
}

func (w *Writer) send() error {
	if w.err == nil && w.lost == nil && w.out != nil {
		_, w.lost = w.packer.out.WriteTo(w.out)
	}
	w.packer.out.Reset()
	return cmp.Or(w.lost, w.err)
}
