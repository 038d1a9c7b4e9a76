package main

import (
	"fmt"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

//go:generate go run -C .. ./cmd/grlc build bench/blended.grl

func blendedVsHand(w *sevenWorkload) error {
	var ourSum, peerSum checksum
	ours, peers := make([]Blended, sevenAgents), make([]blendedByHand, sevenAgents)
	times := race(60, sevenDecisions, func() {
		for i := range ours {
			ours[i].Reset()
		}
		var sum checksum
		for tick := range sevenTicks {
			for i := range ours {
				move := ours[i].Propose(&w.at(tick, i).Percept)
				sum.add(&move)
			}
		}
		ourSum = sum
	}, func() {
		clear(peers)
		var sum checksum
		for tick := range sevenTicks {
			for i := range peers {
				move := peers[i].decide(&w.at(tick, i).Percept)
				sum.add(&move)
			}
		}
		peerSum = sum
	})
	if ourSum != peerSum {
		return fmt.Errorf("blended-vs-hand: the checksums differ: %x and %x", ourSum, peerSum)
	}
	report("blended-vs-hand", times[0], times[1])
	return nil
}

// blendedByHand is blended.grl as one would write it for speed. Every behavior bids, but only those within the margin
// work out a vector. It keeps no explanation and does not look for NaN.
type blendedByHand struct {
	hidden, seen, out float64 // seconds
	peeking           bool
}

func (h *blendedByHand) decide(p *perception.Percept) (move behaviors.Proposal) {
	if h.hidden += p.Dt; !p.Self.Hidden {
		h.hidden = 0
	}
	if h.seen += p.Dt; !p.Enemy.Visible {
		h.seen = 0
	}
	health := p.Self.Health
	if !h.peeking || h.out >= 0.8 || health < 0.2 {
		h.peeking, h.out = p.Cover.Found && health >= 0.2 && rounded(h.hidden) > 0.3, 0
	}
	var peek, run, away, hide float64
	if h.peeking {
		peek, h.out = 0.95, rounded(h.out+p.Dt)
	}
	if p.Enemy.Visible && p.Cover.Found {
		run = 0.9 - float64(0.1*health)
	}
	if p.Enemy.Known && health < 0.9 {
		away = 0.9 * min((health-0.9)/-0.5, 1)
	}
	if p.Self.Hidden {
		hide = 0.5
	}
	lead, top := 0, 0.0
	for i, bid := range [...]float64{peek, run, away, hide, 0.05} {
		if bid > top {
			lead, top = i, bid
		}
	}

	var enemy, vector, face, sum geom.Vec
	floor, total, voices := max(top-0.1, 0), 0.0, 0
	if p.Enemy.Visible || away > floor {
		enemy = toward(p, p.Enemy.Position)
	}
	hear := func(i int, bid float64, wish geom.Vec) {
		if sum, total, voices = sum.Add(wish.Scale(bid-floor)), total+(bid-floor), voices+1; i == lead {
			vector = wish
		}
	}
	if peek > floor {
		hear(0, peek, geom.From(p.Self.Facing).Scale(0.5))
	}
	if run > floor {
		hear(1, run, toward(p, p.Cover.Next))
	}
	if away > floor {
		hear(2, away, enemy.Neg())
	}
	if hide > floor {
		hear(3, hide, geom.Vec{})
	}
	if floor < 0.05 {
		hear(4, 0.05, geom.Vec{})
	}
	if voices > 1 {
		if mean := sum.Div(total); 16*mean.Len2() >= vector.Len2() {
			vector = mean
		}
	}
	switch lead {
	case 1:
		face = enemy
	case 3:
		move.Action = behaviors.Crouch
	case 4:
		face = geom.From(p.Self.Facing)
	}

	if vector = vector.Scale(0.5 + float64(0.5*health)); p.Enemy.Visible {
		if top < 0.3 || face == (geom.Vec{}) {
			face = enemy
		}
		if top = max(top, 0.3); rounded(h.seen) > 0.25 {
			move.Action |= behaviors.Shoot
		}
	}
	move.Vector[0], move.Vector[1], move.Face[0], move.Face[1], move.Activation = vector.X, vector.Y, face.X, face.Y, top
	return move
}
