package batch

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"runtime"
	"slices"
	"sync"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// lead is how many runs each worker may finish while an earlier one still goes.
const lead = 8

// Run adds to the CSV file at a path the runs of a plan that it lacks. It first checks every group of settings.
// If the context ends, it keeps the runs that it has written and returns the cause.
func Run(ctx context.Context, s *scenario.Scenario, roster sim2d.Roster, plan Plan, path string) (err error) {
	l, err := plan.layout()
	if err != nil {
		return err
	}
	b := batch{layout: l, roster: roster, manifest: manifest{Args: plan.Args, Seeds: l.seeds.String(), Grid: l.grid}}
	if err := b.prepare(ctx, s, path); err != nil {
		return err
	}
	file, err := openLedger(path, b.manifest, l, func(t trial) (string, error) {
		summary, _, err := b.play(ctx, t)
		if err != nil {
			return "", cmp.Or(context.Cause(ctx), err)
		}
		return summary.Hash, nil
	})
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(file.close(), err) }()

	done, tell := file.had.count(), plan.Progress
	if tell == nil {
		tell = func(_, _ uint64) {}
	}
	tell(done, l.count())
	return b.playAll(ctx, file.had, cmp.Or(max(plan.Workers, 0), runtime.GOMAXPROCS(0)), func(rows []byte) error {
		err := file.append(rows)
		if done++; err == nil {
			tell(done, l.count())
		}
		return err
	})
}

type batch struct {
	layout
	manifest
	roster sim2d.Roster
	groups []*scenario.Scenario
}

// prepare makes each group's scenario, and the ID. It refuses an output that the runs read.
func (b *batch) prepare(ctx context.Context, base *scenario.Scenario, output string) error {
	digest := sha256.New()
	for group := range b.grid.size() {
		s, err := base.With(b.roster, b.grid.settings(group)...)
		if err = cmp.Or(err, context.Cause(ctx)); err != nil {
			return err
		}
		run, err := s.Start(b.roster, 1)
		if err != nil {
			return err
		}
		start, err := run.Summary()
		if err != nil {
			return err
		}
		if len(start.Agents) == 0 {
			return fmt.Errorf(`%s has no agents, so there would be no rows; list some under "agents"`, s.Name)
		}
		source := run.Source()
		if err := files.Spare(source.Files, output); err != nil {
			return err
		}
		s.FS = &files.Shelf{Kept: source.Files} // so that saving a .grl file changes no later run
		b.groups = append(b.groups, s)

		var contents []string // without their paths, which differ from one machine to the next
		for _, data := range source.Files {
			contents = append(contents, fmt.Sprintf("%x", sha256.Sum256(data)))
		}
		slices.Sort(contents)
		fmt.Fprintln(digest, inJSON([]any{contents, source.Options, s.Doom, s.Rate, run.Ticks, b.grid.settings(group), start.Hash}))
	}
	b.ID = fmt.Sprintf("b%x", digest.Sum(nil)[:6])
	return nil
}

type outcome struct {
	trial
	summary *scenario.Summary
	passed  bool
	err     error
}

// playAll plays the runs that are not done, several at a time, and hands their rows over in order.
func (b *batch) playAll(ctx context.Context, done spans, workers int, write func([]byte) error) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	queue, seats := make(chan chan outcome, lead*workers), make(chan struct{}, workers)
	running.Go(func() {
		defer close(queue)
		for i := range b.count() {
			if done.has(i) {
				continue
			}
			result := make(chan outcome, 1)
			select {
			case queue <- result:
			case <-ctx.Done():
				return
			}
			seats <- struct{}{}
			running.Go(func() {
				summary, passed, err := b.play(ctx, b.at(i))
				result <- outcome{b.at(i), summary, passed, err}
				<-seats
			})
		}
	})
	for result := range queue {
		o := <-result
		if o.err != nil {
			return cmp.Or(context.Cause(ctx), o.err)
		}
		if err := write(b.rows(o.trial, o.summary, o.passed)); err != nil {
			return err
		}
	}
	return context.Cause(ctx)
}

func (b *batch) play(ctx context.Context, t trial) (_ *scenario.Summary, passed bool, err error) {
	defer func() {
		if err != nil {
			err = fmt.Errorf("%w (%s)", err, b.grid.describe(t.seed, t.group))
		}
	}()
	if ctx.Err() != nil {
		return nil, false, ctx.Err()
	}
	s := *b.groups[t.group]
	s.Seed = t.seed
	run, err := s.Start(b.roster, 1)
	if err != nil {
		return nil, false, err
	}
	if err := run.Play(ctx); err != nil {
		return nil, false, err
	}
	summary, err := run.Summary()
	return summary, err == nil && run.Check() == nil, err
}
