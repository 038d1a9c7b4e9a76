package layout

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/perception/geom"
)

// MaxCoordinate is the farthest that a shape may lie from 0 along either axis, in level units.
const MaxCoordinate = 1e7

const (
	maxShapePoints = 500_000
	fieldMargin    = 10 // metres from the walls of an open field to its Min and Max
)

// Shape is a wall or a platform to add to a level. Make one with Box, Polygon, Line or Room.
type Shape struct {
	// Height is how far the top lies above the level's own floor, in level units. Zero is a full wall.
	// A box or polygon with a height is a platform, and is solid unless steps lead up to it.
	Height float64

	form   plan.Form
	points []geom.Vec
}

// Box returns the filled rectangle between two opposite corners.
func Box(a, b mgl64.Vec2) Shape { return Polygon(a, mgl64.Vec2{b[0], a[1]}, b, mgl64.Vec2{a[0], b[1]}) }

// Polygon returns a filled shape. Its corners may run either way round.
func Polygon(corners ...mgl64.Vec2) Shape {
	s := Shape{form: plan.Polygon}
	for _, corner := range corners {
		s.points = append(s.points, geom.From(corner))
	}
	return s
}

// Line returns a thin wall through the points, left open.
func Line(points ...mgl64.Vec2) Shape {
	return Shape{form: plan.Line, points: Polygon(points...).points}
}

// Room returns a closed room from (0, 0) to size. All that lies outside it becomes solid.
func Room(size mgl64.Vec2) Shape {
	return Shape{form: plan.Room, points: Box(mgl64.Vec2{}, size).points}
}

// Validate returns what is wrong with the shape, if anything.
func (s Shape) Validate() error {
	if !(s.Height >= 0) {
		return fmt.Errorf("the height is %v; make it positive, or leave it out for a full wall", s.Height)
	}
	var along geom.Vec
	hasArea := false
	for _, p := range s.points {
		if !(math.Abs(p.X) <= MaxCoordinate && math.Abs(p.Y) <= MaxCoordinate) {
			return fmt.Errorf("the point (%v, %v) is out of range; keep within %.0f of 0", p.X, p.Y, MaxCoordinate)
		}
		offset := p.Sub(s.points[0])
		along = cmp.Or(along, offset)
		hasArea = hasArea || along.Cross(offset) != 0
	}
	switch {
	case s.form == plan.Line && along == geom.Vec{}:
		return errors.New("the line has no length; give it two or more different points")
	case s.form != plan.Line && !hasArea:
		return errors.New("the shape has no area; give it three or more corners that are not in a row, or use a line")
	}
	return nil
}

// New returns an endless flat field with y up. Metre is the units in a metre, or 0 for 1.
func New(name string, metre float64) (*Level, error) {
	if err := plan.CheckMetre(metre); err != nil {
		return nil, err
	}
	return (&Level{Name: name, Metre: metre}).planned(), nil
}

// With returns a copy of the level with shapes added. They merge with each other and with the level's walls
// into outlines that have no inner edges; where platforms overlap, the highest counts. Walls that were put in
// by hand stay as they are, with their ids.
func (l *Level) With(shapes ...Shape) (*Level, error) {
	merged := l.planned()
	if len(shapes) == 0 {
		return merged, nil
	}
	overlay, points := make([]plan.Shape, len(shapes)), 0
	for i, s := range shapes {
		if err := s.Validate(); err != nil {
			return nil, fmt.Errorf("shape %d: %w", i+1, err)
		}
		overlay[i] = plan.Shape{Form: s.form, Points: s.points, Height: cmp.Or(s.Height, math.Inf(1))}
		points += len(s.points)
	}
	if points > maxShapePoints {
		return nil, fmt.Errorf("the shapes have %d points, over the limit of %d; use fewer or simpler ones", points, maxShapePoints)
	}
	p, err := merged.plan.Overlay(overlay, merged.Step)
	switch {
	case err != nil:
		return nil, err
	case len(p.Edges) == 0:
		return nil, errors.New("the shapes leave no open space; make them smaller, or the room larger")
	case p.Outside.Kind != plan.Void:
		p.Bounds = p.Bounds.Union(around(p.Loose)).Grow(float64(fieldMargin * merged.Metre))
	}
	merged.SetPlan(p)
	return merged, nil
}
