package duel

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
)

const (
	intruder      = 1 // its ID
	searchSeconds = 45
)

// Escape is how an intruder gets away.
type Escape struct {
	Shortest, Longest float64 // metres that it walks on from where the first seeker loses sight of it
	Vanishes          bool    // it is put there at once, and so shows no heading
}

// Search is a game of hide and seek. The second agent hides, and the others seek.
type Search struct {
	*Duel
	Escape
	Hideout mgl64.Vec2
}

// StageSearch returns some seekers of one kind, face to face with an intruder. Its hideout is hidden both from where
// they stand and from where it is last seen. It is nil if no such place is found.
func StageSearch(l *level.Level, seed uint64, kind string, seekers int, escape Escape) (*Search, error) {
	d, err := Stage(l, seed, kind, Opponents[0])
	if err != nil {
		return nil, err
	}
	if measure := d.Roster[kind].Measure; measure != nil {
		if d.Agents[0], err = measure(d.Agents[0], l); err != nil {
			return nil, err
		}
	}
	s := newStagehand(d)
	for range seekers - 1 {
		member, found := d.Agents[0], false
		if member.At, found = s.around(member.At, 1, 4, s.walks); !found {
			return nil, nil
		}
		d.Agents = append(d.Agents, member)
	}
	hideout, found := mgl64.Vec2{}, false
	for tries := 0; tries < 5 && !found; tries++ {
		hideout, found = s.around(d.Agents[intruder].At, 0, 2*escape.Longest, func(_, at mgl64.Vec2) bool { return s.hides(at, escape) })
	}
	if !found {
		return nil, nil
	}
	d.Agents[intruder].Kind, d.Agents[intruder].Unarmed = "player", true
	return &Search{Duel: d, Escape: escape, Hideout: hideout}, nil
}

// hides reports whether a place will do for a hideout.
func (s *stagehand) hides(at mgl64.Vec2, escape Escape) bool {
	body, metre := s.body(at), s.Level.Metre
	if slices.ContainsFunc(s.Agents, func(a sim2d.Spec) bool { return !s.walls.Hidden(s.body(a.At), body) }) {
		return false
	}
	walker, lastSeen := perception.Walker{Radius: body.Radius, Height: body.Height, Step: s.Level.Step}, s.Agents[intruder].At
	way, reached := s.walls.AppendPath([]mgl64.Vec2{lastSeen}, lastSeen, at, walker)
	if !reached || s.walls.WalkingDistance(lastSeen, at, walker) > 2*escape.Longest*metre {
		return false
	}
	for i := 1; i < len(way) && !escape.Vanishes; i++ {
		leg := way[i].Sub(way[i-1])
		for along := 0.0; along < leg.Len(); along += 0.1 * metre {
			if step := way[i-1].Add(leg.Mul(along / leg.Len())); s.walls.Sees(s.body(s.Agents[0].At).Sightline(s.body(step))) {
				lastSeen = step
			}
		}
	}
	unseen := s.walls.WalkingDistance(lastSeen, at, walker)
	return unseen >= escape.Shortest*metre && unseen <= escape.Longest*metre && s.walls.Hidden(s.body(lastSeen), body)
}

// Play returns the seconds from when the intruder is hidden until a seeker has it in sight, or infinity after 45.
// The intruder sets off once it has been seen. The seekers are held until it is there, or they would just follow it.
// It is NaN if the intruder does not get there.
func (s *Search) Play(observers ...func(*sim2d.World) error) (seconds float64, err error) {
	const longestWait = 20 // seconds
	w, err := s.Start()
	if err != nil {
		return 0, err
	}
	seen := func() bool {
		for id := range s.Agents {
			if p := w.Percept(id); id != intruder && p != nil && p.Enemy.Visible {
				return true
			}
		}
		return false
	}
	hidden := func() bool { return w.Bodies()[intruder].Position.Sub(s.Hideout).Len() < 0.05*s.Level.Metre }
	play := func(limit float64, held bool, over func() bool) bool {
		for end := w.Time() + limit; w.Time() < end && err == nil; {
			w.Step()
			for id, spec := range s.Agents {
				if held && id != intruder {
					w.Place(id, spec.At)
				}
			}
			for _, observe := range observers {
				err = errors.Join(err, observe(w))
			}
			if over() {
				return true
			}
		}
		return false
	}

	if !play(longestWait, true, seen) {
		return 0, errors.Join(err, fmt.Errorf("%s, seed %d: the intruder was never seen", s.Level.Name, s.Seed))
	}
	if w.SetBrain(intruder, behaviors.NewGoTo(s.Hideout)); s.Vanishes {
		w.Place(intruder, s.Hideout)
	}
	if !play(longestWait, true, hidden) {
		return math.NaN(), err
	}
	if start := w.Time(); play(searchSeconds, false, seen) {
		return w.Time() - start, err
	}
	return math.Inf(1), err
}
