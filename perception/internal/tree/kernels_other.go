//go:build !amd64 || purego

package tree

func (s *sweep) cast() { s.castPortable() }

func childrenIn(n *node, a *area) uint32 { return childrenInPortable(n, a) }

func wallsIn(c *chunk, a *area) uint32 { return wallsInPortable(c, a) }
