//go:build detour

package main

/*
#cgo CXXFLAGS: -std=c++17 -O3 -march=native -DNDEBUG
#cgo LDFLAGS: -lRecast -lDetour -lDetourCrowd
#include "detour.h"
*/
import "C"

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
)

const voxelsPerRadius = 3

// navMesh is one of the ways to bake a course for Detour.
type navMesh struct {
	name     string
	bake     func()  // bakes it again, to be timed
	bakeTime float64 // ns, the first time
	bytes    int
	paths    [][]mgl64.Vec2
	setting  setting
}

// navMeshes bakes a course with each size of tile and each of Recast's ways to find regions.
func navMeshes(c *course) (meshes []navMesh, err error) {
	floor, open := voxels(c)
	for tile := C.int(80); tile <= 1280 && tile < max(floor.columns, floor.rows); tile *= 2 {
		for partition, regions := range []string{C.DetourWatershed: "watershed", C.DetourLayers: "layers", C.DetourMonotone: "monotone"} {
			bake := func() *C.DetourMesh { return C.detour_bake(floor, &open[0], tile, C.int(partition)) }
			m := navMesh{name: fmt.Sprintf("tiles of %d voxels, %s", tile, regions), bake: func() { C.detour_free(bake()) }}
			var mesh *C.DetourMesh
			if m.bakeTime = race(1, 1, func() { mesh = bake() })[0]; mesh == nil {
				note("  Recast fails with %s", m.name)
				continue
			}
			if err := m.prepare(mesh, c.trips); err != nil {
				return nil, err
			}
			meshes = append(meshes, m)
		}
	}
	return meshes, nil
}

// prepare finds the paths, and the fastest pool of nodes that is enough.
// A larger pool has fewer collisions in its hash table, but each query clears that table.
func (m *navMesh) prepare(mesh *C.DetourMesh, trips []trip) error {
	var enough *C.DetourTrips
	best := math.Inf(1)
	for _, nodes := range []C.int{256, 1024, 4096, 16384, math.MaxUint16} {
		queries := C.detour_trips(mesh, endsOf(trips), C.int(len(trips)), nodes)
		find := func(from, to int) { C.detour_find_paths(queries, C.int(from), C.int(to)) }
		if !C.detour_find_paths(queries, 0, C.int(len(trips))) {
			continue
		}
		if time := race(3, 1, func() { find(0, len(trips)) })[0]; time < best {
			enough, best, m.setting = queries, time, setting{fmt.Sprintf("%s, %d nodes", m.name, nodes), find}
		}
	}
	if enough == nil {
		return fmt.Errorf("with %s, Detour runs out of nodes", m.name)
	}
	m.bytes, m.paths = int(C.detour_bytes(mesh)), make([][]mgl64.Vec2, len(trips))
	var points [C.DetourMostPoints][2]C.float
	for i := range trips {
		for _, at := range points[:C.detour_path(enough, C.int(i), &points[0][0])] {
			m.paths[i] = append(m.paths[i], mgl64.Vec2{float64(at[0]), float64(at[1])})
		}
	}
	return nil
}

func endsOf(trips []trip) *C.float {
	var ends []C.float
	for _, t := range trips {
		ends = append(ends, C.float(t.from[0]), C.float(t.from[1]), C.float(t.to[0]), C.float(t.to[1]))
	}
	return &ends[0]
}

// detourCrowds returns the ways to set DetourCrowd up for a course, on tiles of 16 m.
func detourCrowds(c *course) (crowds []crowdSetting) {
	floor, open := voxels(c)
	mesh := C.detour_bake(floor, &open[0], 160, C.DetourWatershed)
	for _, manners := range []C.DetourManners{
		{0, false, false, 3}, {0, false, true, 3}, {0, true, true, 3}, {0, true, true, 6},
		{1, false, false, 4}, {1, false, true, 6}, {1, true, true, 6}, {2, false, true, 12}, {3, true, true, 12}, {4, false, true, 12},
	} {
		name := fmt.Sprintf("avoidance %d, separation %t, shortcuts %t, range %g", manners.avoidance, manners.separation, manners.shortcuts, manners._range)
		crowds = append(crowds, crowdSetting{name, manners.avoidance > 0, func() walkers {
			return &detourWalkers{C.detour_walkers(mesh, endsOf(c.trips), C.int(len(c.trips)), walkingSpeed, manners), make([][2]C.float, len(c.trips))}
		}})
	}
	return crowds
}

type detourWalkers struct {
	crowd  *C.DetourWalkers
	points [][2]C.float
}

func (d *detourWalkers) step()    { C.detour_walk(d.crowd, walkingTick) }
func (d *detourWalkers) dismiss() { C.detour_dismiss(d.crowd) }

func (d *detourWalkers) place(bodies []perception.Body) {
	C.detour_places(d.crowd, &d.points[0][0])
	for i, at := range d.points {
		bodies[i].Position = mgl64.Vec2{float64(at[0]), float64(at[1])}
	}
}

// voxels returns which voxels have floor. One has none if a thin wall parts it from the next in its row or column.
func voxels(c *course) (floor C.DetourFloor, open []C.uchar) {
	side, low, index := c.walker.Radius/voxelsPerRadius, c.level.Min, perception.NewIndex(c.walls)
	size := c.level.Max.Sub(low).Mul(1 / side)
	columns, rows := int(math.Round(size[0])), int(math.Round(size[1]))
	centre := func(i int) mgl64.Vec2 {
		return low.Add(mgl64.Vec2{float64(i%columns) + 0.5, float64(i/columns) + 0.5}.Mul(side))
	}
	open = make([]C.uchar, columns*rows)
	for i := range open {
		if c.level.Walkable(centre(i)) {
			open[i] = 1
		}
	}
	parted := func(i, next int) bool {
		return next < len(open) && open[next] == 1 && !index.Sees(perception.Sightline{From: centre(i), To: centre(next)})
	}
	for i := range open {
		if open[i] == 1 && ((i+1)%columns > 0 && parted(i, i+1) || parted(i, i+columns)) {
			open[i] = 0
		}
	}
	return C.DetourFloor{C.float(low[0]), C.float(low[1]), C.float(side), C.int(columns), C.int(rows), voxelsPerRadius}, open
}
