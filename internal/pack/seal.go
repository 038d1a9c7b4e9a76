package pack

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
)

// Seal appends a checksum.
func Seal(data []byte) []byte {
	return binary.LittleEndian.AppendUint32(data, crc32.ChecksumIEEE(data))
}

// Unseal returns what lies between a mark and a checksum, if both are right.
func Unseal(data []byte, mark string) ([]byte, bool) {
	end := len(data) - crc32.Size
	if end < 0 || binary.LittleEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[:end]) {
		return nil, false
	}
	return bytes.CutPrefix(data[:end], []byte(mark))
}
