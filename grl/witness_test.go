package grl

import (
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl/internal/samples"
	"github.com/skulk-go/skulk/grl/why"
	"github.com/skulk-go/skulk/perception"
)

func TestSharesRebuildTheOutputOfRandomPrograms(t *testing.T) {
	a := author{Rand: rand.New(rand.NewPCG(*seed, 1))}
	moments := a.moments()
	for range *programs {
		source := a.behavior("t")
		network, err := mustLoad(t, prologue+source).Network("t")
		require.NoError(t, err)
		unwatched := interpret(t, network, moments)
		brain, _ := network.New(nil)
		witness, err := NewWitness(brain)
		require.NoError(t, err)
		for i := range moments {
			for field, value := range reflect.ValueOf(moments[i].In).Fields() {
				require.NoError(t, brain.SetInput(strings.ToLower(field.Name), value.Interface()))
			}
			move := brain.Propose(&moments[i].Percept)
			if i%5 == 4 {
				brain.Overrule()
			}
			require.NoError(t, witness.Observe(&moments[i].Percept), source)

			account, rebuilt, scale := witness.Why(), mgl64.Vec2{}, 1.0
			for _, b := range account.Behaviors {
				rebuilt, scale = rebuilt.Add(b.Vector.Mul(b.Share)), max(scale, math.Abs(b.Vector[0]), math.Abs(b.Vector[1]))
				require.NotEmpty(t, b.Outcome)
				not, err := witness.WhyNot(b.Name)
				require.NoError(t, err)
				require.NotEmpty(t, not.String())
			}
			require.InDeltaSlice(t, move.Vector[:], rebuilt[:], 1e-12*scale, "%s\n%s", source, account)
			require.Equal(t, explain(brain).Leader, account.Leader)
			_, err = json.Marshal(account)
			require.NoError(t, err, source)

			save, _ := brain.MarshalBinary()
			require.Equal(t, unwatched[i], fmt.Sprintf("%v %v %v %x", move, explain(brain), brain.Needs(), save))
		}
	}
}

func TestEveryBehaviorOfOurOwnCanBeAskedAbout(t *testing.T) {
	moments := author{Rand: rand.New(rand.NewPCG(*seed, 2))}.moments()
	for path, program := range ownPrograms(t) {
		for _, name := range program.Behaviors() {
			network, err := program.Network(name)
			require.NoError(t, err)
			params := map[string]any{}
			for _, port := range network.Params() {
				if params[port.Name] = port.Default; port.Type.Kind() == reflect.Interface {
					params[port.Name] = behaviors.NewWander()
				} else if port.Default == nil {
					params[port.Name] = reflect.Zero(port.Type).Interface()
				}
			}
			brain, err := network.New(params)
			require.NoError(t, err)
			witness, err := NewWitness(brain)
			require.NoError(t, err)
			for i := range moments {
				brain.Propose(&moments[i].Percept)
				require.NoError(t, witness.Observe(&moments[i].Percept), "%s in %s", name, path)
				for _, b := range witness.Why().Behaviors {
					account, err := witness.WhyNot(b.Name)
					require.NoError(t, err)
					require.True(t, account.Opaque || len(account.Reasons) > 0, "why not %s of %s in %s", b.Name, name, path)
				}
			}
		}
	}
}

// watch runs a source for one tick of 0.1 s for each letter: h is hidden, v sees the enemy, and ! is hurt.
func watch(t *testing.T, source, story string) *Witness {
	t.Helper()
	network, err := mustLoad(t, source).Network("")
	require.NoError(t, err)
	brain, _ := network.New(nil)
	witness, err := NewWitness(brain)
	require.NoError(t, err)
	for _, letter := range story {
		p := perception.Percept{Dt: 0.1}
		p.Self.Hidden, p.Enemy.Visible, p.Self.Hurt, p.Enemy.Distance = letter == 'h', letter == 'v', letter == '!', 12
		brain.Propose(&p)
		require.NoError(t, witness.Observe(&p))
	}
	return witness
}

// outline gives reasons on one line, each with its own in braces.
func outline(reasons []why.Reason) string {
	var parts []string
	for _, r := range reasons {
		parts = append(parts, strings.TrimSuffix(r.String()+" {"+outline(r.Because)+"}", " {}"))
	}
	return strings.Join(parts, "; ")
}

