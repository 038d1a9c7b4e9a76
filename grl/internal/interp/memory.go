package interp

// The percept, the parameters and inputs, the state, and the elements of lists are all Go values, which closures
// read at offsets that reflection found beforehand. That is sound because the program has been type-checked, and
// each list is indexed within its length.

import (
	"reflect"
	"slices"
	"strconv"
	"unsafe"

	"github.com/skulk-go/skulk/behaviors/wiring"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/perception/geom"
)

// address is where a Go value is.
type address = unsafe.Pointer

// value is the value of any signal.
type value = network.Value

func pointTo[T any](v *T) value { return value{At: address(v)} }

func wishOf(v value) *wiring.Wish { return (*wiring.Wish)(v.At) }

// length is the length of a list. Slices of all types have the same header.
func length(v value) int { return len(*(*[]byte)(v.At)) }

// item is the address of the element of a list that starts so many bytes in.
func item(v value, offset uintptr) address {
	return unsafe.Add(address(unsafe.SliceData(*(*[]byte)(v.At))), offset)
}

// field returns the T that lies at an offset in a struct.
func field[T any](base address, offset uintptr) *T { return (*T)(unsafe.Add(base, offset)) }

// form is how a value lies in memory.
type form uint8

const (
	asFloat form = iota
	asBool
	asVec
	asAction
	asText
	asInt
	inPlace // it is not copied, but pointed to
)

func formOf(t *network.Type) form {
	if t.Values != nil {
		return asInt
	}
	if i := slices.Index([]*network.Type{asFloat: network.Float, asBool: network.Bool, asVec: network.Vec, asAction: network.Action, asText: network.Text}, t); i >= 0 {
		return form(i)
	}
	return inPlace
}

func (f form) load(base address, offset uintptr) value {
	switch at := unsafe.Add(base, offset); f {
	case asFloat:
		return network.Number(*(*float64)(at))
	case asBool:
		return network.Truth(*(*bool)(at))
	case asVec:
		return network.Vector(*(*geom.Vec)(at))
	case asAction:
		return value{Bits: *(*uint64)(at)}
	case asInt:
		return network.Number(float64(*(*int)(at)))
	default:
		return value{At: at}
	}
}

// store is the reverse of load, for the types that state and defaults can have.
func (f form) store(base address, offset uintptr, v value) {
	switch at := unsafe.Add(base, offset); f {
	case asFloat:
		*(*float64)(at) = v.X
	case asBool:
		*(*bool)(at) = v.Holds()
	case asVec:
		*(*geom.Vec)(at) = v.Vec
	case asAction:
		*(*uint64)(at) = v.Bits
	case asText:
		*(*string)(at) = v.Text()
	case asInt:
		*(*int)(at) = int(v.X)
	default:
		*(*wiring.Wish)(at) = *wishOf(v)
	}
}

// locate finds a field in the Go struct that it belongs to.
func locate(f *network.Field) (_ form, offset uintptr) {
	if f.Int {
		return asInt, f.Offset
	}
	return formOf(f.Type), f.Offset
}

func cloned(list reflect.Value) reflect.Value { return reflect.AppendSlice(list.Slice3(0, 0, 0), list) }

// layout is a struct type that is made at run time.
type layout struct{ reflect.Type }

func newLayout(types []reflect.Type) layout {
	fields := make([]reflect.StructField, len(types))
	for i, t := range types {
		fields[i] = reflect.StructField{Name: "F" + strconv.Itoa(i), Type: t}
	}
	return layout{reflect.StructOf(fields)}
}

func (l layout) new() address { return reflect.New(l.Type).UnsafePointer() }

// field returns one field of the struct at an address, which can be set.
func (l layout) field(at address, i int) reflect.Value {
	return reflect.NewAt(l.Type, at).Elem().Field(i)
}

// bytes views a struct that holds no pointers.
func (l layout) bytes(at address) []byte { return unsafe.Slice((*byte)(at), l.Size()) }

func start(memory []byte) address { return address(unsafe.SliceData(memory)) }

// layOut gives each parameter, input and slot its place and its first value.
func (c *compiler) layOut() {
	ports := slices.Concat(c.net.Params, c.net.Inputs)
	var portTypes, slotTypes []reflect.Type
	for _, port := range ports {
		portTypes = append(portTypes, port.Type.API())
	}
	for _, slot := range c.net.Slots {
		slotTypes = append(slotTypes, slot.Type.Go)
	}
	c.ports, c.state = newLayout(portTypes), newLayout(slotTypes)

	c.portAt, c.defaults = map[*network.Port]uintptr{}, c.ports.new()
	for i, port := range ports {
		c.portAt[port] = c.ports.Field(i).Offset
		if form := formOf(port.Type); port.Default != nil && form != inPlace {
			form.store(c.defaults, c.portAt[port], c.constant(port.Type, *port.Default))
		}
	}
	c.slotAt, c.initial = map[*network.Slot]uintptr{}, c.state.bytes(c.state.new())
	for i, slot := range c.net.Slots {
		c.slotAt[slot] = c.state.Field(i).Offset
		if form := formOf(slot.Type); form != inPlace {
			form.store(start(c.initial), c.slotAt[slot], c.constant(slot.Type, slot.Initial))
		}
	}
}

// newPorts returns a machine's own parameters and inputs, at their defaults.
func (p *Program) newPorts() address {
	ports := reflect.New(p.ports.Type)
	ports.Elem().Set(reflect.NewAt(p.ports.Type, p.defaults).Elem())
	return ports.UnsafePointer()
}
