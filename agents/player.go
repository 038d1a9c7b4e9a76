package agents

import (
	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/perception"
)

// player does what it was last steered to do, by a scenario.Event, and at first nothing.
type player struct{ steering behaviors.Proposal }

func newPlayer() *player { return &player{} }

func (p *player) Steer(steering behaviors.Proposal) {
	if steering.Activation = 0; steering != (behaviors.Proposal{}) {
		steering.Activation = 1
	}
	p.steering = steering
}

func (p *player) Propose(*perception.Percept) behaviors.Proposal { return p.steering }

// Needs is for a view that shows only what the player could know.
func (p *player) Needs() perception.Needs { return perception.NeedEnemy | perception.NeedNoise }

func (p *player) Explain(e *behaviors.Explanation) {
	e.Clear()
	e.Add("steer", p.steering.Activation, p.steering.Activation > 0)
}

func (p *player) MarshalBinary() ([]byte, error) { return pack.Append(nil, p.fields) }

func (p *player) UnmarshalBinary(data []byte) error { return pack.Load(data, p.fields) }

func (p *player) fields(c *pack.Coder) {
	s := &p.steering
	c.Fields(&s.Vector, &s.Face, &s.Activation)
	names := s.Action.AppendNames(nil)
	if c.Loading() {
		s.Action = 0
	}
	pack.List(c, &names, func(name *string) {
		if c.Fields(name); c.Loading() {
			action, err := behaviors.NewAction(*name)
			c.Fail(err)
			s.Action |= action
		}
	})
}
