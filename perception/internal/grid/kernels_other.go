//go:build !amd64 || purego

package grid

func (w *walk) next() (b *block, near, crosses uint32) { return w.nextPortable() }
