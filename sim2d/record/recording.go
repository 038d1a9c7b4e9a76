// Package record writes a simulated run to one file, and plays it again.
//
// Beside what happened, which package [tape] keeps and [Recording.Playback] shows in every later release, it stores all
// that the run read, with checkpoints. From those [Recording.Replay] simulates it again and checks it.
package record

import (
	"io"
	"math"

	tape "github.com/skulk-go/skulk/inspect/record"
	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// The simulator's own chunks. The last three come again for each span.
const (
	tagSource   = "SRCE"
	tagFiles    = "FILE"
	tagEvents   = "EVNT"
	tagSteering = "STER"
	tagState    = "STAT"
)

const (
	maxFileBytes = 512 << 20 // of all that a run read
	maxPathBytes = 64 << 10
)

// Difference is where a simulation leaves its recording.
type Difference = tape.Difference

// Recording is an open file. Any number of replays may share it, on any goroutines.
type Recording struct {
	*tape.Recording

	// OtherRelease is whether a release made it in which agents may act otherwise, so that a Difference is no fault.
	OtherRelease bool
}

// Open opens a recording, and checks all its checksums. An error is one line that starts with the path.
func Open(path string) (*Recording, error) { return simulated(tape.Open(path)) }

// Read is Open for a file that is open already, or in memory. The name is for errors.
func Read(name string, file io.ReaderAt) (*Recording, error) { return simulated(tape.Read(name, file)) }

func simulated(r *tape.Recording, err error) (*Recording, error) {
	if err != nil {
		return nil, err
	}
	return &Recording{r, r.Release != sim2d.Release && !r.OfGame()}, nil
}

// Files returns the files that the run was started from, by the paths that named them. Of a WAD it has the one map.
func (r *Recording) Files() (map[string][]byte, error) {
	kept, err := r.readFiles()
	return kept, r.Named(err)
}

func (r *Recording) readFiles() (map[string][]byte, error) {
	kept, room := map[string][]byte{}, int64(maxFileBytes)
	for _, c := range r.Chunks(tagFiles) {
		var name string
		content, err := r.Content(c, room+maxPathBytes)
		content, nameErr := pack.Cut(content, func(c *pack.Coder) { c.Fields(&name) })
		if room -= int64(len(content)); err != nil || nameErr != nil || room < 0 {
			return nil, c.Damaged()
		}
		kept[name] = content
	}
	return kept, nil
}

// scenario reads the recorded scenario from the recorded files.
func (r *Recording) scenario() (_ *scenario.Scenario, err error) {
	var stored storedSource
	if err := r.Decode(r.Spans[0].Chunks[tagSource], &stored); err != nil {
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
	s.Level.Name = r.Level.Name // the name may have counted a WAD's other maps
	return s, nil
}

// checkpoint returns the state at the end of a span, and its hash.
func (r *Recording) checkpoint(s tape.Span) (hash string, state []byte, err error) {
	content, err := r.Content(s.Chunks[tagState], math.MaxInt64)
	if state, hashErr := pack.Cut(content, func(c *pack.Coder) { c.Fields(&hash) }); err == nil && hashErr == nil {
		return hash, state, nil
	}
	return "", nil, r.Named(s.Chunks[tagState].Damaged())
}
