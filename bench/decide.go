package main

import (
	"errors"
	"fmt"
	"math"
	"runtime"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

func init() { register("decide", decide) }

// decide runs the network in seven.grl for a crowd of agents.
func decide() error {
	note("workload, ns per decision for Skulk and for its peer, ratio")
	w := newSevenWorkload()
	return errors.Join(compiledVsHand(w), interpretedVsLua(w))
}

func compiledVsHand(w *sevenWorkload) error {
	var ourSum, peerSum checksum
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
	hand := func() {
		for i := range peers {
			peers[i] = byHand{unseen: 1e9}
		}
		var sum checksum
		for tick := range sevenTicks {
			for i := range peers {
				m := w.at(tick, i)
				peers[i].ammo = m.ammo
				move := peers[i].Propose(&m.Percept)
				sum.add(&move)
			}
		}
		peerSum = sum
	}
	times := race(60, sevenDecisions, compiled, hand)
	if ourSum != peerSum {
		return fmt.Errorf("compiled-vs-hand: the checksums differ: %x and %x", ourSum, peerSum)
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	compiled()
	if runtime.ReadMemStats(&after); after.Mallocs-before.Mallocs >= sevenTicks { // the runtime makes a few of its own
		return fmt.Errorf("compiled-vs-hand: %d allocations", after.Mallocs-before.Mallocs)
	}
	report("compiled-vs-hand", times[0], times[1])
	return nil
}

var reload = behaviors.MustAction("reload")

// byHand is seven.grl as one would write it for speed. It stops at the first behavior that cannot be beaten, works
// out only the winner's vector, and neither keeps an explanation nor looks for NaN.
type byHand struct{ ammo, seen, hidden, unseen float64 }

func (h *byHand) Propose(p *perception.Percept) (move behaviors.Proposal) {
	if p.Enemy.Visible {
		h.seen, h.unseen = h.seen+p.Dt, 0
	} else {
		h.seen, h.unseen = 0, h.unseen+p.Dt
	}
	if h.hidden += p.Dt; !p.Self.Hidden {
		h.hidden = 0
	}
	rounded := func(t float64) float64 { return math.Floor(float64(t*1e6)+0.5) / 1e6 }
	toward := func(point mgl64.Vec2) geom.Vec { return geom.From(point).Sub(geom.From(p.Self.Position)).Unit() }
	lead, top := 0, 0.0
	if p.Enemy.Visible && p.Cover.Found {
		lead, top = 1, 0.9
	}
	if p.Enemy.Known && p.Self.Health < 0.3 {
		if fear := min((p.Self.Health-0.3)/-0.3, 1); fear > top {
			lead, top = 2, fear
		}
	}
	switch { // the rest are in falling order, so the first that is active is the only one that can win
	case top >= 0.7:
	case p.Enemy.Visible && h.ammo > 0 && rounded(h.seen) > 0.25:
		lead, top = 3, 0.7
	case top >= 0.6:
	case h.ammo == 0:
		lead, top = 4, 0.6
	case top >= 0.5:
	case p.Self.Hidden && rounded(h.hidden) < 2:
		lead, top = 5, 0.5
	case top >= 0.3:
	case p.Enemy.Visible || rounded(h.unseen) < 1:
		lead, top = 6, 0.3
	case top < 0.1:
		lead, top = 7, 0.1
	}
	var vector, face geom.Vec
	switch lead {
	case 1:
		vector = toward(p.Cover.Next)
	case 2:
		vector = toward(p.Enemy.Position).Neg()
	case 3:
		move.Action, face = behaviors.Shoot, toward(p.Enemy.Position)
	case 4:
		move.Action = reload
	case 5:
		move.Action = behaviors.Crouch
	case 6:
		vector = toward(p.Enemy.Position)
	default:
		vector = geom.From(p.Self.Facing).Scale(0.5)
	}
	move.Vector[0], move.Vector[1], move.Face[0], move.Face[1], move.Activation = vector.X, vector.Y, face.X, face.Y, top
	return move
}
