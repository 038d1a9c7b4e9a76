package grl

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"sync"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl/internal/samples"
	"github.com/skulk-go/skulk/perception"
)

// prepare returns the last behavior of a program.
func prepare(t testing.TB, source string) *Network {
	t.Helper()
	program := mustLoad(t, source)
	network, err := program.Network(program.Behaviors()[len(program.Behaviors())-1])
	require.NoError(t, err)
	return network
}

func instance(t testing.TB, source string) *Instance {
	t.Helper()
	b, err := prepare(t, source).New(nil)
	require.NoError(t, err)
	return b
}

func explain(b behaviors.Explainer) (e behaviors.Explanation) {
	b.Explain(&e)
	return e
}

func TestParametersAndInputsGoByName(t *testing.T) {
	network := prepare(t, "input ammo float\nbehavior b(goal vec, pace = 0.5) { vector: pace*goal; activation: ammo }")
	assert.Equal(t, []Port{{"goal", reflect.TypeFor[mgl64.Vec2](), "", nil}, {"pace", reflect.TypeFor[float64](), "", 0.5}}, network.Params())
	assert.Equal(t, []Port{{"ammo", reflect.TypeFor[float64](), "", 0.0}}, network.Inputs())

	_, err := network.New(nil)
	assert.EqualError(t, err, `b needs "goal" among its params, because it has no default; write a point such as [1, 2]`)
	b, err := network.New(map[string]any{"goal": mgl64.Vec2{2, 4}})
	require.NoError(t, err)
	require.NoError(t, b.SetInput("ammo", 1))
	assert.Equal(t, behaviors.Proposal{Vector: mgl64.Vec2{1, 2}, Activation: 1}, b.Propose(&perception.Percept{}))

	require.NoError(t, b.SetParam("pace", float32(2)))
	assert.ErrorContains(t, b.SetParam("pace", time.Second), "pace cannot be 1s; write a number")
	assert.ErrorContains(t, b.SetParam("pace", nil), "write a number")
	assert.ErrorContains(t, b.SetInput("amo", 1), `did you mean "ammo"?`)
	assert.ErrorContains(t, b.SetInput("pace", 1), "among its params, not its inputs")
	_, err = Input[int](b, "ammo")
	assert.EqualError(t, err, "the input ammo is not of type int; ask for float64")
	b.Reset()
	assert.Equal(t, behaviors.Proposal{Vector: mgl64.Vec2{4, 8}, Activation: 1}, b.Propose(&perception.Percept{}))
}

func TestActionsGoByName(t *testing.T) {
	network := prepare(t, "action reload\ninput extra action\nbehavior b(orders action) { action: orders | extra; activation: 1 }")
	b, err := network.New(map[string]any{"orders": "reload + shoot"})
	require.NoError(t, err)
	require.NoError(t, b.SetInput("extra", "none"))
	assert.Equal(t, behaviors.Shoot|behaviors.MustAction("reload"), b.Propose(&perception.Percept{}).Action)
	assert.EqualError(t, b.SetParam("orders", "relaod"), `orders: there is no action "relaod"; did you mean "reload"?`)
}

func TestStateCarriesOverAnEditByName(t *testing.T) {
	const count = "func count() { state n = 0; n += 1; return n }\n"
	old := instance(t, count+"behavior b { state gone = 0; gone += 5; state turned = true; turned = !turned\n"+
		"vector: vec(count(), if turned then gone else 0) }")
	old.Propose(&perception.Percept{})
	save, err := old.MarshalBinary()
	require.NoError(t, err)

	edited := instance(t, count+"behavior b { state turned = 40; turned += 1; vector: vec(turned, count()) }")
	require.NoError(t, edited.UnmarshalBinary(save))
	assert.Equal(t, mgl64.Vec2{41, 2}, edited.Propose(&perception.Percept{}).Vector)
	require.Error(t, edited.UnmarshalBinary(save[:len(save)-1]))
	assert.Equal(t, mgl64.Vec2{42, 3}, edited.Propose(&perception.Percept{}).Vector)
}

