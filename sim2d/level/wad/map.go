package wad

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	doom "github.com/skulk-go/skulk/layout/wad"
)

// maxRecords is how many lines, sectors or things a map may have: all that the format's indexes can count.
const maxRecords = 1 << 16

// Map is one level, which package layout/wad describes.
type Map = doom.Map

// record is one entry of a lump, read as 16-bit words.
type record []byte

func (r record) unsigned(word int) int   { return int(binary.LittleEndian.Uint16(r[2*word:])) }
func (r record) signed(word int) float64 { return float64(int16(r.unsigned(word))) }
func (r record) point() mgl64.Vec2       { return mgl64.Vec2{r.signed(0), r.signed(1)} }

func readMap(m *Map, data []byte, lumps map[string]extent) error {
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
		m.Things = append(m.Things, doom.Thing{At: r.point(), Angle: int(r.signed(2)), Type: r.unsigned(3), Flags: doom.ThingFlags(r.unsigned(4))})
	}
	for _, r := range sectors {
		m.Sectors = append(m.Sectors, doom.Sector{Floor: r.signed(0), Ceiling: r.signed(1), Special: r.unsigned(11), Tag: r.unsigned(12)})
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

func (r record) line(vertices, sides []record, sectors int) (doom.Line, error) {
	const noSide = 0xFFFF
	line := doom.Line{Flags: doom.LineFlags(r.unsigned(2)), Special: r.unsigned(3), Tag: r.unsigned(4), Back: doom.NoSector}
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