func TestOnlyWhatDecidedIsTraced(t *testing.T) {
	for _, c := range []struct{ body, test, story, want string }{
		{"", "true_time(self.hidden) > 2.4s", "hhhhhhhhhhhh", "true_time(self.hidden) = 1.2s, needs > 2.4s"},
		{"", "2.4s < true_time(self.hidden)", "h.", "true_time(self.hidden) = 0s, needs > 2.4s {self.hidden = false, needs true}"},
		{"", "time_since(self.hurt) < 1s", ".", "time_since(self.hurt) = never, needs < 1s {self.hurt = false, needs true}"},
		{"", "self.hidden && !self.hurt && enemy.visible", "h", "enemy.visible = false, needs true"},
		{"", "self.hurt || self.hidden || enemy.distance > 1", "h", "self.hidden = true"},
		{"", "self.hurt || !self.hidden", "h", "one of these: {self.hurt = false, needs true; self.hidden = true, needs false}"},
		{"", "enemy.distance > 12.001", ".", "enemy.distance = 12, needs > 12.001"},
		{"", "atan2(1, enemy.distance - 11) < 30deg", ".", "atan2(1, enemy.distance - 11) = 45deg, needs < 30deg {enemy.distance = 12}"},
		{"", `things[0].kind == "mine"`, ".", `things[0].kind = "", needs == "mine"`},
		{"", "clamp(enemy.distance, 0, 5) > 6", ".", "clamp(enemy.distance, 0, 5) = 5, needs > 6 {enemy.distance = 12}"},
		{"", "hysteresis(enemy.distance, 5, 20)", ".", "hysteresis(enemy.distance, 5, 20) = false, needs true {enemy.distance = 12, needs >= 20}"},
		{"let on = latch(enemy.visible, self.hurt)", "on", ".v...", "on = true, latched 0.3s ago by: {enemy.visible = true}"},
		{"let on = latch(enemy.visible, self.hurt)", "!on", "v..", "on = true, needs false, latched until this resets it: {self.hurt = false, needs true}"},
		{"let on = latch(enemy.visible, self.hurt)", "!on", "v!.", "on = false, reset 0.1s ago by: {self.hurt = true}"},
		{"state on = false; on = on || self.hurt", "on", ".!..", "on = true, turned so 0.2s ago {self.hurt = true}"},
		{"state on = false; on = on || self.hurt", "on", "..", "on = false, needs true {self.hurt = false, needs true}"},
		{"state left = 0; left = if self.hurt then 2s else left - dt", "left < 0", "!...",
			"left = 1.7s, needs < 0s {set 0.3s ago to 2s {self.hurt = true}; on each tick it becomes left - dt {self.hurt = false}}"},
	} {
		witness := watch(t, fmt.Sprintf("behavior b {\n%s\nactivation: if %s then 1 else 0 }", c.body, c.test), c.story)
		account := witness.Why()
		if account.Leader == "" {
			account, _ = witness.WhyNot("b")
		}
		assert.Equal(t, c.want, outline(account.Reasons[0].Because), "%s; %s", c.body, c.test)
	}
}

func TestEachLoserIsGivenItsReason(t *testing.T) {
	const parts = `
		behavior _a(x = 1, level = 0.8) { vector: vec(x, 0); activation: level }
		behavior _b(x = 0, level = 0.7) { vector: vec(x, 1 - abs(x)); action: crouch; activation: level }
		behavior _mute(p proposal) { vector: p.vector; activation: 0 }
		behavior root = `
	for _, c := range []struct {
		root, outcome string
		share         float64
		not           string
	}{
		{"highest(_a(), _b())", "outranked by a", 0, "one of these: {b.activation = 0.7, needs > 0.8 {level = 0.7}; a.activation = 0.8, needs < 0.7 {level = 0.8}}"},
		{"highest(_a(), _b(level: 0.8))", "outranked by a, which is as active and listed first", 0, ""},
		{"blend(_a(), _b(level: 0.8))", "mixed in with a, which is as active and listed first", 0.5, ""},
		{"priority(_a(level: 0.1), _b())", "outranked by a, which has priority", 0, "a.activation = 0.1, needs 0, since it has priority {level = 0.1}"},
		{"blend(_a(), _b())", "mixed in with a, which is more active", 1.0 / 3, ""},
		{"blend(_a(), _b(level: 0.5))", "not within the margin of 0.2 below a", 0, ""},
		{"blend(_a(), _b(-1, 0.79))", "outranked by a, which is more active; the wishes cancel, so only the leader steers", 0, ""},
		{"together(_a(), _b())", "steers beside a, which is more active", 0.7, ""},
		{"also(_a(), _b())", "runs beside a, and adds crouch", 0, "b.action = crouch, which is carried out beside a"},
		{"highest(_a(), _mute(_b()))", "silenced by mute", 0, "mute.activation = 0, needs > 0"},
		{"if self.hurt then _b() else _a()", "shut out by an if: the agent was not just hurt", 0, "an if chose another: {self.hurt = false, needs true}"},
		{"highest(_a(), _b(level: exp(1000*enemy.distance)))", "faulty", 0, ""},
	} {
		account, err := watch(t, parts+c.root, ".").WhyNot("b")
		require.NoError(t, err)
		for _, b := range account.Behaviors {
			if b.Name == "b" {
				assert.Contains(t, b.Outcome, c.outcome, c.root)
				assert.InDelta(t, c.share, b.Share, 1e-9, c.root)
			}
		}
		if assert.NotEmpty(t, account.Reasons, c.root); c.not != "" {
			assert.Equal(t, c.not, outline(account.Reasons), c.root)
		}
	}
	_, err := watch(t, parts+"highest(_a(), _b())", ".").WhyNot("c")
	assert.EqualError(t, err, `there is no behavior "c"; use one of a, b`)
}

