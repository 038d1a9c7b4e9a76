package main

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/agents"
	"github.com/skulk-go/skulk/sim2d"
	"github.com/skulk-go/skulk/sim2d/level"
	"github.com/skulk-go/skulk/sim2d/scenario"
)

const (
	meleeAgents = 10_000
	meleeMetre  = 32 // units, as in Doom, which makes an agent's sight the 1,024 units of the fan
)

// melee returns two teams of skaarj that cannot be killed, mixed at random on an arena whose area grows with their
// number. Every setting is the default.
func melee(count, workers int) (*sim2d.World, error) {
	scale := float64(count) / meleeAgents
	size := arenaSize * math.Sqrt(scale)
	shapes := []level.Shape{level.Room(mgl64.Vec2{size, size})}
	for _, b := range scatter(int(arenaBoxes*scale), size) {
		shapes = append(shapes, level.Polygon(b.corners()...))
	}
	s, err := scenario.Parse(nil, "melee", fmt.Appendf(nil, `
level: {size: [1, 1]}
agents:
  - {kind: skaarj, team: red, count: %d, health: .inf}
  - {kind: skaarj, team: blue, count: %[1]d, health: .inf}`, count/2))
	if err != nil {
		return nil, err
	}
	field, err := level.New("arena", meleeMetre)
	if err != nil {
		return nil, err
	}
	if s.Level, err = field.With(shapes...); err != nil {
		return nil, err
	}
	run, err := s.Start(agents.Roster(), workers)
	if err != nil {
		return nil, err
	}
	return run.World, nil
}
