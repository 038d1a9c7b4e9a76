//go:build embree

package main

import (
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d"
)

func init() { register("crowd", crowd) }

const meleeTicks = 600

// crowd races a whole agent tick in a melee against Embree's fan alone. They take turns, and both count every round.
func crowd() error {
	a, fan := arena(), perception.NewFan(fanRays, 2*math.Pi)
	settings, err := embreeFans(a, fan, make([]perception.Hit, fanRays))
	if err != nil {
		return err
	}
	peer := fastest(settings, poseCount, fanRays)[0]
	w, err := melee(meleeAgents, 1)
	if err != nil {
		return err
	}

	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	const ticksPerRound = 10
	var ticks, fans []float64
	fewest := meleeAgents
	for w.Tick() < meleeTicks {
		for range ticksPerRound {
			ticks = append(ticks, timed(w.Step)/meleeAgents)
		}
		fans = append(fans, timed(func() { peer.run(0, poseCount) })/poseCount)
		fewest = min(fewest, fighting(w))
	}
	if fewest < meleeAgents/2 {
		return fmt.Errorf("only %d agents were in a fight", fewest)
	}
	note("ns for an agent's tick and for a fan by %s, ratio; at least %d agents saw an enemy", peer.name, fewest)
	report("crowd", mean(ticks), mean(fans))

	note("ns for an agent in the slowest tick of a hundred and in the median one, ratio; all meet on the first")
	slices.Sort(ticks)
	report("crowd-slowest", ticks[len(ticks)*99/100], ticks[len(ticks)/2])
	return nil
}

func fighting(w *sim2d.World) (count int) {
	for id := range w.Agents() {
		if w.Percept(id).Enemy.Visible {
			count++
		}
	}
	return count
}
