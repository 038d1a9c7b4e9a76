package perception_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/skulk-go/skulk/perception"
)

func TestEveryNeedNamesItself(t *testing.T) {
	assert.Equal(t, "NeedSelf | NeedFan | NeedThings", (perception.NeedSelf | perception.NeedFan | perception.NeedThings).String())
	assert.Equal(t, "0", perception.Needs(0).String())
	assert.NotRegexp(t, `\d`, perception.NeedAll.String(), "add the new need to needNames")
}
