package view

import "slices"

// A page keeps as much of a live run: see Film.trim.
const (
	keptSeconds = 120
	keptPoses   = 200_000
	reelParts   = 12 // the oldest frames are dropped a part at a time
)

// reel keeps the latest frames of a live run, encoded, for a page that is opened or reloaded.
type reel []part

// part begins with a whole frame, so it needs none before it.
type part struct {
	start float64 // seconds
	poses int
	whole []byte
	lines [][]byte // the same frame as changes, and then the later ones
}

// take takes a frame, keeps it, and returns its message.
func (r *reel) take(c *Camera) []byte {
	f, now := c.take(), c.world.Time()
	line := encode(message{Frame: f})
	if n := len(*r); n == 0 || now-(*r)[n-1].start >= keptSeconds/reelParts || (*r)[n-1].poses >= keptPoses/reelParts {
		*r = append(slices.Delete(*r, 0, max(0, n-reelParts)), part{start: now, whole: encode(message{Frame: c.whole()})})
	}
	last := &(*r)[len(*r)-1]
	last.lines, last.poses = append(last.lines, line), last.poses+len(f.Poses)
	return line
}

// lines returns the messages of all that it has.
func (r reel) lines() (lines [][]byte) {
	for _, p := range r {
		lines = append(lines, p.lines...)
	}
	lines[0] = r[0].whole
	return lines
}
