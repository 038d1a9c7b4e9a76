package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	tape "github.com/skulk-go/skulk/inspect/record"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// Replay is a recording in play, as a simulation or as a playback. Lower its Ticks to make Play stop early.
type Replay struct {
	*scenario.Run

	// Difference is the first way in which the simulation has left the recording. It is nil until then.
	Difference *Difference
	// CheckedFrom is the tick from which the simulation has been compared: 0, or that of the checkpoint that Seek loaded.
	CheckedFrom int
	// Exact is whether all state hashes so far were as recorded. An edit that only renames a signal changes them.
	Exact bool

	// First is the tick before the first that can be played: 0, unless a game kept only its last seconds.
	First int

	recording *Recording
	stage     *stage // of a playback

	start   func() (*scenario.Run, error) // of a simulation, as are the rest
	swapped bool
	reel    *tape.Reel
	span    int                // whose events are in hand
	events  [][]scenario.Event // those of them not yet applied
}

// Replay sets the recorded run up again, with the kinds of a roster, and stands before its first tick.
// Workers is as in sim2d.Config. To try other .grl files, call Swap before anything else.
func (r *Recording) Replay(roster sim2d.Roster, workers int) (*Replay, error) {
	if r.OfGame() {
		return nil, r.Named(errors.New("a game made it, so it cannot be simulated; play it back"))
	}
	s, err := r.scenario()
	if err != nil {
		return nil, r.cannotStart(err)
	}
	p := &Replay{Run: &scenario.Run{Ticks: r.Ticks}, First: r.First, recording: r}
	p.start = func() (*scenario.Run, error) { return s.Start(roster, workers) }
	return p, p.rewind()
}

func (r *Recording) cannotStart(err error) error {
	return r.Named(fmt.Errorf("cannot be simulated by this program: %w", err))
}

// Playback shows what happened, with no simulation, and stands before the first tick. Its world has what a
// [tape.Playback] has: of a game's watched agents their whole percepts and stand-ins for their brains, and otherwise no brains.
func (r *Recording) Playback() (*Replay, error) {
	p := &Replay{Run: &scenario.Run{Ticks: r.Ticks}, Exact: true, First: r.First, recording: r}
	return p, p.rewind()
}

// Swap is Run.Swap, but it lasts through seeks, which from then on simulate every tick from the first.
func (p *Replay) Swap(paths ...string) error {
	start := p.start
	if start == nil || p.World.Tick() > 0 {
		return p.recording.Named(errors.New("files can stand in only for a simulation, and before its first tick"))
	}
	if err := p.Run.Swap(paths...); err != nil {
		return err
	}
	p.Exact, p.swapped = false, true
	p.start = func() (*scenario.Run, error) {
		run, err := start()
		if err != nil {
			return nil, err
		}
		return run, run.Swap(paths...)
	}
	return nil
}

// rewind goes back to before the first tick, in a new world.
func (p *Replay) rewind() error {
	r := p.recording
	if p.start == nil {
		p.World = sim2d.New(r.Level, sim2d.Config{Seed: r.Seed, Rate: r.Rate, Workers: 1})
		p.stage = &stage{r.Recording.Playback(p.World.Walls())}
		return p.look(r.First)
	}
	run, err := p.start()
	if err != nil {
		return r.cannotStart(err)
	}
	hash, err := run.World.Hash()
	run.Ticks = p.Ticks
	p.Run, p.reel, p.Difference, p.CheckedFrom, p.Exact = run, r.Reel(), nil, 0, !p.swapped && hash == r.Hash
	return cmp.Or(err, p.takeEvents(0), p.look(0))
}

// Play runs the ticks that are left. If the context ends first, it stops between two ticks and returns the cause.
// A Difference does not stop it.
func (p *Replay) Play(ctx context.Context, observers ...scenario.Observer) error {
	return p.playTo(ctx, min(p.Ticks, p.recording.Ticks), observers)
}

// Step runs the next recorded tick.
func (p *Replay) Step() error { return p.Seek(context.Background(), p.World.Tick()+1) }

// Apply is Run.Apply, to see what would have happened. A Difference may follow, and a seek back undoes it.
func (p *Replay) Apply(events ...scenario.Event) error {
	if p.start == nil {
		return p.recording.Named(errors.New("a playback simulates nothing, so no event can change it; use Recording.Replay"))
	}
	err := p.Run.Apply(events...)
	p.Exact = p.Exact && err != nil // no checkpoint holds the events, so a seek must not leap to one
	return err
}

