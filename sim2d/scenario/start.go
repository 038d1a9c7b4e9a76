package scenario

import (
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"

	"github.com/skulk-go/skulk/internal/settings"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d"
)

// Start builds the scenario's world, with the kinds of a roster. Workers is as in sim2d.Config.
func (s *Scenario) Start(roster sim2d.Roster, workers int) (*Run, error) {
	world := sim2d.New(s.Level, sim2d.Config{Seed: s.Seed, Rate: float64(s.Rate), Workers: workers})
	cast, err := s.cast(roster)
	if err != nil {
		return nil, err
	}
	placer := newPlacer(world)
	if err := placer.place(cast, s.duel); err != nil {
		return nil, err
	}
	for _, member := range cast {
		if err := member.kind(world, member.Spec); err != nil {
			return nil, member.refused(err)
		}
	}
	return &Run{World: world, Ticks: max(1, int(math.Round(s.Duration*float64(s.Rate)))), Notes: placer.notes, scenario: s}, nil
}

// member is one agent to add, and the entry that asked for it.
type member struct {
	sim2d.Spec
	entry *Agent
	kind  sim2d.Kind
}

// refused places a kind's error in the scenario.
func (m member) refused(err error) error {
	if refusal, ok := errors.AsType[*sim2d.SpecError](err); ok {
		return m.entry.Errorf(refusal.Key, "%s", refusal.Problem)
	}
	if wrong, ok := errors.AsType[*settings.Error](err); ok {
		if (wrong.Name == "route" || wrong.Name == "loop") && m.entry.Has(wrong.Name) {
			return m.entry.Errorf(wrong.Name, "%s", wrong.Problem)
		}
		return m.entry.Errorf(wrong.Key(), "%s", wrong.Problem)
	}
	return m.entry.Errorf("kind", "%s: %v", m.Name, err)
}

// cast lists the agents, not yet placed. The agents of an entry with no team are a team of their own.
func (s *Scenario) cast(roster sim2d.Roster) ([]member, error) {
	var cast []member
	teams, library := map[string]int{}, newLibrary(s.FS)
	for i := range s.Agents {
		entry := &s.Agents[i]
		kind, err := findKind(entry, roster, library)
		if err != nil {
			return nil, err
		}
		team, named := teams[entry.Team]
		if !named || entry.Team == "" {
			team, teams[entry.Team] = i+1, i+1
		}
		spec := entry.spec(team).WithDefaults(s.Level)
		for _, spec.Name = range entry.Names {
			cast = append(cast, member{spec, entry, kind})
		}
	}
	return cast, nil
}

func findKind(entry *Agent, roster sim2d.Roster, library *library) (sim2d.Kind, error) {
	if entry.File != "" {
		return library.kind(entry)
	}
	if kind := roster[entry.Kind]; kind != nil {
		return kind, nil
	}
	problem := fmt.Sprintf("unknown kind %s; %s", text.Quote(entry.Kind), spell.Remedy(entry.Kind, slices.Collect(maps.Keys(roster))))
	return nil, entry.Errorf("kind", "%s", problem)
}

func (a *Agent) spec(team int) sim2d.Spec {
	spec := sim2d.Spec{
		Kind: a.Kind, Team: team,
		Radius: a.Radius, Height: a.Height, TurnRate: a.TurnRate, Health: a.Health, Sight: a.Sight, FieldOfView: a.FieldOfView,
		Rays: a.Rays, RangeNoise: a.RangeNoise, Differential: a.Differential, Unarmed: a.Armed != nil && !*a.Armed,
		Route: a.Route, Loop: a.Loop, Params: a.Params, Inputs: a.Inputs,
	}
	if a.Speed != nil {
		spec.Speed, spec.Immobile = *a.Speed, *a.Speed == 0
	}
	if a.Facing != nil {
		spec.Facing = *a.Facing
	}
	return spec
}
