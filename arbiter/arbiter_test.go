package arbiter_test

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

type (
	proposal = behaviors.Proposal
	vec      = mgl64.Vec2
)

const shoot, crouch = behaviors.Shoot, behaviors.Crouch

var percept = &perception.Percept{}

// fixed proposes what it is told to, and counts its ticks.
type fixed struct {
	proposal
	ticks byte
}

func (f *fixed) Propose(*perception.Percept) proposal { f.ticks++; return f.proposal }
func (f *fixed) Needs() perception.Needs              { return perception.NeedRays }
func (f *fixed) Reset()                               { f.ticks = 0 }
func (f *fixed) MarshalBinary() ([]byte, error)       { return []byte{f.ticks}, nil }

func (f *fixed) UnmarshalBinary(data []byte) error {
	if data[0] == 13 {
		return errors.New("unlucky")
	}
	f.ticks = data[0]
	return nil
}

func wish(x, y, activation float64, action behaviors.Action, face vec) proposal {
	return proposal{Vector: vec{x, y}, Action: action, Activation: activation, Face: face}
}

func says(name string, p proposal) behaviors.Behavior {
	return arbiter.Named(name, &fixed{proposal: p})
}

func explain(b behaviors.Behavior) (e behaviors.Explanation) {
	b.(behaviors.Explainer).Explain(&e)
	return e
}

func TestRules(t *testing.T) {
	up := vec{0, 1}
	east, north := says("east", wish(1, 0, 0.75, shoot, vec{})), says("north", wish(0, 1, 0.25, crouch, up))
	west, off := says("west", wish(-1, 0, 0.75, 0, vec{})), says("off", wish(5, 5, 0, shoot|crouch, vec{5, 5}))
	for name, c := range map[string]struct {
		group  behaviors.Behavior
		want   proposal
		leader string
	}{
		"highest":            {arbiter.Highest(north, east), wish(1, 0, 0.75, shoot, vec{}), "east"},
		"first wins a tie":   {arbiter.Highest(west, east), wish(-1, 0, 0.75, 0, vec{}), "west"},
		"priority":           {arbiter.Priority(off, north, east), wish(0, 1, 0.25, crouch, up), "north"},
		"beyond the margin":  {arbiter.Blend(north, east), wish(1, 0, 0.75, shoot, vec{}), "east"},
		"floor at zero":      {arbiter.Blend(north, east, off).Margin(1), wish(0.75, 0.25, 0.75, shoot, vec{}), "east"},
		"weights from floor": {arbiter.Blend(north, east).Margin(0.625), wish(5./6, 1./6, 0.75, shoot, vec{}), "east"},
		"no margin":          {arbiter.Blend(east, west).Margin(0), wish(1, 0, 0.75, shoot, vec{}), "east"},
		"wishes cancel":      {arbiter.Blend(east, west), wish(1, 0, 0.75, shoot, vec{}), "east"},
		"together":           {arbiter.Together(north, east, off), wish(0.75, 0.25, 0.75, shoot|crouch, up), "east"},
		"also":               {arbiter.Also(north, east, off), wish(0, 1, 0.75, shoot|crouch, up), "east"},
		"also, main idle":    {arbiter.Also(off, east), wish(0, 0, 0.75, shoot, vec{}), "east"},
		"nested":             {arbiter.Highest(north, arbiter.Priority(off, arbiter.Blend(west))), wish(-1, 0, 0.75, 0, vec{}), "west"},
		"clamped":            {arbiter.Highest(says("a", proposal{Activation: 2}), says("b", proposal{Activation: 3})), proposal{Activation: 1}, "a"},
		"none active":        {arbiter.Also(arbiter.Blend(off), arbiter.Highest(), arbiter.Together(off), arbiter.Priority(off)), proposal{}, ""},
	} {
		assert.Equal(t, c.want, c.group.Propose(percept), name)
		assert.Equal(t, c.leader, explain(c.group).Leader, name)
	}
}

