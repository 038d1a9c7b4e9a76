//go:build detour

package main

// What paths cost besides queries: memory, and the repair after a door has moved.

import (
	"errors"
	"math"
	"runtime"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
)

// firstPath returns a new index that has found the course's first path.
func firstPath(c *course, walls []perception.Wall) *perception.Index {
	index := perception.NewIndex(walls)
	index.AppendPath(nil, c.trips[0].from, c.trips[0].to, c.walker)
	return index
}

// noteGrowth measures the level, and ten copies of it side by side.
func noteGrowth(c *course) {
	const across, copies = 5, 10
	var tiled []perception.Wall
	pitch := c.level.Max.Sub(c.level.Min).Add(mgl64.Vec2{c.level.Metre, c.level.Metre})
	for i := range copies {
		shift := mgl64.Vec2{float64(i%across) * pitch[0], float64(i/across) * pitch[1]}
		for _, w := range c.walls {
			tiled = append(tiled, perception.Wall{A: w.A.Add(shift), B: w.B.Add(shift)})
		}
	}
	bare := held(func() any { return perception.NewIndex(c.walls) })
	small, large := held(func() any { return firstPath(c, c.walls) }), held(func() any { return firstPath(c, tiled) })
	times := race(3, 1, func() { firstPath(c, c.walls) }, func() { firstPath(c, tiled) })
	note("  memory: %.0f kB, of which the bare index has %.0f; at %d times the size, %.1f times the memory and %.1f times as long to the first path",
		small/1000, bare/1000, copies, large/small, times[1]/times[0])
}

// held returns the bytes that a new value keeps alive.
func held(build func() any) float64 {
	value := build()
	runtime.GC() // pools take two collections to empty
	with := liveBytes()
	runtime.KeepAlive(value)
	runtime.GC()
	return with - liveBytes()
}

// door is a wall across a passage, and a short walk that leads up to it.
type door struct {
	perception.Wall
	from, to mgl64.Vec2
}

func (d door) width() float64 { return d.B.Sub(d.A).Len() }

// findDoors puts a door across the narrowest place on each path that is not near another door.
func findDoors(c *course, index *perception.Index, paths [][]mgl64.Vec2) (doors []door) {
	const widest, apart = 40, 12 // radii
	radius := c.walker.Radius
	for _, way := range paths {
		best, narrowest := door{}, widest*radius
		for i, start := range way[:len(way)-1] {
			leg := way[i+1].Sub(start)
			ahead := leg.Normalize().Mul(radius)
			for radii := 4.0; radii*radius < leg.Len(); radii++ {
				at, aside := start.Add(ahead.Mul(radii)), mgl64.Vec2{-ahead[1], ahead[0]}.Mul(widest)
				left, _ := index.Cast(at, at.Add(aside), perception.Filter{})
				right, _ := index.Cast(at, at.Sub(aside), perception.Filter{})
				d := door{perception.Wall{A: at.Add(aside.Mul(left)), B: at.Sub(aside.Mul(right))}, at.Sub(ahead.Mul(4)), at.Sub(ahead.Mul(2))}
				near := func(other door) bool { return other.to.Sub(d.to).Len() < apart*radius }
				if d.width() < narrowest && !slices.ContainsFunc(doors, near) {
					best, narrowest = d, d.width()
				}
			}
		}
		if best != (door{}) {
			doors = append(doors, best)
		}
	}
	return doors
}

// noteRepairs starts with every door shut, and opens each in turn, shuts each, and opens each again.
// The walk up to a door is asked for after each change, since a repair may be put off until then.
func noteRepairs(c *course, doors []door) error {
	if len(doors) == 0 {
		return errors.New("no passage is narrow enough for a door")
	}
	walls := slices.Clone(c.walls)
	for _, d := range doors {
		walls = append(walls, d.Wall)
	}
	var index *perception.Index
	var way []mgl64.Vec2
	steps := []func(){func() {
		index = perception.NewIndex(walls)
		way, _ = index.AppendPath(way[:0], doors[0].from, doors[0].to, c.walker)
	}}
	open := perception.Opening{Top: math.Inf(1)}
	for _, opening := range []perception.Opening{open, {}, open} {
		for i, d := range doors {
			d.Opening = opening
			steps = append(steps, func() {
				index.Set(perception.WallID(len(c.walls)+i), d.Wall)
				way, _ = index.AppendPath(way[:0], d.from, d.to, c.walker)
			})
		}
	}
	times := race(5, 1000, steps...)
	rebuild, repairs, n := times[0], times[1:], len(doors)
	note("  repair: %.1f µs against %.0f for a rebuild, ratio %.0f; over %d doors, %.1f to open first, %.1f to shut, %.1f to open again, and %.0f at worst",
		mean(repairs), rebuild, rebuild/mean(repairs), n, mean(repairs[:n]), mean(repairs[n:2*n]), mean(repairs[2*n:]), slices.Max(repairs))
	return nil
}
