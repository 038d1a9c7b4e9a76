// Package record writes a run to one file, and plays it again.
//
// A recording holds two things. One is all that the run read, with checkpoints, from which [Recording.Replay]
// simulates it again and checks it. The other is what happened, which [Recording.Playback] shows with no simulation,
// in this and every later release.
package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// Recording is an open file. Any number of replays may share it, on any goroutines.
type Recording struct {
	Name     string  // of the scenario or level
	Rate     float64 // ticks a second
	Ticks    int     // that it holds
	CutShort bool    // it has no proper end: its run was killed or is still going, or this is part of a copy

	// OtherRelease is whether a release made it in which agents may act otherwise, so that a Difference is no fault.
	OtherRelease bool

	path   string
	file   io.ReaderAt
	head   head
	level  *level.Level
	source chunk
	files  []chunk
	spans  []span
}

// span is the ticks after one checkpoint, up to the next.
type span struct {
	first, last                    int // the ticks of those checkpoints
	events, steering, state, track chunk
}

// Open opens a recording, and checks all its checksums. An error is one line that starts with the path.
func Open(path string) (*Recording, error) {
	file, err := files.Open(files.OS, path)
	if err != nil {
		return nil, err
	}
	r, err := Read(path, file.(*os.File))
	if err != nil {
		_ = file.Close()
	}
	return r, err
}

// Read is Open for a file that is open already, or in memory. The name is for errors.
func Read(name string, file io.ReaderAt) (*Recording, error) {
	r := &Recording{path: name, file: file}
	if err := r.index(); err != nil {
		return nil, r.named(err)
	}
	return r, nil
}

// Close closes the file, if it can be closed.
func (r *Recording) Close() error {
	if closer, ok := r.file.(io.Closer); ok {
		return closer.Close()
	}
	return nil
}

func (r *Recording) named(err error) error {
	if err == nil {
		return nil
	}
	if failure, ok := errors.AsType[*os.PathError](err); ok {
		return fmt.Errorf("%s: cannot read: %w; name a file on a disk", r.path, failure.Err)
	}
	return fmt.Errorf("%s: %w", r.path, err)
}

func (r *Recording) index() error {
	start := make([]byte, len(magic))
	if _, err := r.file.ReadAt(start, 0); err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	if string(start) != magic {
		return errors.New("not a recording, or damaged at its start; make one with skulk run --record")
	}
	var next span
	for offset, buffer, done := int64(len(magic)), make([]byte, 1<<16), false; !done; {
		c, err := scan(r.file, offset, buffer)
		if r.CutShort = errors.Is(err, errCut); r.CutShort {
			break
		}
		if err == nil {
			err = r.take(c, &next)
		}
		if err != nil {
			return err
		}
		offset, done = offset+headerSize+c.size, c.tag == tagDone
	}
	if len(r.spans) == 0 {
		return errors.New("the recording ends before its first checkpoint; copy it again, or record it again")
	}
	return nil
}

// take takes in a chunk. Next collects the chunks of a span until its track ends it.
func (r *Recording) take(c chunk, next *span) error {
	if (c.tag == tagHead) != (r.head.Version == 0) || c.tag == tagLevel && r.level != nil {
		return c.damaged()
	}
	switch c.tag {
	case tagHead:
		return r.readHead(c)
	case tagLevel:
		content, err := c.content(r.file)
		if r.level = new(level.Level); err != nil || r.level.UnmarshalBinary(content) != nil {
			return c.damaged()
		}
	case tagSource:
		r.source = c
	case tagFiles:
		r.files = append(r.files, c)
	case tagEvents:
		next.events = c
	case tagSteering:
		next.steering = c
	case tagState:
		next.state = c
	case tagTrack:
		if r.level == nil || c.tick < r.Ticks || c.tick == r.Ticks && len(r.spans) > 0 || c.tick-r.Ticks > maxSpanTicks {
			return c.damaged()
		}
		next.first, next.last, next.track = r.Ticks, c.tick, c
		r.spans, r.Ticks, *next = append(r.spans, *next), c.tick, span{}
	case tagDone:
		if c.tick != r.Ticks {
			return c.damaged()
		}
	}
	return nil
}

