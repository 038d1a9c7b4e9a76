// Package level reads levels, in their own units and coordinates.
//
// [Load] and [LoadFile] read a Doom WAD, a Moving AI, ROS or Tiled map, an LDtk project, a text grid or a dungeon.
// The level itself and its shapes belong to package layout; their names are repeated here, so that one import will do.
//
// A game with only Tiled or LDtk levels links far less with the Load of package tiled or ldtk.
package level

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/layout"
)

// Level is [layout.Level].
type Level = layout.Level

// Shape is [layout.Shape].
type Shape = layout.Shape

// Outlines is [layout.Outlines].
type Outlines = layout.Outlines

// MaxCoordinate is [layout.MaxCoordinate].
const MaxCoordinate = layout.MaxCoordinate

// New is [layout.New].
func New(name string, metre float64) (*Level, error) { return layout.New(name, metre) }

// Box is [layout.Box].
func Box(a, b mgl64.Vec2) Shape { return layout.Box(a, b) }

// Polygon is [layout.Polygon].
func Polygon(corners ...mgl64.Vec2) Shape { return layout.Polygon(corners...) }

// Line is [layout.Line].
func Line(points ...mgl64.Vec2) Shape { return layout.Line(points...) }

// Room is [layout.Room].
func Room(size mgl64.Vec2) Shape { return layout.Room(size) }
