package main

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
)

//go:generate go run -C .. ./cmd/grlc build bench/seven.grl

const (
	sevenAgents    = 1000
	sevenTicks     = 256
	sevenDecisions = sevenAgents * sevenTicks
)

// moment is all that seven.grl reads on one tick.
type moment struct {
	perception.Percept
	ammo float64
}

// sevenWorkload is one story that loops, which each agent joins at a place of its own. It is short enough to stay
// in the cache, as a percept that was just sensed would. Run it with ticks in the outer loop and agents in the inner.
type sevenWorkload struct {
	story  [1024]moment
	starts [sevenAgents]uint
}

// newSevenWorkload draws a story in which each fact lasts for a random spell, of eight ticks on average.
func newSevenWorkload() *sevenWorkload {
	r := rand.New(rand.NewPCG(1, 2))
	point := func() mgl64.Vec2 { return mgl64.Vec2{r.Float64(), r.Float64()} }
	w := &sevenWorkload{}
	var m moment
	for i := range w.story {
		for _, redraw := range []func(){
			func() { m.Enemy.Visible = r.IntN(3) == 0 },
			func() { m.Enemy.Known = r.IntN(4) > 0 },
			func() { m.Cover.Found = r.IntN(2) == 0 },
			func() { m.Self.Hidden = r.IntN(3) == 0 },
			func() { m.Self.Health = r.Float64() },
			func() { m.ammo = float64(r.IntN(5)) },
		} {
			if i == 0 || r.IntN(8) == 0 {
				redraw()
			}
		}
		m.Dt = 0.1
		m.Self.Position, m.Self.Facing, m.Enemy.Position, m.Cover.Next = point(), point(), point(), point()
		w.story[i] = m
	}
	for i := range w.starts {
		w.starts[i] = r.UintN(uint(len(w.story)))
	}
	return w
}

func (w *sevenWorkload) at(tick, agent int) *moment {
	return &w.story[(w.starts[agent]+uint(tick))%uint(len(w.story))]
}

// checksum sums up every bit of a run's proposals, in their order.
type checksum uint64

func (c *checksum) add(move *behaviors.Proposal) {
	bits := math.Float64bits
	*c = 31**c + checksum(bits(move.Vector[0])+3*bits(move.Vector[1])+5*bits(move.Face[0])+9*bits(move.Face[1])+
		17*bits(move.Activation)+uint64(move.Action))
}
