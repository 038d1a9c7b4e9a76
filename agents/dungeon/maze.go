package dungeon

import (
	"slices"

	"github.com/skulk-go/skulk/sim2d/level/cells"
)

type cell = cells.Cell

type direction uint8

const (
	north direction = iota // y-1
	east
	south
	west
)

func (d direction) String() string { return "NESW"[d : d+1] }

// turned returns the direction some quarter turns clockwise.
func (d direction) turned(quarters int) direction { return (d + direction(quarters)) % 4 }

func (d direction) opposite() direction { return d.turned(2) }

func (d direction) offset() (dx, dy int) { return [...]int{0, 1, 0, -1}[d], [...]int{-1, 0, 1, 0}[d] }

func (d direction) from(c cell) cell {
	dx, dy := d.offset()
	return cell{Floor: c.Floor, X: c.X + dx, Y: c.Y + dy}
}

// ways returns the directions that lead from one cell toward another, along x and along y.
func ways(from, to cell) (alongX, alongY direction) {
	alongX, alongY = east, south
	if to.X < from.X {
		alongX = west
	}
	if to.Y < from.Y {
		alongY = north
	}
	return alongX, alongY
}

func abs(n int) int { return max(n, -n) }

func distance(a, b cell) int { return abs(a.X-b.X) + abs(a.Y-b.Y) }

func adjacent(a, b cell) bool { return a.Floor == b.Floor && distance(a, b) <= 1 }

// square is a cell in play.
type square struct {
	cells.Tile
	fenced, screened sides // thin walls, which only levels that are not grids have: against steps, and against sight
	occupant         *creature
}

// sides is a set of directions.
type sides uint8

func (s sides) has(d direction) bool { return s>>d&1 != 0 }

// maze is a dungeon's map as it stands now.
type maze struct {
	*cells.Dungeon
	squares [][]square // by floor, row by row
	doors   []door
	rock    square // what lies off the map
}

// door is a door's motion. Its position is in its square.
type door struct {
	at   cell
	goal uint8
}

func newMaze(plan *cells.Dungeon) maze {
	m := maze{Dungeon: plan}
	for floor, f := range plan.Floors {
		squares := make([]square, len(f.Tiles))
		for i, tile := range f.Tiles {
			if squares[i].Tile = tile; tile.Kind == cells.Door && !tile.Smashed {
				m.doors = append(m.doors, door{cell{Floor: floor, X: i % f.Width, Y: i / f.Width}, tile.Position})
			}
		}
		m.squares = append(m.squares, squares)
	}
	return m
}

func (m *maze) square(c cell) *square {
	if !m.Has(c) {
		return &m.rock
	}
	return &m.squares[c.Floor][c.Y*m.Floors[c.Floor].Width+c.X]
}

// moveDoor sets the door of a cell going, if there is one.
func (m *maze) moveDoor(at cell, goal uint8) {
	if i := slices.IndexFunc(m.doors, func(d door) bool { return d.at == at }); i >= 0 {
		m.doors[i].goal = goal
	}
}

func (s *square) isStairs() bool { return s.Kind == cells.StairsDown || s.Kind == cells.StairsUp }

// doorBlocks reports whether there is a door here that is too far shut for a body of some height (M10).
func (s *square) doorBlocks(height int) bool {
	if s.Sideways {
		height = 1
	}
	return s.Kind == cells.Door && !s.Smashed && int(s.Position) > height
}

// stopsScent is M19's test of a line.
func (s *square) stopsScent() bool { return s.Kind == cells.Wall || s.Kind == cells.FalseWall }

// opaque is M17.
func (s *square) opaque() bool {
	return s.stopsScent() || s.Kind == cells.Door && s.Position >= 3 && !s.SeeThrough && !s.Smashed
}

// obstacle names what on a square keeps a type out, or is empty (M10).
func (s *square) obstacle(kind *species, lenient bool) string {
	switch {
	case s.Kind == cells.Wall:
		return "a wall"
	case s.isStairs():
		return "stairs"
	case s.Illusory && lenient:
		return ""
	case s.Kind == cells.Pit && !kind.has(levitates):
		return "a pit"
	case s.Kind == cells.FalseWall:
		return "a false wall"
	case s.doorBlocks(kind.height) && !kind.has(nonMaterial):
		return "a door that is too far shut"
	}
	return ""
}
