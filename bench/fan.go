//go:build embree

package main

import (
	"fmt"
	"math"

	"github.com/skulk-go/skulk/perception"
)

func init() { register("fan", fans) }

// fans casts a full turn of rays from each pose, for the distance and the wall. Both sides reuse one fan's
// worth of hits, as a sensor does.
func fans() error {
	all, err := workloads()
	if err != nil {
		return err
	}
	note("workload, ns per ray for Skulk and for Embree at its best, ratio")
	fan := perception.NewFan(fanRays, 2*math.Pi)
	ours, theirs := make([]perception.Hit, fanRays), make([]perception.Hit, fanRays)
	for _, w := range all {
		note("%s: %d walls", w.name, len(w.walls))
		settings, err := embreeFans(w, fan, theirs)
		if err != nil {
			return err
		}
		cast := func(from, to int) {
			for _, p := range w.poses[from:to] {
				w.index.CastFan(ours[:0], fan, p.at, p.facing, reach, perception.Looking(0))
			}
		}
		ourTime, peerTime, best := against(cast, settings, poseCount, fanRays)
		check := func(peer setting, poses int) error {
			var allOurs, allTheirs []perception.Hit
			for i := range poses {
				cast(i, i+1)
				peer.run(i, i+1)
				allOurs, allTheirs = append(allOurs, ours...), append(allTheirs, theirs...)
			}
			if err := compareHits(allOurs, allTheirs); err != nil {
				return fmt.Errorf("%s: %w with %s", w.name, err, peer.name)
			}
			return nil
		}
		if err := check(best, poseCount); err != nil {
			return err
		}
		if settings := box2DFans(w, fan, theirs); settings != nil {
			if err := check(beside(cast, settings, poseCount, fanRays), poseCount/10); err != nil {
				return err
			}
		}
		report(w.name, ourTime, peerTime)
	}
	return nil
}

// compareHits allows for the few rays that pass within rounding of a corner, and may go either way.
func compareHits(ours, theirs []perception.Hit) error {
	const tolerance = 0.05
	length, distances, walls := 0.0, 0, 0
	for i, hit := range ours {
		length += float64(hit.Distance)
		if !(math.Abs(float64(hit.Distance-theirs[i].Distance)) <= tolerance) {
			distances++
		} else if hit.Wall != theirs[i].Wall {
			walls++
		}
	}
	note("  mean length %.0f; of %d rays, %d differ in distance and %d more in wall", length/float64(len(ours)), len(ours), distances, walls)
	if distances+walls > len(ours)/10_000 {
		return fmt.Errorf("%d rays disagree", distances+walls)
	}
	return nil
}
