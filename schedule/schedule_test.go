package schedule_test

import (
	"fmt"
	"hash/crc32"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/schedule"
)

const dt = 1.0 / 60

// Of three agents, the one beside the player thinks on every tick, and the farthest twice a second.
func Example() {
	scheduler := schedule.Scheduler{Near: 20, Far: 100, Longest: 0.5}
	distances, turns := []float64{5, 36, 400}, make([]int, 3)
	for range 600 {
		for _, turn := range scheduler.Turns(dt, len(distances), func(agent int) float64 { return distances[agent] }) {
			turns[turn.Agent]++ // moves[turn.Agent] = brain.Propose(senses.Sense(self, others, turn.Dt))
		}
	}
	fmt.Println(turns)
	// Output: [600 100 20]
}

func spread(agent int) float64 { return float64(agent) }

func TestTimersStayTrueAndNobodyStarves(t *testing.T) {
	const agents, ticks = 1000, 1200
	for budget, longestWait := range map[int]float64{0: 0.52, 100: 1, 10: 9} {
		s := schedule.Scheduler{Near: 50, Far: 200, Longest: 0.5, Budget: budget}
		told, most := make([]float64, agents), 0
		for tick := 1; tick <= ticks; tick++ {
			turns := s.Turns(dt, agents, spread)
			most = max(most, len(turns))
			for _, turn := range turns {
				told[turn.Agent] += turn.Dt
				if turn.Dt > longestWait || told[turn.Agent] < float64(tick)*dt-1e-9 || told[turn.Agent] > float64(tick)*dt+1e-9 {
					t.Fatalf("budget %d, tick %d: %+v has been told of %g s", budget, tick, turn, told[turn.Agent])
				}
			}
		}
		assert.Greater(t, slices.Min(told), ticks*dt-longestWait, "budget %d", budget)
		if budget > 0 {
			assert.Equal(t, budget, most)
		} else {
			assert.Less(t, most, 120, "about 100 are due on each tick, and they are spread evenly")
		}
	}
}

func TestTheZeroSchedulerLetsAllTheLivingThink(t *testing.T) {
	var s schedule.Scheduler
	assert.Equal(t, []schedule.Turn{{Agent: 1, Dt: dt}, {Agent: 2, Dt: dt}}, s.Turns(dt, 3, func(agent int) float64 { return float64(agent - 1) }))
	assert.Zero(t, testing.AllocsPerRun(10, func() { s.Turns(dt, 3, spread) }))
}

func TestASavedSchedulerGoesOnAlike(t *testing.T) {
	first, second := schedule.Scheduler{Far: 50, Longest: 1, Budget: 5}, schedule.Scheduler{Far: 50, Longest: 1, Budget: 5}
	for range 77 {
		first.Turns(dt, 100, spread)
	}
	saved, err := first.MarshalBinary()
	require.NoError(t, err)
	require.NoError(t, second.UnmarshalBinary(saved))
	saved[20]++
	require.Error(t, second.UnmarshalBinary(saved))
	for range 100 {
		require.Equal(t, first.Turns(dt, 100, spread), second.Turns(dt, 100, spread))
	}
}

// FuzzSavedScheduler seals each state itself, so as to get past the checksum.
func FuzzSavedScheduler(f *testing.F) {
	far := func(int) float64 { return 50 }
	s := schedule.Scheduler{Far: 10, Longest: 1, Budget: 2}
	s.Turns(0.3, 5, far)
	saved, err := s.MarshalBinary()
	require.NoError(f, err)
	f.Add(saved[:len(saved)-crc32.Size])
	f.Fuzz(func(t *testing.T, state []byte) {
		if s.UnmarshalBinary(pack.Seal(slices.Clone(state))) == nil {
			assert.LessOrEqual(t, len(s.Turns(1, 5, far)), s.Budget)
		}
	})
}
