package doommap

import (
	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/layout/wad"
	"github.com/skulk-go/skulk/perception/geom"
)

// leaks reports whether the one-sided lines leave a gap to the void: some vertex ends an odd number of them.
func leaks(lines []wad.Line) bool {
	loose := map[mgl64.Vec2]bool{}
	for _, line := range lines {
		if line.Back != wad.NoSector {
			continue
		}
		for _, end := range [...]mgl64.Vec2{line.A, line.B} {
			if loose[end] {
				delete(loose, end)
			} else {
				loose[end] = true
			}
		}
	}
	return len(loose) > 0
}

// SectorAt returns the sector that holds a point, or wad.NoSector.
func (m *Map) SectorAt(at geom.Vec) int {
	if m.level.Doom == nil {
		return 0
	}
	sector := m.level.Doom.SectorAt(at.Vec2())
	if !m.leaky {
		return sector
	}
	// That looked east alone, which a gap misleads. A point is inside if it faces a sector in two directions of the four.
	for _, direction := range [...]geom.Vec{{X: -1}, {Y: 1}, {Y: -1}} {
		if faced := m.faced(at, direction); faced != wad.NoSector {
			if sector != wad.NoSector {
				return sector
			}
			sector = faced
		}
	}
	return wad.NoSector
}

// faced returns the sector on the near side of the first line in a direction, or wad.NoSector.
func (m *Map) faced(at, direction geom.Vec) int {
	const widestLevel = 1 << 16
	for wall := range m.Crossings(at, direction, widestLevel) {
		switch {
		case wall.Line < 0:
		case InFront(&m.Lines[wall.Line], at):
			return m.Lines[wall.Line].Front
		default:
			return m.Lines[wall.Line].Back
		}
	}
	return wad.NoSector
}

// FloorAt returns the height of the ground at a point.
func (m *Map) FloorAt(at geom.Vec) float64 {
	if m.leaky && m.level.Doom.SectorAt(at.Vec2()) == wad.NoSector {
		if sector := m.SectorAt(at); sector != wad.NoSector {
			return m.Sectors[sector].Floor
		}
	}
	return m.walls.Floor(m.Point(at)) / m.Unit
}