func TestAProposalParameterWorksAsInGeneratedGo(t *testing.T) {
	program, err := Load("internal/samples/guard.grl")
	require.NoError(t, err)
	network, err := program.Network("slowly")
	require.NoError(t, err)
	_, err = network.New(map[string]any{"wish": (*samples.Guard)(nil)})
	require.ErrorContains(t, err, "give it a behaviors.Behavior")

	interpreted, err := network.New(map[string]any{"wish": samples.NewGuard()})
	require.NoError(t, err)
	compiled := samples.NewSlowly(samples.NewGuard())
	assert.Equal(t, compiled.Needs(), interpreted.Needs())
	for tick := range uint64(20) {
		p := &perception.Percept{Dt: 0.1, Tick: tick, Self: perception.Self{Facing: mgl64.Vec2{1, 0}, Hidden: true}}
		if tick == 10 {
			compiled.Reset()
			interpreted.Reset()
		}
		require.Equal(t, compiled.Propose(p), interpreted.Propose(p))
		require.Equal(t, explain(compiled), explain(interpreted))
		want, _ := compiled.MarshalBinary()
		got, _ := interpreted.MarshalBinary()
		require.Equal(t, want, got)
	}
}

func TestAProposalThatDefaultsToIdleCanBeLeftOut(t *testing.T) {
	const source = "behavior _rest { activation: 0.1 }\nbehavior b(orders = idle) = highest(orders, _rest())"
	assert.Contains(t, compile(t, source), "func NewB() *B")
	assert.NotNil(t, prepare(t, source).Params()[0].Default)

	b := instance(t, source)
	assert.Equal(t, 0.1, b.Propose(&perception.Percept{}).Activation)
	assert.Equal(t, "rest", explain(b).Leader)
	save, err := b.MarshalBinary()
	require.NoError(t, err)
	require.NoError(t, b.UnmarshalBinary(save))

	require.NoError(t, b.SetParam("orders", instance(t, "behavior b { activation: 1 }")))
	assert.Equal(t, 1.0, b.Propose(&perception.Percept{}).Activation)
}

const roamer = "use \"steering\"\ninput goal vec\nbehavior b = avoid_walls(blend(wander(), highest(go_to(goal), flee(goal)), stick: 0.1))"

func boxedIn() *perception.Percept {
	p := &perception.Percept{Dt: 0.1, Self: perception.Self{Position: mgl64.Vec2{3, 1}, Facing: mgl64.Vec2{1, 0}, Radius: 0.4, Speed: 5}}
	for i := range 32 {
		angle := float64(i-16) * math.Pi / 16
		p.Rays = append(p.Rays, perception.Ray{Dir: mgl64.Vec2{math.Cos(angle), math.Sin(angle)}, Angle: angle, Distance: 0.5 + float64(i%20)/4})
	}
	return p
}

func TestAnInterpretedTickAllocatesNothing(t *testing.T) {
	b, p := instance(t, roamer), boxedIn()
	var why behaviors.Explanation
	assert.Zero(t, testing.AllocsPerRun(20, func() {
		b.Propose(p)
		b.Explain(&why)
	}))
}

func TestGoroutinesShareANetwork(t *testing.T) {
	network := prepare(t, roamer)
	var moves [4][]behaviors.Proposal
	var group sync.WaitGroup
	for i := range moves {
		b, err := network.New(nil)
		require.NoError(t, err)
		group.Go(func() {
			for p := boxedIn(); p.Tick < 50; p.Tick++ {
				moves[i] = append(moves[i], b.Propose(p))
			}
		})
	}
	group.Wait()
	for _, other := range moves[1:] {
		assert.Equal(t, moves[0], other)
	}
}

func TestTheInterpreterSkipsWhatATickDoesNotNeed(t *testing.T) {
	// Each of these would take 2^64 steps if it were worked out needlessly, or each time that it is read.
	const endless = "sum(sum(sum(sum(a + b + c + d for d in xs) for c in xs) for b in xs) for a in xs)"
	for _, body := range []string{
		"{ activation: if self.hurt then " + endless + " else 1 }",
		"{ activation: if !self.hurt || " + endless + " > 0 then 1 else 0 }",
		"= highest(slow(0.5), quick())",
		"= blend(slow(0), quick())",
		"{ let x0 = self.health\n" + repeat(64, "let xNEXT = xTHIS + xTHIS\n") + "activation: 1 + x64 }",
		"{ let a = sum(x for x in xs); let b = sum(a*x for x in xs); let c = sum(b*x for x in xs); activation: 1 + sum(c*x for x in xs) }",
	} {
		b := instance(t, "input xs []float\nbehavior quick { activation: 1 }\n"+
			"behavior slow(a float) { vector: vec("+endless+", 0); activation: a }\nbehavior b "+body)
		require.NoError(t, b.SetInput("xs", make([]float64, 1<<16)))
		assert.Equal(t, behaviors.Proposal{Activation: 1}, b.Propose(&perception.Percept{}), body)
	}
}

// puppet proposes what it is told to.
type puppet struct{ behaviors.Proposal }

func (p *puppet) Propose(*perception.Percept) behaviors.Proposal { return p.Proposal }
func (*puppet) Name() string                                     { return "puppet" }

