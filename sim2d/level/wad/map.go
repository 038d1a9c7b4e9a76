package wad

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level/internal/plan"
)

// maxRecords is how many lines, sectors or things a map may have: all that the format's indexes can count.
const maxRecords = 1 << 16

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

// record is one entry of a lump, read as 16-bit words.
type record []byte

func (r record) unsigned(word int) int   { return int(binary.LittleEndian.Uint16(r[2*word:])) }
func (r record) signed(word int) float64 { return float64(int16(r.unsigned(word))) }
func (r record) point() mgl64.Vec2       { return mgl64.Vec2{r.signed(0), r.signed(1)} }

func (m *Map) read(data []byte, lumps map[string]extent) error {
	var things, lines, sides, vertices, sectors []record
	for _, table := range []struct {
		name    string
		size    int
		records *[]record
	}{{"THINGS", 10, &things}, {"LINEDEFS", 14, &lines}, {"SIDEDEFS", 30, &sides}, {"VERTEXES", 4, &vertices}, {"SECTORS", 26, &sectors}} {
		lump, ok := lumps[table.name]
		if !ok {
			return fmt.Errorf("the %s lump is missing", table.name)
		}
		var err error
		if *table.records, err = lump.records(data, table.size); err != nil {
			return fmt.Errorf("the %s lump %w", table.name, err)
		}
	}
	if len(lines) == 0 {
		return errors.New("it has no lines")
	}
	for _, r := range things {
		m.Things = append(m.Things, Thing{r.point(), int(r.signed(2)), r.unsigned(3), ThingFlags(r.unsigned(4))})
	}
	for _, r := range sectors {
		m.Sectors = append(m.Sectors, Sector{r.signed(0), r.signed(1), r.unsigned(11), r.unsigned(12)})
	}
	for i, r := range lines {
		line, err := r.line(vertices, sides, len(sectors))
		if err != nil {
			return fmt.Errorf("linedef %d %w", i, err)
		}
		m.Lines = append(m.Lines, line)
	}
	return nil
}

func (e extent) records(data []byte, size int) ([]record, error) {
	switch {
	case e.size == 0: // the offset of an empty lump means nothing
		return nil, nil
	case e.offset+e.size > int64(len(data)):
		return nil, fmt.Errorf("is truncated: it ends at byte %d but the file has %d", e.offset+e.size, len(data))
	case e.size%int64(size) != 0:
		return nil, fmt.Errorf("is truncated: its %d bytes are not whole records of %d", e.size, size)
	case e.size/int64(size) > maxRecords:
		return nil, fmt.Errorf("has %d records, over the limit of %d", e.size/int64(size), maxRecords)
	}
	return slices.Collect(slices.Chunk(record(data[e.offset:e.offset+e.size]), size)), nil
}

func (r record) line(vertices, sides []record, sectors int) (Line, error) {
	const noSide = 0xFFFF
	line := Line{Flags: LineFlags(r.unsigned(2)), Special: r.unsigned(3), Tag: r.unsigned(4), Back: NoSector}
	for i, end := range []*mgl64.Vec2{&line.A, &line.B} {
		vertex := r.unsigned(i)
		if vertex >= len(vertices) {
			return line, fmt.Errorf("names vertex %d, but there are only %d", vertex, len(vertices))
		}
		*end = vertices[vertex].point()
	}
	if r.unsigned(5) == noSide {
		return line, errors.New("has no front side")
	}
	for i, sector := range []*int{&line.Front, &line.Back} {
		side := r.unsigned(5 + i)
		if side == noSide {
			continue
		}
		if side >= len(sides) {
			return line, fmt.Errorf("names sidedef %d, but there are only %d", side, len(sides))
		}
		if *sector = sides[side].unsigned(14); *sector >= sectors {
			return line, fmt.Errorf("has sidedef %d, which names sector %d, but there are only %d", side, *sector, sectors)
		}
	}
	return line, nil
}
