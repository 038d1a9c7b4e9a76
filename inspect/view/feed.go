package view

import (
	"encoding/json"
	"slices"
	"sync"
)

const (
	posesPerSecond = 6000 // to a page; a crowd gets fewer frames
	backlog        = 1024 // messages; a page that falls farther behind is dropped, and connects again
	maxViewers     = 5    // a browser makes six connections to a server, and a page needs one beside its stream
)

// Status is what a live page shows around the frames.
type Status struct {
	Paused  bool     `json:"paused"`
	Speed   float64  `json:"speed"`
	Player  string   `json:"player"`
	Problem string   `json:"problem"`
	News    string   `json:"news"`
	Edition int      `json:"edition"` // counts the reloads
	Tunings []Tuning `json:"tunings"`
	Tuned   bool     `json:"tuned"`          // a slider has been moved
	Game    bool     `json:"game,omitempty"` // the page cannot restart the run, or change its speed
}

// Feed sends a run to the pages that are open, and keeps its latest frames for the next to open. The zero Feed is ready
// for Begin. Call its methods between two ticks of the game.
type Feed struct {
	camera *Camera

	mutex         sync.Mutex // for the rest, which the server's goroutines read
	scene, status []byte
	reel          reel
	viewers       []chan []byte // the oldest first
}

// Begin starts a new run, which has had a tick. Pages show it from the next Announce on.
func (f *Feed) Begin(c *Camera, title string) {
	scene := newScene(c.world)
	scene.Title = title
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.camera, f.scene, f.reel = c, encode(message{Scene: scene}), nil
	f.reel.take(c)
	f.broadcast(f.opening()...)
}

// Show sends a frame, unless the pages have the last tick already.
func (f *Feed) Show() {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.camera.Behind() > 0 {
		f.broadcast(f.reel.take(f.camera))
	}
}

// Pace is Show, as often as a page can take it from a run that goes at some speed.
func (f *Feed) Pace(speed float64) {
	if w := f.camera.world; f.camera.Behind() >= int(speed*w.Rate)*max(len(w.Bodies), posesPerSecond/60)/posesPerSecond {
		f.Show()
	}
}

// Announce sends a status.
func (f *Feed) Announce(status Status) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.status = encode(message{Status: &status})
	f.broadcast(f.status)
}

// Watched reports whether a page is open.
func (f *Feed) Watched() bool {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	return len(f.viewers) > 0
}

// opening returns what a page needs before the next frame.
func (f *Feed) opening() [][]byte { return append([][]byte{f.scene}, f.reel.lines()...) }

// join adds a page, which starts with the latest frames, if there are any yet. It may take the place of the oldest.
func (f *Feed) join() chan []byte {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	var opening [][]byte
	if f.status != nil {
		opening = append(f.opening(), f.status)
	}
	viewer := make(chan []byte, len(opening)+backlog)
	for _, line := range opening {
		viewer <- line
	}
	if len(f.viewers) == maxViewers {
		if oldest := f.viewers[0]; offer(oldest, encode(message{Ousted: true})) {
			close(oldest)
		}
		f.viewers = slices.Delete(f.viewers, 0, 1)
	}
	f.viewers = append(f.viewers, viewer)
	return viewer
}

func (f *Feed) leave(viewer chan []byte) {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	f.viewers = slices.DeleteFunc(f.viewers, func(other chan []byte) bool { return other == viewer })
}

func encode(m message) []byte {
	line, err := json.Marshal(m)
	if err != nil {
		return encode(message{Status: &Status{Paused: true, Speed: 1, Problem: err.Error()}})
	}
	return line
}

func (f *Feed) broadcast(lines ...[]byte) {
	for _, line := range lines {
		f.viewers = slices.DeleteFunc(f.viewers, func(viewer chan []byte) bool { return !offer(viewer, line) })
	}
}

// offer sends a line, or ends the stream of a page that has no room for it.
func offer(viewer chan []byte, line []byte) (taken bool) {
	select {
	case viewer <- line:
		return true
	default:
		close(viewer)
		return false
	}
}
