// Package doommap is a level as Doom's monsters meet it: where a square body can stand, how far a bullet flies, and
// where a noise is heard. Lengths are in Doom's map units, whatever the level's own. Rule numbers are those of docs/doom.md.
package doommap

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level"
)

const unitsPerMetre = 32

// Map belongs to one goroutine.
type Map struct {
	Unit  float64 // level units in a map unit
	Climb float64 // the highest step

	// A level that is not from a WAD has no lines, and one sector under the open sky.
	Lines   []wad.Line
	Sectors []Sector

	level  *level.Level
	walls  *perception.Index
	lineOf []int // by wall
	leaky  bool  // its outline is not closed

	reshapings uint64 // the edits of the index that are known to have moved no wall

	near    []perception.WallID
	touched []int
	flood   flood
}

// Sector is a sector with its heights as they are now.
type Sector struct {
	wad.Sector
	Lines     []int
	Low, High geom.Vec // the box around it

	walls []perception.WallID // those that follow its heights
}

// UnitOf returns the level units in a map unit.
func UnitOf(l *level.Level) float64 {
	if l.Doom != nil {
		return 1
	}
	return l.Metre / unitsPerMetre
}

// New returns the map of a level whose walls are in an index, which Reshape edits.
func New(l *level.Level, walls *perception.Index) *Map {
	m := &Map{Unit: UnitOf(l), level: l, walls: walls, near: make([]perception.WallID, 0, 512), touched: make([]int, 0, 256)}
	m.Climb = l.Step / m.Unit
	if l.Doom == nil {
		m.Sectors = []Sector{{Sector: wad.Sector{Ceiling: math.Inf(1)}}}
		return m
	}
	m.Lines, m.leaky = l.Doom.Lines, leaks(l.Doom.Lines)
	far := geom.Vec{X: math.Inf(1), Y: math.Inf(1)}
	for _, s := range l.Doom.Sectors {
		m.Sectors = append(m.Sectors, Sector{Sector: s, Low: far, High: far.Neg()})
	}
	for i, line := range m.Lines {
		for _, side := range sidesOf(&line) {
			s := &m.Sectors[side]
			s.Lines = append(s.Lines, i)
			s.Low = geom.Vec{X: min(s.Low.X, line.A[0], line.B[0]), Y: min(s.Low.Y, line.A[1], line.B[1])}
			s.High = geom.Vec{X: max(s.High.X, line.A[0], line.B[0]), Y: max(s.High.Y, line.A[1], line.B[1])}
		}
	}
	for id, wall := range l.Walls {
		i := l.DoomLine(perception.WallID(id))
		m.lineOf = append(m.lineOf, i)
		if i >= 0 && m.reshaped(wall, &m.Lines[i]) == wall { // or else a scenario has built over it
			for _, side := range sidesOf(&m.Lines[i]) {
				m.Sectors[side].walls = append(m.Sectors[side].walls, perception.WallID(id))
			}
		}
	}
	return m
}

func sidesOf(line *wad.Line) []int {
	if line.Back == wad.NoSector {
		return []int{line.Front}
	}
	return slices.Compact([]int{line.Front, line.Back})
}

// Point returns a point in the level's units.
func (m *Map) Point(at geom.Vec) mgl64.Vec2 { return at.Scale(m.Unit).Vec2() }

// line returns the index of the line that a wall stands on, or -1.
func (m *Map) line(id perception.WallID) int {
	if int(id) < len(m.lineOf) {
		return m.lineOf[id]
	}
	return -1
}

// Reshape gives a sector new heights, and its walls the openings that follow.
func (m *Map) Reshape(sector int, floor, ceiling float64) {
	s := &m.Sectors[sector]
	if s.Floor == floor && s.Ceiling == ceiling {
		return
	}
	s.Floor, s.Ceiling = floor, ceiling
	before := m.walls.Edits()
	for _, id := range s.walls {
		m.walls.Set(id, m.reshaped(*m.walls.Wall(id), &m.Lines[m.lineOf[id]]))
	}
	m.reshapings += m.walls.Edits() - before
}

func (m *Map) reshaped(wall perception.Wall, line *wad.Line) perception.Wall {
	front := &m.Sectors[line.Front]
	wall.LeftFloor, wall.RightFloor = front.Floor, front.Floor
	if line.Back == wad.NoSector {
		return wall
	}
	back := &m.Sectors[line.Back]
	if geom.From(wall.B).Sub(geom.From(wall.A)).Dot(geom.From(line.B).Sub(geom.From(line.A))) >= 0 {
		wall.LeftFloor = back.Floor
	} else {
		wall.RightFloor = back.Floor
	}
	if line.Flags&wad.TwoSided != 0 {
		wall.Opening = m.opening(line)
	}
	return wall
}

// opening is for a line with a back.
func (m *Map) opening(line *wad.Line) perception.Opening {
	front, back := &m.Sectors[line.Front], &m.Sectors[line.Back]
	return perception.Opening{Bottom: max(front.Floor, back.Floor), Top: min(front.Ceiling, back.Ceiling)}
}

// Around returns the lowest floor and the lowest ceiling of a sector's neighbors. They are infinite if it has none.
func (m *Map) Around(sector int) (floor, ceiling float64) {
	floor, ceiling = math.Inf(1), math.Inf(1)
	for _, i := range m.Sectors[sector].Lines {
		if other := beyond(&m.Lines[i], sector); other != wad.NoSector {
			floor, ceiling = min(floor, m.Sectors[other].Floor), min(ceiling, m.Sectors[other].Ceiling)
		}
	}
	return floor, ceiling
}

// beyond returns the other sector of a two-sided line, or wad.NoSector.
func beyond(line *wad.Line, sector int) int {
	switch {
	case line.Flags&wad.TwoSided == 0 || line.Front == line.Back:
		return wad.NoSector
	case line.Front == sector:
		return line.Back
	}
	return line.Front
}
