package main

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

var reload = behaviors.MustAction("reload")

// byHand is seven.grl as one would write it for speed, in two ways. Both work out only the winner's vector, and
// neither keeps an explanation or looks for NaN. They repeat each other because Go would not inline the shared parts.
type byHand struct{ ammo, seen, hidden, unseen float64 }

func rounded(t float64) float64 { return math.Floor(float64(t*1e6)+0.5) / 1e6 }

func toward(p *perception.Percept, point mgl64.Vec2) geom.Vec {
	return geom.From(point).Sub(geom.From(p.Self.Position)).Unit()
}

// straight is straight-line code: every behavior makes its bid.
func (h *byHand) straight(p *perception.Percept) (move behaviors.Proposal) {
	if p.Enemy.Visible {
		h.seen, h.unseen = h.seen+p.Dt, 0
	} else {
		h.seen, h.unseen = 0, h.unseen+p.Dt
	}
	if h.hidden += p.Dt; !p.Self.Hidden {
		h.hidden = 0
	}
	lead, top := 0, 0.0
	offer := func(i int, active bool, activation float64) {
		if active && activation > top {
			lead, top = i, activation
		}
	}
	offer(1, p.Enemy.Visible && p.Cover.Found, 0.9)
	offer(2, p.Enemy.Known, min((p.Self.Health-0.3)/-0.3, 1))
	offer(3, rounded(h.seen) > 0.25 && h.ammo > 0, 0.7)
	offer(4, h.ammo == 0, 0.6)
	offer(5, p.Self.Hidden && rounded(h.hidden) < 2, 0.5)
	offer(6, rounded(h.unseen) < 1, 0.3)
	offer(7, true, 0.1)
	var vector, face geom.Vec
	switch lead {
	case 1:
		vector = toward(p, p.Cover.Next)
	case 2:
		vector = toward(p, p.Enemy.Position).Neg()
	case 3:
		move.Action, face = behaviors.Shoot, toward(p, p.Enemy.Position)
	case 4:
		move.Action = reload
	case 5:
		move.Action = behaviors.Crouch
	case 6:
		vector = toward(p, p.Enemy.Position)
	default:
		vector = geom.From(p.Self.Facing).Scale(0.5)
	}
	move.Vector[0], move.Vector[1], move.Face[0], move.Face[1], move.Activation = vector.X, vector.Y, face.X, face.Y, top
	return move
}

// shortcut relies on the fixed order of the activations, and skips every behavior that cannot win.
func (h *byHand) shortcut(p *perception.Percept) (move behaviors.Proposal) {
	if p.Enemy.Visible {
		h.seen, h.unseen = h.seen+p.Dt, 0
	} else {
		h.seen, h.unseen = 0, h.unseen+p.Dt
	}
	if h.hidden += p.Dt; !p.Self.Hidden {
		h.hidden = 0
	}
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
		vector = toward(p, p.Cover.Next)
	case 2:
		vector = toward(p, p.Enemy.Position).Neg()
	case 3:
		move.Action, face = behaviors.Shoot, toward(p, p.Enemy.Position)
	case 4:
		move.Action = reload
	case 5:
		move.Action = behaviors.Crouch
	case 6:
		vector = toward(p, p.Enemy.Position)
	default:
		vector = geom.From(p.Self.Facing).Scale(0.5)
	}
	move.Vector[0], move.Vector[1], move.Face[0], move.Face[1], move.Activation = vector.X, vector.Y, face.X, face.Y, top
	return move
}
