//go:build !purego

package prefetch

import "unsafe"

//go:noescape
func fetch(at unsafe.Pointer, size uintptr)
