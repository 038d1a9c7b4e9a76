package scenario

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/settings"
	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/perception/geom"
)

// Event is something done to a run from outside, between two ticks. It is one of three things.
// Recordings hold it as JSON.
type Event struct {
	Tick  int    `json:"tick"` // how many had passed; Apply sets it
	Agent string `json:"agent,omitempty"`

	// An agent of the kind "player" does this until it is steered again.
	Steer *Steering `json:"steer,omitempty"`

	// Or one of the agent's parameters takes a value: a number, a bool, or a string as for settings.Port.Convert.
	Param string `json:"param,omitempty"`
	Value any    `json:"value,omitempty"`

	// Or .grl files change. Run.Swap makes such events.
	Files    map[string][]byte `json:"files,omitempty"`     // by path, as in Source
	StandIns []string          `json:"stand_ins,omitempty"` // the files whose behaviors replace those of the same names
}

// Steering is what a person wants a player to do. Its fields are those of a behaviors.Proposal.
type Steering struct {
	Vector  mgl64.Vec2 `json:"vector"`
	Face    mgl64.Vec2 `json:"face"`
	Actions []string   `json:"actions,omitempty"`
}

type steerable interface{ Steer(behaviors.Proposal) }

// Apply carries out events in order, or after an error none of them. Brains keep their state, by name.
// Call it between ticks, from the goroutine that plays the run.
func (r *Run) Apply(events ...Event) error {
	edit, steered := r.newEdit(), map[steerable]behaviors.Proposal{}
	events = slices.Clone(events)
	for i := range events {
		e := &events[i]
		e.Tick, e.Value = r.World.Tick(), widened(e.Value)
		var err error
		switch {
		case e.Steer != nil:
			err = r.steer(steered, *e)
		case e.Param != "":
			err = edit.tune(*e)
		case len(e.Files) > 0:
			edit.swap(*e)
		default:
			err = errors.New("the event does nothing; give it a steering, a parameter or files")
		}
		if err != nil {
			return err
		}
	}
	if err := edit.commit(); err != nil {
		return err
	}
	for player, proposal := range steered {
		player.Steer(proposal)
	}
	if r.Applied != nil {
		r.Applied(events)
	}
	return nil
}

func (r *Run) steer(steered map[steerable]behaviors.Proposal, e Event) error {
	i, err := r.find(e.Agent)
	if err != nil {
		return err
	}
	player, ok := r.World.Brain(r.cast[i].id).(steerable)
	if !ok {
		return fmt.Errorf(`%s is a %s, which cannot be steered; give it "kind: player"`, e.Agent, r.cast[i].Kind)
	}
	p := behaviors.Proposal{Vector: e.Steer.Vector, Face: e.Steer.Face}
	if !geom.From(p.Vector).Finite() || !geom.From(p.Face).Finite() {
		return fmt.Errorf("%s cannot be steered by %v, facing %v; give finite numbers", e.Agent, p.Vector, p.Face)
	}
	for _, name := range e.Steer.Actions {
		action, err := behaviors.NewAction(name)
		if err != nil {
			return err
		}
		p.Action |= action
	}
	steered[player] = p
	return nil
}

// find returns an agent's place in the cast.
func (r *Run) find(name string) (int, error) {
	if i, ok := r.places[name]; ok {
		return i, nil
	}
	var names []string
	for _, m := range r.cast {
		names = append(names, m.Name)
	}
	return 0, fmt.Errorf("unknown agent %s; %s", text.Quote(name), spell.Offer(name, names))
}

// tuning is what events have made of a run's brains. An edit writes only to copies of its maps.
type tuning struct {
	library  *library
	files    map[string][]byte
	standIns []string               // the latest last
	params   map[int]map[string]any // by place in the cast
}

// edit is a change of tuning that may yet fail.
type edit struct {
	tuning
	run     *Run
	swapped bool
	tuned   map[int][]string // the parameters set since the last swap, which the networks must therefore have
}

func (r *Run) newEdit() *edit { return &edit{tuning: r.tuning, run: r, tuned: map[int][]string{}} }

