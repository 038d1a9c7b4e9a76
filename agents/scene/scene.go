// Package scene plays scenarios for tests, and hands them the trace as a user would read it.
package scene

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/scenario"
	"github.com/skulk-go/skulk/sim2d/trace"
)

// Brains are kinds of agent beyond the ready-made ones.
type Brains map[string]func() behaviors.Behavior

// Take is a scenario that has been played.
type Take struct {
	*scenario.Run
	lines map[string]Lines
}

// Lines are one agent's lines of a trace, in order.
type Lines []Line

// Line is a line of a trace.
type Line struct{ trace.Line }

// Start builds a scenario from its YAML.
func Start(t testing.TB, yaml string, brains ...Brains) *scenario.Run {
	t.Helper()
	s, err := scenario.Parse(nil, "scene.yaml", []byte(yaml))
	require.NoError(t, err)
	return start(t, s, brains...)
}

// PlayFile is Play for a scenario file.
func PlayFile(t testing.TB, path string) *Take {
	t.Helper()
	s, err := scenario.Load(path)
	require.NoError(t, err)
	return Direct(t, start(t, s))
}

func start(t testing.TB, s *scenario.Scenario, brains ...Brains) *scenario.Run {
	t.Helper()
	roster := agents.Roster()
	for _, more := range brains {
		for kind, create := range more {
			roster[kind] = sim2d.Thinking(func(sim2d.Spec) (behaviors.Behavior, error) { return create(), nil })
		}
	}
	run, err := s.Start(roster, 1)
	require.NoError(t, err)
	return run
}

// Play runs a scenario to its end, and requires its expectations to hold.
func Play(t testing.TB, yaml string, brains ...Brains) *Take {
	t.Helper()
	return Direct(t, Start(t, yaml, brains...))
}

// Direct is Play with stage hands, which may change the world after each tick.
func Direct(t testing.TB, run *scenario.Run, hands ...func(*sim2d.World)) *Take {
	t.Helper()
	var written bytes.Buffer
	require.NoError(t, run.Play(t.Context(), trace.To(&written), func(w *sim2d.World) error {
		for _, hand := range hands {
			hand(w)
		}
		return nil
	}))
	require.NoError(t, run.Check())
	take := &Take{Run: run, lines: map[string]Lines{}}
	for decoder := json.NewDecoder(&written); decoder.More(); {
		var line Line
		require.NoError(t, decoder.Decode(&line.Line))
		take.lines[line.Agent] = append(take.lines[line.Agent], line)
	}
	return take
}

// Of returns an agent's lines.
func (t *Take) Of(agent string) Lines { return t.lines[agent] }

// InSight reports whether a straight line joins the centres of two bodies of the default size.
func (t *Take) InSight(watcher, target Line) bool {
	a, b := watcher.body(), target.body()
	return t.World.Walls().Sees(a.Sightline(&b))
}

// Hidden reports whether no part of a body of the default size is in the watcher's line of sight.
func (t *Take) Hidden(watcher, target Line) bool {
	a, b := watcher.body(), target.body()
	return t.World.Walls().Hidden(&a, &b)
}

func (l Line) body() perception.Body {
	return perception.Body{Position: l.At(), Crouching: l.Does("crouch")}
}

// At returns the position.
func (l Line) At() mgl64.Vec2 { return mgl64.Vec2{l.X, l.Y} }

// From returns the distance from a point.
func (l Line) From(at mgl64.Vec2) float64 { return l.At().Sub(at).Len() }

// Does reports whether the line has an action.
func (l Line) Does(action string) bool { return slices.Contains(l.Action, action) }

// Last returns the last line.
func (ls Lines) Last() Line { return ls[len(ls)-1] }

// Between returns the lines from one time up to another, in seconds.
func (ls Lines) Between(from, to float64) Lines {
	return slices.DeleteFunc(slices.Clone(ls), func(l Line) bool { return l.Time < from || l.Time >= to })
}

// Spells splits the lines wherever the leader changes.
func (ls Lines) Spells() (spells []Lines) {
	for i, line := range ls {
		if i == 0 || line.Leader != ls[i-1].Leader {
			spells = append(spells, nil)
		}
		spells[len(spells)-1] = append(spells[len(spells)-1], line)
	}
	return spells
}

// Leaders returns the leader of each spell.
func (ls Lines) Leaders() (leaders []string) {
	for _, spell := range ls.Spells() {
		leaders = append(leaders, spell[0].Leader)
	}
	return leaders
}
