package behaviors_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/skulk-go/skulk/agents/scene"
	"github.com/skulk-go/skulk/agents/skaarj"
	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

func TestALiteralTakesDefaultsAndAZeroSetLaterStays(t *testing.T) {
	p := new(perception.Sensor).Sense(perception.Body{}, nil, 0.1)
	literal, made := &behaviors.Seek{Target: vec{3, 4}}, behaviors.NewSeek(vec{3, 4})
	assert.Positive(t, literal.Propose(p).Activation)
	assert.Equal(t, made.Propose(p), literal.Propose(p))
	made.Urgency = 0
	made.Reset()
	assert.Zero(t, made.Propose(p).Activation)
}

func TestALiteralSkaarjFightsAsANewOne(t *testing.T) {
	fight := func(brain *skaarj.Skaarj) scene.Lines {
		return scene.Play(t, `{level: {size: [30, 20], walls: [box: [7, 13, 10, 16]]}, duration: 9s, agents: [{kind: mind, at: [10, 10]}, {kind: sentry, at: [24, 10], facing: 180}]}`,
			scene.Brains{"mind": func() behaviors.Behavior { return brain }}).Of("mind")
	}
	made := skaarj.New()
	made.Caution = 0.75
	assert.Equal(t, fight(made), fight(&skaarj.Skaarj{Caution: 0.75}))
}

func TestAnArbiterRefusesANegativeSetting(t *testing.T) {
	assert.Panics(t, func() { arbiter.Blend().Margin(-1) })
	assert.Panics(t, func() { arbiter.Highest().Stick(-1) })
}