// Seek goes to the end of a tick, as if Play had just made it. It may replace Run and World.
// A simulation starts from the last checkpoint before that tick, or from the first tick if the code has changed
// so much that the checkpoints do not fit.
func (p *Replay) Seek(ctx context.Context, tick int) error {
	r := p.recording
	if err := r.Has(tick); err != nil {
		return err
	}
	i := r.SpanOf(tick)
	leaps := p.start != nil && p.Exact && p.Difference == nil && r.Spans[i].First > p.World.Tick()
	if now := p.World.Tick(); tick < now || leaps && now > 0 {
		if err := p.rewind(); err != nil {
			return err
		}
	}
	var err error
	switch {
	case p.start == nil && tick > p.World.Tick()+1:
		err = p.look(tick - 1)
	case p.start != nil && p.Exact && p.Difference == nil && r.Spans[i].First > p.World.Tick():
		err = p.leap(i)
	}
	if err != nil {
		return err
	}
	return p.playTo(ctx, tick, nil)
}

// leap takes a new world to the start of a span. If the checkpoint does not fit, it leaves a new world again.
func (p *Replay) leap(to int) error {
	r := p.recording
	var lasting []scenario.Event
	for _, s := range r.Spans[:to] {
		var events [][]scenario.Event
		if err := r.Decode(s.Chunks[tagEvents], &events); err != nil {
			return r.Named(err)
		}
		lasting = append(lasting, slices.Concat(events...)...)
	}
	want, state, err := r.checkpoint(r.Spans[to-1])
	if err != nil {
		return err
	}
	if p.Run.Apply(lasting...) == nil && p.World.LoadState(state) == nil && p.World.Tick() == r.Spans[to].First {
		if hash, _ := p.World.Hash(); hash == want {
			p.CheckedFrom = p.World.Tick()
			return p.takeEvents(to)
		}
	}
	return p.rewind()
}

func (p *Replay) playTo(ctx context.Context, last int, observers []scenario.Observer) error {
	for p.World.Tick() < last {
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if err := p.step(); err != nil {
			return err
		}
		for _, observe := range observers {
			if err := observe(p.World); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *Replay) step() error {
	r, tick := p.recording, p.World.Tick()+1
	if p.start == nil {
		return p.look(tick)
	}
	if i := r.SpanOf(tick); i != p.span {
		if err := p.takeEvents(i); err != nil {
			return err
		}
	}
	if err := p.applyEvents(); err != nil {
		return err
	}
	p.Run.Step()
	if err := p.look(tick); err != nil || tick < r.Spans[p.span].Last {
		return err
	}
	if err := p.applyEvents(); err != nil || !p.Exact { // the last checkpoint may follow events of its own tick
		return err
	}
	want, _, err := r.checkpoint(r.Spans[p.span])
	hash, hashErr := p.World.Hash()
	p.Exact = hash == want
	return cmp.Or(err, hashErr)
}

// look shows the recorded frame of a tick, or compares the simulation with it.
func (p *Replay) look(tick int) (err error) {
	switch {
	case p.start == nil:
		return p.stage.show(p.World, tick)
	case p.Difference == nil:
		p.Difference, err = p.reel.Compare(p.World.Frame())
		p.Exact = p.Exact && p.Difference == nil
	}
	return err
}

func (p *Replay) takeEvents(span int) error {
	r := p.recording
	var events, steering [][]scenario.Event
	if err := cmp.Or(r.Decode(r.Spans[span].Chunks[tagEvents], &events), r.Decode(r.Spans[span].Chunks[tagSteering], &steering)); err != nil {
		return r.Named(err)
	}
	for _, together := range events {
		for _, e := range together {
			r.migrate(e.Files)
		}
	}
	p.span, p.events = span, slices.DeleteFunc(append(events, steering...), func(together []scenario.Event) bool { return len(together) == 0 })
	slices.SortStableFunc(p.events, func(a, b []scenario.Event) int { return cmp.Compare(a[0].Tick, b[0].Tick) })
	return nil
}

func (p *Replay) applyEvents() error {
	for ; len(p.events) > 0 && p.events[0][0].Tick <= p.World.Tick(); p.events = p.events[1:] {
		if err := p.Run.Apply(p.events[0]...); err != nil {
			return p.recording.Named(fmt.Errorf("cannot repeat what was done after tick %d: %w", p.World.Tick(), err))
		}
	}
	return nil
}

// Summary sums up the run so far. That of a playback has a hash only at a checkpoint, such as the last tick.
func (p *Replay) Summary() (*scenario.Summary, error) {
	summary, err := p.Run.Summary()
	if r := p.recording; err == nil && p.start == nil {
		span := r.Spans[r.SpanOf(p.World.Tick())]
		if summary.Hash = ""; p.World.Tick() == span.Last && !r.OfGame() {
			summary.Hash, _, err = r.checkpoint(span)
		}
	}
	return summary, err
}