func TestACompiledBrainIsExplainedFromItsSource(t *testing.T) {
	program, err := Load("internal/samples/guard.grl")
	require.NoError(t, err)
	guard, p := samples.NewGuard(), &perception.Percept{Dt: 0.1}
	p.Self.Hidden = true
	for range 3 { // the witness comes late
		guard.Propose(p)
	}
	witness, err := program.NewWitness(guard)
	require.NoError(t, err)
	guard.Propose(p)
	require.NoError(t, witness.Observe(p))
	account, err := witness.WhyNot("reload")
	require.NoError(t, err)
	assert.Contains(t, account.String(), "true_time(self.hidden) = 0.4s, needs > 0.5s")

	guard.Propose(p)
	guard.Propose(p)
	require.ErrorContains(t, witness.Observe(p), "observe every tick")
	guard.In.Ammo = 3
	guard.Propose(p)
	require.NoError(t, witness.Observe(p), "it has caught up")
	account, _ = witness.WhyNot("reload")
	assert.Contains(t, account.String(), "ammo = 3, needs == 0, an input")

	_, err = program.NewWitness(behaviors.NewWander())
	assert.ErrorContains(t, err, "was not generated from this file")
}

func TestABrainWithNoSourceGivesItsActivations(t *testing.T) {
	group, p := arbiter.Highest(behaviors.NewWander(), behaviors.NewPursue()), &perception.Percept{Dt: 0.1}
	brain := struct {
		behaviors.Behavior
		behaviors.Explainer
	}{group, group}
	witness, err := NewWitness(brain)
	require.NoError(t, err)
	brain.Propose(p)
	require.NoError(t, witness.Observe(p))
	assert.Equal(t, &why.Account{Leader: "wander", Opaque: true, Behaviors: []why.Behavior{
		{Name: "wander", Activation: 0.1, Outcome: "leads"}, {Name: "pursue", Outcome: "inactive"},
	}}, witness.Why())
}

func TestAWitnessCastsTheRaysThatABrainLeftUncast(t *testing.T) {
	network, err := mustLoad(t, "behavior t { activation: if any(r.distance < 1 for r in rays) then 1 else 0.5 }").Network("t")
	require.NoError(t, err)
	brain, _ := network.New(nil)
	witness, err := NewWitness(brain)
	require.NoError(t, err)
	senses := perception.NewSensor(nil, perception.Config{Needs: brain.Needs()})
	p := senses.Sense(perception.Body{}, nil, 0.1)
	brain.Propose(p)
	senses.LendRays(nil)
	require.NoError(t, witness.Observe(p))
	assert.InDelta(t, 0.5, witness.Why().Behaviors[0].Activation, 0)
}

func TestAWitnessKeepsItsOwnCopyOfEveryList(t *testing.T) {
	brain := instance(t, `behavior b { activation: if latch(things[0].kind == "mine", false) then 1 else 0 }`)
	witness, err := NewWitness(brain)
	require.NoError(t, err)
	p := &perception.Percept{Dt: 1, Things: make([]perception.Thing, 1)}
	for _, p.Things[0].Kind = range []string{"mine", "corpse"} {
		brain.Propose(p)
		require.NoError(t, witness.Observe(p))
	}
	assert.Contains(t, outline(witness.Why().Reasons), `latched 1s ago by: {things[0].kind = "mine"`)
}
