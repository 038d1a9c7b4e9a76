package wiring

import (
	"bytes"
	"encoding"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/behaviors/internal/actions"
	"github.com/skulk-go/skulk/internal/pack"
	"github.com/skulk-go/skulk/perception/geom"
)

// A save is the magic, a version byte, the behavior's name, a key and a value for each field, and a CRC-32 of
// all that. Names, keys and values each follow their length as a varint. A value starts with a letter for its
// kind. Numbers are little-endian, and actions are stored by name because their bits vary between programs.
const (
	magic   = "SKB"
	version = 1
)

var errDamaged = errors.New("the save is damaged")

// Field is one piece of a behavior's state.
type Field struct {
	Key string
	// Value is a *bool, *float64, *geom.Vec, *uint64 (an action), *Choice, *Wish or Enum, or else a picker or an
	// inner behavior, which is saved if it is an [encoding.BinaryMarshaler].
	Value any
}

// Enum is state that holds one of some named values. It is saved by name, so that an edit may reorder them.
type Enum struct {
	Value *int
	Names []string
}

// Save encodes the state of the named behavior. Equal states give equal bytes on every machine.
func Save(name string, fields []Field) ([]byte, error) {
	const usual = 48 // bytes of a key and its value
	data := appendChunk(append(append(make([]byte, 0, usual*len(fields)), magic...), version), name)
	var value []byte
	for _, f := range fields {
		var err error
		if value, err = appendValue(value[:0], f.Value); err != nil {
			return nil, fmt.Errorf("saving %s: %s: %w", name, f.Key, err)
		}
		if len(value) > 0 {
			data = appendChunk(appendChunk(data, f.Key), value)
		}
	}
	return pack.Seal(data), nil
}

// Load calls reset and then sets each field that the save has with the same key and kind. It ignores the rest,
// so a save outlives edits to its network. If it fails, the fields are as they were.
func Load(name string, data []byte, fields []Field, reset func()) error {
	values, err := parse(name, data)
	if err != nil {
		return fmt.Errorf("loading %s: %w", name, err)
	}
	backup, err := Save(name, fields)
	if err != nil {
		return err
	}
	reset()
	if err := assign(fields, values); err != nil {
		values, _ = parse(name, backup)
		return errors.Join(fmt.Errorf("loading %s: %w", name, err), assign(fields, values))
	}
	return nil
}

// Split cuts a save into the behavior's name, and then a key and a value for each field.
func Split(data []byte) ([][]byte, error) {
	const header, trailer = len(magic) + 1, 4
	if len(data) < header+trailer || !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("this is not a saved behavior")
	}
	if v := data[len(magic)]; v != version {
		return nil, fmt.Errorf("the save has version %d and this program reads version %d; upgrade Skulk", v, version)
	}
	end := len(data) - trailer
	if _, sound := pack.Unseal(data, ""); !sound {
		return nil, errDamaged
	}
	var chunks [][]byte
	for rest := data[header:end]; len(rest) > 0; {
		size, n := binary.Uvarint(rest)
		if n <= 0 || size > uint64(len(rest)-n) {
			return nil, errDamaged
		}
		chunks, rest = append(chunks, rest[n:][:size]), rest[n:][size:]
	}
	if len(chunks)%2 == 0 {
		return nil, errDamaged
	}
	return chunks, nil
}

// Join undoes Split.
func Join(chunks [][]byte) []byte {
	data := append([]byte(magic), version)
	for _, chunk := range chunks {
		data = appendChunk(data, chunk)
	}
	return pack.Seal(data)
}

func parse(name string, data []byte) (map[string][]byte, error) {
	chunks, err := Split(data)
	if err != nil {
		return nil, err
	}
	if string(chunks[0]) != name {
		return nil, fmt.Errorf("the save is of another behavior, %q", chunks[0])
	}
	values := make(map[string][]byte, len(chunks)/2)
	for i := 1; i < len(chunks); i += 2 {
		values[string(chunks[i])] = chunks[i+1]
	}
	return values, nil
}

func appendChunk[T string | []byte](data []byte, chunk T) []byte {
	return append(binary.AppendUvarint(data, uint64(len(chunk))), chunk...)
}

// layout returns the kind of a field, and its floats and its action if it has them. The kind is 0 for a behavior.
func layout(value any) (kind byte, floats []*float64, action *uint64) {
	switch v := value.(type) {
	case *bool:
		return 'b', nil, nil
	case *Choice:
		return 'c', nil, nil
	case *float64:
		return 'f', []*float64{v}, nil
	case *geom.Vec:
		return 'v', []*float64{&v.X, &v.Y}, nil
	case *uint64:
		return 'a', nil, v
	case *Wish:
		return 'w', []*float64{&v.Vector.X, &v.Vector.Y, &v.Face.X, &v.Face.Y, &v.Activation}, &v.Action
	}
	return 0, nil, nil
}

func appendValue(data []byte, value any) ([]byte, error) {
	if enum, ok := value.(Enum); ok {
		return append(append(data, 'e'), EnumName(*enum.Value, enum.Names)...), nil
	}
	kind, floats, action := layout(value)
	if kind == 0 {
		inner, ok := value.(encoding.BinaryMarshaler)
		if !ok {
			return data, nil
		}
		saved, err := inner.MarshalBinary()
		return append(append(data, kind), saved...), err
	}
	var whole int64
	switch v := value.(type) {
	case *bool:
		if *v {
			whole = 1
		}
	case *Choice:
		whole = int64(*v)
	case *Wish:
		whole = int64(v.Voices)<<32 | int64(uint32(v.Leader))
	}
	data = binary.AppendVarint(append(data, kind), whole)
	for _, f := range floats {
		x := *f
		if math.IsNaN(x) {
			x = math.NaN() // CPUs differ in the bits of the NaNs that they make
		}
		data = binary.LittleEndian.AppendUint64(data, math.Float64bits(x))
	}
	if action != nil {
		data = append(data, strings.Join(actions.AppendNames(nil, *action), " ")...)
	}
	return data, nil
}

func assign(fields []Field, values map[string][]byte) error {
	for _, f := range fields {
		if err := setValue(f.Value, values[f.Key]); err != nil {
			return fmt.Errorf("%s: %w", f.Key, err)
		}
	}
	return nil
}

func setValue(value any, data []byte) error {
	if enum, ok := value.(Enum); ok {
		if i := slices.IndexFunc(enum.Names, func(name string) bool { return "e"+name == string(data) }); i >= 0 {
			*enum.Value = i
		}
		return nil
	}
	kind, floats, action := layout(value)
	if len(data) == 0 || data[0] != kind {
		return nil
	}
	if kind == 0 {
		if inner, ok := value.(encoding.BinaryUnmarshaler); ok {
			return inner.UnmarshalBinary(data[1:])
		}
		return nil
	}
	whole, n := binary.Varint(data[1:])
	if n <= 0 || len(data) < 1+n+8*len(floats) {
		return errDamaged
	}
	switch v := value.(type) {
	case *bool:
		*v = whole != 0
	case *Choice:
		*v = Choice(whole)
	case *Wish:
		v.Leader, v.Voices = int(int32(whole)), uint32(whole>>32)
	}
	data = data[1+n:]
	for _, f := range floats {
		*f, data = math.Float64frombits(binary.LittleEndian.Uint64(data)), data[8:]
	}
	if action == nil {
		return nil
	}
	*action = 0
	for name := range strings.FieldsSeq(string(data)) {
		bit, err := actions.Define(name)
		if err != nil {
			return err
		}
		*action |= bit
	}
	return nil
}
