package view

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	tell "github.com/skulk-go/skulk/inspect/explain"
	show "github.com/skulk-go/skulk/inspect/view"
	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/explain"
	"github.com/skulk-go/skulk/sim2d/record"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

// fight is one live run, from a start to the next.
type fight struct {
	run      *scenario.Run
	title    string
	follower *explain.Follower
	camera   *show.Camera
	player   string // the first agent of that kind, if any

	events   [][]scenario.Event           // as they were applied together
	tuned    map[[2]string]scenario.Event // the last for each agent and parameter
	dropped  []string                     // the parameters whose sliders no longer fitted the files at the start
	programs map[string]bool              // the .grl files that events have brought in
}

// startFight runs the first tick, so that there is something to show.
func startFight(l Live, tuned []scenario.Event) (*fight, error) {
	s, err := l.Open()
	if err != nil {
		return nil, err
	}
	f := &fight{tuned: map[[2]string]scenario.Event{}, programs: map[string]bool{}}
	if f.run, err = s.Start(l.Roster, 0); err != nil {
		return nil, err
	}
	f.run.Applied = f.note
	if len(l.With) > 0 {
		if err := f.run.Swap(l.With...); err != nil {
			return nil, err
		}
	}
	for _, file := range l.With {
		f.programs[files.Key(file)] = true
	}
	for _, event := range tuned {
		if f.run.Apply(event) != nil && !slices.Contains(f.dropped, event.Param) {
			f.dropped = append(f.dropped, event.Param)
		}
	}
	w := f.run.World
	if i := slices.IndexFunc(w.Agents(), func(a sim2d.Agent) bool { return a.Kind == "player" }); i >= 0 {
		f.player = w.Agents()[i].Name
	}
	if f.follower, err = explain.Follow(w, show.Followed(w.Frame(), nil)...); err != nil {
		return nil, err
	}
	f.title, f.camera = s.Name, show.NewCamera(w.Frame(), f.follower.Follower)
	f.camera.Player = f.player
	return f, f.step()
}

func (f *fight) note(events []scenario.Event) {
	f.events = append(f.events, events)
	for _, e := range events {
		if e.Param != "" {
			f.tuned[[2]string{e.Agent, e.Param}] = e
		}
		for name := range e.Files {
			f.programs[name] = true
		}
	}
}

// files lists all that the fight has read.
func (f *fight) files() []string {
	return slices.AppendSeq(slices.Collect(maps.Keys(f.run.Source().Files)), maps.Keys(f.programs))
}

func (f *fight) step() error {
	f.run.Step()
	err := f.follower.Observe(f.run.World)
	f.camera.Observe()
	return err
}

func (f *fight) tunings() []show.Tuning { return show.Tunings(f.run.World.Frame(), f.run.World.Brain) }

// overruled names the parameters that sliders have set, whatever the files say.
func (f *fight) overruled() string {
	names := map[string]bool{}
	for _, t := range f.tunings() {
		for _, p := range t.Params {
			if slices.ContainsFunc(t.Agents, func(agent string) bool { return f.tuned[[2]string{agent, p.Name}].Param != "" }) {
				names[p.Name] = true
			}
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(names)), ", ")
}

func (f *fight) steer(steering *scenario.Steering) error {
	if f.player == "" {
		return nil // it was meant for the fight before
	}
	if i := slices.IndexFunc(steering.Actions, func(name string) bool { return name != "shoot" && name != "crouch" }); i >= 0 {
		return fmt.Errorf("a player cannot %s; it can shoot and crouch", text.Quote(steering.Actions[i]))
	}
	return f.run.Apply(scenario.Event{Agent: f.player, Steer: steering})
}

func (f *fight) tune(agent, param string, value any) error {
	names, err := show.Sharing(f.tunings(), agent)
	if err != nil {
		return err
	}
	var events []scenario.Event
	for _, name := range names {
		events = append(events, scenario.Event{Agent: name, Param: param, Value: value})
	}
	return f.run.Apply(events...)
}

// history is a fight so far. Runs are deterministic, so from it the past can be questioned and recorded while the
// fight goes on.
type history struct {
	source scenario.Source
	roster sim2d.Roster
	events [][]scenario.Event
	ticks  int
	hash   string
}

func (h *history) start() (*scenario.Run, error) {
	s, err := h.source.Open()
	if err != nil {
		return nil, err
	}
	return s.Start(h.roster, 0)
}

// play takes a run on to a tick, using up the events before it.
func (h *history) play(ctx context.Context, run *scenario.Run, tick int, observers ...scenario.Observer) error {
	for ; len(h.events) > 0 && h.events[0][0].Tick < tick; h.events = h.events[1:] {
		run.Ticks = h.events[0][0].Tick
		if err := errors.Join(run.Play(ctx, observers...), run.Apply(h.events[0]...)); err != nil {
			return err
		}
	}
	run.Ticks = tick
	return run.Play(ctx, observers...)
}

func (h *history) why(ctx context.Context, tick int, agent string) (*explain.Report, error) {
	if tick < 1 || tick > h.ticks {
		return nil, fmt.Errorf("there is no tick %d; choose from 1 to %d", tick, h.ticks)
	}
	run, err := h.start()
	if err == nil {
		err = h.play(ctx, run, max(0, tick-int(tell.Hindsight*run.World.Rate())))
	}
	if err != nil {
		return nil, err
	}
	follower, err := explain.Follow(run.World, agent)
	if err == nil {
		err = h.play(ctx, run, tick, follower.Observe)
	}
	if err != nil {
		return nil, err
	}
	return follower.Why(agent, "")
}

// record writes the fight as a recording, and makes sure that it ends as the fight did.
func (h *history) record(ctx context.Context, out io.Writer) error {
	run, err := h.start()
	if err != nil {
		return err
	}
	writer, err := record.NewWriter(out, run)
	if err == nil {
		err = h.play(ctx, run, h.ticks, writer.Observe)
	}
	for i := 0; i < len(h.events) && err == nil; i++ { // those since the last tick
		err = run.Apply(h.events[i]...)
	}
	if err != nil {
		return err
	}
	if hash, _ := run.World.Hash(); hash != h.hash {
		return errors.New("cannot record the fight, because it came out differently when run again; look for a kind that is not deterministic")
	}
	return writer.Close()
}
