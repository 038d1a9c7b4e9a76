// Package explain tells why the agents of a simulated run did what they did, by way of [tell], which has the details.
//
// A [Follower] explains a world as it runs, and [At] a moment of a recording.
package explain

import (
	"context"
	"io"

	tell "github.com/skulk-go/skulk/inspect/explain"
	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/record"
)

// Report tells why one agent did what it did on one tick. It marshals to JSON.
type Report = tell.Report

// Follower keeps what it takes to explain some of a world's agents. It changes no result.
type Follower struct{ *tell.Follower }

// Follow begins, between two ticks, to follow the named agents, or all if none is named. It turns the world's notes on.
func Follow(w *sim2d.World, names ...string) (*Follower, error) {
	w.TakeNotes(true)
	f, err := tell.Follow(w.Frame(), names...)
	return &Follower{f}, err
}

// Observe follows one tick. Call it after every one; it is a scenario.Observer.
func (f *Follower) Observe(w *sim2d.World) error { return f.Follower.Observe(w.Frame()) }

// Log returns an observer that writes the decisions of the followed agents. Call it after [Follower.Observe].
func (f *Follower) Log(out io.Writer) func(*sim2d.World) error {
	log := f.Follower.Log(out)
	return func(w *sim2d.World) error { return log(w.Frame()) }
}

// At takes a replay to a tick, and reports on an agent there. Look at the replay's Difference
// afterward: if there is one, the report is of a run other than the recorded one.
func At(ctx context.Context, replay *record.Replay, tick int, agent, not string) (*Report, error) {
	return tell.At(func(tick int) (*frame.Frame, error) {
		err := replay.Seek(ctx, tick)
		replay.World.TakeNotes(true)
		return replay.World.Frame(), err
	}, replay.First, replay.World.Rate(), tick, agent, not)
}
