// Package pack turns plain data into bytes and back. One function lists the fields, and serves both ways.
package pack

import (
	"encoding"
	"encoding/binary"
	"errors"
	"io"
)

// ErrDamaged is returned for bytes that the given function cannot have written.
var ErrDamaged = errors.New("the saved state is damaged, or is from another scenario")

// Coder writes or reads the fields that it is shown. After its first error it does nothing.
type Coder struct {
	data    []byte
	sink    io.Writer // unless nil, takes data as it comes
	loading bool
	err     error
}

// Append appends the fields that a function lists.
func Append(data []byte, fields func(*Coder)) ([]byte, error) {
	c := Coder{data: data}
	fields(&c)
	return c.data, c.err
}

// Write is Append for more than should be held at once.
func Write(out io.Writer, fields func(*Coder)) error {
	c := Coder{sink: out}
	fields(&c)
	c.flush()
	return c.err
}

func (c *Coder) flush() {
	_, err := c.sink.Write(c.data)
	c.Fail(err)
	c.data = c.data[:0]
}

// Load sets the fields that a function lists. On an error, some may have been set.
func Load(data []byte, fields func(*Coder)) error {
	c := Coder{data: data, loading: true}
	fields(&c)
	c.Require(len(c.data) == 0)
	return c.err
}

// Cut is Load for fields that other bytes follow, which it returns.
func Cut(data []byte, fields func(*Coder)) (rest []byte, err error) {
	c := Coder{data: data, loading: true}
	fields(&c)
	return c.data, c.err
}

// Loading reports whether fields are being set.
func (c *Coder) Loading() bool { return c.loading }

// Ended reports whether loading has used up the data, so that a format can have an optional last part.
func (c *Coder) Ended() bool { return c.loading && len(c.data) == 0 }

// Fail keeps an error, unless it is nil or there is one already. It reports whether all is still well.
func (c *Coder) Fail(err error) (ok bool) {
	if c.err == nil {
		c.err = err
	}
	return c.err == nil
}

// Require fails unless something holds. It reports whether all is still well.
func (c *Coder) Require(holds bool) (ok bool) {
	if !holds {
		return c.Fail(ErrDamaged)
	}
	return c.err == nil
}

// Fields takes pointers to an int, a string, a []byte, or anything of a fixed size that encoding/binary takes.
func (c *Coder) Fields(fields ...any) {
	if c.sink != nil && len(c.data) > 1<<16 {
		c.flush()
	}
	for _, field := range fields {
		if c.err != nil {
			return
		}
		switch field := field.(type) {
		case *int:
			c.integer(field)
		case *[]byte:
			c.bytes(field)
		case *string:
			text := []byte(*field)
			if c.bytes(&text); c.loading {
				*field = string(text)
			}
		default:
			c.fixed(field)
		}
	}
}

// Saver is a value that saves itself.
type Saver interface {
	encoding.BinaryMarshaler
	encoding.BinaryUnmarshaler
}

// Saver takes such a value.
func (c *Coder) Saver(s Saver) {
	var saved []byte
	var err error
	if !c.loading {
		saved, err = s.MarshalBinary()
	}
	if c.Fields(&saved); c.Fail(err) && c.loading {
		c.Fail(s.UnmarshalBinary(saved))
	}
}

// List takes a slice, with a function that lists the fields of an element.
func List[T any](c *Coder, list *[]T, fields func(*T)) {
	count := len(*list)
	if c.Fields(&count); c.loading {
		*list = (*list)[:0]
	}
	for i := 0; i < count && c.err == nil; i++ {
		if c.loading { // one at a time, so that a damaged count asks for no more memory than the data fills
			*list = append(*list, *new(T))
		}
		fields(&(*list)[i])
	}
}

func (c *Coder) integer(n *int) {
	if !c.loading {
		c.data = binary.AppendVarint(c.data, int64(*n))
	} else if value, size := binary.Varint(c.data); c.Require(size > 0) {
		*n, c.data = int(value), c.data[size:]
	}
}

func (c *Coder) bytes(b *[]byte) {
	size := len(*b)
	if c.integer(&size); !c.loading {
		c.data = append(c.data, *b...)
	} else if c.Require(size >= 0 && size <= len(c.data)) {
		*b, c.data = c.data[:size:size], c.data[size:]
	}
}

func (c *Coder) fixed(field any) {
	if !c.loading {
		c.data, c.err = binary.Append(c.data, binary.LittleEndian, field)
	} else if size := binary.Size(field); c.Require(size >= 0 && size <= len(c.data)) {
		_, c.err = binary.Decode(c.data[:size], binary.LittleEndian, field) // given more, it overruns a []bool
		c.data = c.data[size:]
	}
}
