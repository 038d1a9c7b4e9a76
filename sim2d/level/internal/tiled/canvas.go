package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
)

const (
	maxCorners    = 1_000_000
	maxLooseCells = 1 << 22
)

var errTooManyCorners = fmt.Errorf("the solid shapes have more than the limit of %d corners; crop the map, or take whole cells with a rule without shapes", maxCorners)

// canvas gathers what is solid, and merges it. Most cells go on a grid, which is far quicker to outline than shapes are.
type canvas struct {
	*layout
	bounds plan.Box
	grid   *grid.Grid // nil if staggered
	first  cell       // of the grid

	patches    []*patch
	patchOf    map[patchKey]*patch
	looseCells int

	shapes  []plan.Shape
	corners int
}

// patch is the cells of one height and offset that cannot go on the grid.
type patch struct {
	patchKey
	origins []geom.Vec
}

type patchKey struct {
	offset geom.Vec
	height float64
}

func newCanvas(m *mapDoc, l *layout, layers []*layer) (*canvas, error) {
	c := &canvas{layout: l, patchOf: map[patchKey]*patch{}}
	area := c.area(m, layers)
	if area.Min.X > area.Max.X {
		return nil, errors.New("the infinite map is empty; draw something on it")
	}
	area = plan.Box{Min: vec(math.Floor(area.Min.X), math.Floor(area.Min.Y)), Max: vec(math.Ceil(area.Max.X), math.Ceil(area.Max.Y))}
	if c.bounds = area; !l.staggered {
		c.bounds = plan.Around(moved(rectangle(area), l.corner)...)
	}
	size := area.Max.Sub(area.Min)
	switch {
	case !inRange(c.bounds):
		return nil, errTooFar
	case l.staggered:
		c.shapes = []plan.Shape{{Form: plan.Room, Points: rectangle(area)}}
	case size.X*size.Y > grid.MaxCells:
		return nil, fmt.Errorf("the map spans %.0f by %.0f cells, over the limit of %d; erase stray tiles far from the rest", size.X, size.Y, grid.MaxCells)
	default:
		c.first, c.grid = cell{int(area.Min.X), int(area.Min.Y)}, &grid.Grid{Width: int(size.X), Height: int(size.Y)}
		c.grid.Cells = slices.Repeat([]plan.Kind{plan.Land}, c.grid.Width*c.grid.Height)
	}
	return c, nil
}

// area returns the box around the map, in cells or, if it is staggered, in pixels.
func (c *canvas) area(m *mapDoc, layers []*layer) plan.Box {
	area := plan.Around()
	measure := func(pixel geom.Vec) geom.Vec { return pixel }
	cover := func(at cell, shift geom.Vec) {
		low := c.origin(at).Add(shift)
		area = area.Union(plan.Box{Min: low, Max: low.Add(c.tile)})
	}
	if !c.staggered {
		measure = c.inCells
		cover = func(at cell, shift geom.Vec) {
			low := at.vec().Add(shift)
			area = area.Union(plan.Box{Min: low, Max: low.Add(vec(1, 1))})
		}
	}
	if !m.Infinite {
		for _, x := range []int{0, max(int(m.Width)-2, 0), int(m.Width) - 1} {
			for _, y := range []int{0, max(int(m.Height)-2, 0), int(m.Height) - 1} {
				cover(cell{x, y}, geom.Vec{})
			}
		}
		return area.Union(plan.Box{})
	}
	for _, l := range layers {
		shift := measure(l.offset.Add(vec(c.top, 0)))
		for _, chunk := range l.chunks {
			for at := range chunk.filled {
				cover(at, shift)
			}
		}
	}
	if area.Min.X <= area.Max.X {
		return area
	}
	corners := 0
	for _, l := range layers {
		for i := 0; i < len(l.objects) && corners <= maxCorners; i++ {
			points := moved(l.objects[i].outline(c.layout, 1), l.offset.Add)
			area, corners = area.Union(plan.Around(moved(points, measure)...)), corners+len(points)
		}
	}
	return area
}

