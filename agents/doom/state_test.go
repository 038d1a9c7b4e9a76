package doom

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/skulk-go/skulk/internal/fixture"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
)

// brawl has every kind of monster, behind a door, a lift's trigger and a teleporter.
func brawl(t *testing.T) *stage {
	s := rooms(t, room{length: 1200}, room{length: 16, shut: true, special: pushDoor}, room{length: 300}, room{length: 200, special: walkLift, lineTag: 1},
		room{length: 200, floor: 64, tag: 1}, room{length: 1400, tag: 2, exit: true}, room{length: 300, special: teleportOnce, lineTag: 2})
	s.player(2500, 200)
	for i, kind := range bestiary {
		s.monster(kind.name, 150+float64(i/3)*470, float64(i%3-1)*330, "awake", "nightmare")
	}
	s.monster("imp", 1100, 100, "awake")
	s.monster("pain_elemental", 3300, 150, "awake")
	return s
}

func TestALoadedBrawlGoesOnAlike(t *testing.T) {
	first, reused := brawl(t), brawl(t)
	reused.run(700) // it has more souls than the first state has
	var moving, flying, charging bool
	for range 25 {
		state, err := first.AppendState(nil)
		require.NoError(t, err)
		moving, flying = moving || len(first.d.machines.movers) > 0, flying || len(first.d.projectiles) > 0
		for _, m := range first.d.monsters {
			charging = charging || m.charging && m.cause == byRelease
		}
		first.run(53)
		want, _ := first.Hash()
		for _, second := range []*stage{brawl(t), reused} {
			require.NoError(t, second.LoadState(state))
			second.run(53)
			got, _ := second.Hash()
			require.Equal(t, want, got, "tic %d", first.Tick())
			require.Equal(t, first.Notes(), append([]sim2d.Note{}, second.Notes()...))
		}
	}
	assert.Equal(t, []bool{true, true, true}, []bool{moving, flying, charging})
}

func TestACutOffStateIsAnError(t *testing.T) {
	s := brawl(t)
	s.run(200)
	state, err := s.d.AppendState(nil)
	require.NoError(t, err)
	for size := 0; size < len(state); size += 31 {
		assert.Error(t, s.d.LoadState(s.World, state[:size]), "%d bytes", size)
	}
}

func TestOddLevelsRunAndSave(t *testing.T) {
	height := rapid.IntRange(-40, 120)
	special := rapid.SampledFrom([]int{0, pushDoor, walkDoorOnce, walkLift, teleport, shotDoor, firstKeyDoor, 999})
	fixture.Check(t, func(r *rapid.T) {
		var layout []room
		for range rapid.IntRange(1, 6).Draw(r, "rooms") {
			layout = append(layout, room{
				length: rapid.IntRange(0, 300).Draw(r, "length"), floor: height.Draw(r, "floor") / 3, ceiling: height.Draw(r, "ceiling"),
				special: special.Draw(r, "special"), tag: rapid.IntRange(0, 1).Draw(r, "tag"), lineTag: 1, exit: rapid.Bool().Draw(r, "exit"),
			})
		}
		s := narrow(t, 150, layout...)
		place := rapid.Float64Range(-50, 600)
		s.player(place.Draw(r, "player"), 0)
		for _, kind := range rapid.SliceOfN(rapid.SampledFrom(bestiary), 1, 8).Draw(r, "kinds") {
			s.monster(kind.name, place.Draw(r, "x"), place.Draw(r, "y")/5, "awake", "nightmare")
		}
		s.run(200)
		for _, body := range s.Bodies() {
			require.True(r, geom.From(body.Position).Finite() && geom.Finite(body.Feet), body)
		}
		state, err := s.AppendState(nil)
		require.NoError(r, err)
		require.NoError(r, s.LoadState(state))
	})
}
