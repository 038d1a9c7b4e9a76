package flatten

import (
	"cmp"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/perception"
)

// use is a set of ways in which a node matters.
type use uint8

const (
	live     use = 1 << iota
	weighed      // a proposal whose activation counts, so that explanations list it
	observed     // a proposal whose vector, action or face counts even while it is inactive
)

// prune drops dead nodes and state, and fills in the network's slots, levels and needs.
func prune(net *network.Network) {
	uses := findUses(net)
	all := net.Nodes
	net.Nodes, net.Needs = nil, perception.NeedSelf
	var own, given []*network.Level
	seen, kept := map[string]int{}, map[*network.Slot]bool{}
	for i, n := range all {
		switch {
		case n.Op == network.Param && n.Type == network.Proposal: // it runs even if nobody listens
			n.Level = &network.Level{Port: n.Port}
			given = append(given, n.Level)
		case uses[i] == 0:
			continue
		case n.Op == network.Percept:
			net.Needs |= n.Field.Needs
		case n.Op.Asks():
			net.Needs |= n.Op.Row().Needs
		case n.Op == network.Plan:
			net.Plans = append(net.Plans, n.Plan)
		case n.Slot != nil && n.Op != network.Store:
			net.Needs |= pickNeeds(n)
			net.Slots, kept[n.Slot] = append(net.Slots, n.Slot), true
		case n.Op == network.Propose && uses[i]&weighed != 0:
			name := cmp.Or(strings.TrimLeft(n.Call.Name, "_"), n.Call.Name)
			seen[name]++
			n.Level = &network.Level{Name: network.Numbered(name, seen[name]), Wrapper: len(n.Args) > len(network.Outputs)}
			n.Muted = uses[i]&observed == 0
			own = append(own, n.Level)
		}
		n.ID = len(net.Nodes)
		net.Nodes = append(net.Nodes, n)
	}
	net.Saved = slices.DeleteFunc(net.Saved, func(s network.Saved) bool { return !kept[s.Slot] })
	markDeferred(net)
	net.Levels = slices.Concat(own, given)
	for i, level := range net.Levels {
		level.Number = i + 1
	}
	voice := uint32(1)
	for _, plan := range net.Plans {
		plan.Voice, voice = voice, voice<<1
		for _, step := range plan.Steps {
			step.Slots = slices.DeleteFunc(step.Slots, func(s *network.Slot) bool { return !kept[s] })
		}
	}
	for _, level := range given {
		level.Voice, voice = voice, voice<<1
	}
}

func pickNeeds(n *network.Node) (needs perception.Needs) {
	if n.Op == network.Pick && !n.Args[network.PickClaim].IsZero() {
		needs = perception.NeedClaims
	}
	return needs | n.Query.Generator.Row().Needs
}

func markDeferred(net *network.Network) {
	readers := make([]int, len(net.Nodes))
	for _, n := range net.Nodes {
		for _, arg := range n.Args {
			readers[arg.ID]++
			arg.Deferred = readers[arg.ID] == 1 && arg.Muted && !arg.Level.Wrapper && (n.Op == network.Highest || n.Op == network.Priority)
		}
	}
}

// findUses spreads use backward from the result, and through state to the values that are stored.
func findUses(net *network.Network) []use {
	stores := map[*network.Slot][]*network.Node{}
	for _, n := range net.Nodes {
		if n.Op == network.Store {
			stores[n.Slot] = append(stores[n.Slot], n)
		}
	}
	uses := make([]use, len(net.Nodes))
	var work []*network.Node
	mark := func(n *network.Node, u use) {
		if n.Type != network.Proposal {
			u = 0
		}
		if u |= live; uses[n.ID]&u != u {
			uses[n.ID] |= u
			work = append(work, n)
		}
	}
	mark(net.Result, weighed|observed)
	for len(work) > 0 {
		n := work[len(work)-1]
		work = work[:len(work)-1]
		passed := weighed
		switch {
		case n.Op == network.State:
			for _, store := range stores[n.Slot] {
				mark(store, uses[n.ID])
			}
		case n.Op == network.If || n.Op == network.Store:
			passed = uses[n.ID]
		case n.Op == network.Member && n.Field != network.Activation:
			passed = observed
		}
		for _, arg := range n.Args {
			mark(arg, passed)
		}
	}
	return uses
}
