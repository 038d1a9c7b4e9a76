//go:build embree && !box2d

package main

import "github.com/skulk-go/skulk/perception"

func box2DFans(*workload, *perception.Fan, []perception.Hit) []setting { return nil }

func box2DSight(*workload, []perception.Sightline, []bool) []setting { return nil }
