package dungeon

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/sim2d/level"
	"github.com/skulk-go/skulk/sim2d/level/cells"
)

const (
	maxCells   = 1 << 22
	bodyRadius = 0.3  // cells
	bodyHeight = 1.75 // metres
)

// layout returns a level's cells. A level that is no dungeon is one floor, whose tiles are left to survey.
func layout(l *level.Level) *cells.Dungeon {
	if l.Dungeon != nil {
		return l.Dungeon
	}
	side := l.CellSize
	if side == 0 {
		side = l.Metre
	}
	x, y := math.Floor(l.Min[0]/side), math.Floor(l.Min[1]/side)
	span := func(from, end float64) int { return int(min(math.Ceil(end/side)-from, maxCells+1)) }
	return &cells.Dungeon{CellSize: side, Floors: []cells.Floor{{Origin: mgl64.Vec2{float64(x * side), float64(y * side)}, Width: span(x, l.Max[0]), Height: span(y, l.Max[1])}}}
}

func checkSize(l *level.Level) error {
	if plan := layout(l); plan.Floors[0].Width > maxCells/max(1, plan.Floors[0].Height) {
		return fmt.Errorf("%s is over the limit of %d cells for dungeon creatures, with cells %g across; crop it", l.Name, maxCells, plan.CellSize)
	}
	return nil
}

// snap is sim2d.Kind.Snap.
func snap(at mgl64.Vec2, l *level.Level) (mgl64.Vec2, bool) {
	plan := layout(l)
	c, found := plan.CellAt(at)
	if !found {
		return at, false
	}
	return plan.Centre(c), l.Dungeon == nil || plan.Tile(c).Kind == cells.Ground
}

// survey makes the maze of any level, by asking its walls about each cell that is not known to be more than ground.
func survey(l *level.Level, walls *perception.Index) maze {
	plan := layout(l)
	if f := &plan.Floors[0]; l.Dungeon == nil {
		f.Tiles = make([]cells.Tile, f.Width*f.Height)
		for i := range f.Tiles {
			f.Tiles[i].Kind = cells.Ground
		}
	}
	m, height := newMaze(plan), bodyHeight*l.Metre
	walking := perception.Walking(height, l.Step)
	for floor, f := range plan.Floors {
		for i := range f.Tiles {
			at := cell{Floor: floor, X: i % f.Width, Y: i / f.Width}
			s, centre := m.square(at), m.Centre(at)
			switch {
			case s.Kind != cells.Ground:
			case l.Solid(centre) && !l.Low(centre):
				s.Kind = cells.Wall
			case !l.Walkable(centre): // water and low cover, which can be seen and flown over
				s.Kind = cells.Pit
			case !walls.Clear(centre, centre, bodyRadius*m.CellSize, walking):
				s.Kind = cells.Wall
			}
			for _, way := range [...]direction{north, west} {
				other, there := m.square(way.from(at)), m.Centre(way.from(at))
				if s.Kind == cells.Wall || other.Kind == cells.Wall || s.Kind == cells.FalseWall || other.Kind == cells.FalseWall {
					continue
				}
				_, screen := walls.Cast(centre, there, perception.Looking(walls.Floor(centre)+float64(0.75*height)))
				overPit := s.Kind == cells.Pit || other.Kind == cells.Pit
				if screen != perception.NoWall {
					s.screened, other.screened = s.screened|1<<way, other.screened|1<<way.opposite()
				}
				if overPit && screen != perception.NoWall || !overPit && !walls.Clear(centre, there, bodyRadius*m.CellSize, walking) {
					s.fenced, other.fenced = s.fenced|1<<way, other.fenced|1<<way.opposite()
				}
			}
		}
	}
	return m
}

// locate returns the cell of a body that moves freely. Where a wall takes up part of that cell, the body counts
// as being in the nearest open cell on its own side.
func (m *maze) locate(at mgl64.Vec2, walls *perception.Index) (cell, bool) {
	own, found := m.CellAt(at)
	if !found || m.square(own).Kind != cells.Wall {
		return own, found
	}
	best, least := own, math.Inf(1)
	for i := range 9 {
		c := cell{Floor: own.Floor, X: own.X + i%3 - 1, Y: own.Y + i/3 - 1}
		centre := m.Centre(c)
		if far := math.Abs(centre[0]-at[0]) + math.Abs(centre[1]-at[1]); far < least && m.square(c).admitsParty() {
			if _, wall := walls.Cast(at, centre, perception.Looking(walls.Floor(at))); wall == perception.NoWall {
				best, least = c, far
			}
		}
	}
	return best, true
}

// addCurtains gives the world's walls the four sides of each illusory wall.
func (m *maze) addCurtains(walls *perception.Index) {
	for floor, f := range m.Floors {
		for i, tile := range f.Tiles {
			for way := direction(0); way < 4 && tile.Kind == cells.FalseWall && tile.Illusory; way++ {
				at := cell{Floor: floor, X: i % f.Width, Y: i / f.Width}
				walls.Add(perception.Wall{A: m.toward(at, way, way.turned(1)), B: m.toward(at, way, way.turned(3)), Material: perception.Curtain})
			}
		}
	}
}

// toward returns the point half a cell from a cell's centre in each of some directions.
func (m *maze) toward(at cell, ways ...direction) mgl64.Vec2 {
	point := m.Centre(at)
	for _, way := range ways {
		dx, dy := way.offset()
		point = mgl64.Vec2{point[0] + float64(float64(dx)*m.CellSize/2), point[1] + float64(float64(dy)*m.CellSize/2)}
	}
	return point
}

// leaf returns a door as other agents meet it: a wall across the middle of its cell.
func (m *maze) leaf(at cell) perception.Wall {
	s, across := m.square(at), east
	if m.square(north.from(at)).stopsScent() && m.square(south.from(at)).stopsScent() {
		across = north
	}
	wall := perception.Wall{A: m.toward(at, across), B: m.toward(at, across.opposite())}
	switch {
	case !s.doorBlocks(partyHeight):
		wall.Opening = perception.Opening{Bottom: math.Inf(-1), Top: math.Inf(1)}
	case !s.opaque():
		wall.Material = perception.Glass
	}
	return wall
}
