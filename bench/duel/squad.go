package duel

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

const (
	squadSeconds = 40
	flankAngle   = math.Pi / 3
	flankWalk    = 100 // metres, within which the level must have a place to flank from
)

// StageSquad returns a fight of some agents of one kind, who start within 4 m of each other, against the second agent.
// It is nil if there is no room for them.
func StageSquad(l *level.Level, roster sim2d.Roster, seed uint64, kind string, size int, opponent Opponent) (*Duel, error) {
	d, err := Stage(l, seed, kind, opponent)
	if err != nil {
		return nil, err
	}
	if d.Roster = roster; opponent.Speed == 0 {
		d.Agents[1].Kind = "camper"
	}
	s := newStagehand(d)
	for range size - 1 {
		member, found := d.Agents[0], false
		if member.At, found = s.around(member.At, 1, 4, s.walks); !found {
			return nil, nil
		}
		d.Agents = append(d.Agents, member)
	}
	return d, nil
}

// Squads sums up fights of squads.
type Squads struct {
	Flankable, Flanked  int // fights in which the level allows a shot from 60° or more off the first bearing; those that had one
	Shots, FriendlyHits int
	Agents, Stuck       int // for over 1 s
}

// Add plays a fight.
func (t *Squads) Add(d *Duel) error {
	w, err := d.Start()
	if err != nil {
		return err
	}
	const enemy = 1
	target := d.Agents[enemy].At
	first := geom.From(d.Agents[0].At.Sub(target)).Unit()
	flanks := func(at mgl64.Vec2) bool { return geom.From(at.Sub(target)).Unit().Dot(first) <= math.Cos(flankAngle) }
	flankable, flanked, stalls := d.Agents[enemy].Route == nil && hasPost(w, target, flanks), false, make([]Stall, len(d.Agents))
	for range squadSeconds * rate {
		w.Step()
		for _, shot := range w.Shots() {
			if shot.Shooter != enemy {
				t.Shots, t.FriendlyHits = t.Shots+1, t.FriendlyHits+count(shot.Victim != sim2d.Nobody && shot.Victim != enemy)
				flanked = flanked || flanks(shot.From)
			}
		}
		for id := range stalls {
			stalls[id].Observe(w, id)
		}
	}
	t.Flankable, t.Flanked = t.Flankable+count(flankable), t.Flanked+count(flankable && flanked)
	for _, stall := range slices.Delete(stalls, enemy, enemy+1) {
		t.Agents, t.Stuck = t.Agents+1, t.Stuck+count(stall.Longest > 1)
	}
	return nil
}

// hasPost reports whether the first agent can walk to a place that passes a test, 4 to 30 m from a target and in sight of it.
func hasPost(w *sim2d.World, target mgl64.Vec2, suits func(mgl64.Vec2) bool) bool {
	metre, self := w.Level().Metre, w.Bodies()[0]
	p := perception.NewSensor(w.Walls(), perception.Config{Needs: perception.NeedWays, Step: w.Level().Step}).Sense(self, nil, 0)
	return slices.ContainsFunc(p.Spots(target, 30*metre), func(at mgl64.Vec2) bool {
		return suits(at) && at.Sub(target).Len() > 4*metre && p.Sees(at, target) && p.Walk(self.Position, at) < flankWalk*metre
	})
}
