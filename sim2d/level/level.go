// Package level reads levels, in their own units and coordinates.
package level

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
)

// Level is the fixed geometry of a world.
type Level struct {
	Name     string // for messages and titles: the file, and the map within it
	Walls    []perception.Wall
	Min, Max mgl64.Vec2 // the box around the level
	Metre    float64    // units in a metre
	Step     float64    // the height that a walker climbs, in units
	YDown    bool       // y grows downward in the level's own editor

	solid func(mgl64.Vec2) bool
}

// Solid reports whether a point lies inside a wall or outside the level.
func (l *Level) Solid(at mgl64.Vec2) bool { return l.solid(at) }
