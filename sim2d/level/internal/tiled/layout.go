package tiled

import (
	"fmt"
	"math"
	"slices"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
)

const maxTileSide = 1 << 16 // pixels

type cell struct{ x, y int }

func (c cell) vec() geom.Vec { return vec(float64(c.x), float64(c.y)) }

// layout says where cells lie among the editor's pixels.
type layout struct {
	tile      geom.Vec   // the size of a cell's box
	outline   []geom.Vec // of a cell, from the top left of its box
	span      geom.Vec   // the sum of two opposite corners of the outline
	skew      geom.Vec   // if oblique, how far a row and a column shift the next
	isometric bool
	top       float64 // if isometric, the x of the corner (0, 0)

	staggered, hexagonal bool     // a hexagonal map is staggered too
	columns              bool     // columns are shifted, not rows
	parity               int      // of those that are shifted
	pitch                geom.Vec // from a cell to the next in its row and column
}

func newLayout(m *mapDoc) (*layout, error) {
	switch {
	case min(m.TileWidth, m.TileHeight) < 1 || max(m.TileWidth, m.TileHeight) > maxTileSide:
		return nil, fmt.Errorf("the tile size is %d by %d; give tilewidth and tileheight from 1 to %d", m.TileWidth, m.TileHeight, maxTileSide)
	case !bool(m.Infinite) && min(m.Width, m.Height) < 1:
		return nil, fmt.Errorf("the map's size is %d by %d cells; give a width and a height of 1 or more", m.Width, m.Height)
	case !bool(m.Infinite) && m.Width > grid.MaxCells/m.Height:
		return nil, fmt.Errorf("%d by %d cells is over the limit of %d; crop the map", m.Width, m.Height, grid.MaxCells)
	}
	tile := vec(m.TileWidth, m.TileHeight)
	switch m.Orientation {
	case "orthogonal":
		return obliqueLayout(tile, geom.Vec{})
	case "oblique":
		return obliqueLayout(tile, vec(m.SkewX, m.SkewY))
	case "isometric":
		return isometricLayout(tile, int(m.Height)), nil
	case "staggered":
		return staggeredLayout(m, 0)
	case "hexagonal":
		return staggeredLayout(m, int(m.HexSideLength))
	}
	return nil, fmt.Errorf("the orientation %s is not supported; use orthogonal, oblique, isometric, staggered or hexagonal", text.Quote(m.Orientation))
}

// obliqueLayout puts the box of a cell on its bottom left corner, where a tile stands.
func obliqueLayout(tile, skew geom.Vec) (*layout, error) {
	l := &layout{tile: tile, skew: skew}
	if !(l.cellArea() > 0) {
		return nil, fmt.Errorf("a skew of %v by %v folds the cells over; make skewx or skewy smaller", skew.X, skew.Y)
	}
	l.outline = moved(rectangle(plan.Box{Max: vec(1, 1)}), func(at geom.Vec) geom.Vec { return l.corner(at).Sub(vec(skew.X, 0)) })
	l.span = l.outline[0].Add(l.outline[2])
	return l, nil
}

func (l *layout) cellArea() float64 { return vec(l.tile.X, l.skew.Y).Cross(vec(l.skew.X, l.tile.Y)) }

func isometricLayout(tile geom.Vec, rows int) *layout {
	half := tile.Scale(0.5)
	return &layout{tile: tile, span: tile, outline: octagon(tile, half), isometric: true, top: float64(float64(rows) * half.X)}
}

