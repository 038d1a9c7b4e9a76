//go:build detour

package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
)

func init() { register("path", path) }

// path finds the way between two places, against Detour on a tiled mesh.
func path() error {
	all, err := courses()
	if err != nil {
		return err
	}
	note("workload, ns per path for Skulk and for Detour, ratio")
	ourMean, peerMean := 1.0, 1.0
	for _, c := range all {
		ours, peer, err := racePaths(c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.name, err)
		}
		report(c.name, ours, peer)
		ourMean, peerMean = ourMean*math.Pow(ours, 1/float64(len(all))), peerMean*math.Pow(peer, 1/float64(len(all)))
	}
	report("geometric-mean", ourMean, peerMean)
	return nil
}

func racePaths(c *course) (ourTime, peerTime float64, err error) {
	index, paths := perception.NewIndex(c.walls), make([][]mgl64.Vec2, len(c.trips))
	for i, t := range c.trips {
		if way, reached := index.AppendPath([]mgl64.Vec2{t.from}, t.from, t.to, c.walker); reached {
			paths[i] = way
		}
	}
	ours := judge(c, index, paths, paths)
	note("%s: %d walls, %d trips of %.0f radii on average", c.name, len(c.walls), len(c.trips), ours.walked/float64(len(c.trips))/c.walker.Radius)
	if ours.found < len(c.trips) || ours.clearance < c.walker.Radius {
		return 0, 0, fmt.Errorf("a path is missing or too near a wall: %v", ours)
	}
	if c.trips[0].shortest == 0 {
		note("  the shortest lengths are not known, so Skulk's stand for them")
	}

	meshes, err := navMeshes(c)
	if err != nil {
		return 0, 0, err
	}
	var settings []setting
	meshOf := map[string]navMesh{}
	meshes = slices.DeleteFunc(meshes, func(m navMesh) bool {
		answers := judge(c, index, m.paths, paths)
		note("  %s: baked in %.0f ms; %v", m.name, m.bakeTime/1e6, answers)
		return answers.found < len(c.trips)
	})
	if len(meshes) == 0 {
		return 0, 0, errors.New("on no mesh does Detour find every path")
	}
	for _, m := range meshes {
		settings, meshOf[m.setting.name] = append(settings, m.setting), m
	}
	var way []mgl64.Vec2
	find := func(from, to int) {
		for _, t := range c.trips[from:to] {
			way, _ = index.AppendPath(way[:0], t.from, t.to, c.walker)
		}
	}
	finalists := fastest(settings, parts*len(c.trips), 1) // the trips are few, so the heats run them all
	ourTime, peerTime, best := final(find, finalists, len(c.trips), 1)
	winner := meshOf[best.name]
	note("  Skulk:  %v", ours)
	note("  Detour: %v", judge(c, index, winner.paths, paths))

	quickest := slices.MinFunc(meshes, func(a, b navMesh) int { return cmp.Compare(a.bakeTime, b.bakeTime) })
	times := race(3, 1, func() { firstPath(c, c.walls) }, quickest.bake)
	note("  first path: %.2f ms against %.0f for Recast's quickest bake, ratio %.1f; %.0f for the best mesh, which holds %d kB",
		times[0]/1e6, times[1]/1e6, times[1]/times[0], winner.bakeTime/1e6, winner.bytes/1000)
	noteGrowth(c)
	return ourTime, peerTime, noteRepairs(c, findDoors(c, index, paths))
}

// answers is how good the paths of a course are.
type answers struct {
	found       int
	walked      float64
	mean, worst float64 // over the shortest length
	clearance   float64 // the least, up to the radius
}

func (a answers) String() string {
	return fmt.Sprintf("%d found, length %.4f of the shortest (worst %.4f), clearance %.3f", a.found, a.mean, a.worst, a.clearance)
}

// judge measures paths that include their start. Where the shortest length is not known, it takes that of ours.
func judge(c *course, index *perception.Index, paths, ours [][]mgl64.Vec2) answers {
	a := answers{clearance: c.walker.Radius}
	for i, way := range paths {
		if way == nil {
			continue
		}
		t := c.trips[i]
		length := t.from.Sub(way[0]).Len() + pathLength(way) + t.to.Sub(way[len(way)-1]).Len() // Detour moves the ends onto its mesh
		over := length / cmp.Or(t.shortest, pathLength(ours[i]))
		a.found, a.walked, a.mean, a.worst = a.found+1, a.walked+length, a.mean+over, max(a.worst, over)
		for leg := range way[1:] {
			for a.clearance > 0 && !index.Clear(way[leg], way[leg+1], a.clearance, perception.Filter{}) {
				a.clearance = max(a.clearance-c.walker.Radius/1000, 0)
			}
		}
	}
	a.mean /= float64(a.found)
	return a
}

func pathLength(way []mgl64.Vec2) (length float64) {
	for i := 1; i < len(way); i++ {
		length += way[i].Sub(way[i-1]).Len()
	}
	return length
}