func (e *edit) tune(event Event) error {
	i, err := e.run.find(event.Agent)
	if err != nil {
		return err
	}
	if e.run.cast[i].kind.Brain == nil {
		return fmt.Errorf("%s is a %s, whose parameters cannot change in a run; set them in the scenario", event.Agent, e.run.cast[i].Kind)
	}
	if !plain(event.Value) {
		return fmt.Errorf("%s of %s cannot be %v; give a finite number, a bool or a string", event.Param, event.Agent, event.Value)
	}
	if len(e.tuned) == 0 {
		e.params = merged(e.params, nil) // the edit's own copy
	}
	e.params[i] = merged(e.params[i], map[string]any{event.Param: event.Value})
	if !slices.Contains(e.tuned[i], event.Param) {
		e.tuned[i] = append(e.tuned[i], event.Param)
	}
	return nil
}

// widened makes a number of a built-in type a float64. A Duration is left, as it does not count seconds.
func widened(value any) any {
	if v := reflect.ValueOf(value); (v.CanInt() || v.CanUint() || v.CanFloat()) && v.Type().PkgPath() == "" {
		return v.Convert(reflect.TypeFor[float64]()).Float()
	}
	return value
}

// plain reports whether JSON gives a value back as it was.
func plain(value any) bool {
	switch value := value.(type) {
	case float64:
		return geom.Finite(value)
	case bool, string:
		return true
	}
	return false
}

func (e *edit) swap(event Event) {
	e.files, e.swapped = merged(e.files, event.Files), true
	e.standIns = append(slices.DeleteFunc(slices.Clone(e.standIns), func(name string) bool { return slices.Contains(event.StandIns, name) }), event.StandIns...)
	e.library = newLibrary(&files.Shelf{Kept: e.files})
	for i := range e.tuned {
		e.tuned[i] = nil
	}
}

// commit gives a new brain to each agent that the edit touches.
func (e *edit) commit() error {
	if !e.swapped && len(e.tuned) == 0 {
		return nil
	}
	brains := make([]behaviors.Behavior, len(e.run.cast))
	for i := range e.run.cast {
		if _, tuned := e.tuned[i]; tuned || e.swapped {
			var err error
			if brains[i], err = e.brain(i); err != nil {
				return err
			}
		}
	}
	for i, brain := range brains {
		if brain != nil {
			e.run.World.SetBrain(e.run.cast[i].id, brain)
		}
	}
	e.run.tuning = e.tuning
	return nil
}

// brain returns a member's new brain, or nil if its old one will do.
func (e *edit) brain(i int) (behaviors.Behavior, error) {
	m := e.run.cast[i]
	entry, err := e.entry(m)
	if _, tuned := e.tuned[i]; err != nil || entry.File == "" && !tuned {
		return nil, err
	}
	m.Params = merged(m.Params, e.params[i])
	if entry.File != "" {
		network, err := e.library.network(&entry)
		if err != nil {
			return nil, err
		}
		for name := range e.params[i] {
			if groupOf(network, name) == "" && !slices.Contains(e.tuned[i], name) { // a swap took it away
				delete(m.Params, name)
			}
		}
		entry.Params = m.Params
		if m.kind, err = e.library.kind(&entry); err != nil {
			return nil, err
		}
		if err := e.run.scenario.readTyped(&m, e.params[i]); err != nil { // its enums and records may have changed
			return nil, err
		}
	}
	brain, err := m.kind.Brain(e.run.scenario.spec(&m))
	switch wrong, isSetting := errors.AsType[*settings.Error](err); {
	case err == nil:
		return brain, nil
	case len(e.tuned[i]) > 0: // the scenario is not to blame
		return nil, fmt.Errorf("%s: %w", m.Name, err)
	case isSetting && e.params[i][wrong.Name] != nil:
		return nil, fmt.Errorf("%s, as tuned in this run: %w", m.Name, err)
	}
	return nil, m.refused(err)
}

// entry returns a member's entry, with the file that it runs by now.
func (e *edit) entry(m member) (agent, error) {
	entry := *m.entry
	if m.behavior == "" {
		return entry, nil
	}
	for _, file := range slices.Backward(e.standIns) {
		program, err := e.library.program(&agent{File: file})
		if err != nil {
			return entry, err
		}
		if slices.Contains(program.Behaviors(), m.behavior) {
			entry.File, entry.Behavior = file, m.behavior
			break
		}
	}
	return entry, nil
}

// merged returns a new map with the entries of two, of which the second wins.
func merged[K comparable, V any](first, second map[K]V) map[K]V {
	both := make(map[K]V, len(first)+len(second))
	maps.Copy(both, first)
	maps.Copy(both, second)
	return both
}
