package tiled

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d/level/internal/loose"
)

const (
	gidBytes     = 4
	maxDeflation = 1032 // the most that zlib or gzip shrinks data
)

// chunk is a rectangle of cells, row by row.
type chunk struct {
	x, y, width int
	gids        []byte // little-endian
}

// filled yields each cell that holds a tile.
func (c chunk) filled(yield func(at cell, gid uint32) bool) {
	at := cell{c.x, c.y}
	for i := 0; i < len(c.gids); i += gidBytes {
		if gid := binary.LittleEndian.Uint32(c.gids[i:]); gid&^flipBits != 0 && !yield(at, gid) {
			return
		}
		if at.x++; at.x == c.x+c.width {
			at = cell{c.x, at.y + 1}
		}
	}
}

// unpacker decodes cells.
type unpacker struct {
	Extras
	zstd Decompressor
}

func (u *unpacker) close() {
	if u.zstd != nil {
		u.zstd.Close()
	}
}

// chunk decodes a rectangle whose size is known to be within the limit.
func (u *unpacker) chunk(format *cellsDoc, doc chunkDoc) (chunk, error) {
	cells := int(doc.Width * doc.Height)
	gids, err := u.decode(format, doc.payload, cells*gidBytes)
	switch {
	case err != nil:
		return chunk{}, err
	case len(gids) > cells*gidBytes:
		return chunk{}, fmt.Errorf("the data holds more than %d by %d cells; %s", doc.Width, doc.Height, saveAgain)
	case len(gids) < cells*gidBytes && len(gids) > 0 && doc.Tiles == nil: // Tiled takes no data, or too few elements, for empty cells
		return chunk{}, fmt.Errorf("the data ends after %d of %d by %d cells; %s", len(gids)/gidBytes, doc.Width, doc.Height, saveAgain)
	}
	return chunk{int(doc.X), int(doc.Y), int(doc.Width), gids}, nil
}

// decode unpacks no more than a byte beyond the size expected.
func (u *unpacker) decode(format *cellsDoc, p payload, size int) (gids []byte, err error) {
	data := strings.TrimSpace(string(p.Data))
	switch {
	case strings.HasPrefix(data, "["):
		return decodeCSV(strings.Trim(data, "[]"))
	case format.Encoding == "csv":
		return decodeCSV(data)
	case data != "" && (format.Encoding == "base64" || format.Encoding == ""):
		return u.decodeBase64(data, format.Compression, size)
	case data != "":
		return nil, fmt.Errorf("the encoding %s is not supported; set the tile layer format to CSV or Base64", text.Quote(format.Encoding))
	}
	for _, tile := range p.Tiles {
		gids = binary.LittleEndian.AppendUint32(gids, uint32(tile.GID))
	}
	return gids, nil
}

func decodeCSV(data string) (gids []byte, err error) {
	if data = strings.TrimSuffix(strings.TrimSpace(data), ","); data == "" {
		return nil, nil
	}
	gids = make([]byte, 0, gidBytes*(1+strings.Count(data, ",")))
	for field := range strings.SplitSeq(data, ",") {
		field = strings.TrimSpace(field)
		gid, ok := loose.Whole(field)
		if !ok || gid < 0 && gid > -maxCoordinate { // a signed gid with flips lies far below 0
			return nil, fmt.Errorf("cell %d is %s, not a tile's number; %s", len(gids)/gidBytes+1, text.Quote(field), saveAgain)
		}
		gids = binary.LittleEndian.AppendUint32(gids, uint32(gid))
	}
	return gids, nil
}

func (u *unpacker) decodeBase64(data, compression string, size int) ([]byte, error) {
	packed, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(data), ""), "="))
	if err != nil {
		return nil, fmt.Errorf("the base64 data is damaged; %s", saveAgain)
	}
	var stream io.Reader
	switch compression {
	case "":
		return packed, nil
	case "zlib":
		stream, err = zlib.NewReader(bytes.NewReader(packed))
	case "gzip":
		stream, err = gzip.NewReader(bytes.NewReader(packed))
	case "zstd":
		if u.Zstd == nil {
			return nil, errors.New("this loader leaves out Zstandard; in the map's properties set the tile layer format to zlib or CSV, " + fullLoader)
		}
		stream, err = u.openZstd(packed)
	default:
		return nil, fmt.Errorf("the compression %s is not supported; use zlib, gzip, zstd or none", text.Quote(compression))
	}
	// Room made at once halves the peak of memory. A size that the data is too short to fill gets none.
	gids := bytes.NewBuffer(make([]byte, 0, min(size, maxDeflation*len(packed))+bytes.MinRead))
	if err == nil {
		_, err = gids.ReadFrom(io.LimitReader(stream, int64(size)+1))
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return nil, fmt.Errorf("the %s data is cut off; %s", compression, saveAgain)
	}
	if err != nil {
		return nil, fmt.Errorf("the %s data is damaged (%w); %s", compression, err, saveAgain)
	}
	return gids.Bytes(), nil
}

func (u *unpacker) openZstd(packed []byte) (_ io.Reader, err error) {
	if u.zstd == nil {
		if u.zstd, err = u.Zstd(); err != nil {
			u.zstd = nil
			return nil, err
		}
	}
	return u.zstd, u.zstd.Reset(bytes.NewReader(packed))
}
