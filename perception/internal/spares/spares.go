// Package spares lends working memory that is too large for each agent to own.
package spares

import "sync"

// Pool is a sync.Pool that never drops what it holds, for then a tick would allocate.
type Pool[T any] struct {
	New func() *T

	mu   sync.Mutex
	list []*T
}

// Get borrows a value.
func (p *Pool[T]) Get() *T {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := len(p.list) - 1
	if last < 0 {
		return p.New()
	}
	spare := p.list[last]
	p.list = p.list[:last]
	return spare
}

// Put returns it.
func (p *Pool[T]) Put(spare *T) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.list = append(p.list, spare)
}
