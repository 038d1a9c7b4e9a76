package grl

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl/internal/samples"
	"github.com/skulk-go/skulk/perception"
)

func TestAnAccountOpensWithOneSentence(t *testing.T) {
	const parts = `
		// _calm is whether nothing has hurt the agent, and so on.
		func _calm() bool = !self.hurt
		// _a does one thing. It does it well.
		behavior _a(wanted = true) { activation: if wanted then 0.8 else 0 }
		behavior _b() { activation: 0.1 }
		plan _steps() { do _a() for 1s; do _b() }
		behavior root = `
	for _, c := range []struct{ root, not, want string }{
		{"_a(_calm() && !enemy.visible)", "", "a leads, because nothing has hurt the agent and no enemy is in view."},
		{"highest(_a(!_calm()), _b())", "a", "a is inactive: nothing has hurt the agent."},
		{"highest(_a(true_time(!self.hurt) > 2s), _b())", "a", "a is inactive: !self.hurt has held for 0.1s, not over 2s."},
		{"highest(_a(length(self.facing + self.velocity) > 3 && enemy.known), _b())", "a", "a is inactive: no enemy is known."},
		{"highest(_a(), _b())", "", "a leads, because it is always active and nothing outranks it."},
		{"highest(_a(), _b())", "b", "b is outranked by a, which is more active."},
		{"_steps()", "", "a leads as step 1 of _steps."},
		{"_steps()", "b", "b waits for step 2 of _steps."},
		{"if enemy.visible then _a() else _b()", "a", "a is shut out by an if: no enemy is in view."},
	} {
		account := watch(t, parts+c.root, ".").Why()
		if c.not != "" {
			account = account.WhyNot(c.not)
		}
		assert.Equal(t, c.want, account.Gist(), c.root)
	}
	assert.Regexp(t, `^a leads, .*\na does one thing.\n\n`, watch(t, parts+"_a()", ".").Why().String())
}

func instanceOf(t *testing.T, source string) *Instance {
	network, err := mustLoad(t, source).Network("root")
	require.NoError(t, err)
	brain, err := network.New(nil)
	require.NoError(t, err)
	return brain
}

func TestExplainTellsWhatAnIfHasShutOut(t *testing.T) {
	brain := instanceOf(t, `
		behavior _flee() { activation: 1 }
		behavior _duck() { activation: 0.9 }
		behavior _hide() { activation: 0.5 }
		behavior root() {
			let hide = _hide()
			return highest(if enemy.visible then highest(hide, if self.hurt then _duck() else _flee()) else idle, hide)
		}`)
	for _, c := range []struct {
		visible, hurt bool
		want          []string
	}{{true, true, []string{"flee"}}, {false, true, []string{"duck", "flee"}}, {true, false, []string{"duck"}}} {
		p := &perception.Percept{Dt: 0.1}
		p.Enemy.Visible, p.Self.Hurt = c.visible, c.hurt
		brain.Propose(p)
		var shut []string
		for _, level := range explain(brain).Levels {
			if level.ShutOut {
				shut = append(shut, level.Name)
			}
		}
		assert.Equal(t, c.want, shut, "%+v", c)
	}
}

func TestATieInAGroupIsCalledOne(t *testing.T) {
	const source = "behavior root() { vector: vec(1, 0); activation: 0.5 }"
	group, p := arbiter.Blend(instanceOf(t, source), instanceOf(t, source)), &perception.Percept{Dt: 0.1}
	witness, err := NewWitness(group)
	require.NoError(t, err)
	group.Propose(p)
	require.NoError(t, witness.Observe(p))
	assert.Equal(t, "root#2 is mixed in with root, which is as active and listed first.", witness.Why().WhyNot("root#2").Gist())
}

func TestAWitnessThatSkipsTicksStillKnowsTheState(t *testing.T) {
	program, err := Load("internal/samples/guard.grl")
	require.NoError(t, err)
	network, err := program.Network("guard")
	require.NoError(t, err)
	interpreted, err := network.New(nil)
	require.NoError(t, err)
	for _, brain := range []behaviors.Behavior{samples.NewGuard(), interpreted} {
		witness, err := program.NewWitness(brain)
		require.NoError(t, err)
		p := &perception.Percept{Dt: 0.1}
		p.Self.Hidden = true
		for range 3 {
			brain.Propose(p)
			witness.Skip()
		}
		brain.Propose(p)
		require.NoError(t, witness.Observe(p))
		assert.Contains(t, witness.Brief().WhyNot("reload").String(), "true_time(self.hidden) = 0.4s")
	}
}
