package samples

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

var reload = behaviors.MustAction("reload")

// byHand is seven.grl as one would write it for speed: it works out only the winner's vector, and neither keeps
// an explanation nor looks for NaN.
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

type moment struct {
	perception.Percept
	ammo float64
}

// story returns ticks whose facts persist for random spells.
func story(ticks int) []moment {
	r := rand.New(rand.NewPCG(1, 2))
	point := func() mgl64.Vec2 { return mgl64.Vec2{r.Float64(), r.Float64()} }
	moments := make([]moment, ticks)
	var m moment
	for i := range moments {
		if i%8 == 0 {
			m.Enemy.Visible, m.Enemy.Known, m.Cover.Found = r.IntN(3) == 0, r.IntN(4) > 0, r.IntN(2) == 0
			m.Self.Hidden, m.Self.Hurt, m.Self.Health, m.ammo = r.IntN(3) == 0, r.IntN(4) == 0, r.Float64(), float64(r.IntN(5))
		}
		m.Dt, m.Tick = 0.1, uint64(i)
		m.Self.Position, m.Self.Facing, m.Enemy.Position, m.Cover.Next = point(), point(), point(), point()
		moments[i] = m
	}
	return moments
}

func TestSevenEqualsItsHandWrittenTwin(t *testing.T) {
	compiled, hand := NewSeven(), &byHand{unseen: 1e9}
	leaders := map[string]bool{}
	var e behaviors.Explanation
	for _, m := range story(4096) {
		compiled.In.Ammo, hand.ammo = m.ammo, m.ammo
		require.Equal(t, hand.Propose(&m.Percept), compiled.Propose(&m.Percept), "tick %d", m.Tick)
		compiled.Explain(&e)
		leaders[e.Leader] = true
	}
	require.Len(t, leaders, 7)
}

func BenchmarkSeven(b *testing.B) {
	moments := story(4096)
	b.Run("compiled", func(b *testing.B) {
		brain := NewSeven()
		for i := range b.N {
			m := &moments[i%4096]
			brain.In.Ammo = m.ammo
			brain.Propose(&m.Percept)
		}
	})
	b.Run("hand", func(b *testing.B) {
		brain := &byHand{unseen: 1e9}
		for i := range b.N {
			m := &moments[i%4096]
			brain.ammo = m.ammo
			brain.Propose(&m.Percept)
		}
	})
}
