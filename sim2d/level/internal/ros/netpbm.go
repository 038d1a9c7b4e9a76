package ros

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/skulk-go/skulk/internal/text"
)

// netpbmReader reads the decimal numbers of a PBM, PGM or PPM file, and keeps the first error.
type netpbmReader struct {
	rest []byte
	err  error
}

func decodeNetpbm(data []byte) (picture, error) {
	r := netpbmReader{rest: data[len("P5"):]}
	isBinary, isBitmap, channels := data[1] > '3', data[1] == '1' || data[1] == '4', 1
	p := picture{width: r.number("the width", 31), height: r.number("the height", 31), white: 1}
	if !isBitmap {
		p.white = r.number("the greatest grey", 31)
	}
	if data[1] == '3' || data[1] == '6' {
		channels = 3
	}
	if err := cmp.Or(r.err, checkSize(p.width, p.height)); err != nil {
		return p, err
	}
	if p.white < 1 || p.white > math.MaxUint16 {
		return p, fmt.Errorf("the greatest grey is %d, not from 1 to 65535; save the image again", p.white)
	}
	count := p.width * p.height * channels
	var sample func(i int) int
	switch {
	case isBinary && isBitmap:
		stride := (p.width + 7) / 8
		body := r.binary(stride * p.height)
		sample = func(i int) int { return int(^body[i/p.width*stride+i%p.width/8] >> (7 - i%p.width%8) & 1) }
	case isBinary && p.white > math.MaxUint8:
		body := r.binary(2 * count)
		sample = func(i int) int { return int(binary.BigEndian.Uint16(body[2*i:])) }
	case isBinary:
		body := r.binary(count)
		sample = func(i int) int { return int(body[i]) }
	default:
		samples := r.plain(count, isBitmap)
		sample = func(i int) int { return int(samples[i]) }
	}
	cannotExceed := isBinary && (isBitmap || p.white == math.MaxUint8)
	for i := 0; i < count && r.err == nil && !cannotExceed; i++ {
		if at := i / channels; sample(i) > p.white {
			return p, fmt.Errorf("pixel (%d, %d) is %d, above the greatest grey of %d; save the image again", at%p.width, at/p.width, sample(i), p.white)
		}
	}
	p.shade = func(x, y int) int {
		i := y*p.width + x
		if channels == 1 {
			return sample(i)
		}
		return luma(sample(3*i), sample(3*i+1), sample(3*i+2))
	}
	return p, r.err
}

// binary returns the bytes of the pixels. Like Nav2, it ignores any that follow.
func (r *netpbmReader) binary(size int) []byte {
	if bytes.HasPrefix(r.rest, []byte("#")) {
		r.skipComment()
	}
	// One byte ends the header. Only the length tells a Windows line end from a first pixel of 10.
	if len(r.rest) == size+2 && bytes.HasPrefix(r.rest, []byte("\r\n")) {
		r.rest = r.rest[1:]
	}
	if len(r.rest) <= size {
		r.err = errCutOff
		return nil
	}
	return r.rest[1:]
}

// plain returns samples that are written as text. A bitmap's need nothing between them, and its 1 is black.
func (r *netpbmReader) plain(count int, isBitmap bool) []uint16 {
	samples := make([]uint16, 0, min(count, len(r.rest)))
	for len(samples) < count && r.err == nil {
		if r.skip(); isBitmap && len(r.rest) > 0 {
			samples, r.rest = append(samples, uint16('1'-r.rest[0])), r.rest[1:]
		} else {
			samples = append(samples, uint16(r.number("a pixel", 16)))
		}
	}
	return samples
}

func isSpace(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }

// skip passes white space and comments.
func (r *netpbmReader) skip() {
	for len(r.rest) > 0 {
		switch c := r.rest[0]; {
		case c == '#':
			r.skipComment()
		case isSpace(c):
			r.rest = r.rest[1:]
		default:
			return
		}
	}
}

func (r *netpbmReader) skipComment() {
	for len(r.rest) > 0 && r.rest[0] != '\n' && r.rest[0] != '\r' {
		r.rest = r.rest[1:]
	}
}

func (r *netpbmReader) number(what string, bits int) int {
	r.skip()
	end := 0
	for end < len(r.rest) && !isSpace(r.rest[end]) && r.rest[end] != '#' {
		end++
	}
	word := r.rest[:end]
	r.rest = r.rest[end:]
	n, err := strconv.ParseUint(string(word), 10, bits)
	switch {
	case r.err != nil:
	case end == 0:
		r.err = errCutOff
	case errors.Is(err, strconv.ErrRange):
		r.err = fmt.Errorf("%s is %s, which is too large; save the image again", what, text.Quote(string(word)))
	case err != nil:
		r.err = fmt.Errorf("%s is %s, not a whole number; save the image again", what, text.Quote(string(word)))
	}
	return int(n)
}