func inRange(b plan.Box) bool { return max(-b.Min.X, -b.Min.Y, b.Max.X, b.Max.Y) <= maxCoordinate }

// fill makes a whole cell solid.
func (c *canvas) fill(at cell, offset geom.Vec, height float64) error {
	if c.grid != nil && offset == (geom.Vec{}) && math.IsInf(height, 1) {
		if x, y := at.x-c.first.x, at.y-c.first.y; x >= 0 && x < c.grid.Width && y >= 0 && y < c.grid.Height {
			c.grid.Cells[y*c.grid.Width+x] = plan.Void
		}
		return nil
	}
	if c.looseCells++; c.looseCells > maxLooseCells {
		return fmt.Errorf("more than the limit of %d solid cells are staggered, offset or low; crop the map", maxLooseCells)
	}
	key, origin := patchKey{offset, height}, c.origin(at)
	p := c.patchOf[key]
	if p == nil {
		p = &patch{patchKey: key}
		c.patchOf[key], c.patches = p, append(c.patches, p)
	}
	p.origins = append(p.origins, origin)
	return nil
}

// rim returns the sides of a patch's cells that have no neighbor in it.
func (c *canvas) rim(p *patch) plan.Shape {
	byRow := func(a, b geom.Vec) int {
		if a.Y != b.Y {
			return cmp.Compare(a.Y, b.Y)
		}
		return cmp.Compare(a.X, b.X)
	}
	slices.SortFunc(p.origins, byRow)
	p.origins = slices.Compact(p.origins)
	rim := plan.Shape{Form: plan.Sides, Height: p.height}
	for i := 0; i < len(p.origins) && len(rim.Points) <= 2*maxCorners; i++ {
		origin, a := p.origins[i], c.outline[len(c.outline)-1]
		for _, b := range c.outline {
			// The neighbor is the cell turned half round about the middle of their side.
			if _, has := slices.BinarySearchFunc(p.origins, origin.Add(a).Add(b).Sub(c.span), byRow); !has {
				rim.Points = append(rim.Points, origin.Add(a).Add(p.offset), origin.Add(b).Add(p.offset))
			}
			a = b
		}
	}
	return rim
}

// draw adds a shape, and reports whether any of it may lie on the map.
func (c *canvas) draw(s plan.Shape) (onMap bool, err error) {
	corners, box := len(s.Points), plan.Around(s.Points...)
	if s.Form == plan.Sides {
		corners /= 2
	}
	switch c.corners += corners; {
	case c.corners > maxCorners:
		return false, errTooManyCorners
	case !inRange(box):
		return false, errTooFar
	case box.Max.X < c.bounds.Min.X || box.Max.Y < c.bounds.Min.Y || box.Min.X > c.bounds.Max.X || box.Min.Y > c.bounds.Max.Y:
		return false, nil
	}
	c.shapes = append(c.shapes, s)
	return true, nil
}

// merge returns the outlines. A walker climbs step.
func (c *canvas) merge(step float64) (p *plan.Plan, err error) {
	for _, patch := range c.patches {
		if _, err := c.draw(c.rim(patch)); err != nil {
			return nil, err
		}
	}
	p = &plan.Plan{Outside: plan.Flat(plan.Land)}
	if c.grid != nil {
		if p, err = c.grid.Plan(); err != nil {
			return nil, err
		}
		for i := range p.Edges {
			edge := &p.Edges[i]
			edge.A, edge.B = c.corner(edge.A.Add(c.first.vec())), c.corner(edge.B.Add(c.first.vec()))
		}
	}
	if len(c.shapes) > 0 {
		if p, err = p.Overlay(c.shapes, step); err != nil {
			return nil, err
		}
	}
	p.Bounds = c.bounds
	return p, nil
}
