package files

import (
	"bytes"
	"fmt"
	"io"
	"os"
)

// The sizes of the largest files.
const (
	MaxSourceBytes = 8 << 20   // a .grl file, with all that it uses
	MaxTextBytes   = 256 << 20 // a table or a level in text, which takes a few copies to decode
	MaxLevelBytes  = 512 << 20 // any other level, or its image
)

// tooLarge is the limit, in bytes, that something is over.
type tooLarge int64

func (limit tooLarge) Error() string {
	return fmt.Sprintf("larger than the limit of %d MiB", limit>>20)
}

// CheckSize returns the error of Read for content that is over a limit.
func CheckSize(name string, size, limit int64) error {
	if size > limit {
		return fmt.Errorf("%s: %w; check that this is the right file", name, tooLarge(limit))
	}
	return nil
}

// ReadAll reads a stream of at most limit bytes. It refuses a longer one without holding more than that.
func ReadAll(in io.Reader, limit int64) ([]byte, error) {
	var pieces [][]byte
	for total := int64(0); total <= limit; {
		piece, err := io.ReadAll(io.LimitReader(in, 1<<20))
		if err != nil || len(piece) == 0 {
			return bytes.Join(pieces, nil), err
		}
		pieces, total = append(pieces, piece), total+int64(len(piece))
	}
	return nil, tooLarge(limit)
}

// ReadSource is os.ReadFile for a .grl file.
func ReadSource(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadAll(file, MaxSourceBytes)
}
