package wiring

import (
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

// Travel is the percept's, while going.
func Travel(p *perception.Percept, goal geom.Vec, going bool) geom.Vec {
	if !going {
		return geom.Vec{}
	}
	return geom.From(p.Travel(goal.Vec2()))
}

// LeftToWalk is the percept's, while going.
func LeftToWalk(p *perception.Percept, goal geom.Vec, going bool) float64 {
	if !going {
		return 0
	}
	return p.LeftToWalk(goal.Vec2())
}