// staggeredLayout rounds to whole pixels as Tiled does. A diamond is a hexagon with two sides of no length.
func staggeredLayout(m *mapDoc, side int) (*layout, error) {
	l := &layout{staggered: true, hexagonal: m.Orientation == "hexagonal", columns: m.StaggerAxis == "x", parity: 1}
	if m.StaggerIndex == "even" {
		l.parity = 0
	}
	flat := cell{0, side}
	if l.columns {
		flat = cell{side, 0}
	}
	cut := vec((int(m.TileWidth)-flat.x)/2, (int(m.TileHeight)-flat.y)/2)
	l.tile = cut.Scale(2).Add(flat.vec())
	l.span = l.tile
	if side < 0 || flat.x > int(m.TileWidth) || flat.y > int(m.TileHeight) || min(l.tile.X, l.tile.Y) < 1 {
		return nil, fmt.Errorf("a cell of %d by %d with a hexsidelength of %d has no shape; correct the map's properties", m.TileWidth, m.TileHeight, side)
	}
	l.outline, l.pitch = octagon(l.tile, cut), vec(l.tile.X, l.tile.Y-cut.Y)
	if l.columns {
		l.pitch = vec(l.tile.X-cut.X, l.tile.Y)
	}
	return l, nil
}

// octagon returns a box with its corners cut off, less the sides of no length.
func octagon(size, cut geom.Vec) []geom.Vec {
	far := size.Sub(cut)
	points := slices.Compact([]geom.Vec{
		vec(0, cut.Y), vec(cut.X, 0), vec(far.X, 0), vec(size.X, cut.Y),
		vec(size.X, far.Y), vec(far.X, size.Y), vec(cut.X, size.Y), vec(0, far.Y), vec(0, cut.Y),
	})
	return points[1:]
}

// corner returns the pixel at a position counted in cells, on a map that is not staggered.
func (l *layout) corner(at geom.Vec) geom.Vec {
	if l.isometric {
		return times(vec(at.X-at.Y, at.X+at.Y), l.tile.Scale(0.5)).Add(vec(l.top, 0))
	}
	return times(at, l.tile).Add(times(vec(at.Y, at.X), l.skew))
}

// inCells is the inverse of corner.
func (l *layout) inCells(pixel geom.Vec) geom.Vec {
	if l.isometric {
		x, y := (pixel.X-l.top)/l.tile.X, pixel.Y/l.tile.Y
		return vec(y+x, y-x)
	}
	return vec(pixel.Cross(vec(l.skew.X, l.tile.Y))/l.cellArea(), vec(l.tile.X, l.skew.Y).Cross(pixel)/l.cellArea())
}

// project returns the pixel at an object's coordinates.
func (l *layout) project(at geom.Vec) geom.Vec {
	if l.isometric {
		return l.corner(vec(at.X/l.tile.Y, at.Y/l.tile.Y))
	}
	if l.skew != (geom.Vec{}) {
		return l.corner(vec(at.X/l.tile.X, at.Y/l.tile.Y))
	}
	return at
}

// origin returns the top left of a cell's box.
func (l *layout) origin(c cell) geom.Vec {
	var shift geom.Vec
	switch {
	case l.isometric:
		return l.corner(c.vec()).Sub(times(l.tile, vec(0.5, 0)))
	case !l.staggered:
		return l.corner(c.vec()).Add(vec(l.skew.X, 0))
	case l.columns && c.x&1 == l.parity:
		shift.Y = 0.5
	case !l.columns && c.y&1 == l.parity:
		shift.X = 0.5
	}
	return times(c.vec().Add(shift), l.pitch)
}

// corridor returns the width in whole pixels of a passage of single cells, at its narrowest.
func (l *layout) corridor() float64 {
	width := l.cellArea() / max(vec(l.tile.X, l.skew.Y).Len(), vec(l.skew.X, l.tile.Y).Len())
	if l.isometric || l.staggered {
		width = l.tile.X * l.tile.Y / l.tile.Len()
	}
	if l.hexagonal { // a passage narrows to a side, but a very short side is hardly a way through
		least := width / 2
		for i, p := range l.outline {
			width = min(width, max(p.Dist(l.outline[(i+1)%len(l.outline)]), least))
		}
	}
	return max(math.Floor(width), 1)
}
