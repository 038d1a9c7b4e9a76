package record

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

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

	reel  reel
	stage *stage // of a playback

	start   func() (*scenario.Run, error) // of a simulation, as are the rest
	swapped bool
	camera  *camera
	span    int                // whose events are in hand
	events  [][]scenario.Event // those of them not yet applied
}

// Replay sets the recorded run up again, with the kinds of a roster, and stands before its first tick.
// Workers is as in sim2d.Config. To try other .grl files, call Swap before anything else.
func (r *Recording) Replay(roster sim2d.Roster, workers int) (*Replay, error) {
	s, err := r.scenario()
	if err != nil {
		return nil, r.cannotStart(err)
	}
	p := &Replay{Run: &scenario.Run{Ticks: r.Ticks}, reel: reel{recording: r}}
	p.start = func() (*scenario.Run, error) { return s.Start(roster, workers) }
	return p, p.rewind()
}

func (r *Recording) cannotStart(err error) error {
	return r.named(fmt.Errorf("cannot be simulated by this program: %w", err))
}

// Playback shows what happened, with no simulation, and stands before the first tick. Its world has no brains, and
// of each percept only Self.Hidden, the enemy's ID, Known and Visible, and any cover's point with the enemy's position.
func (r *Recording) Playback() (*Replay, error) {
	p := &Replay{Run: &scenario.Run{Ticks: r.Ticks}, Exact: true, reel: reel{recording: r}}
	return p, p.rewind()
}

// Swap is Run.Swap, but it lasts through seeks, which from then on simulate every tick from the first.
func (p *Replay) Swap(paths ...string) error {
	start := p.start
	if start == nil || p.World.Tick() > 0 {
		return p.reel.recording.named(errors.New("files can stand in only for a simulation, and before its first tick"))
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
	r := p.reel.recording
	if p.start == nil {
		p.World, p.stage = sim2d.New(r.level, sim2d.Config{Seed: r.head.Seed, Rate: r.Rate, Workers: 1}), &stage{reel: &p.reel}
		return p.look(0)
	}
	run, err := p.start()
	if err != nil {
		return r.cannotStart(err)
	}
	hash, err := run.World.Hash()
	run.Ticks = p.Ticks
	p.Run, p.camera, p.Difference, p.CheckedFrom, p.Exact = run, newCamera(), nil, 0, !p.swapped && hash == r.head.Hash
	return cmp.Or(err, p.takeEvents(0), p.look(0))
}

// Play runs the ticks that are left. If the context ends first, it stops between two ticks and returns the cause.
// A Difference does not stop it.
func (p *Replay) Play(ctx context.Context, observers ...scenario.Observer) error {
	return p.playTo(ctx, min(p.Ticks, p.reel.recording.Ticks), observers)
}

// Step runs the next recorded tick.
func (p *Replay) Step() error { return p.Seek(context.Background(), p.World.Tick()+1) }

// Apply is Run.Apply, to see what would have happened. A Difference may follow, and a seek back undoes it.
func (p *Replay) Apply(events ...scenario.Event) error {
	if p.start == nil {
		return p.reel.recording.named(errors.New("a playback simulates nothing, so no event can change it; use Recording.Replay"))
	}
	err := p.Run.Apply(events...)
	p.Exact = p.Exact && err != nil // no checkpoint holds the events, so a seek must not leap to one
	return err
}

// Seek goes to the end of a tick, as if Play had just made it. It may replace Run and World.
// A simulation starts from the last checkpoint before that tick, or from the first tick if the code has changed
// so much that the checkpoints do not fit.
func (p *Replay) Seek(ctx context.Context, tick int) error {
	r := p.reel.recording
	if tick < 0 || tick > r.Ticks {
		return r.named(fmt.Errorf("has no tick %d; choose from 0 to %d", tick, r.Ticks))
	}
	i := r.spanOf(tick)
	leaps := p.start != nil && p.Exact && p.Difference == nil && r.spans[i].first > p.World.Tick()
	if now := p.World.Tick(); tick < now || leaps && now > 0 {
		if err := p.rewind(); err != nil {
			return err
		}
	}
	var err error
	switch {
	case p.start == nil && tick > p.World.Tick()+1:
		err = p.look(tick - 1)
	case p.start != nil && p.Exact && p.Difference == nil && r.spans[i].first > p.World.Tick():
		err = p.leap(i)
	}
	if err != nil {
		return err
	}
	return p.playTo(ctx, tick, nil)
}

// leap takes a new world to the start of a span. If the checkpoint does not fit, it leaves a new world again.
func (p *Replay) leap(to int) error {
	r := p.reel.recording
	var lasting []scenario.Event
	for _, s := range r.spans[:to] {
		var events [][]scenario.Event
		if err := r.decode(s.events, &events); err != nil {
			return r.named(err)
		}
		lasting = append(lasting, slices.Concat(events...)...)
	}
	want, state, err := r.checkpoint(r.spans[to-1])
	if err != nil {
		return err
	}
	if p.Run.Apply(lasting...) == nil && p.World.LoadState(state) == nil && p.World.Tick() == r.spans[to].first {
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
	r, tick := p.reel.recording, p.World.Tick()+1
	if p.start == nil {
		return p.look(tick)
	}
	if i := r.spanOf(tick); i != p.span {
		if err := p.takeEvents(i); err != nil {
			return err
		}
	}
	if err := p.applyEvents(); err != nil {
		return err
	}
	p.Run.Step()
	if err := p.look(tick); err != nil || tick < r.spans[p.span].last {
		return err
	}
	if err := p.applyEvents(); err != nil || !p.Exact { // the last checkpoint may follow events of its own tick
		return err
	}
	want, _, err := r.checkpoint(r.spans[p.span])
	hash, hashErr := p.World.Hash()
	p.Exact = hash == want
	return cmp.Or(err, hashErr)
}

// look shows the recorded frame of a tick, or compares the simulation with it.
func (p *Replay) look(tick int) error {
	if p.Difference != nil {
		return nil
	}
	if err := p.reel.turnTo(tick); err != nil {
		return err
	}
	if p.start == nil {
		return p.stage.show(p.World)
	}
	p.camera.take(p.World)
	if p.Difference = compare(&p.reel.frame, &p.camera.frame); p.Difference != nil {
		p.Difference.Tick, p.Difference.Time, p.Exact = tick, p.World.Time(), false
	}
	return nil
}

func (p *Replay) takeEvents(span int) error {
	r := p.reel.recording
	var events, steering [][]scenario.Event
	if err := cmp.Or(r.decode(r.spans[span].events, &events), r.decode(r.spans[span].steering, &steering)); err != nil {
		return r.named(err)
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
			return p.reel.recording.named(fmt.Errorf("cannot repeat what was done after tick %d: %w", p.World.Tick(), err))
		}
	}
	return nil
}

// Summary sums up the run so far. That of a playback has a hash only at a checkpoint, such as the last tick.
func (p *Replay) Summary() (*scenario.Summary, error) {
	summary, err := p.Run.Summary()
	if r := p.reel.recording; err == nil && p.start == nil {
		if summary.Hash = ""; p.World.Tick() == r.spans[p.reel.span].last {
			summary.Hash, _, err = r.checkpoint(r.spans[p.reel.span])
		}
	}
	return summary, err
}
