//go:build embree

package main

import (
	"fmt"
	"math/rand/v2"

	"github.com/skulk-go/skulk/perception"
)

func init() { register("sight", sight) }

const sightlinesPerPose = 16

// sight asks whether one pose sees another within reach.
func sight() error {
	all, err := workloads()
	if err != nil {
		return err
	}
	note("workload, ns per line of sight for Skulk and for Embree, ratio")
	for _, w := range all {
		note("%s: %d walls", w.name, len(w.walls))
		lines := sightlines(w.poses)
		ours, theirs := make([]bool, len(lines)), make([]bool, len(lines))
		settings, err := embreeSight(w, lines, theirs)
		if err != nil {
			return err
		}
		see := func(from, to int) {
			for i := from; i < to; i++ {
				ours[i] = w.index.Sees(lines[i])
			}
		}
		ourTime, peerTime, _ := against(see, settings, len(lines), 1)
		if err := compareSight(ours, theirs); err != nil {
			return fmt.Errorf("%s: %w with Embree", w.name, err)
		}
		if settings := box2DSight(w, lines, theirs); settings != nil {
			clear(theirs)
			beside(see, settings, len(lines), 1).run(0, len(lines))
			if err := compareSight(ours, theirs); err != nil {
				return fmt.Errorf("%s: %w with Box2D", w.name, err)
			}
		}
		report(w.name, ourTime, peerTime)
	}
	return nil
}

// compareSight allows for the few lines that pass within rounding of a corner.
func compareSight(ours, theirs []bool) error {
	seen, differ := 0, 0
	for i := range ours {
		if ours[i] {
			seen++
		}
		if ours[i] != theirs[i] {
			differ++
		}
	}
	note("  %d%% are clear; of %d lines, %d differ", 100*seen/len(ours), len(ours), differ)
	if differ > len(ours)/10_000 {
		return fmt.Errorf("%d lines disagree", differ)
	}
	return nil
}

// sightlines draws pairs of poses within reach of each other, in random order.
func sightlines(poses []pose) (lines []perception.Sightline) {
	random := rand.New(rand.NewPCG(3, 3))
	for len(lines) < sightlinesPerPose*len(poses) {
		from, to := poses[random.IntN(len(poses))].at, poses[random.IntN(len(poses))].at
		if from != to && to.Sub(from).Len() <= reach {
			lines = append(lines, perception.Sightline{From: from, To: to})
		}
	}
	return lines
}