func TestArbitersAgreeWithPackageArbiter(t *testing.T) {
	type members = []behaviors.Behavior
	for call, group := range map[string]func(m members, margin, stick float64) behaviors.Behavior{
		"highest(%s, stick: stick)": func(m members, _, stick float64) behaviors.Behavior { return arbiter.Highest(m...).Stick(stick) },
		"blend(%s, margin: margin, stick: stick)": func(m members, margin, stick float64) behaviors.Behavior {
			return arbiter.Blend(m...).Margin(margin).Stick(stick)
		},
		"highest(%s)":  func(m members, _, _ float64) behaviors.Behavior { return arbiter.Highest(m...) },
		"blend(%s)":    func(m members, _, _ float64) behaviors.Behavior { return arbiter.Blend(m...) },
		"priority(%s)": func(m members, _, _ float64) behaviors.Behavior { return arbiter.Priority(m...) },
		"together(%s)": func(m members, _, _ float64) behaviors.Behavior { return arbiter.Together(m...) },
		"also(%s)":     func(m members, _, _ float64) behaviors.Behavior { return arbiter.Also(m[0], m[1:]...) },
	} {
		network := prepare(t, `input vectors []vec; input faces []vec; input levels []float
			behavior puppet(i float, do action) { vector: vectors[i]; face: faces[i]; activation: levels[i]; action: do }
			behavior b(margin, stick float) = `+fmt.Sprintf(call, "puppet(0, shoot), puppet(1, crouch), puppet(2, none)"))
		t.Run(call, rapid.MakeCheck(func(t *rapid.T) {
			number := rapid.OneOf(rapid.Float64Range(-1, 2), rapid.SampledFrom([]float64{0, 0, 0.4, 0.5, 0.5, 1, -1, math.NaN(), math.Inf(1)}))
			point := rapid.Custom(func(t *rapid.T) mgl64.Vec2 {
				return mgl64.Vec2{number.Draw(t, "x"), float64(rapid.IntRange(0, 1).Draw(t, "y"))}
			})
			margin, stick := rapid.Float64Range(0, 1).Draw(t, "margin"), rapid.Float64Range(0, 0.5).Draw(t, "stick")
			puppets := []*puppet{{behaviors.Proposal{Action: behaviors.Shoot}}, {behaviors.Proposal{Action: behaviors.Crouch}}, {}}
			inGo := group(members{puppets[0], puppets[1], puppets[2]}, margin, stick)
			b, err := network.New(map[string]any{"margin": margin, "stick": stick})
			require.NoError(t, err)
			for range 5 {
				vectors, faces := rapid.SliceOfN(point, 3, 3).Draw(t, "vectors"), rapid.SliceOfN(point, 3, 3).Draw(t, "faces")
				levels := rapid.SliceOfN(number, 3, 3).Draw(t, "levels")
				for i, p := range puppets {
					p.Vector, p.Face, p.Activation = vectors[i], faces[i], levels[i]
				}
				require.NoError(t, errors.Join(b.SetInput("vectors", vectors), b.SetInput("faces", faces), b.SetInput("levels", levels)))
				require.Equal(t, fmt.Sprint(inGo.Propose(nil)), fmt.Sprint(b.Propose(&perception.Percept{}))) // text tells -0 from 0
				require.Equal(t, explain(inGo.(behaviors.Explainer)).Leader, explain(b).Leader)
			}
		}))
	}
}

func BenchmarkInterpret(b *testing.B) {
	roaming, p := instance(b, roamer), boxedIn()
	for b.Loop() {
		roaming.Propose(p)
		p.Tick++
	}
}

func TestValuesSetByNameMustFit(t *testing.T) {
	type mood int
	type pickup struct{ How mood }
	network := prepare(t, `enum mood { calm, wary }; record pickup { how mood }; input pickups []pickup
		behavior b(caution = 0.5 in 0..1, manner = calm) { activation: if manner == pickups[0].how then caution else 0 }`)
	for want, params := range map[string]map[string]any{
		"caution cannot be 50; write a number from 0 to 1": {"caution": 50.0},
		"caution cannot be 1s, which is a time":            {"caution": "1s"},
		"manner cannot be 2; write one of calm, wary":      {"manner": mood(2)},
	} {
		_, err := network.New(params)
		assert.ErrorContains(t, err, want)
	}
	b, err := network.New(map[string]any{"manner": "wary"})
	require.NoError(t, err)
	require.NoError(t, b.SetInput("pickups", []pickup{{1}}))
	require.Error(t, b.SetParam("caution", -1.0))
	assert.Equal(t, 0.5, b.Propose(&perception.Percept{}).Activation)
}