func TestStick(t *testing.T) {
	a, b := &fixed{proposal: wish(1, 0, 0.5, 0, vec{})}, &fixed{}
	group := arbiter.Highest(a, b).Stick(0.125)
	for _, step := range []struct{ a, b, want float64 }{
		{0.5, 0.4, 0.5}, {0.5, 0.6, 0.5}, {0.5, 0.7, 0.7}, {0.5, 0.4, 0.4}, {0.1, 0, 0.1}, {0, 0, 0}, {0.5, 0.6, 0.6},
	} {
		a.Activation, b.Activation = step.a, step.b
		assert.Equal(t, step.want, group.Propose(percept).Activation, "%v", step)
	}

	b.proposal = wish(0, 1, 0.25, 0, vec{})
	blend := arbiter.Blend(a, b).Margin(1).Stick(0.25)
	blend.Propose(percept)
	assert.Equal(t, wish(0.75, 0.25, 0.5, 0, vec{}), blend.Propose(percept))
}

func TestLosersRun(t *testing.T) {
	loser := &fixed{}
	arbiter.Priority(says("winner", proposal{Activation: 1}), loser).Propose(percept)
	assert.EqualValues(t, 1, loser.ticks)
}

func TestFaultsAreDroppedAndNamed(t *testing.T) {
	for _, bad := range []proposal{{Activation: math.NaN()}, {Activation: math.Inf(1)}, wish(math.NaN(), 0, 1, 0, vec{}), wish(0, 0, 1, 0, vec{0, math.Inf(-1)})} {
		group := arbiter.Together(says("bad", bad), says("good", proposal{Activation: 0.5}))
		assert.Equal(t, proposal{Activation: 0.5}, group.Propose(percept))
		assert.Equal(t, []behaviors.Level{{Name: "bad", Faulty: true}, {Name: "good", Activation: 0.5}}, explain(group).Levels)
	}
}

func TestRepeatedNamesAreNumberedWithoutAllocating(t *testing.T) {
	group := arbiter.Blend(&fixed{}, arbiter.Also(&fixed{}, &fixed{proposal: proposal{Activation: 1}}), &fixed{})
	var e behaviors.Explanation
	assert.Zero(t, testing.AllocsPerRun(100, func() {
		group.Propose(percept)
		group.Explain(&e)
	}))
	assert.Equal(t, behaviors.Explanation{Leader: "fixed#3", Levels: []behaviors.Level{
		{Name: "fixed"}, {Name: "fixed#2"}, {Name: "fixed#3", Activation: 1}, {Name: "fixed#4"},
	}}, e)
}

func TestNeeds(t *testing.T) {
	assert.Equal(t, perception.NeedSelf|perception.NeedRays, arbiter.Blend(says("a", proposal{})).Needs())
	assert.Equal(t, perception.NeedAll, arbiter.Blend(&fixed{}, arbiter.Func("f", (&fixed{}).Propose)).Needs())
	assert.Equal(t, perception.NeedSelf, arbiter.Blend(nil).Needs())
}

func TestSaveOutlivesAnEdit(t *testing.T) {
	data, err := arbiter.Blend(arbiter.Named("gone", &fixed{ticks: 1}), arbiter.Named("kept", &fixed{ticks: 2})).MarshalBinary()
	require.NoError(t, err)
	kept, added := &fixed{}, &fixed{ticks: 9}
	require.NoError(t, arbiter.Highest(arbiter.Named("kept", kept), added).UnmarshalBinary(data))
	assert.Equal(t, []byte{2, 0}, []byte{kept.ticks, added.ticks})
}

func TestFailedLoadChangesNothing(t *testing.T) {
	data, err := arbiter.Blend(&fixed{ticks: 1}, &fixed{ticks: 13}).MarshalBinary()
	require.NoError(t, err)
	a, b := &fixed{ticks: 5}, &fixed{ticks: 6}
	require.EqualError(t, arbiter.Blend(a, b).UnmarshalBinary(data), "loading group: fixed#2: unlucky")
	assert.Equal(t, []byte{5, 6}, []byte{a.ticks, b.ticks})
}

func Example() {
	cower := arbiter.Func("cower", func(p *perception.Percept) behaviors.Proposal {
		return behaviors.Proposal{Action: behaviors.Crouch, Activation: 1 - p.Self.Health}
	})
	brain := arbiter.Highest(behaviors.NewWander(), cower).Stick(0.05)

	move := brain.Propose(&perception.Percept{Self: perception.Self{Health: 0.25}})
	var why behaviors.Explanation
	brain.Explain(&why)
	fmt.Println(why.Leader, move.Action, move.Activation)
	// Output: cower crouch 0.75
}
