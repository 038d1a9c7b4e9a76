package palette

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestTheStatesOfADungeonLookUnlike(t *testing.T) {
	assertUnlike(t, "walk", "fight", "wait", "wander", "approach", "attack", "flee")
}

func TestAGuardAndASoldierLookUnlike(t *testing.T) {
	assertUnlike(t, "fight", "search", "run_for_cover", "hide", "go_round", "go_to_last_seen", "change_place", "shoot")
}

func TestNoSpareColourIsAStockOne(t *testing.T) {
	for name, colour := range stock {
		assert.NotContains(t, spare, colour, name)
	}
}

func assertUnlike(t *testing.T, states ...string) {
	b := For(nil)
	gap := func(x, y uint8) int { return int(max(x, y) - min(x, y)) }
	for i, state := range states {
		one := b.Of(state)
		for _, earlier := range states[:i] {
			other := b.Of(earlier)
			assert.Greater(t, gap(one.R, other.R)+gap(one.G, other.G)+gap(one.B, other.B), 90, "%s and %s", state, earlier)
		}
	}
}
