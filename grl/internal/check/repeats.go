package check

import (
	"fmt"
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// State advances on every tick, so two calls of a function with the same arguments always hold the same.

// findFirst ties a call of a function with state to the first that was written alike, which may be itself.
func (c *checker) findFirst(call *Expr) {
	s := spelling{closed: true}
	if !s.add(call) {
		return
	}
	if c.calls[string(s.text)] == nil {
		c.calls[string(s.text)] = call
	}
	call.First, call.Closed = c.calls[string(s.text)], s.closed
}

// spelling is equal for expressions that have the same value on every tick.
type spelling struct {
	text   []byte
	closed bool // it mentions no variable
}

// add fails for an expression that is like no other.
func (s *spelling) add(e *Expr) bool {
	args := e.Args
	switch {
	case e.First != nil:
		s.text, s.closed = fmt.Appendf(s.text, "%p;", e.First), s.closed && e.Closed
		return true
	case e.Var != nil:
		s.text, s.closed = fmt.Appendf(s.text, "%p#%d;", e.Var, e.Var.writes), false
		return true
	case e.Op == network.Random || e.Type == network.Proposal || e.Func != nil && e.Func.personal:
		return false
	case e.Func != nil:
		args = make([]*Expr, len(args))
		for i, v := range e.Binds {
			args[slices.Index(e.Func.Params, v)] = e.Args[i]
		}
	}
	s.text = fmt.Appendf(s.text, "%p %d %p %p %#v(", e.Func, e.Op, e.Field, e.Port, e.Value.Key())
	for _, arg := range args {
		if !s.add(arg) {
			return false
		}
	}
	s.text = append(s.text, ')')
	return true
}
