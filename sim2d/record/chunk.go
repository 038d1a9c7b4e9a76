package record

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/skulk-go/skulk/internal/files"
)

// docs/recording.md specifies the format. Every later release must read it.
const (
	magic   = "\x89SKR\r\n\x1a\n" // a transfer as text would mangle it
	version = 1

	headerSize    = 20
	maxChunkBytes = 256 << 20 // inflated
	maxFileBytes  = 512 << 20 // of all that a run read
	maxPathBytes  = 64 << 10
	maxJSONValues = 1 << 22 // in a chunk; each can take thirty times the room of its text
)

// The kinds of chunk, in the order of writing. Those from tagEvents to tagTrack come again for each span.
const (
	tagHead     = "HEAD"
	tagLevel    = "LEVL"
	tagSource   = "SRCE"
	tagFiles    = "FILE"
	tagEvents   = "EVNT"
	tagSteering = "STER"
	tagState    = "STAT"
	tagTrack    = "TRAK"
	tagDone     = "DONE"
)

// chunk is where a chunk lies in a file. The zero chunk is an absent one, with no content.
type chunk struct {
	tag          string
	tick         int
	offset, size int64 // of its header, and of its deflated content
}

// packer frames chunks.
type packer struct {
	out      bytes.Buffer
	deflater *flate.Writer
}

func (p *packer) add(tag string, tick int, content []byte) error {
	if len(content) > maxChunkBytes {
		return fmt.Errorf("cannot record %d MiB at once, over the limit of %d; use a smaller level or fewer agents", len(content)>>20, maxChunkBytes>>20)
	}
	if p.deflater == nil {
		p.deflater, _ = flate.NewWriter(nil, 4) // it fails only for an unknown level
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
func scan(file io.ReaderAt, offset int64, buffer []byte) (chunk, error) {
	header := make([]byte, headerSize)
	if n, err := file.ReadAt(header, offset); n < headerSize {
		if errors.Is(err, io.EOF) {
			err = errCut
		}
		return chunk{}, err
	}
	word := func(i int) uint32 { return binary.LittleEndian.Uint32(header[4*i:]) }
	c := chunk{string(header[:4]), int(int32(word(1))), offset, int64(word(2))}
	if word(4) != crc32.ChecksumIEEE(header[:16]) {
		return c, c.damaged()
	}
	sum := crc32.NewIEEE()
	switch n, err := io.CopyBuffer(sum, c.deflated(file), buffer); {
	case err != nil:
		return c, err
	case n < c.size:
		return c, errCut
	case sum.Sum32() != word(3):
		return c, c.damaged()
	}
	return c, nil
}

func (c chunk) deflated(file io.ReaderAt) io.Reader {
	return io.NewSectionReader(file, c.offset+headerSize, c.size)
}

func (c chunk) content(file io.ReaderAt) ([]byte, error) {
	return c.contentWithin(file, maxChunkBytes)
}

func (c chunk) contentWithin(file io.ReaderAt, limit int64) ([]byte, error) {
	if c == (chunk{}) {
		return nil, nil
	}
	content, err := files.ReadAll(flate.NewReader(c.deflated(file)), limit)
	if err != nil {
		return nil, c.damaged()
	}
	return content, nil
}

func tooManyValues(json []byte) bool { return bytes.Count(json, []byte(",")) >= maxJSONValues }

func (c chunk) damaged() error {
	return fmt.Errorf("the recording is damaged in the chunk at byte %d; copy it again", c.offset)
}
