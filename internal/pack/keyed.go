package pack

import (
	"encoding/binary"
	"math"
	"math/bits"
	"reflect"
	"slices"
	"sync"
)

// AppendKeyed appends what a pointer points to, so that it still loads after fields have been added or removed.
//
// A struct is the name and the value of each exported field that is not zero. A list or an array is its elements.
// Names, values and elements each follow their length as a varint. Numbers are varints, a float with its bytes reversed.
func AppendKeyed(data []byte, pointer any) []byte {
	return appendKeyed(data, reflect.ValueOf(pointer).Elem())
}

func appendKeyed(data []byte, v reflect.Value) []byte {
	number := func(n uint64) []byte {
		if n == 0 {
			return data
		}
		return binary.AppendUvarint(data, n)
	}
	switch {
	case v.Kind() == reflect.Struct:
		for i, name := range namesOf(v.Type()) {
			if start := len(data); v.Field(i).CanInterface() {
				data = append(append(data, byte(len(name))), name...)
				if value := len(data); len(appendChunk(&data, v.Field(i))) == value+1 {
					data = data[:start]
				}
			}
		}
	case v.Kind() == reflect.Slice || v.Kind() == reflect.Array:
		end := len(data) // of the elements that must be there: an array's last ones need not be if they are zero
		for i := range v.Len() {
			if start := len(data); len(appendChunk(&data, v.Index(i))) > start+1 || v.Kind() == reflect.Slice {
				end = len(data)
			}
		}
		data = data[:end]
	case v.Kind() == reflect.String:
		data = append(data, v.String()...)
	case v.CanFloat():
		data = number(bits.ReverseBytes64(floatBits(v.Float())))
	case v.CanInt():
		data = number(uint64(v.Int()))
	case v.CanUint():
		data = number(v.Uint())
	case v.Bool():
		data = number(1)
	}
	return data
}

// floatBits gives every NaN the same bits, since processors differ in theirs.
func floatBits(x float64) uint64 {
	if math.IsNaN(x) {
		x = math.NaN()
	}
	return math.Float64bits(x)
}

// appendChunk appends a value after its length, and returns the data.
func appendChunk(data *[]byte, v reflect.Value) []byte {
	start := len(*data)
	longer := appendKeyed(*data, v)
	var room [binary.MaxVarintLen64]byte
	*data = slices.Insert(longer, start, binary.AppendUvarint(room[:0], uint64(len(longer)-start))...)
	return *data
}

var fieldNames sync.Map // by type, since reflect is slow to tell

// namesOf returns the name of each field of a struct.
func namesOf(t reflect.Type) []string {
	if names, ok := fieldNames.Load(t); ok {
		return names.([]string)
	}
	names := make([]string, t.NumField())
	for i := range names {
		names[i] = t.Field(i).Name
	}
	fieldNames.Store(t, names)
	return names
}

// LoadKeyed sets a zero value from what AppendKeyed wrote. It passes over fields that the value does not have.
func LoadKeyed(data []byte, pointer any) error {
	if !loadKeyed(data, reflect.ValueOf(pointer).Elem()) {
		return ErrDamaged
	}
	return nil
}

func loadKeyed(data []byte, v reflect.Value) (sound bool) {
	sound = true
	chunk := func() (cut []byte) {
		size, n := binary.Uvarint(data)
		if sound = sound && n > 0 && size <= uint64(len(data)-n); sound {
			cut, data = data[n:][:size], data[n:][size:]
		}
		return cut
	}
	switch v.Kind() {
	case reflect.Struct:
		for sound && len(data) > 0 {
			name, value := string(chunk()), chunk()
			if i := slices.Index(namesOf(v.Type()), name); sound && i >= 0 && v.Field(i).CanSet() {
				sound = loadKeyed(value, v.Field(i))
			}
		}
	case reflect.Slice, reflect.Array:
		for i := 0; sound && len(data) > 0; i++ {
			if v.Kind() == reflect.Slice {
				v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
			}
			value := chunk()
			sound = sound && i < v.Len() && loadKeyed(value, v.Index(i))
		}
	case reflect.String:
		v.SetString(string(data))
	default:
		n, size := binary.Uvarint(data)
		sound = size == len(data)
		setNumber(v, n)
	}
	return sound
}

func setNumber(v reflect.Value, n uint64) {
	switch {
	case v.CanFloat():
		v.SetFloat(math.Float64frombits(bits.ReverseBytes64(n)))
	case v.CanInt():
		v.SetInt(int64(n))
	case v.CanUint():
		v.SetUint(n)
	default:
		v.SetBool(n != 0)
	}
}
