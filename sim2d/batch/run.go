package batch

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"iter"
	"maps"
	"path"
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
	play := func(trials iter.Seq[trial], take func(outcome) error) error {
		return b.playAll(ctx, trials, cmp.Or(max(plan.Workers, 0), runtime.GOMAXPROCS(0)), take)
	}
	file, err := openLedger(path, b.manifest, l, play, plan.Log)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(file.close(), err) }()

	done, tell := file.had.count(), plan.Progress
	if tell == nil {
		tell = func(_, _ uint64) {}
	}
	tell(done, l.count())
	return play(l.without(file.had), func(o outcome) error {
		var lines []byte
		for _, cells := range b.rows(o) {
			lines = appendLine(lines, cells)
		}
		err := file.append(lines)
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
		fmt.Fprintln(digest, given(source, run))
	}
	b.ID = fmt.Sprintf("b%x-%s", digest.Sum(nil)[:6], sim2d.Release)
	return nil
}

// given spells out what the user gave for a run, but for its seed and for paths, which differ from one machine to the next.
func given(source scenario.Source, run *scenario.Run) string {
	var contents []string
	for _, data := range source.Files {
		contents = append(contents, fmt.Sprintf("%x", sha256.Sum256(data)))
	}
	if source.File == "" { // the level was made in code
		shape, _ := run.World.Level().MarshalBinary() // which cannot fail in memory
		contents = append(contents, fmt.Sprintf("%x", sha256.Sum256(shape)))
	}
	slices.Sort(contents)
	replace := map[string]string{}
	for kind, with := range source.Replace {
		replace[kind] = path.Base(files.Key(with))
	}
	keys := map[string]string{}
	maps.Copy(keys, source.Keys) // so that nil and empty are one
	return inJSON([]any{contents, source.Options, source.Things, replace, keys, source.Rate, run.Ticks, source.Settings})
}

type outcome struct {
	trial
	summary *scenario.Summary
	passed  bool
	err     error
}

// playAll plays runs, several at a time, and hands them over in order.
func (b *batch) playAll(ctx context.Context, trials iter.Seq[trial], workers int, take func(outcome) error) error {
	var running sync.WaitGroup
	defer running.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	queue, seats := make(chan chan outcome, lead*workers), make(chan struct{}, workers)
	running.Go(func() {
		defer close(queue)
		for t := range trials {
			result := make(chan outcome, 1)
			select {
			case queue <- result:
			case <-ctx.Done():
				return
			}
			seats <- struct{}{}
			running.Go(func() {
				summary, passed, err := b.play(ctx, t)
				result <- outcome{t, summary, passed, err}
				<-seats
			})
		}
	})
	for result := range queue {
		o := <-result
		if o.err != nil {
			return cmp.Or(context.Cause(ctx), o.err)
		}
		if err := take(o); err != nil {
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
