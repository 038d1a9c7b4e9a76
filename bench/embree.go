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
	"unsafe"

	"github.com/skulk-go/skulk/perception"
)

// embreeScene is walls as upright quads, in a tree of Embree's highest quality.
type embreeScene struct {
	name  string
	scene C.RTCScene
}

// embreeScenes builds the walls for each of the instruction sets that may be Embree's fastest.
// The scenes last as long as the process.
func embreeScenes(walls []perception.Wall) ([]embreeScene, error) {
	ends := wallEnds(walls)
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

// embreeFans returns the ways for Embree to cast a fan from each pose of a workload, each time into the same hits.
func embreeFans(w *workload, fan *perception.Fan, hits []perception.Hit) ([]setting, error) {
	scenes, err := embreeScenes(w.walls)
	poses, dirs := poseNumbers(w.poses), directions(fan)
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
	ends := lineEnds(lines)
	var settings []setting
	for _, scene := range scenes {
		settings = append(settings, setting{"rtcOccluded1, " + scene.name, func(from, to int) {
			C.see(scene.scene, &ends[4*from], C.int(to-from), (*C.bool)(unsafe.Pointer(&seen[from])))
		}})
	}
	return settings, err
}
