package inspect_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/inspect"
	"github.com/skulk-go/skulk/inspect/frame"
	"github.com/skulk-go/skulk/perception"
)

// empty is a game whose frames the test makes itself.
func empty(t *testing.T, config inspect.Config) *game {
	return (&game{walls: perception.NewIndex(nil)}).attach(t, config)
}

func lastFrame(t *testing.T, g *game) *frame.Frame {
	recording, playback := open(t, kept(t, g))
	f, err := playback.Seek(recording.Ticks)
	require.NoError(t, err)
	return f
}

func TestAJumpIsNoWalk(t *testing.T) {
	g := empty(t, inspect.Config{})
	for _, x := range []float64{0, 0.125, 0.5, 30, 30.25} {
		g.spy.Frame([]perception.Body{{ID: 1, Position: vec{x, 0}}})
	}
	assert.Equal(t, 0.75, lastFrame(t, g).Agents[0].Stats.Distance)
}

func think(g *game, brain behaviors.Behavior, body perception.Body) {
	p := perception.NewSensor(g.walls, perception.Config{}).Sense(body, nil, 0.1)
	g.spy.Watch(brain, p, brain.Propose(p))
}

func TestABodyMayGoOnTheFrameOfItsLastThought(t *testing.T) {
	for _, playerID := range []int{1, 2} {
		g, brain := empty(t, inspect.Config{}), behaviors.NewHide()
		player, monster := perception.Body{ID: playerID, Team: 1}, perception.Body{ID: 1, Team: 2, Position: vec{5, 0}}
		think(g, brain, monster)
		g.spy.Frame([]perception.Body{player, monster})
		think(g, brain, monster)
		g.spy.Shot(&player, &monster, monster.Position)
		g.spy.Frame([]perception.Body{player})

		f := lastFrame(t, g)
		assert.Equal(t, "body", f.Agents[0].Kind, "the brain did not pass to it")
		assert.Equal(t, []frame.Shot{{Shooter: 0, Victim: 1, To: monster.Position}}, f.Shots)
	}
}

func TestABodyThatComesBackIsTheSame(t *testing.T) {
	name := "imp"
	g := empty(t, inspect.Config{Name: func(*perception.Body) string { return name }})
	for x := range 50 {
		g.spy.Frame([]perception.Body{{ID: 1, Position: vec{float64(x), 0}}})
		g.spy.Frame(nil)
	}
	name = "demon" // as from a pool
	g.spy.Frame([]perception.Body{{ID: 1}})

	f := lastFrame(t, g)
	require.Len(t, f.Agents, 2)
	assert.Equal(t, []string{"imp", "demon"}, []string{f.Agents[0].Name, f.Agents[1].Name})
	assert.Zero(t, f.Agents[0].Stats.Distance)
}

func TestBulletsDoNotPileUp(t *testing.T) {
	g := empty(t, inspect.Config{})
	for id := range 600 {
		g.spy.Frame([]perception.Body{{ID: id, Item: "bullet"}, {ID: id + 1, Item: "bullet"}})
	}
	assert.Less(t, len(lastFrame(t, g).Bodies), 70)
}

// These are plain values, as the states of a game's own machine may be.
type (
	asleep struct{}
	eager  struct{}
)

func (asleep) Propose(*perception.Percept) behaviors.Proposal {
	return behaviors.Proposal{Vector: vec{1, 0}}
}

func (eager) Propose(*perception.Percept) behaviors.Proposal {
	return behaviors.Proposal{Activation: 1, Vector: vec{1, 0}}
}

func TestABrainThatIsAValueMayBeSwapped(t *testing.T) {
	g, body := empty(t, inspect.Config{}), perception.Body{ID: 1}
	for _, brain := range []behaviors.Behavior{asleep{}, asleep{}, eager{}} {
		think(g, brain, body)
		g.spy.Frame([]perception.Body{body})
	}
	f := lastFrame(t, g)
	assert.Equal(t, "eager", f.Agents[0].Kind)
	assert.Equal(t, 1, f.Agents[0].Stats.Stuck, "a brain with no opinion wants to go nowhere")
}

func TestANameIsOneLineThatCanBeTyped(t *testing.T) {
	g := empty(t, inspect.Config{Name: func(*perception.Body) string { return "影 1\n\x1b\xff" }})
	g.spy.Frame([]perception.Body{{}})
	assert.Equal(t, "影 1___", lastFrame(t, g).Agents[0].Name)
}

func TestAnActivationIsNeverBelowZero(t *testing.T) {
	g, body := empty(t, inspect.Config{}), perception.Body{ID: 1}
	think(g, arbiter.Func("never", func(*perception.Percept) behaviors.Proposal { return behaviors.Proposal{Activation: math.Inf(-1)} }), body)
	g.spy.Frame([]perception.Body{body})
	assert.Equal(t, []behaviors.Level{{Name: "never"}}, lastFrame(t, g).Agents[0].Explanation.Levels)
}
