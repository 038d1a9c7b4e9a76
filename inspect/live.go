package inspect

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/inspect/explain"
	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/inspect/view"
)

// patience is how long the page waits for the game to take an errand, and how often it is told of parameters that the game has set.
const patience = time.Second

// live is the page's host. Its exported methods run on the server's goroutines, and leave the game alone except through errands.
type live struct {
	in      *Inspector
	server  *view.Server
	errands chan func()

	// These belong to the game's goroutine.
	feed      view.Feed
	camera    *view.Camera // nil until the first frame
	status    view.Status
	steps     int // frames that a paused game may still make
	watcher   view.Watcher
	polled    time.Time
	announced time.Time
}

// Serve starts the live page on a port of 127.0.0.1, or on any that is free for 0. It returns the address, which holds the
// secret that every request needs.
func (in *Inspector) Serve(port int) (url string, err error) {
	switch {
	case in == nil:
		return "", nil
	case in.live != nil:
		return in.live.server.URL, nil
	}
	l := &live{in: in, errands: make(chan func()), watcher: view.Watcher{}, status: view.Status{Speed: 1, Game: true}}
	if l.server, err = view.Serve(port, &l.feed, l); err != nil {
		return "", fmt.Errorf("inspect: %w", err)
	}
	in.live = l
	in.follow()
	return l.server.URL, nil
}

// Paused reports whether the page has paused the game. A game that skips its frame on that can be stepped from the page.
// One that does not ask goes on, and only the page stands still.
func (in *Inspector) Paused() bool {
	if in == nil || in.live == nil || in.live.camera == nil {
		return false
	}
	in.live.attend()
	return in.live.status.Paused && in.live.steps == 0
}

func (l *live) frame() {
	if l.camera == nil {
		l.camera = view.NewCamera(&l.in.cast.Frame, l.in.follower)
		l.feed.Begin(l.camera, l.in.cast.Level.Name)
	}
	switch l.camera.Observe(); {
	case l.steps > 0:
		l.steps--
		l.feed.Show()
	case !l.status.Paused:
		l.feed.Pace(1)
	}
	l.attend()
}

// attend does what has to wait for a moment between two frames.
func (l *live) attend() {
	for waiting := true; waiting; {
		select {
		case errand := <-l.errands:
			errand()
		default:
			waiting = false
		}
	}
	if time.Since(l.polled) >= view.PollEvery {
		l.polled = time.Now()
		l.reload()
	}
	if l.status.Paused && !l.feed.Watched() { // or nothing could end the pause
		l.status.Paused, l.announced = false, time.Time{}
	}
	if time.Since(l.announced) >= patience {
		l.announce()
	}
}

func (l *live) announce() {
	l.status.Tunings, l.announced = view.Tunings(&l.in.cast.Frame, l.in.cast.own), time.Now()
	l.feed.Announce(l.status)
}

// between runs an errand on the game's goroutine.
func (l *live) between(errand func()) error {
	done := make(chan struct{})
	select {
	case l.errands <- func() { defer close(done); errand() }:
		<-done
		return nil
	case <-time.After(patience):
		return errors.New("the game is making no frames; let it run, and try again")
	}
}

func (l *live) Obey(orders []view.Order) (err error) {
	waited := l.between(func() {
		for i := 0; i < len(orders) && err == nil; i++ {
			err = l.carryOut(orders[i])
		}
		l.announce()
	})
	return errors.Join(waited, err)
}

func (l *live) carryOut(o view.Order) error {
	if o.Paused != nil {
		l.feed.Show()
		l.status.Paused = *o.Paused
	}
	switch {
	case o.Restart || o.Reset || o.Speed != 0 || o.Steer != nil:
		return errors.New("only the game itself can restart, change its speed or steer")
	case o.Step:
		l.steps++
	case o.Param != "":
		names, err := view.Sharing(view.Tunings(&l.in.cast.Frame, l.in.cast.own), o.Agent)
		for i := 0; i < len(names) && err == nil; i++ {
			err = view.ParamsOf(l.in.cast.own(l.in.cast.index(names[i]))).Set(o.Param, o.Value)
		}
		return err
	}
	return nil
}

func (l *live) Queries(agent string) (queries []why.Query) {
	_ = l.between(func() { queries = l.in.follower.Queries(l.in.cast.index(agent)) }) // a game that stands has none to add
	return queries
}

func (l *live) Record(_ context.Context, out io.Writer) error { return l.in.WriteRecording(out) }

// Why asks what has been kept, so it answers even while the game stands at a breakpoint of its own.
func (l *live) Why(ctx context.Context, tick int, agent string) (*explain.Report, error) {
	recording, playback, err := l.in.past(tick - 1 - int(explain.Hindsight*l.in.config.Rate))
	if err == nil {
		err = recording.Has(tick)
	}
	if err != nil {
		return nil, err
	}
	return explain.At(func(tick int) (*frame.Frame, error) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		return playback.Seek(tick)
	}, recording.First, recording.Rate, tick, agent, "")
}

// reload gives each interpreted brain whose files have been saved its new source.
func (l *live) reload() {
	var files []string
	l.eachInstance(func(_ *agent, b *grl.Instance) { files = append(files, b.Files()...) })
	l.watcher.Add(files)
	if !l.watcher.Poll() {
		return
	}
	stale, programs := l.watcher.Stale(), map[string]*grl.Program{}
	var failure error
	var unsensed string
	l.eachInstance(func(a *agent, b *grl.Instance) {
		files, needs := b.Files(), wiring.NeedsOf(a.brain)
		if failure != nil || !slices.ContainsFunc(files, func(file string) bool { return slices.Contains(stale, file) }) {
			return
		}
		if programs[files[0]] == nil {
			programs[files[0]], failure = grl.Load(files[0])
		}
		if failure == nil {
			failure, a.witness = b.Reload(programs[files[0]]), nil
		}
		if more := wiring.NeedsOf(a.brain) &^ needs; more != 0 {
			unsensed = fmt.Sprintf("; it now reads %v, which a sensor that was made from its Needs lacks until the game starts again", more)
		}
	})
	if failure != nil {
		l.status.Problem = failure.Error()
		l.in.config.Log(l.status.Problem)
	} else {
		l.watcher.Settle(stale)
		for i, file := range stale {
			stale[i] = filepath.Base(file)
		}
		l.status.Problem, l.status.News, l.status.Edition = "", "swapped in "+strings.Join(stale, ", ")+unsensed, l.status.Edition+1
		l.in.config.Log(l.status.News)
	}
	l.announce()
}

func (l *live) eachInstance(visit func(*agent, *grl.Instance)) {
	var search func(*agent, behaviors.Behavior)
	search = func(a *agent, brain behaviors.Behavior) {
		switch b := brain.(type) {
		case *grl.Instance:
			visit(a, b)
		case interface{ Parts() []arbiter.Part }:
			for _, part := range b.Parts() {
				search(a, part.Behavior)
			}
		}
	}
	for _, r := range l.in.cast.roles {
		if r.agent != nil {
			search(r.agent, r.agent.brain)
		}
	}
}
