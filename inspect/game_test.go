package inspect_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/stretchr/testify/require"

	"github.com/skulk-go/skulk/agents/guard"
	"github.com/skulk-go/skulk/agents/skaarj"
	"github.com/skulk-go/skulk/agents/soldier"
	"github.com/skulk-go/skulk/arbiter"
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/inspect"
	"github.com/skulk-go/skulk/perception"
)

type vec = mgl64.Vec2

// game has what real ones have: IDs that are no indexes, a door, a pickup that goes, and a list that changes its order.
type game struct {
	walls  *perception.Index
	door   perception.WallID
	bodies []perception.Body
	minds  []mind
	spy    *inspect.Inspector
	tick   int

	thought func(m *mind, p *perception.Percept) // unless nil, follows each thought
}

type mind struct {
	id     int
	brain  behaviors.Behavior
	senses *perception.Sensor
}

func box(x0, y0, x1, y1 float64) []perception.Wall {
	return []perception.Wall{{A: vec{x0, y0}, B: vec{x1, y0}}, {A: vec{x1, y0}, B: vec{x1, y1}}, {A: vec{x1, y1}, B: vec{x0, y1}}, {A: vec{x0, y1}, B: vec{x0, y0}}}
}

func newGame() *game {
	g := &game{walls: perception.NewIndex(append(append(box(-20, -15, 20, 15), box(-8, 1, -6, 5)...), box(-2, -8, 6, -6)...))}
	g.door = g.walls.Add(perception.Wall{A: vec{-20, -4}, B: vec{-12, -4}, Door: true})
	g.bodies = []perception.Body{{ID: 900, Position: vec{-4, 9}, Item: "medkit"}, {ID: 77, Team: 1, Position: vec{12, 2}, Facing: vec{-1, 0}}}
	watchman := guard.New()
	g.add(31, vec{-5, 0}, skaarj.New(), perception.Config{})
	g.add(32, vec{-10, 8}, watchman, watchman.Senses())
	g.add(33, vec{-3, -5}, soldier.New(), perception.Config{RangeNoise: 0.01})
	g.add(34, vec{-12, 0}, arbiter.Also(arbiter.Blend(behaviors.NewRunForCover(), behaviors.NewHide(), behaviors.NewGoTo(vec{-15, -10})), behaviors.NewShooter()), perception.Config{})
	return g
}

func (g *game) add(id int, at vec, brain behaviors.Behavior, senses perception.Config) {
	g.bodies = append(g.bodies, perception.Body{ID: id, Team: 2, Position: at})
	g.minds = append(g.minds, mind{id, brain, perception.NewSensor(g.walls, senses)})
}

func (g *game) attach(t testing.TB, config inspect.Config) *game {
	if config.Log == nil {
		config.Log = func(line string) { t.Error(line) }
	}
	var err error
	g.spy, err = inspect.New(g.walls, config)
	require.NoError(t, err)
	return g
}

func (g *game) body(id int) *perception.Body {
	for i := range g.bodies {
		if g.bodies[i].ID == id {
			return &g.bodies[i]
		}
	}
	return nil
}

func (g *game) play(frames int) *game {
	const dt = 1.0 / 60
	for range frames {
		switch g.tick++; g.tick {
		case 100:
			g.bodies = g.bodies[1:]
		case 150:
			g.walls.Remove(g.door)
		}
		g.body(77).Position[1] += dt * float64(g.tick/120%2)
		for i := range g.minds {
			m, self := &g.minds[i], g.body(g.minds[i].id)
			p := m.senses.Sense(*self, g.bodies, dt)
			move := m.brain.Propose(p)
			if g.spy.Watch(m.brain, p, move); g.thought != nil {
				g.thought(m, p)
			}
			self.Velocity, self.Claim = move.Vector.Mul(5/max(move.Vector.Len(), 1)), m.senses.Claim()
			if self.Position = self.Position.Add(self.Velocity.Mul(dt)); move.Face != (vec{}) {
				self.Facing = move.Face
			}
			if move.Action.Has(behaviors.Shoot) && g.tick%20 == 0 {
				g.spy.Shot(self, g.body(77), g.body(77).Position)
			}
		}
		g.spy.Frame(g.bodies)
	}
	return g
}
