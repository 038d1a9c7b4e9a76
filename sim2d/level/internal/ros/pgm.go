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

// pgmReader reads the decimal numbers of a PGM file, and keeps the first error.
type pgmReader struct {
	rest []byte
	err  error
}

func decodePGM(data []byte) (picture, error) {
	r := pgmReader{rest: data[len("P5"):]}
	p := picture{width: r.number("the width"), height: r.number("the height"), white: r.number("the greatest grey")}
	if err := cmp.Or(r.err, checkSize(p.width, p.height)); err != nil {
		return p, err
	}
	if p.white < 1 || p.white > math.MaxUint16 {
		return p, fmt.Errorf("the greatest grey is %d, not from 1 to 65535; save the image again", p.white)
	}
	count := p.width * p.height
	if len(r.rest) <= count {
		return p, errCutOff
	}
	samples := make([]uint16, count)
	next := func() int { return r.number("a pixel") }
	if data[1] == '5' {
		next = r.binary(count, p.white > math.MaxUint8)
	}
	for i := 0; i < count && r.err == nil; i++ {
		sample := next()
		if sample > p.white {
			return p, fmt.Errorf("pixel (%d, %d) is %d, above the greatest grey of %d; save the image again", i%p.width, i/p.width, sample, p.white)
		}
		samples[i] = uint16(sample)
	}
	if r.err != nil {
		return p, r.err
	}
	if r.skip(); len(r.rest) > 0 && !pgmSignature.Match(r.rest) { // a file may hold further images
		return p, fmt.Errorf("the image has more than the %d by %d pixels that its header gives; save it again", p.width, p.height)
	}
	p.shade = func(x, y int) int { return int(samples[y*p.width+x]) }
	return p, nil
}

// binary takes the samples of a P5 file, and returns a function that gives one after another.
func (r *pgmReader) binary(count int, wide bool) func() int {
	size := 1
	if wide {
		size = 2
	}
	if r.rest[0] == '#' {
		r.skipComment()
	}
	// One byte ends the header. Only the length tells a Windows line end from a first pixel of 10.
	if len(r.rest) == count*size+2 && bytes.HasPrefix(r.rest, []byte("\r\n")) {
		r.rest = r.rest[1:]
	}
	if len(r.rest) <= count*size {
		r.err = errCutOff
		return nil
	}
	body := r.rest[1:]
	r.rest = body[count*size:]
	return func() int {
		sample := int(body[0])
		if wide {
			sample = int(binary.BigEndian.Uint16(body))
		}
		body = body[size:]
		return sample
	}
}

func isSpace(c byte) bool { return c == ' ' || c >= '\t' && c <= '\r' }

// skip passes white space and comments.
func (r *pgmReader) skip() {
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

func (r *pgmReader) skipComment() {
	for len(r.rest) > 0 && r.rest[0] != '\n' && r.rest[0] != '\r' {
		r.rest = r.rest[1:]
	}
}

func (r *pgmReader) number(what string) int {
	r.skip()
	end := 0
	for end < len(r.rest) && !isSpace(r.rest[end]) && r.rest[end] != '#' {
		end++
	}
	word := r.rest[:end]
	r.rest = r.rest[end:]
	n, err := strconv.ParseUint(string(word), 10, 31)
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
