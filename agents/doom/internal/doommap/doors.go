package doommap

import (
	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/perception"
	"github.com/skulk-go/skulk/perception/geom"
)

const playerHeight = 56

// MarkDoor makes a Wall.Door of each wall on a line, if a player could pass it with the ceiling behind it at some height.
func (m *Map) MarkDoor(line int, ceiling float64) {
	l := &m.Lines[line]
	if beyond(l, l.Front) == wad.NoSector {
		return
	}
	for _, id := range m.Sectors[l.Back].walls {
		wall := *m.walls.Wall(id)
		open := wall
		open.Opening.Top = min(ceiling, m.Sectors[l.Front].Ceiling)
		if m.lineOf[id] == line && !perception.Walking(playerHeight, m.Climb).Stops(&open) {
			wall.Door = true
			m.walls.Set(id, wall)
		}
	}
}

// DoorAt returns the line of the nearest Wall.Door within reach that faces a body and stops it, or -1.
func (m *Map) DoorAt(body *perception.Body, reach float64) int {
	at, corner, line := geom.From(body.Position), geom.Vec{X: reach, Y: reach}, -1
	m.near = m.walls.AppendNear(m.near[:0], at.Sub(corner).Vec2(), at.Add(corner).Vec2())
	nearest := reach * reach
	for _, id := range m.near {
		wall, i := m.walls.Wall(id), m.line(id)
		if !wall.Door || i < 0 || !InFront(&m.Lines[i], at) || !perception.Walking(body.Height, m.Climb).Stops(wall) {
			continue
		}
		if gap := (geom.Segment{A: geom.From(wall.A), B: geom.From(wall.B)}).Dist2(at); gap < nearest {
			line, nearest = i, gap
		}
	}
	return line
}
