// Package record writes the frames of a game to one file, and plays them back in this and every later release.
//
// Of a game's watched brains it keeps each percept and state, so that any tick can be explained. The simulator instead
// adds chunks of its own, from which it runs again.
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
	"github.com/skulk-go/skulk/layout"
)

// Head is the content of the first chunk. It may gain fields, and loses none.
type Head struct {
	Version int     `json:"version"` // of the oldest reader that understands the file
	Name    string  `json:"name"`    // of the game, the scenario or the level
	Seed    uint64  `json:"seed"`
	Rate    float64 `json:"rate"` // ticks a second

	// Of a game:
	First   int         `json:"first,omitempty"`   // the tick of the first frame, if the earlier ones were not kept
	Percept *pack.Shape `json:"percept,omitempty"` // of a stored one

	// Of the simulator:
	Hash    string `json:"hash"`    // of the state before the first tick
	Unicode bool   `json:"unicode"` // its text files were read as text.Decode reads them
	Release string `json:"release"` // the sim2d.Release that made it
}

// Recording is an open file. Any number of playbacks may share it, on any goroutines.
type Recording struct {
	Head
	Level    *layout.Level
	Ticks    int  // the last that it holds
	CutShort bool // it has no proper end: its run was killed or is still going, or this is part of a copy
	Spans    []Span

	path   string
	file   io.ReaderAt
	chunks map[string][]Chunk
}

// Span is some ticks that can be read without the others.
type Span struct {
	First, Last int // the first is also the last of the span before
	Chunks      map[string]Chunk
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
	r := &Recording{path: name, file: file, chunks: map[string][]Chunk{}}
	if err := r.index(); err != nil {
		return nil, r.Named(err)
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

// OfGame reports whether a game made the recording, and not the simulator.
func (r *Recording) OfGame() bool { return r.Percept != nil }

// Named puts the file's name before an error, unless that is nil.
func (r *Recording) Named(err error) error {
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
	next := map[string]Chunk{}
	for offset, buffer, done := int64(len(magic)), make([]byte, 1<<16), false; !done; {
		c, err := scan(r.file, offset, buffer)
		if r.CutShort = errors.Is(err, errCut); r.CutShort {
			break
		}
		if err == nil {
			err = r.take(c)
		}
		if err != nil {
			return err
		}
		if next[c.tag], r.chunks[c.tag] = c, append(r.chunks[c.tag], c); c.tag == tagTrack {
			r.Spans, r.Ticks, next = append(r.Spans, Span{r.Ticks, c.tick, next}), c.tick, map[string]Chunk{}
		}
		offset, done = offset+headerSize+c.size, c.tag == tagDone
	}
	if len(r.Spans) == 0 {
		return errors.New("the recording ends before its first checkpoint; copy it again, or record it again")
	}
	return nil
}

// take checks a chunk's place in the file, and reads it if it is one of the first two.
func (r *Recording) take(c Chunk) error {
	switch {
	case (c.tag == tagHead) != (r.Version == 0), c.tag == tagLevel && r.Level != nil, c.tag == tagDone && c.tick != r.Ticks:
		return c.Damaged()
	case c.tag == tagHead:
		return r.readHead(c)
	case c.tag == tagLevel:
		content, err := r.Content(c, maxChunkBytes)
		if r.Level = new(layout.Level); err != nil || r.Level.UnmarshalBinary(content) != nil {
			return c.Damaged()
		}
	case c.tag == tagTrack && (r.Level == nil || c.tick < r.Ticks || c.tick == r.Ticks && len(r.Spans) > 0 || c.tick-r.Ticks > maxSpanTicks):
		return c.Damaged()
	}
	return nil
}

func (r *Recording) readHead(c Chunk) error {
	err := r.Decode(c, &r.Head)
	switch r.Ticks = r.First; {
	case r.Version > version:
		return fmt.Errorf("the recording has format version %d, and this release reads up to %d; upgrade Skulk", r.Version, version)
	case err != nil || r.Version < 1 || r.Rate < 1e-3 || r.First < 0:
		return c.Damaged()
	}
	return nil
}

// Chunks returns all that have a tag, in order.
func (r *Recording) Chunks(tag string) []Chunk { return r.chunks[tag] }

// Content inflates a chunk, which counts as damaged if it has over so many bytes.
func (r *Recording) Content(c Chunk, limit int64) ([]byte, error) {
	return c.content(r.file, min(limit, maxChunkBytes))
}

// Decode reads a chunk of JSON. An absent one changes nothing.
func (r *Recording) Decode(c Chunk, value any) error {
	content, err := r.Content(c, maxChunkBytes)
	if err == nil && c != (Chunk{}) && (tooManyValues(content) || json.Unmarshal(content, value) != nil) {
		return c.Damaged()
	}
	return err
}

// SpanOf returns the index of the span in which a tick is made, and 0 for the first tick.
func (r *Recording) SpanOf(tick int) int {
	i, _ := slices.BinarySearchFunc(r.Spans, tick, func(s Span, tick int) int { return cmp.Compare(s.Last, tick) })
	return i
}

// Has returns an error for a tick that the recording does not hold.
func (r *Recording) Has(tick int) error {
	if tick < r.First || tick > r.Ticks {
		return r.Named(fmt.Errorf("has no tick %d; choose from %d to %d", tick, r.First, r.Ticks))
	}
	return nil
}
