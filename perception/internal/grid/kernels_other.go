//go:build !amd64 || purego

package grid

func sift(p *probe, blocks []block) uint64 { return siftPortable(p, blocks) }
