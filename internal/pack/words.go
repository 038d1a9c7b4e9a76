package pack

// Words suit a value that is kept on every tick: each number keeps its place, so that one tick differs little from the last.

import (
	"encoding/binary"
	"math"
	"reflect"
	"slices"
)

// Shape is the layout of a type in words. Kept beside them, it lets a later type load the fields that it still has.
type Shape struct {
	Name   string  `json:"name,omitempty"` // of a field
	Kind   string  `json:"kind"`           // as reflect names it, or "bytes"; empty for what is not kept
	Len    int     `json:"len,omitempty"`  // of an array
	Inside []Shape `json:"inside,omitempty"`
}

func kindOf(t reflect.Type) string {
	switch kind := t.Kind(); {
	case kind == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return "bytes"
	case kind <= reflect.Float64, kind == reflect.String, kind == reflect.Struct, kind == reflect.Slice, kind == reflect.Array:
		return kind.String()
	}
	return ""
}

// ShapeOf returns the layout of a type.
func ShapeOf(t reflect.Type) Shape {
	s := Shape{Kind: kindOf(t)}
	switch s.Kind {
	case "struct":
		for field := range t.Fields() {
			inner := ShapeOf(field.Type)
			inner.Name = field.Name
			s.Inside = append(s.Inside, inner)
		}
	case "array":
		s.Len, s.Inside = t.Len(), []Shape{ShapeOf(t.Elem())}
	case "slice":
		s.Inside = []Shape{ShapeOf(t.Elem())}
	}
	return s
}

// AppendWords appends a value, with its unexported fields and without its pointers, interfaces, maps and functions.
// A number is one word. A slice or a text is its length and then its content, with eight bytes to a word.
func AppendWords(words []uint64, v reflect.Value) []uint64 {
	switch kind := v.Kind(); {
	case v.CanFloat():
		return append(words, math.Float64bits(v.Float()))
	case v.CanInt():
		return append(words, uint64(v.Int()))
	case v.CanUint():
		return append(words, v.Uint())
	case kind == reflect.Bool && v.Bool():
		return append(words, 1)
	case kind == reflect.Bool:
		return append(words, 0)
	case kind == reflect.String:
		return appendBytes(words, v.String())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			words = AppendWords(words, v.Field(i))
		}
	case kind == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		return appendBytes(words, v.Bytes())
	case kind == reflect.Slice:
		words = append(words, uint64(v.Len()))
		fallthrough
	case kind == reflect.Array:
		for i := range v.Len() {
			words = AppendWords(words, v.Index(i))
		}
	}
	return words
}

func appendBytes[T string | []byte](words []uint64, data T) []uint64 {
	for words = append(words, uint64(len(data))); len(data) > 0; {
		var word [8]byte
		data = data[copy(word[:], data):]
		words = append(words, binary.LittleEndian.Uint64(word[:]))
	}
	return words
}

// LoadWords sets a variable from words of some shape, and returns those that are left. What the shape lacks becomes zero.
func LoadWords(words []uint64, shape Shape, variable reflect.Value) (rest []uint64, err error) {
	variable.SetZero()
	r := wordReader{words: words, effort: 16*len(words) + 1024}
	if r.load(&shape, variable); r.effort < 0 {
		return nil, ErrDamaged
	}
	return r.words, nil
}

type wordReader struct {
	words  []uint64
	effort int // left, which bounds the work for a shape that takes no words; negative once damaged
}

// take returns the next words, or zeros if there are too few.
func (r *wordReader) take(count uint64) (words []uint64) {
	if count > uint64(len(r.words)) {
		r.effort = -1
		return []uint64{0}
	}
	words, r.words = r.words[:count], r.words[count:]
	return words
}

// load passes over the value if v is the zero Value, or of another kind.
func (r *wordReader) load(s *Shape, v reflect.Value) {
	if r.effort--; r.effort < 0 || s.Kind == "" {
		return
	}
	if v.IsValid() && kindOf(v.Type()) == s.Kind {
		v = reflect.NewAt(v.Type(), v.Addr().UnsafePointer()).Elem() // it may be unexported
	} else {
		v = reflect.Value{}
	}
	switch s.Kind {
	case "struct":
		for i := range s.Inside {
			r.load(&s.Inside[i], fieldNamed(v, s.Inside[i].Name, i))
		}
	case "array", "slice":
		r.loadList(s, v)
	case "string", "bytes":
		size := r.take(1)[0]
		data, _ := binary.Append(nil, binary.LittleEndian, r.take(size/8+min(size%8, 1)))
		if v.IsValid() && r.effort >= 0 {
			v.Set(reflect.ValueOf(data[:size]).Convert(v.Type()))
		}
	default:
		if word := r.take(1)[0]; v.IsValid() && v.CanFloat() {
			v.SetFloat(math.Float64frombits(word))
		} else if v.IsValid() {
			setNumber(v, word)
		}
	}
}

func (r *wordReader) loadList(s *Shape, v reflect.Value) {
	count := uint64(s.Len)
	if s.Kind == "slice" {
		count = r.take(1)[0]
	}
	if count > uint64(len(r.words)) || len(s.Inside) != 1 {
		r.effort = -1
		return
	}
	for i := 0; i < int(count) && r.effort >= 0; i++ {
		var element reflect.Value
		if v.IsValid() && s.Kind == "slice" { // one at a time, so that a damaged count asks for no more memory than the words fill
			v.Grow(1)
			v.SetLen(i + 1)
		}
		if v.IsValid() && i < v.Len() {
			element = v.Index(i)
		}
		r.load(&s.Inside[0], element)
	}
}

// fieldNamed tries the place where the field used to be first.
func fieldNamed(v reflect.Value, name string, place int) reflect.Value {
	if !v.IsValid() {
		return v
	}
	names := namesOf(v.Type())
	if place >= len(names) || names[place] != name {
		if place = slices.Index(names, name); place < 0 {
			return reflect.Value{}
		}
	}
	return v.Field(place)
}
