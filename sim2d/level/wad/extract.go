package wad

import "encoding/binary"

// Extract returns a WAD that holds one map, with only the lumps that Map reads. It fails as Map does.
func (f *File) Extract(name string) ([]byte, error) {
	m, err := f.Map(name)
	if err != nil {
		return nil, err
	}
	data, directory := append([]byte("PWAD"), make([]byte, headerSize-4)...), []byte{}
	for _, lump := range []string{m.Name, "THINGS", "LINEDEFS", "SIDEDEFS", "VERTEXES", "SECTORS"} {
		at, entry := f.maps[m.Name][lump], make([]byte, entrySize)
		binary.LittleEndian.PutUint32(entry, uint32(len(data)))
		binary.LittleEndian.PutUint32(entry[4:], uint32(at.size))
		copy(entry[8:], lump)
		if directory = append(directory, entry...); at.size > 0 {
			data = append(data, f.data[at.offset:][:at.size]...)
		}
	}
	binary.LittleEndian.PutUint32(data[4:], uint32(len(directory)/entrySize))
	binary.LittleEndian.PutUint32(data[8:], uint32(len(data)))
	return append(data, directory...), nil
}
