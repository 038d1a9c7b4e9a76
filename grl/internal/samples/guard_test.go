package samples

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

var _ interface {
	behaviors.Behavior
	behaviors.Explainer
	behaviors.Needer
	behaviors.Saver
} = NewGuard()

func exposed() *perception.Percept {
	return &perception.Percept{Dt: 0.1, Enemy: perception.Enemy{Known: true}, Cover: perception.Cover{Found: true, Next: mgl64.Vec2{0, 3}}}
}

func explain(b behaviors.Explainer) (e behaviors.Explanation) {
	b.Explain(&e)
	return e
}

func saved(t *testing.T, b behaviors.Saver) []byte {
	data, err := b.MarshalBinary()
	require.NoError(t, err)
	return data
}

type moment struct {
	perception.Percept
	ammo float64
}

// story returns ticks whose facts persist for random spells.
func story(ticks int) []moment {
	r := rand.New(rand.NewPCG(1, 2))
	point := func() mgl64.Vec2 { return mgl64.Vec2{r.Float64(), r.Float64()} }
	moments := make([]moment, ticks)
	var m moment
	for i := range moments {
		if i%8 == 0 {
			m.Enemy.Visible, m.Enemy.Known, m.Cover.Found = r.IntN(3) == 0, r.IntN(4) > 0, r.IntN(2) == 0
			m.Self.Hidden, m.Self.Hurt, m.Self.Health, m.ammo = r.IntN(3) == 0, r.IntN(4) == 0, r.Float64(), float64(r.IntN(5))
		}
		m.Dt, m.Tick = 0.1, uint64(i)
		m.Self.Position, m.Self.Facing, m.Enemy.Position, m.Cover.Next = point(), point(), point(), point()
		moments[i] = m
	}
	return moments
}

func play(g *Guard, moments []moment) (moves []behaviors.Proposal) {
	for i := range moments {
		g.In.Ammo = moments[i].ammo
		moves = append(moves, g.Propose(&moments[i].Percept))
	}
	return moves
}

func TestLeaderPassesThroughWrapper(t *testing.T) {
	g := NewGuard()
	g.In.Ammo = 1
	assert.Equal(t, behaviors.Proposal{Vector: mgl64.Vec2{0, 0.5}, Activation: 0.8}, g.Propose(exposed()))
	assert.Equal(t, behaviors.Explanation{Leader: "take_cover", Levels: []behaviors.Level{
		{Name: "take_cover", Activation: 0.8}, {Name: "reload"}, {Name: "fidget", Activation: 0.1}, {Name: "fidget#2", Activation: 0.1},
	}}, explain(g))
}

func TestFaultyBehaviorIsIdleAndNamed(t *testing.T) {
	g := NewGuard()
	g.In.Ammo, g.Urgency = 1, math.NaN()
	assert.Equal(t, 0.1, g.Propose(exposed()).Activation)
	assert.Equal(t, behaviors.Level{Name: "take_cover", Faulty: true}, explain(g).Levels[0])

	wrapper := NewSlowly(NewGuard())
	wrapper.Pace = math.Inf(1)
	assert.Zero(t, wrapper.Propose(exposed()))
	assert.Contains(t, explain(wrapper).Levels, behaviors.Level{Name: "slowly", Faulty: true})
}

func TestNeeds(t *testing.T) {
	want := perception.NeedSelf | perception.NeedHidden | perception.NeedEnemy | perception.NeedCover
	assert.Equal(t, want, NewGuard().Needs())
	assert.Equal(t, want, NewSlowly(NewGuard()).Needs())
}

func TestWrapperForwardsToGoBehaviors(t *testing.T) {
	mine := arbiter.Func("mine", func(*perception.Percept) behaviors.Proposal { return behaviors.Proposal{Activation: 0.9} })
	wrapper := NewSlowly(arbiter.Highest(NewGuard(), mine))
	fresh := saved(t, wrapper)
	hit := exposed()
	hit.Self.Hurt = true
	wrapper.Propose(exposed())
	assert.Equal(t, "mine", explain(wrapper).Leader)
	wrapper.Propose(hit)
	assert.NotEqual(t, fresh, saved(t, wrapper))

	twin := NewSlowly(arbiter.Highest(NewGuard(), mine))
	require.NoError(t, twin.UnmarshalBinary(saved(t, wrapper)))
	assert.Equal(t, saved(t, wrapper), saved(t, twin))
	wrapper.Reset()
	assert.Equal(t, fresh, saved(t, wrapper))
}

func TestSaveAtAnyTick(t *testing.T) {
	moments := story(200)
	want := play(NewGuard(), moments)
	for at := range moments {
		before, after := NewGuard(), NewGuard()
		play(before, moments[:at])
		play(after, moments[50:]) // loading replaces what is there
		require.NoError(t, after.UnmarshalBinary(saved(t, before)))
		require.Equal(t, want[at:], play(after, moments[at:]))
	}
}

func TestDamagedSaveChangesNothing(t *testing.T) {
	g := NewGuard()
	data := saved(t, g)
	play(g, story(100))
	before := *g
	for i := range data {
		flipped := slices.Clone(data)
		flipped[i] ^= 4
		require.Error(t, g.UnmarshalBinary(flipped))
		require.Error(t, g.UnmarshalBinary(data[:i]))
	}
	require.EqualError(t, g.UnmarshalBinary(saved(t, NewLoader())), `loading guard: the save is of another behavior, "loader"`)
	assert.Equal(t, before, *g)
}

func TestTickAllocatesNothing(t *testing.T) {
	b, p := NewSlowly(NewGuard()), exposed()
	var e behaviors.Explanation
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		b.Propose(p)
		b.Explain(&e)
	}))
}