func (r *Recording) readHead(c chunk) error {
	err := r.decode(c, &r.head)
	switch {
	case r.head.Version > version:
		return fmt.Errorf("the recording has format version %d, and this release reads up to %d; upgrade Skulk", r.head.Version, version)
	case err != nil || r.head.Version < 1 || r.head.Rate < 1e-3:
		return c.damaged()
	}
	r.Name, r.Rate, r.OtherRelease = r.head.Name, r.head.Rate, r.head.Release != sim2d.Release
	return nil
}

// decode reads a chunk of JSON. An absent one changes nothing.
func (r *Recording) decode(c chunk, value any) error {
	content, err := c.content(r.file)
	if err == nil && c != (chunk{}) && (tooManyValues(content) || json.Unmarshal(content, value) != nil) {
		return c.damaged()
	}
	return err
}

// Files returns the files that the run was started from, by the paths that named them. Of a WAD it has the one map.
func (r *Recording) Files() (map[string][]byte, error) {
	kept, err := r.readFiles()
	return kept, r.named(err)
}

func (r *Recording) readFiles() (map[string][]byte, error) {
	kept, room := map[string][]byte{}, int64(maxFileBytes)
	for _, c := range r.files {
		var name string
		content, err := c.contentWithin(r.file, min(room+maxPathBytes, maxChunkBytes))
		content, nameErr := pack.Cut(content, func(c *pack.Coder) { c.Fields(&name) })
		if room -= int64(len(content)); err != nil || nameErr != nil || room < 0 {
			return nil, c.damaged()
		}
		kept[name] = content
	}
	return kept, nil
}

// scenario reads the recorded scenario from the recorded files.
func (r *Recording) scenario() (_ *scenario.Scenario, err error) {
	var stored storedSource
	if err := r.decode(r.source, &stored); err != nil {
		return nil, err
	}
	source := stored.migrated()
	source.Unchecked = source.Unchecked || r.OtherRelease
	if source.Files, err = r.readFiles(); err != nil {
		return nil, err
	}
	r.migrate(source.Files)
	s, err := source.Open()
	if err != nil {
		return nil, err
	}
	s.Level.Name = r.level.Name // the name may have counted a WAD's other maps
	return s, nil
}

// checkpoint returns the state at the end of a span, and its hash.
func (r *Recording) checkpoint(s span) (hash string, state []byte, err error) {
	content, err := s.state.content(r.file)
	if state, hashErr := pack.Cut(content, func(c *pack.Coder) { c.Fields(&hash) }); err == nil && hashErr == nil {
		return hash, state, nil
	}
	return "", nil, r.named(s.state.damaged())
}

// spanOf returns the index of the span in which a tick is made, and 0 for tick 0.
func (r *Recording) spanOf(tick int) int {
	i, _ := slices.BinarySearchFunc(r.spans, tick, func(s span, tick int) int { return cmp.Compare(s.last, tick) })
	return i
}

// reel reads the recorded frames.
type reel struct {
	frame
	recording  *Recording
	span, tick int // of the frame
	rows       rows
}

// turnTo reads the frame of a tick. The next one is the quickest.
func (r *reel) turnTo(tick int) error {
	i := r.recording.spanOf(tick)
	s := r.recording.spans[i]
	if !r.rows.reading || i != r.span || tick < r.tick {
		content, err := s.track.content(r.recording.file)
		if err != nil {
			return r.recording.named(err)
		}
		r.frame, r.span, r.tick, r.rows = frame{}, i, s.first-1, rows{data: content, reading: true}
	}
	for ; r.tick < tick && !r.rows.damaged; r.tick++ {
		r.fields(&r.rows)
	}
	if r.rows.damaged {
		return r.damaged()
	}
	return nil
}

func (r *reel) damaged() error { return r.recording.named(r.recording.spans[r.span].track.damaged()) }
