// Package interp runs a flat network with no Go toolchain, to the same bits as generated Go.
//
// Compile turns each node into a closure that asks its arguments' closures for their values, so an arm that is not
// taken costs nothing. A tick runs the pinned nodes in order, and they pull in whatever they need. A node with
// several readers remembers its value until the tick ends, or until the loop that it depends on moves on.
//
// The closures are shared and never change. All that does change is in a [Machine]. State is read from a copy that
// is made when the tick begins, so any signal gives the same value whenever it is asked, even after the tick.
package interp

import (
	"cmp"
	"math/bits"
	"reflect"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/grl/internal/network"
)

// signal gives the value of one node.
type signal func(*Machine) value

// step does the work of one pinned node.
type step func(*Machine)

// Program is a network that is ready to run. Any number of machines and goroutines may share it.
type Program struct {
	net     *network.Network
	gates   *network.Gates
	steps   []step
	result  signal
	signals []signal // by node ID
	rules   map[*network.Node]*rule
	pickers map[*network.Node]*picker

	ports, state layout
	defaults     address // of the ports
	initial      []byte  // state

	plans, guests []hearing // the slot Heard of each plan; the port of each behavior that is a parameter

	memos, wishes, members, bids, lists, picks int // how many of each a machine needs
}

type compiler struct {
	*Program
	portAt map[*network.Port]uintptr
	slotAt map[*network.Slot]uintptr
	inStep map[*network.Step][]step // under nil, those of every tick
	err    error
}

// Compile prepares a network. It fails only if the running program has no room for its actions.
func Compile(net *network.Network) (*Program, error) {
	c := &compiler{Program: &Program{net: net, gates: net.Gates(), signals: make([]signal, len(net.Nodes)), rules: map[*network.Node]*rule{}, pickers: map[*network.Node]*picker{}}}
	c.layOut()
	c.inStep = map[*network.Step][]step{}
	reread := findReread(net)
	for _, n := range net.Nodes {
		pin := func(s step) { c.inStep[n.Step] = append(c.inStep[n.Step], s) }
		switch {
		case n.Op == network.Store:
			pin(c.store(n))
		case n.Deferred:
			pin(c.bid(n))
		case n.Op == network.Pick:
			at := reserve(&c.picks, 1)
			pin(c.pick(n, at))
			c.signals[n.ID] = func(m *Machine) value { return pointTo(&m.picks[at]) }
		case n.Pinned():
			at := reserve(&c.wishes, 1)
			pin(c.wish(n, at))
			c.signals[n.ID] = func(m *Machine) value { return pointTo(&m.wishes[at]) }
		case reread[n.ID] && !n.Op.IsLeaf():
			c.signals[n.ID] = c.remembered(n, c.signal(n))
		default:
			c.signals[n.ID] = c.signal(n)
		}
	}
	c.steps, c.result = c.inStep[nil], c.signals[net.Result.ID]
	return c.Program, c.err
}

// reserve adds n to a count, and returns the index of the first of them.
func reserve(count *int, n int) int {
	*count += n
	return *count - n
}

// depth is the number of the innermost loop that n depends on, from 1, or 0 if there is none.
func depth(n *network.Node) int { return bits.Len8(n.Loops) }

// findReread marks the nodes that can be asked twice for the same value: by two readers, or by one in a loop.
func findReread(net *network.Network) []bool {
	read, reread := make([]bool, len(net.Nodes)), make([]bool, len(net.Nodes))
	for _, n := range net.Nodes {
		for i, arg := range n.Args {
			reader := cmp.Or(n.ElementOf(i), n)
			reread[arg.ID] = read[arg.ID] || depth(reader) > depth(arg)
			read[arg.ID] = true
		}
	}
	return reread
}

func (c *compiler) remembered(n *network.Node, work signal) signal {
	at, depth := reserve(&c.memos, 1), depth(n)
	return func(m *Machine) value {
		memo, now := &m.memos[at], m.passes[depth].began
		if memo.of != now {
			memo.value, memo.of = work(m), now
		}
		return memo.value
	}
}

func (c *compiler) args(n *network.Node) []signal {
	args := make([]signal, len(n.Args))
	for i, arg := range n.Args {
		args[i] = c.signals[arg.ID]
	}
	return args
}

// constant readies a value of the network's: an action gets the bits that it has in the running program.
func (c *compiler) constant(t *network.Type, v network.Value) value {
	if formOf(t) == inPlace {
		return value{At: reflect.New(t.Go).UnsafePointer()}
	}
	if t != network.Action {
		return v
	}
	var set behaviors.Action
	for bit, name := range c.net.Actions {
		if v.Bits&(1<<bit) != 0 && c.err == nil {
			var action behaviors.Action
			action, c.err = behaviors.NewAction(name)
			set |= action
		}
	}
	return value{Bits: uint64(set)}
}
