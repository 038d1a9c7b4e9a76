package main

import (
	"fmt"
	"math"
	"slices"

	"github.com/skulk-go/skulk/bench/duel"
	"github.com/skulk-go/skulk/sim2d/level"
)

func init() { register("search", search) }

// search prints how often guards find an intruder that has hidden, and a skaarj beside them. It times nothing.
func search() error {
	levels, _, err := arenas()
	if err != nil {
		return err
	}
	near, far := duel.Escape{Shortest: 8, Longest: 14}, duel.Escape{Shortest: 20, Longest: 30, Vanishes: true}
	fmt.Println("| The intruder | Seekers | Searches | Found within 45 s | Median | 90th percentile |\n|---|---|---|---|---|---|")
	for _, row := range []struct {
		escape  duel.Escape
		kind    string
		seekers int
	}{
		{near, "skaarj", 1},
		{near, "guard", 1},
		{duel.Escape{Shortest: 8, Longest: 14, Vanishes: true}, "guard", 1},
		{far, "guard", 1},
		{far, "guard", 3},
	} {
		times, err := searchTimes(levels, row.kind, row.seekers, row.escape)
		if err != nil {
			return err
		}
		found, _ := slices.BinarySearch(times, math.Inf(1))
		verb := "runs"
		if row.escape.Vanishes {
			verb = "vanishes to"
		}
		fmt.Printf("| %s %g to %g m | %d × %s | %d | %s | %s | %s |\n", verb, row.escape.Shortest, row.escape.Longest, row.seekers, row.kind,
			len(times), percent(found, len(times)), searchTime(times[len(times)/2]), searchTime(times[len(times)*9/10]))
	}
	return nil
}

func searchTime(seconds float64) string {
	if math.IsInf(seconds, 1) {
		return "over 45 s"
	}
	return fmt.Sprintf("%.1f s", seconds)
}

// searchTimes returns how long each search took, in order.
func searchTimes(levels []*level.Level, kind string, seekers int, escape duel.Escape) (times []float64, _ error) {
	for _, l := range levels {
		for seed := range uint64(2 * fightsPerLevel) { // about half of them have no hideout
			s, err := duel.StageSearch(l, firstFightSeed+seed, kind, seekers, escape)
			if err != nil {
				return nil, err
			}
			if s == nil {
				continue
			}
			seconds, err := s.Play()
			if err != nil {
				return nil, err
			}
			if math.IsNaN(seconds) {
				note("%s, seed %d: the intruder did not get to its hideout", l.Name, s.Seed)
			} else {
				times = append(times, seconds)
			}
		}
	}
	slices.Sort(times)
	return times, nil
}
