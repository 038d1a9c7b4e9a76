// Package wad reads the maps of a Doom WAD file as the file has them: sectors, lines and things.
//
// Package level turns a [Map] into walls, and keeps it as Level.Doom. Use [Parse] to list the maps of a file.
package wad

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/internal/text"
)

const (
	headerSize = 12
	entrySize  = 16
)

// mapLumps are the lumps that may follow a map's marker.
var mapLumps = []string{
	"THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SEGS", "SSECTORS", "NODES", "SECTORS", "REJECT", "BLOCKMAP", "BEHAVIOR", "TEXTMAP",
}

// File is the directory of a WAD.
type File struct {
	data  []byte
	names []string
	maps  map[string]map[string]extent // by map, then by lump
}

type extent struct{ offset, size int64 }

// Recognize reports whether data starts as a WAD does.
func Recognize(data []byte) bool {
	return bytes.HasPrefix(data, []byte("IWAD")) || bytes.HasPrefix(data, []byte("PWAD"))
}

// Parse reads the directory. The File keeps data; the maps that it returns do not.
func Parse(data []byte) (*File, error) {
	if !Recognize(data) {
		return nil, errors.New("not a WAD: it must start with IWAD or PWAD")
	}
	if len(data) < headerSize {
		return nil, fmt.Errorf("the WAD is truncated inside its header, at byte %d; copy it again", len(data))
	}
	count, start := unsigned32(data[4:]), unsigned32(data[8:])
	end := start + count*entrySize
	if end > int64(len(data)) {
		return nil, fmt.Errorf("the WAD is truncated: its directory ends at byte %d but the file has %d; copy it again", end, len(data))
	}

	f := &File{data: data, maps: map[string]map[string]extent{}}
	var marker string
	var lumps map[string]extent
	for entry := range slices.Chunk(data[start:end], entrySize) {
		name := lumpName(entry[8:])
		if !slices.Contains(mapLumps, name) {
			marker, lumps = name, nil
			continue
		}
		if lumps == nil {
			if f.maps[marker] == nil {
				f.names = append(f.names, marker)
			}
			lumps = map[string]extent{}
			f.maps[marker] = lumps // of equal names the last wins
		}
		lumps[name] = extent{unsigned32(entry), unsigned32(entry[4:])}
	}
	if len(f.names) == 0 {
		return nil, errors.New("the WAD holds no map; use one that has levels, not only graphics or sounds")
	}
	return f, nil
}

// Maps returns the names of the maps, of which there is at least one, in the file's order.
func (f *File) Maps() []string { return slices.Clone(f.names) }

// Map reads the map of a name, in any letter case.
func (f *File) Map(name string) (*Map, error) {
	m := &Map{Name: strings.ToUpper(name)}
	lumps := f.maps[m.Name]
	if lumps == nil {
		return nil, fmt.Errorf("no map %s; use one of %s", text.Quote(name), strings.Join(f.names, ", "))
	}
	const convert = "which is not supported; save it in Doom format with a level editor"
	if _, ok := lumps["TEXTMAP"]; ok {
		return nil, fmt.Errorf("map %s is in UDMF format, %s", m.Name, convert)
	}
	if _, ok := lumps["BEHAVIOR"]; ok {
		return nil, fmt.Errorf("map %s is in Hexen format, %s", m.Name, convert)
	}
	if err := readMap(m, f.data, lumps); err != nil {
		return nil, fmt.Errorf("map %s: %w; copy the file again, or repair it with a level editor", m.Name, err)
	}
	return m, nil
}

// lumpName reads a padded name, in upper case and fit to print.
func lumpName(field []byte) string {
	name, _, _ := bytes.Cut(field, []byte{0})
	return strings.ToUpper(strings.Map(func(c rune) rune {
		if c < ' ' || c > '~' {
			return '?'
		}
		return c
	}, string(name)))
}

func unsigned32(b []byte) int64 { return int64(binary.LittleEndian.Uint32(b)) }
