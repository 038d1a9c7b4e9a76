//go:build !amd64 || purego

package grid

var useAVX2 = false

func scanAVX2(*Grid, *scan, *Finds, int, []bool) int { panic("unreachable") }
