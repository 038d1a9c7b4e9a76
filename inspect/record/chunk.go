package record

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/skulk-go/skulk/internal/files"
)

// docs/formats.md specifies the format. Every later release must read it.
const (
	magic   = "\x89SKR\r\n\x1a\n" // a transfer as text would mangle it
	version = 2                   // a simulator's recording has 1, since it uses nothing newer

	headerSize    = 20
	maxChunkBytes = 256 << 20 // inflated
	maxJSONValues = 1 << 22   // in a chunk; each can take thirty times the room of its text
)

// The kinds of chunk that this package knows.
const (
	tagHead    = "HEAD"
	tagLevel   = "LEVL"
	tagDossier = "BRAI"
	tagMinds   = "MIND"
	tagTrack   = "TRAK"
	tagDone    = "DONE"
)

// Chunk is where a chunk lies in a file. The zero Chunk is an absent one, with no content.
type Chunk struct {
	tag          string
	tick         int
	offset, size int64 // of its header, and of its deflated content
}

// packer frames chunks.
type packer struct {
	out      bytes.Buffer
	effort   int // DEFLATE's level; 4 if left at zero
	deflater *flate.Writer
}

func (p *packer) add(tag string, tick int, content []byte) error {
	if len(content) > maxChunkBytes {
		return fmt.Errorf("cannot record %d MiB at once, over the limit of %d; use a smaller level or fewer agents", len(content)>>20, maxChunkBytes>>20)
	}
	if p.deflater == nil {
		p.deflater, _ = flate.NewWriter(nil, cmp.Or(p.effort, 4)) // it fails only for an unknown level
	}
	start := p.out.Len()
	p.out.Write(make([]byte, headerSize))
	p.deflater.Reset(&p.out)
	_, _ = p.deflater.Write(content) // a bytes.Buffer cannot fail
	_ = p.deflater.Close()

	header, deflated := p.out.Bytes()[start:], p.out.Bytes()[start+headerSize:]
	copy(header, tag)
	binary.LittleEndian.PutUint32(header[4:], uint32(tick))
	binary.LittleEndian.PutUint32(header[8:], uint32(len(deflated)))
	binary.LittleEndian.PutUint32(header[12:], crc32.ChecksumIEEE(deflated))
	binary.LittleEndian.PutUint32(header[16:], crc32.ChecksumIEEE(header[:16]))
	return nil
}

// errCut is for a chunk that the file ends in, or before.
var errCut = errors.New("the file ends early")

// scan checks the chunk at an offset. The header has a checksum of its own, so that a damaged size is not taken for a cut.
func scan(file io.ReaderAt, offset int64, buffer []byte) (Chunk, error) {
	header := make([]byte, headerSize)
	if n, err := file.ReadAt(header, offset); n < headerSize {
		if errors.Is(err, io.EOF) {
			err = errCut
		}
		return Chunk{}, err
	}
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(header[4*i:]) }
	c := Chunk{string(header[:4]), int(int32(word(1))), offset, int64(word(2))}
	if word(4) != crc32.ChecksumIEEE(header[:16]) {
		return c, c.Damaged()
	}
	sum := crc32.NewIEEE()
	switch n, err := io.CopyBuffer(sum, c.deflated(file), buffer); {
	case err != nil:
		return c, err
	case n < c.size:
		return c, errCut
	case sum.Sum32() != word(3):
		return c, c.Damaged()
	}
	return c, nil
}

func (c Chunk) deflated(file io.ReaderAt) io.Reader {
	return io.NewSectionReader(file, c.offset+headerSize, c.size)
}

func (c Chunk) content(file io.ReaderAt, limit int64) ([]byte, error) {
	if c == (Chunk{}) {
		return nil, nil
	}
	content, err := files.ReadAll(flate.NewReader(c.deflated(file)), limit)
	if err != nil {
		return nil, c.Damaged()
	}
	return content, nil
}

func tooManyValues(json []byte) bool { return bytes.Count(json, []byte(",")) >= maxJSONValues }

// Damaged returns the error for content that no writer can have made.
func (c Chunk) Damaged() error {
	return fmt.Errorf("the recording is damaged in the chunk at byte %d; copy it again", c.offset)
}
