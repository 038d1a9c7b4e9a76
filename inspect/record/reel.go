package record

import "github.com/skulk-go/skulk/inspect/frame"

// Reel reads the recorded stills, so that a run can be compared with them.
type Reel struct {
	still
	recording  *Recording
	span, tick int // of the still
	rows       rows
	camera     *camera
}

// Reel returns one that has read nothing yet.
func (r *Recording) Reel() *Reel { return &Reel{recording: r} }

// turnTo reads the still of a tick. The next one is the quickest.
func (r *Reel) turnTo(tick int) error {
	if err := r.recording.Has(tick); err != nil {
		return err
	}
	if i := r.recording.SpanOf(tick); !r.rows.reading || i != r.span || tick < r.tick {
		s := r.recording.Spans[i]
		content, err := r.recording.Content(s.Chunks[tagTrack], maxChunkBytes)
		if err != nil {
			return r.recording.Named(err)
		}
		r.still, r.span, r.tick, r.rows = still{}, i, s.First-1, rows{data: content, reading: true}
	}
	for ; r.tick < tick && !r.rows.damaged; r.tick++ {
		r.fields(&r.rows)
	}
	if r.rows.damaged {
		return r.damaged(tagTrack)
	}
	return nil
}

func (r *Reel) damaged(tag string) error {
	return r.recording.Named(r.recording.Spans[r.span].Chunks[tag].Damaged())
}

// Compare returns the first way in which a frame differs from the recorded one of its tick, or nil. Give a reel one game only.
func (r *Reel) Compare(f *frame.Frame) (*Difference, error) {
	if err := r.turnTo(f.Tick); err != nil {
		return nil, err
	}
	if r.camera == nil {
		r.camera = newCamera(f.Level.Walls, false)
	}
	r.camera.take(f)
	difference := compare(&r.still, &r.camera.still)
	if difference != nil {
		difference.Tick, difference.Time = f.Tick, f.Time()
	}
	return difference, nil
}
