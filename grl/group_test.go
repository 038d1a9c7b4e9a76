package grl_test

import (
	"encoding/json"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/perception"
)

// goGroup mixes stock behaviors, an interpreted one with a plan and an input, and plain Go.
func goGroup(t *testing.T) behaviors.Behavior {
	program, err := grl.LoadWith("wave.grl", func(string) ([]byte, error) {
		return []byte(`
action wave
input greeting action
behavior _greet() { action: greeting; activation: 0.2 }
plan greet() {
    wait for 200ms
    do _greet() for 300ms
}`), nil
	})
	require.NoError(t, err)
	network, err := program.Network("")
	require.NoError(t, err)
	greeter, err := network.New(nil)
	require.NoError(t, err)
	require.NoError(t, greeter.SetInput("greeting", "wave"))
	drift := arbiter.Func("drift", func(*perception.Percept) behaviors.Proposal {
		return behaviors.Proposal{Vector: mgl64.Vec2{0, 1}, Activation: 0.6}
	})
	move := arbiter.Blend(behaviors.NewSeek(mgl64.Vec2{9, 0}), drift, behaviors.NewSeek(mgl64.Vec2{0, -9}), behaviors.NewWander(), behaviors.NewRunForCover())
	return arbiter.Also(move, behaviors.NewShooter(), greeter)
}

func row(a *why.Account, name string) why.Behavior {
	for _, b := range a.Behaviors {
		if b.Name == name {
			return b
		}
	}
	return why.Behavior{}
}

func TestAGroupMadeInGoExplainsItsMembers(t *testing.T) {
	brain, sensor := goGroup(t), perception.NewSensor(nil, perception.Config{})
	witness, err := grl.NewWitness(brain)
	require.NoError(t, err)
	var move behaviors.Proposal
	for range 4 {
		p := sensor.Sense(perception.Body{ID: 1}, []perception.Body{{ID: 2, Position: mgl64.Vec2{5, 0}}}, 0.1)
		move = brain.Propose(p)
		require.NoError(t, witness.Observe(p))
	}

	account := witness.Why()
	assert.Equal(t, "drift", account.Leader)
	assert.Equal(t, []string{"shoot", "wave"}, account.Actions)
	assert.InDeltaSlice(t, move.Vector[:], account.Vector[:], 1e-12)
	assert.InDelta(t, 0.25, row(account, "seek#2").Share, 1e-12)
	assert.Equal(t, "mixed in with drift, which is more active", row(account, "seek#2").Outcome)
	assert.Equal(t, "inactive: no cover is in range", row(account, "run_for_cover").Outcome)
	assert.Contains(t, account.String(), "true_time(enemy.visible) = 0.4s")
	assert.Equal(t, "greet", account.Plans[0].Name)
	assert.Equal(t, row(account, "seek").Vector, witness.Behaviors()[0].Vector)

	for name, want := range map[string]string{"run_for_cover": "std/combat.grl:", "wander": "needs > 0.6"} {
		not, err := witness.WhyNot(name)
		require.NoError(t, err)
		assert.Contains(t, not.String(), want)
	}
}

func TestAnUnderstudyGivesTheAccountsOfItsBrain(t *testing.T) {
	walls := perception.NewIndex([]perception.Wall{{A: mgl64.Vec2{2, 1}, B: mgl64.Vec2{2, 5}}})
	brain, sensor := goGroup(t), perception.NewSensor(walls, perception.Config{})
	witness, err := grl.NewWitness(brain)
	require.NoError(t, err)

	var dossier grl.Dossier
	written, err := json.Marshal(witness.Dossier())
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(written, &dossier))
	understudy, err := grl.NewUnderstudy(dossier)
	require.NoError(t, err)
	require.NoError(t, understudy.Recall(witness.AppendTestimony(nil, behaviors.Proposal{})))
	elsewhere, err := grl.NewWitness(understudy)
	require.NoError(t, err)

	self, snapshot := perception.Body{ID: 1}, perception.Snapshot{}
	for range 20 {
		p := sensor.Sense(self, []perception.Body{{ID: 2, Position: mgl64.Vec2{15, 0}}}, 0.1)
		move := brain.Propose(p)
		require.NoError(t, witness.Observe(p))
		snapshot.Take(p)
		kept, err := snapshot.Percept(walls)
		require.NoError(t, err)
		require.NoError(t, understudy.Recall(witness.AppendTestimony(nil, move)))
		require.NoError(t, elsewhere.Observe(kept))
		require.Equal(t, witness.Why().Full(), elsewhere.Why().Full())
		self.Position = self.Position.Add(move.Vector.Mul(0.5))
	}
	assert.Error(t, understudy.Recall([]uint64{1 << 40, 3}))
}
