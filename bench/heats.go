//go:build embree || detour

package main

// How a peer with many settings is raced at its best.

import "slices"

// parts is how many pieces a workload is timed in. A shared machine is seldom quiet for a whole workload.
const parts = 5

// setting is one way to have a peer do a range of the items of a workload.
type setting struct {
	name string
	run  func(from, to int)
}

// fastest holds heats among the settings on the first part of the items, and returns the best two for the final.
func fastest(settings []setting, items, operationsPerItem int) []setting {
	heats := make([]func(), len(settings))
	for i, s := range settings {
		heats[i] = func() { s.run(0, items/parts) }
	}
	times := race(4, items/parts*operationsPerItem, heats...)
	for i, s := range settings {
		note("  %6.1f  %s", times[i], s.name)
	}
	var finalists []setting
	for range min(2, len(settings)) {
		i := slices.Index(times, slices.Min(times))
		finalists = append(finalists, settings[i])
		times[i] = slices.Max(times) + 1
	}
	return finalists
}

// against races our code with the peer's best settings, and returns both times and the winning setting.
func against(ours func(from, to int), settings []setting, items, operationsPerItem int) (ourTime, peerTime float64, best setting) {
	return final(ours, fastest(settings, items, operationsPerItem), items, operationsPerItem)
}

// final is the race that follows the heats.
func final(ours func(from, to int), finalists []setting, items, operationsPerItem int) (ourTime, peerTime float64, best setting) {
	entrants := append([]setting{{run: ours}}, finalists...)
	var contestants []func()
	for _, s := range entrants {
		for part := range parts {
			contestants = append(contestants, func() { s.run(part*items/parts, (part+1)*items/parts) })
		}
	}
	times := make([]float64, len(entrants))
	for i, time := range race(30, items*operationsPerItem, contestants...) {
		times[i/parts] += time
	}
	peerTime = slices.Min(times[1:])
	best = finalists[slices.Index(times[1:], peerTime)]
	note("  best: %s", best.name)
	return times[0], peerTime, best
}
