package flatten

import (
	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/network"
)

// Site is an expression in one call of the function that it is written in.
type Site struct {
	Call *network.Call
	Expr *check.Expr
}

// Origins ties a flat network to what the author wrote. It also has the nodes that were dropped as dead.
type Origins struct {
	Root    *network.Call
	Nodes   map[Site]*network.Node
	Callees map[Site]*network.Call
}

// WithOrigins is like [Behavior], and also tells what became of each expression.
func WithOrigins(program *check.Program, fn *check.Func) (*network.Network, *Origins) {
	b := newBuilder(program, fn)
	b.origins = &Origins{b.root, map[Site]*network.Node{}, map[Site]*network.Call{}}
	b.behavior(fn)
	prune(b.net)
	return b.net, b.origins
}
