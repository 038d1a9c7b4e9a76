//go:build embree && purego

package main

func init() { register("fan-purego", fans) }
