package main

import (
	"errors"
	"fmt"
	"runtime"
)

func init() { register("decide", decide) }

// decide runs the networks in seven.grl and blended.grl for a crowd of agents.
func decide() error {
	note("workload, ns per decision for Skulk and for its peer, ratio")
	w := newSevenWorkload()
	return errors.Join(compiledVsHand(w), blendedVsHand(w), interpretedVsLua(w))
}

func compiledVsHand(w *sevenWorkload) error {
	var ourSum, straightSum, shortcutSum checksum
	ours, peers := make([]Seven, sevenAgents), make([]byHand, sevenAgents)
	compiled := func() {
		for i := range ours {
			ours[i].Reset()
		}
		var sum checksum
		for tick := range sevenTicks {
			for i := range ours {
				m := w.at(tick, i)
				ours[i].In.Ammo = m.ammo
				move := ours[i].Propose(&m.Percept)
				sum.add(&move)
			}
		}
		ourSum = sum
	}
	// The loops are written out, because a call through a function value would slow the peers.
	straight := func() {
		for i := range peers {
			peers[i] = byHand{unseen: 1e9}
		}
		var sum checksum
		for tick := range sevenTicks {
			for i := range peers {
				m := w.at(tick, i)
				peers[i].ammo = m.ammo
				move := peers[i].straight(&m.Percept)
				sum.add(&move)
			}
		}
		straightSum = sum
	}
	shortcut := func() {
		for i := range peers {
			peers[i] = byHand{unseen: 1e9}
		}
		var sum checksum
		for tick := range sevenTicks {
			for i := range peers {
				m := w.at(tick, i)
				peers[i].ammo = m.ammo
				move := peers[i].shortcut(&m.Percept)
				sum.add(&move)
			}
		}
		shortcutSum = sum
	}
	times := race(60, sevenDecisions, compiled, straight, shortcut)
	if ourSum != straightSum || ourSum != shortcutSum {
		return fmt.Errorf("compiled-vs-hand: the checksums differ: %x, %x and %x", ourSum, straightSum, shortcutSum)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	compiled()
	if runtime.ReadMemStats(&after); after.Mallocs-before.Mallocs >= sevenTicks { // the runtime makes a few of its own
		return fmt.Errorf("compiled-vs-hand: %d allocations", after.Mallocs-before.Mallocs)
	}
	report("compiled-vs-hand", times[0], times[1])
	report("compiled-vs-shortcut", times[0], times[2])
	return nil
}
