//go:build embree && box2d

package main

/*
#cgo CXXFLAGS: -O3 -march=native -DNDEBUG
#cgo LDFLAGS: -lbox2d
#include "box2d.h"
*/
import "C"

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"unsafe"

	"github.com/skulk-go/skulk/perception"
)

// box2DSettings builds a tree for each of several orders of insertion, on which Box2D's speed much depends.
func box2DSettings(walls []perception.Wall, run func(tree *C.Box2DWalls, from, to int)) (settings []setting) {
	ends, order := wallEnds(walls), make([]C.int, len(walls))
	add := func(name string) {
		tree := C.box2d_build(&ends[0], &order[0], C.int(len(walls)))
		settings = append(settings, setting{"Box2D, walls " + name, func(from, to int) { run(tree, from, to) }})
	}
	sortBy := func(key func(perception.Wall) float64) {
		slices.SortStableFunc(order, func(a, b C.int) int { return cmp.Compare(key(walls[a]), key(walls[b])) })
	}
	for id := range order {
		order[id] = C.int(id)
	}
	add("in order")
	slices.Reverse(order)
	add("in reverse")
	for seed := range uint64(2) {
		rand.New(rand.NewPCG(seed, 4)).Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
		add(fmt.Sprint("in shuffle ", seed+1))
	}
	sortBy(func(w perception.Wall) float64 { return w.A[0] + w.B[0] })
	add("from west to east")
	sortBy(func(w perception.Wall) float64 { return w.B.Sub(w.A).Len() })
	add("shortest first")
	return settings
}

func box2DFans(w *workload, fan *perception.Fan, hits []perception.Hit) []setting {
	poses, dirs := poseNumbers(w.poses), directions(fan)
	return box2DSettings(w.walls, func(tree *C.Box2DWalls, from, to int) {
		C.box2d_cast_fans(tree, &poses[4*from], C.int(to-from), &dirs[0], C.int(fan.Len()), reach, (*C.Box2DHit)(unsafe.Pointer(&hits[0])))
	})
}

func box2DSight(w *workload, lines []perception.Sightline, seen []bool) []setting {
	ends := lineEnds(lines)
	return box2DSettings(w.walls, func(tree *C.Box2DWalls, from, to int) {
		C.box2d_see(tree, &ends[4*from], C.int(to-from), (*C.bool)(unsafe.Pointer(&seen[from])))
	})
}
