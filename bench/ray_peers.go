//go:build embree

package main

// What the peers of the ray benchmarks share: a short race for a slow one, and their workloads as arrays for C.

import "C"

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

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
