package record

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d"
)

// stage puts recorded frames into a world, for any observer to look at. It is the driver of all its bodies,
// but the world never steps.
type stage struct {
	reel     *reel
	percepts []perception.Percept
	walls    []wallEdit // as the world has them
}

// show makes a world look like the reel's frame.
func (s *stage) show(w *sim2d.World) error {
	if len(s.reel.poses) < len(w.Bodies()) || !s.showWalls(w) {
		return s.reel.damaged()
	}
	s.percepts = resized(s.percepts, len(s.reel.poses))
	for id := range s.reel.poses {
		p := &s.reel.poses[id]
		if id == len(w.Bodies()) {
			w.Spawn(s, sim2d.Agent{}, p.body)
		}
		body, agent := &w.Bodies()[id], &w.Agents()[id]
		knew := &s.percepts[id]
		*knew = p.percept
		knew.Self.ID, knew.Self.Position, knew.Self.Facing, knew.Self.Radius = id, body.Position, body.Facing, body.Radius

		*body = p.body
		body.ID, body.Health = id, 1
		body.Velocity = body.Position.Sub(knew.Self.Position).Mul(w.Rate())
		if !math.IsInf(p.agent.MaxHealth, 1) {
			body.Health = p.agent.Health / p.agent.MaxHealth
		}
		copyAgent(agent, &p.agent)
		for name := range strings.FieldsFuncSeq(p.actions, func(c rune) bool { return c == '+' }) {
			action, err := behaviors.NewAction(name)
			if err != nil {
				return s.reel.recording.named(err)
			}
			agent.Action |= action
		}
	}
	w.Show(s.reel.tick, s.reel.shots)
	return nil
}

func (s *stage) showWalls(w *sim2d.World) (ok bool) {
	if slices.Equal(s.walls, s.reel.walls) {
		return true
	}
	walls, built := w.Walls(), w.Level().Walls
	for _, e := range s.walls {
		if _, still := slices.BinarySearchFunc(s.reel.walls, e.id, func(e wallEdit, id int) int { return e.id - id }); !still && e.id < len(built) {
			walls.Set(perception.WallID(e.id), built[e.id])
		}
	}
	for _, e := range s.reel.walls {
		switch {
		case e.id < 0 || e.id > walls.Len():
			return false
		case e.id == walls.Len():
			walls.Add(e.wall)
		}
		if walls.Set(perception.WallID(e.id), e.wall); e.removed {
			walls.Remove(perception.WallID(e.id))
		}
	}
	s.walls = append(s.walls[:0], s.reel.walls...)
	return true
}

func (s *stage) Percept(id int) *perception.Percept {
	if !s.reel.poses[id].perceive {
		return nil
	}
	return &s.percepts[id]
}

func (s *stage) AppendWay(points []mgl64.Vec2, id int) []mgl64.Vec2 {
	for _, at := range slices.Backward(s.reel.poses[id].way) {
		points = append(points, at)
	}
	return points
}

func (s *stage) AppendFacts(facts []sim2d.Fact, id int) []sim2d.Fact {
	return append(facts, s.reel.poses[id].facts...)
}

func (s *stage) AppendProjectiles(flying []sim2d.Shot) []sim2d.Shot {
	return append(flying, s.reel.flying...)
}

func (*stage) Think(*sim2d.World, int)                  {}
func (*stage) Act(*sim2d.World)                         {}
func (*stage) Explain(int, *behaviors.Explanation)      {}
func (*stage) AppendState(state []byte) ([]byte, error) { return state, nil }

func (*stage) LoadState(*sim2d.World, []byte) error {
	return errors.New("a playback has no state to load; seek in it")
}
