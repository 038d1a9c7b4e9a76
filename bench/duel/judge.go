package duel

import (
	"math"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
)

// Fight plays a duel and judges its first agent by what really happened, not by what the agent believed.
func Fight(d *Duel) (Outcome, error) {
	w, err := d.Start()
	if err != nil {
		return Outcome{}, err
	}
	j := judge{Outcome: Outcome{HiddenAt: math.Inf(1), Lasting: hasLastingCover(w, d.Agents[1].Route)}}
	for range duration * rate {
		w.Step()
		j.observe(w)
	}
	if rest := duration - j.HiddenAt; rest > 0 {
		j.HiddenShare = min(1, j.hidden/rest)
	}
	j.Changes, j.Stuck, j.Damage = j.Changes/duration, j.stall.Longest, j.last.DamageTaken
	return j.Outcome, nil
}

type judge struct {
	Outcome
	hidden float64 // seconds
	fired  bool    // in this spell in sight
	leader string
	last   sim2d.Stats
	stall  Stall
}

func (j *judge) observe(w *sim2d.World) {
	agent, body := &w.Agents()[0], &w.Bodies()[0]
	if w.Tick() == 1 {
		j.Walk = w.Percept(0).Cover.Distance / body.Speed
	} else if agent.Explanation.Leader != j.leader {
		j.Changes++
	}
	switch {
	case agent.Stats.Exposed == j.last.Exposed:
		j.HiddenAt, j.hidden, j.fired = min(j.HiddenAt, w.Time()), j.hidden+w.Dt(), false
	case agent.Stats.Shots > j.last.Shots && !j.fired && j.HiddenAt < w.Time():
		j.Outings, j.fired = j.Outings+1, true
	}
	j.stall.Observe(w, 0)
	j.leader, j.last = agent.Explanation.Leader, agent.Stats
}

// Stall times how long an agent keeps trying to move and gets nowhere, whether it stands or trembles.
type Stall struct {
	Longest float64 // seconds

	anchor geom.Vec
	since  float64
	last   sim2d.Stats
}

// Observe looks at an agent after a tick.
func (s *Stall) Observe(w *sim2d.World, id int) {
	stats, body := w.Agents()[id].Stats, &w.Bodies()[id]
	trying := stats.Stuck > s.last.Stuck || stats.Distance-s.last.Distance > 0.02*body.Speed*w.Dt()
	if at := geom.From(body.Position); !trying || at.Dist(s.anchor) > body.Radius {
		s.anchor, s.since = at, w.Time()
	}
	s.Longest, s.last = max(s.Longest, w.Time()-s.since), stats
}
