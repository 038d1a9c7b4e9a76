package files

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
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
func ReadAll(in io.Reader, limit int64) ([]byte, error) { return readOn(nil, in, limit) }

// readOn reads the rest of a stream whose start has been read.
func readOn(start []byte, in io.Reader, limit int64) ([]byte, error) {
	pieces := [][]byte{start}
	for total := int64(len(start)); total <= limit; {
		piece, err := io.ReadAll(io.LimitReader(in, 1<<20))
		switch {
		case err == nil && len(piece) > 0:
			pieces, total = append(pieces, piece), total+int64(len(piece))
		case len(pieces) == 1:
			return start, err
		default:
			return bytes.Join(pieces, nil), err
		}
	}
	return nil, tooLarge(limit)
}

// readFile is ReadAll with no second copy. A pipe tells no size, and a file may have grown since it told its own.
func readFile(file fs.File, limit int64) ([]byte, error) {
	var size int64
	if info, err := file.Stat(); err == nil {
		size = max(info.Size(), 0)
	}
	if size > limit {
		return nil, tooLarge(limit)
	}
	content := make([]byte, size)
	n, err := io.ReadFull(file, content)
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, err
	}
	return readOn(content[:n], file, limit)
}

// ReadSource is os.ReadFile for a .grl file.
func ReadSource(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return readFile(file, MaxSourceBytes)
}
