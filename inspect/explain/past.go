package explain

import "github.com/skulk-go/skulk/inspect/frame"

// At reports on an agent at a tick of a run that can be played again. Seek takes the run to the end of a tick, from first
// on, and rate is its ticks in a second.
func At(seek func(tick int) (*frame.Frame, error), first int, rate float64, tick int, agent, not string) (*Report, error) {
	for lead := 1 + int(Hindsight*rate); ; lead *= 8 {
		now, err := seek(max(first, tick-lead))
		if err != nil {
			return nil, err
		}
		f, err := Follow(now, agent)
		for err == nil && now.Tick < tick {
			if now, err = seek(now.Tick + 1); err == nil {
				err = f.Observe(now)
			}
		}
		if err != nil {
			return nil, err
		}
		report, err := f.Why(agent, not)
		if err != nil || !report.lacksDecision() || lead >= tick-first {
			return report, err
		}
	}
}

// lacksDecision reports whether the agent last decided before it was followed.
func (r *Report) lacksDecision() bool {
	return r.Facts != nil && r.Decision == nil || r.Rests && r.Turn == 0
}
