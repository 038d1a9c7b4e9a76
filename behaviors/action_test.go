package behaviors_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/skulk-go/skulk/behaviors"
)

func TestActionsByName(t *testing.T) {
	reload := behaviors.MustAction("reload")
	assert.Equal(t, reload, behaviors.MustAction("reload"))
	assert.Equal(t, behaviors.Shoot, behaviors.MustAction("shoot"))
	assert.Equal(t, behaviors.Crouch, behaviors.MustAction("crouch"))

	all := behaviors.Shoot | behaviors.Crouch | reload
	assert.Equal(t, "crouch+reload+shoot", all.String())
	assert.Equal(t, "none", behaviors.Action(0).String())
	names := make([]string, 3)
	assert.Zero(t, testing.AllocsPerRun(10, func() { names = all.AppendNames(names[:0]) }))

	for _, bad := range []string{"", "none", "a+b", "a b"} {
		_, err := behaviors.NewAction(bad)
		assert.ErrorContains(t, err, "cannot name an action")
	}
}
