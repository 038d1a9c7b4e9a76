package route

import (
	"math"
	"slices"

	"github.com/skulk-go/skulk/perception/geom"
)

// grid files the walls that block, and the nodes, in square cells.
type grid struct {
	low           geom.Vec
	side, perUnit float64 // of a cell; cells
	columns, rows int
	cells         []cell // row by row, and then one for all that is outside, which has only beams
}

type cell struct {
	walls  []filed // by id
	bends  []bend
	beams  []beam
	dimmed bool // while beams are being put out
}

type filed struct {
	geom.Segment
	id int32
}

func (w *filed) ends() []geom.Vec {
	if w.A == w.B {
		return []geom.Vec{w.A}
	}
	return []geom.Vec{w.A, w.B}
}

// newGrid returns an empty grid that reaches a margin beyond some walls, and farther if they have outgrown one before.
func newGrid(walls []Obstacle, margin float64, roomy bool) grid {
	const wallsPerCell = 0.75
	var low, high geom.Vec
	count := 0.0
	for _, w := range walls {
		if w == (Obstacle{}) {
			continue
		}
		if count++; count == 1 {
			low, high = w.A, w.A
		}
		low = geom.Vec{X: min(low.X, w.A.X, w.B.X), Y: min(low.Y, w.A.Y, w.B.Y)}
		high = geom.Vec{X: max(high.X, w.A.X, w.B.X), Y: max(high.Y, w.A.Y, w.B.Y)}
	}
	if margin *= 2; roomy {
		margin += float64(high.Dist(low) / 4)
	}
	rim := geom.Vec{X: margin, Y: margin}
	size, cells := high.Sub(low).Add(rim).Add(rim), max(count/wallsPerCell, 16)
	g := grid{low: low.Sub(rim), side: max(math.Sqrt(size.X*size.Y/cells), (size.X+size.Y)/cells)}
	g.perUnit, g.columns, g.rows = 1/g.side, int(size.X/g.side)+1, int(size.Y/g.side)+1
	g.cells = make([]cell, g.columns*g.rows+1)
	return g
}

// holds reports whether the grid reaches a margin beyond a wall.
func (g *grid) holds(wall geom.Segment, margin float64) bool {
	inside := func(at geom.Vec) bool {
		at = at.Sub(g.low)
		return min(at.X, at.Y) >= margin && at.X+margin <= float64(g.columns)*g.side && at.Y+margin <= float64(g.rows)*g.side
	}
	return inside(wall.A) && inside(wall.B)
}

func (g *grid) column(x float64) int { return clamped((x-g.low.X)*g.perUnit, g.columns) }
func (g *grid) row(y float64) int    { return clamped((y-g.low.Y)*g.perUnit, g.rows) }

func clamped(place float64, cells int) int {
	switch {
	case place >= float64(cells):
		return cells - 1
	case place > 0:
		return int(place)
	}
	return 0
}

func (g *grid) cellAt(at geom.Vec) *cell { return &g.cells[g.row(at.Y)*g.columns+g.column(at.X)] }

func (g *grid) outside() int { return len(g.cells) - 1 }

// beamsAt returns those that may light a point.
func (g *grid) beamsAt(at geom.Vec) []beam {
	if !g.holds(geom.Segment{A: at, B: at}, 0) {
		return g.cells[g.outside()].beams
	}
	return g.cellAt(at).beams
}

// near visits the cells that come within a distance of a segment, and a few more.
func (g *grid) near(s geom.Segment, distance float64, visit func(*cell)) {
	if s.A.Y > s.B.Y {
		s.A, s.B = s.B, s.A
	}
	distance += float64(g.side / 1024)
	xAt := func(y float64, flat float64) float64 {
		if s.A.Y == s.B.Y {
			return flat
		}
		return s.A.X + float64(min(max((y-s.A.Y)/(s.B.Y-s.A.Y), 0), 1)*(s.B.X-s.A.X))
	}
	for row := g.row(s.A.Y - distance); row <= g.row(s.B.Y+distance); row++ {
		bottom := g.low.Y + float64(float64(row)*g.side)
		x0, x1 := xAt(bottom-distance, s.A.X), xAt(bottom+g.side+distance, s.B.X)
		for column := g.column(min(x0, x1) - distance); column <= g.column(max(x0, x1)+distance); column++ {
			visit(&g.cells[row*g.columns+column])
		}
	}
}

// wallsNear visits the walls that come within a distance of a point, some more than once, with the nearest point of each.
func (g *grid) wallsNear(at geom.Vec, distance float64, visit func(wall *filed, closest geom.Vec)) {
	g.near(geom.Segment{A: at, B: at}, distance, func(c *cell) {
		for i := range c.walls {
			if closest := c.walls[i].Closest(at); closest.Sub(at).Len2() <= distance*distance {
				visit(&c.walls[i], closest)
			}
		}
	})
}

func (g *grid) addWall(id int32, wall geom.Segment) {
	g.near(wall, 0, func(c *cell) {
		i, _ := slices.BinarySearchFunc(c.walls, id, func(w filed, id int32) int { return int(w.id - id) })
		c.walls = slices.Insert(c.walls, i, filed{wall, id})
	})
}

func (g *grid) removeWall(id int32, wall geom.Segment) {
	g.near(wall, 0, func(c *cell) { c.walls = slices.DeleteFunc(c.walls, func(w filed) bool { return w.id == id }) })
}
