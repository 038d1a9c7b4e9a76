package palette

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheStatesOfADungeonLookUnlike(t *testing.T) {
	states, b := []string{"walk", "fight", "wait", "wander", "approach", "attack", "flee"}, For(nil)
	gap := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	for i, state := range states {
		one := b.Of(state)
		for _, earlier := range states[:i] {
			other := b.Of(earlier)
			assert.Greater(t, gap(one.R, other.R)+gap(one.G, other.G)+gap(one.B, other.B), 90, "%s and %s", state, earlier)
		}
	}
}
