package behaviors_test

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

func activeAt(name string, activation func(*perception.Percept) float64) behaviors.Behavior {
	return arbiter.Func(name, func(p *perception.Percept) behaviors.Proposal {
		return behaviors.Proposal{Activation: activation(p)}
	})
}

func TestNoisyRivalsDoNotDitherAndAnEmergencyWinsAtOnce(t *testing.T) {
	noisy := func(site uint64) func(*perception.Percept) float64 {
		return func(p *perception.Percept) float64 { return 0.5 + 0.02*(2*p.Random(site)-1) }
	}
	lines := scene.Play(t, `{level: {size: [9, 9]}, duration: 61s, agents: [kind: mind]}`, scene.Brains{"mind": func() behaviors.Behavior {
		alarm := activeAt("alarm", func(p *perception.Percept) float64 { return float64(p.Tick / 3600) })
		return arbiter.Highest(activeAt("a", noisy(1)), activeAt("b", noisy(2)), alarm).Stick(0.05)
	}}).Of("mind")
	assert.LessOrEqual(t, len(lines[:3600].Spells())-1, 2)
	assert.Equal(t, "alarm", lines[3600].Leader)
}

func TestABehaviorThatProposesNaNIsDroppedAndNamed(t *testing.T) {
	lines := scene.Play(t, `{level: {size: [9, 9]}, duration: 1s, agents: [{kind: mind, at: [2, 2]}]}`, scene.Brains{"mind": func() behaviors.Behavior {
		return arbiter.Blend(activeAt("broken", func(*perception.Percept) float64 { return math.NaN() }), behaviors.NewSeek(vec{8, 2}))
	}}).Of("mind")
	assert.Equal(t, []string{"broken"}, lines.Last().Faulty)
	assert.InDelta(t, 7, lines.Last().X, 1e-9)
}

func TestASealedGoalIsReportedWithinThreeSeconds(t *testing.T) {
	take := scene.PlayFile(t, "testdata/sealed.yaml")
	reports := func(l scene.Line) bool { return l.Does("report_stuck") }
	first := slices.IndexFunc(take.Of("shut_out"), reports)
	require.Positive(t, first)
	assert.LessOrEqual(t, take.Of("shut_out")[first].Time, 3.0)
	assert.False(t, slices.ContainsFunc(take.Of("free"), reports))
}

func TestGiveWayGetsTwoBodiesPastEachOther(t *testing.T) {
	toward := func(x float64) func() behaviors.Behavior {
		return func() behaviors.Behavior { return behaviors.NewGiveWay(behaviors.NewArrive(vec{x, 5})) }
	}
	take := scene.Play(t, `{level: {size: [20, 10]}, duration: 8s, agents: [{kind: east, at: [2, 5]}, {kind: west, at: [18, 5]}]}`,
		scene.Brains{"east": toward(18), "west": toward(2)})
	assert.InDelta(t, 18, take.Of("east").Last().X, 0.1)
	assert.InDelta(t, 2, take.Of("west").Last().X, 0.1)
}

func TestANilBehaviorIsIdle(t *testing.T) {
	group := arbiter.Highest(nil, arbiter.Func("none", nil), arbiter.Named("nothing", nil), behaviors.NewAvoidWalls(nil), behaviors.NewSeek(vec{1, 0}))
	assert.Equal(t, behaviors.Proposal{Vector: vec{1, 0}, Activation: 0.5}, group.Propose(&perception.Percept{}))
	var why behaviors.Explanation
	group.Explain(&why)
	assert.Equal(t, "seek", why.Leader)
	saved, err := group.MarshalBinary()
	require.NoError(t, err)
	assert.NoError(t, group.UnmarshalBinary(saved))
}
