package grl

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/perception"
)

func TestOnlyCallsThatMustAgreeShareTheirState(t *testing.T) {
	const functions = `func add(x float, gain = 1) { state n = 0; n += gain*x; return n }
		func drift() { state n = 0; n += random(); return n }
		func inside(x float) = x * add(dt)
		`
	for body, slots := range map[string]int{
		"activation: add(dt) + add(gain: 1, x: dt)":                        1,
		"activation: inside(2) + inside(3) + add(dt)":                      1,
		"activation: add(add(dt)) + add(add(dt))":                          2,
		"let x = 2*dt; activation: add(x) + add(x)":                        1,
		"activation: add(dt) + add(dt, 2)":                                 2,
		"activation: add(0) + add(-0)":                                     2,
		"activation: drift() + drift()":                                    2,
		"activation: add(random()) + add(random())":                        2,
		"state x = 0; let a = add(x); x += dt; activation: a + add(x) + x": 3,
	} {
		assert.Len(t, lastNetwork(t, functions+"behavior b {"+body+"}").Slots, slots, body)
	}
}

const twoTimers = `behavior _a { vector: vec(true_time(self.hurt), 0); activation: 1 }
	behavior _b { vector: vec(0, true_time(self.hurt)); activation: 1 }
	behavior b = `

func TestSharedStateOutlivesAnyOfItsCalls(t *testing.T) {
	p := &perception.Percept{Dt: 1, Self: perception.Self{Hurt: true}}
	var save []byte
	for tick, edit := range []string{"_b()", "together(_a(), _b())", "_a()", "together(_b(), _a())", "_b()"} {
		b := instance(t, twoTimers+edit)
		if save != nil {
			require.NoError(t, b.UnmarshalBinary(save))
		}
		move := b.Propose(p).Vector
		assert.Equal(t, float64(tick+1), max(move.X(), move.Y()), edit)
		save, _ = b.MarshalBinary()
	}
}

func TestASaveOfVersion1WithRepeatedCallsLoadsWhole(t *testing.T) {
	const save = "SKB\x01\x01b\x14_a/true_time/elapsed\nf\x00\x00\x00\x00\x00\x00\x00\x00@\x14_b/true_time/elapsed\nf\x00\x00\x00\x00\x00\x00\x00\x00@zT\x86{"
	b := instance(t, twoTimers+"together(_a(), _b())")
	require.NoError(t, b.UnmarshalBinary([]byte(save)))
	again, err := b.MarshalBinary()
	require.NoError(t, err)
	assert.Equal(t, save, string(again))
	assert.Equal(t, mgl64.Vec2{3, 3}, b.Propose(&perception.Percept{Dt: 1, Self: perception.Self{Hurt: true}}).Vector)
}

func TestACallAfterASharedOneKeepsItsOwnKey(t *testing.T) {
	const shared = "latch(enemy.visible, rose(self.hurt))"
	code := compile(t, "behavior a { activation: if "+shared+" && "+shared+" && rose(self.hidden) then 1 else 0 }"+
		"\nbehavior b { activation: if "+shared+" && rose(self.hidden) then 1 else 0 }")
	assert.Regexp(t, `"rose#2/was", Value: &b\.state\.\w+`, code)
}
