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

// Sneak is the percept's, while going.
func Sneak(p *perception.Percept, goal, eye geom.Vec, going bool) geom.Vec {
	if !going {
		return geom.Vec{}
	}
	return geom.From(p.Sneak(goal.Vec2(), eye.Vec2()))
}

// Role is the percept's, while it is wanted.
func Role(p *perception.Percept, name string, wanted bool) bool { return wanted && p.Role(name) }
