// Package wad describes a Doom map as its file has it: sectors, lines and things.
//
// Package level reads one as Level.Doom, and turns it into walls.
package wad

import (
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/perception/geom"
)

// Map is one level, in map units with y up. Its slices are in the file's order, and every index in them is valid.
type Map struct {
	Name    string
	Sectors []Sector
	Lines   []Line
	Things  []Thing

	index   sync.Once
	locator *plan.Locator
}

// Sector is an area with one floor and one ceiling. It is shut unless the ceiling is above the floor.
type Sector struct {
	Floor, Ceiling float64
	Special, Tag   int
}

// NoSector stands for the void.
const NoSector = -1

// Line is a linedef. Its front is on the right, looking from A to B.
type Line struct {
	A, B         mgl64.Vec2
	Front, Back  int // sectors; Back is NoSector for a one-sided line, whatever its flags say
	Flags        LineFlags
	Special, Tag int
}

// LineFlags is a set of the flags below, and of others that only affect drawing.
type LineFlags uint16

// The flags of a line.
const (
	Impassable     LineFlags = 1
	BlocksMonsters LineFlags = 2
	TwoSided       LineFlags = 4
	Secret         LineFlags = 32
	BlocksSound    LineFlags = 64
)

// Thing is a monster, an item, a decoration or a starting place.
type Thing struct {
	At    mgl64.Vec2
	Angle int // degrees from +x toward +y
	Type  int
	Flags ThingFlags
}

// ThingFlags is a set of the flags below.
type ThingFlags uint16

// The flags of a thing.
const (
	Easy   ThingFlags = 1 << iota // present on skills 1 and 2
	Medium                        // on skill 3
	Hard                          // on skills 4 and 5
	Ambush                        // a noise wakes it only if it also sees the shooter
	MultiplayerOnly
)

// SectorAt returns the sector that holds a point, or NoSector. It goes by the nearest line toward +x,
// so outlines need not be closed. Any number of goroutines may call it.
func (m *Map) SectorAt(at mgl64.Vec2) int {
	m.index.Do(func() {
		segments := make([]geom.Segment, len(m.Lines))
		for i, line := range m.Lines {
			segments[i] = geom.Segment{A: geom.From(line.A), B: geom.From(line.B)}
		}
		m.locator = plan.NewLocator(segments)
	})
	switch i, left := m.locator.Facing(geom.From(at)); {
	case i < 0:
		return NoSector
	case left:
		return m.Lines[i].Back
	default:
		return m.Lines[i].Front
	}
}
