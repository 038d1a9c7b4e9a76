//go:build embree

package main

// What the peers of the ray benchmarks share: how they are raced, and their workloads as arrays for C.

import "C"

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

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
	finalists := fastest(settings, items, operationsPerItem)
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

// beside notes how our code fares against a slow peer, on a tenth of the items, and returns its best setting.
func beside(ours func(from, to int), settings []setting, items, operationsPerItem int) setting {
	items /= 10
	finalists := fastest(settings, items/2, operationsPerItem)
	all := func(run func(from, to int)) func() { return func() { run(0, items) } }
	times := race(5, items*operationsPerItem, all(ours), all(finalists[0].run), all(finalists[1].run))
	best := finalists[0]
	if times[2] < times[1] {
		best, times[1] = finalists[1], times[2]
	}
	note("  %s: %.1f against %.1f, ratio %.1f", best.name, times[1], times[0], times[1]/times[0])
	return best
}

// numbers lays out the points of each item as x and y.
func numbers[T any](items []T, points func(T) []mgl64.Vec2) (all []C.float) {
	for _, item := range items {
		for _, p := range points(item) {
			all = append(all, C.float(p[0]), C.float(p[1]))
		}
	}
	return all
}

func wallEnds(walls []perception.Wall) []C.float {
	return numbers(walls, func(w perception.Wall) []mgl64.Vec2 { return []mgl64.Vec2{w.A, w.B} })
}

func lineEnds(lines []perception.Sightline) []C.float {
	return numbers(lines, func(l perception.Sightline) []mgl64.Vec2 { return []mgl64.Vec2{l.From, l.To} })
}

func poseNumbers(poses []pose) []C.float {
	return numbers(poses, func(p pose) []mgl64.Vec2 { return []mgl64.Vec2{p.at, p.facing} })
}

func directions(fan *perception.Fan) (all []C.float) {
	for ray := range fan.Len() {
		dir := geom.Polar(fan.Angle(ray))
		all = append(all, C.float(dir.X), C.float(dir.Y))
	}
	return all
}
