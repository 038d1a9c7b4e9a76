//go:build embree

package main

/*
#cgo CFLAGS: -O3 -march=native
#cgo LDFLAGS: -lembree3
#include <stdlib.h>
#include "embree.h"
*/
import "C"

import (
	"fmt"
	"slices"
	"unsafe"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// embreeScene is walls as upright quads, in a tree of Embree's highest quality.
type embreeScene struct {
	name  string
	scene C.RTCScene
}

// embreeScenes builds the walls for each of the instruction sets that may be Embree's fastest.
// The scenes last as long as the process.
func embreeScenes(walls []perception.Wall) ([]embreeScene, error) {
	var ends []C.float
	for _, w := range walls {
		ends = append(ends, C.float(w.A[0]), C.float(w.A[1]), C.float(w.B[0]), C.float(w.B[1]))
	}
	var scenes []embreeScene
	for _, choice := range [][2]string{{"widest ISA", "frequency_level=simd512"}, {"up to AVX2", "max_isa=avx2"}} {
		config := C.CString("threads=1," + choice[1])
		scene := C.build_scene(config, &ends[0], C.int(len(walls)))
		C.free(unsafe.Pointer(config))
		if scene == nil {
			return nil, fmt.Errorf("no Embree device starts with %q", choice[1])
		}
		scenes = append(scenes, embreeScene{choice[0], scene})
	}
	return scenes, nil
}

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

// embreeFans returns the ways for Embree to cast a fan from each pose of a workload, each time into the same hits.
func embreeFans(w *workload, fan *perception.Fan, hits []perception.Hit) ([]setting, error) {
	scenes, err := embreeScenes(w.walls)
	var poses, dirs []C.float
	for _, p := range w.poses {
		poses = append(poses, C.float(p.at[0]), C.float(p.at[1]), C.float(p.facing[0]), C.float(p.facing[1]))
	}
	for ray := range fan.Len() {
		dir := geom.Polar(fan.Angle(ray))
		dirs = append(dirs, C.float(dir.X), C.float(dir.Y))
	}
	var settings []setting
	for _, scene := range scenes {
		for _, width := range []int{1, 4, 8, 16} {
			for coherent, flag := range []string{"", ", coherent"} {
				settings = append(settings, setting{fmt.Sprintf("rtcIntersect%d, %s%s", width, scene.name, flag), func(from, to int) {
					C.cast_fans(scene.scene, C.int(width), C.int(coherent), &poses[4*from], C.int(to-from),
						&dirs[0], C.int(fan.Len()), reach, (*C.Hit)(unsafe.Pointer(&hits[0])))
				}})
			}
		}
	}
	return settings, err
}

// embreeSight returns the ways for Embree to answer lines of sight, one at a time, into seen.
func embreeSight(w *workload, lines []perception.Sightline, seen []bool) ([]setting, error) {
	scenes, err := embreeScenes(w.walls)
	var ends []C.float
	for _, l := range lines {
		ends = append(ends, C.float(l.From[0]), C.float(l.From[1]), C.float(l.To[0]), C.float(l.To[1]))
	}
	var settings []setting
	for _, scene := range scenes {
		settings = append(settings, setting{"rtcOccluded1, " + scene.name, func(from, to int) {
			C.see(scene.scene, &ends[4*from], C.int(to-from), (*C.bool)(unsafe.Pointer(&seen[from])))
		}})
	}
	return settings, err
}
