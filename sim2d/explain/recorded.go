package explain

import (
	"context"

	"github.com/skulk-go/skulk/sim2d/record"
)

// Hindsight is how many seconds to follow an agent before asking about it, so as to see what set its latches and timers.
const Hindsight = 10

// At takes a replay to a tick, and gives [Follower.Why] of an agent there. Look at the replay's Difference
// afterward: if there is one, the report is of a run other than the recorded one.
func At(ctx context.Context, replay *record.Replay, tick int, agent, not string) (*Report, error) {
	defer func(ticks int) { replay.Ticks = ticks }(replay.Ticks)
	for lead := 1 + int(Hindsight*replay.World.Rate()); ; lead *= 8 {
		if err := replay.Seek(ctx, max(0, tick-lead)); err != nil {
			return nil, err
		}
		f, err := Follow(replay.World, agent)
		if err != nil {
			return nil, err
		}
		replay.Ticks = tick
		if err := replay.Play(ctx, f.Observe); err != nil {
			return nil, err
		}
		report, err := f.Why(agent, not)
		if err != nil || !report.lacksDecision() || lead >= tick {
			return report, err
		}
	}
}

// lacksDecision reports whether the agent last decided before it was followed.
func (r *Report) lacksDecision() bool {
	return r.Facts != nil && r.Decision == nil || r.Rests && r.Turn == 0
}
