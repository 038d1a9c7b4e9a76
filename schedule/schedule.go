// Package schedule lets agents that are far from the player think less often, as Dungeon Master's creatures do.
//
// An agent is told all the time that has passed since its last turn, so its timers stay true. Between turns the
// game goes on carrying out its last proposal.
package schedule

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/skulk-go/skulk/internal/pack"
)

// Scheduler decides who thinks on each tick. Set its fields at any time. The zero Scheduler lets everybody think.
type Scheduler struct {
	Near    float64 // within this distance of the player, in level units, an agent thinks on every tick
	Far     float64 // from Near to here its wait grows evenly to Longest
	Longest float64 // seconds between the turns of a far agent

	// Budget, if above 0, is the most turns on one tick. Those who are most overdue go first, so nobody starves:
	// all waits stretch in the same proportion.
	Budget int

	clocks []clock
	turns  []Turn
}

type clock struct {
	Waited float64 // seconds since its last turn
	Due    float64 // the share of its wait that has passed
}

// Turn tells one agent to think.
type Turn struct {
	Agent int
	Dt    float64 // seconds since its last turn, to pass to Sensor.Sense
}

// Turns moves time on by dt seconds, and returns the turns of this tick, in order of agent. They last until the next call.
//
// Agents are numbered from 0 up to count, which may grow. Distance returns how far one is from the nearest player:
// 0 to wake it at once, as when it is hit, and less than 0 if it is dead. A dt that is not finite and above 0 counts as 0.
func (s *Scheduler) Turns(dt float64, count int, distance func(agent int) float64) []Turn {
	if !(dt > 0) || math.IsInf(dt, 1) {
		dt = 0
	}
	for agent := len(s.clocks); agent < count; agent++ {
		_, phase := math.Modf(float64(float64(agent) * math.Phi)) // spreads the turns evenly over the ticks
		s.clocks = append(s.clocks, clock{Due: phase})
	}
	s.turns = slices.Grow(s.turns[:0], max(count, 0))
	for agent := range count {
		c, d := &s.clocks[agent], distance(agent)
		if d < 0 {
			c.Waited = 0
			continue
		}
		c.Waited += dt
		if wait := s.wait(d); wait > dt {
			c.Due += dt / wait
		} else {
			c.Due++
		}
		if c.Due >= 1 {
			s.turns = append(s.turns, Turn{agent, c.Waited})
		}
	}
	s.keepToBudget()
	for _, turn := range s.turns {
		_, rest := math.Modf(s.clocks[turn.Agent].Due)
		s.clocks[turn.Agent] = clock{Due: rest}
	}
	return s.turns
}

// wait returns the seconds between turns at a distance.
func (s *Scheduler) wait(distance float64) float64 {
	switch {
	case !(distance > s.Near): // or NaN
		return 0
	case distance >= s.Far:
		return s.Longest
	}
	return s.Longest * (distance - s.Near) / (s.Far - s.Near)
}

func (s *Scheduler) keepToBudget() {
	if s.Budget <= 0 || len(s.turns) <= s.Budget {
		return
	}
	slices.SortFunc(s.turns, func(a, b Turn) int {
		return cmp.Or(cmp.Compare(s.clocks[b.Agent].Due, s.clocks[a.Agent].Due), a.Agent-b.Agent)
	})
	s.turns = s.turns[:s.Budget]
	slices.SortFunc(s.turns, func(a, b Turn) int { return a.Agent - b.Agent })
}

const saveMark = "SKSC\x01" // the last byte is the version

// MarshalBinary saves how long each agent has waited. The exported fields are not part of it.
func (s *Scheduler) MarshalBinary() ([]byte, error) {
	data, err := pack.Append([]byte(saveMark), func(c *pack.Coder) { clockFields(c, &s.clocks) })
	return pack.Seal(data), err
}

// UnmarshalBinary restores what MarshalBinary saved. On an error the scheduler is unchanged.
func (s *Scheduler) UnmarshalBinary(data []byte) error {
	var clocks []clock
	state, ok := pack.Unseal(data, saveMark)
	if !ok || pack.Load(state, func(c *pack.Coder) { clockFields(c, &clocks) }) != nil {
		return errors.New("schedule: the saved scheduler is damaged, or from a newer release; load an earlier save")
	}
	s.clocks = clocks
	return nil
}

func clockFields(c *pack.Coder, clocks *[]clock) {
	pack.List(c, clocks, func(each *clock) { c.Fields(each) })
}
