package grl

import (
	"fmt"
	"iter"
	"maps"
	"reflect"
	"slices"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/settings"
	"github.com/skulk-go/skulk/grl/internal/interp"
	"github.com/skulk-go/skulk/perception"
)

// Instance is one agent's run of a [Network]. It proposes, explains and saves exactly as the generated type would.
//
// Parameters and inputs have the types that they have in generated Go: float64 (any plain number will do), bool,
// string, mgl64.Vec2, behaviors.Action, a slice, or for a proposal a behaviors.Behavior. An enum is any type of int, and a
// record any struct with its fields, in order, under their names in Go. Slices are not copied.
// A string may also name actions ("shoot+crouch") or an enum's value, or be a number with its unit ("2s").
// A number outside its parameter's range, or of another unit, is an error.
type Instance struct {
	network *Network
	machine *interp.Machine
	lent    map[string]reflect.Value // the variables that Input has given out, by name
	links   [][2]reflect.Value       // each of those that is from before a Reload, and the one that it is copied to
}

// New returns an instance that is ready for its first tick. Parameters that are left out take their defaults.
func (n *Network) New(params map[string]any) (*Instance, error) {
	b := &Instance{network: n, machine: n.compiled.New()}
	table := b.ParamTable()
	for _, name := range slices.Sorted(maps.Keys(params)) {
		if err := b.set(table, name, params[name]); err != nil {
			return nil, err
		}
	}
	for i, port := range n.flat.Params {
		if _, given := params[port.Name]; !given && port.Default == nil {
			return nil, table.Missing(i)
		}
	}
	return b, nil
}

// ParamTable gives the parameters as [settings.Generated] gives those of a generated type.
func (b *Instance) ParamTable() settings.Table {
	n := b.network
	return settings.Table{Owner: n.Name(), Group: settings.Params, Ports: n.params, Field: b.machine.Param, Others: n.inputs}
}

// ports lists the parameters, and then the inputs.
func (b *Instance) ports() (ports []reflect.Value) {
	for i := range len(b.network.params) + len(b.network.inputs) {
		ports = append(ports, b.machine.Param(i))
	}
	return ports
}

func (b *Instance) inputs() settings.Table {
	n := b.network
	return settings.Table{Owner: n.Name(), Group: settings.Inputs, Ports: n.inputs, Field: b.input, Others: n.params}
}

func (b *Instance) input(i int) reflect.Value {
	if variable, lent := b.lent[b.network.inputs[i].Name]; lent {
		return variable
	}
	return b.machine.Input(i)
}

func (b *Instance) set(table settings.Table, name string, value any) error {
	if i, err := table.Index(name); err == nil && value != nil {
		if own, given := table.Ports[i].Type, reflect.TypeOf(value); own != given && own.Kind() != reflect.Int && alike(own, given) {
			variable, _ := viewAs(table.Field(i), given)
			variable.Set(reflect.ValueOf(value))
			return nil
		}
	}
	return table.Set(name, value)
}

// Params yields each parameter's name and present value, in order.
func (b *Instance) Params() iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		for i, port := range b.network.params {
			if !yield(port.Name, b.machine.Param(i).Interface()) {
				return
			}
		}
	}
}

// SetParam changes a parameter between ticks.
func (b *Instance) SetParam(name string, value any) error { return b.set(b.ParamTable(), name, value) }

// SetInput sets an input, which keeps its value until it is set again. For every tick, [Input] is faster.
func (b *Instance) SetInput(name string, value any) error { return b.set(b.inputs(), name, value) }

// Input returns the variable from which an instance reads an input. Assign to it between ticks.
func Input[T any](b *Instance, name string) (*T, error) {
	i, err := b.inputs().Index(name)
	if err != nil {
		return nil, err
	}
	field := b.input(i)
	variable, ok := viewAs(field, reflect.TypeFor[T]())
	if !ok {
		return nil, fmt.Errorf("the input %s is not of type %v; ask for %v", name, reflect.TypeFor[T](), field.Type())
	}
	if b.lent == nil {
		b.lent = map[string]reflect.Value{}
	}
	b.lent[b.network.inputs[i].Name] = field
	return variable.Addr().Interface().(*T), nil
}

// viewAs returns a variable under another type, if that differs only in the names of its enums and records.
func viewAs(variable reflect.Value, as reflect.Type) (_ reflect.Value, ok bool) {
	if !alike(variable.Type(), as) {
		return variable, false
	}
	return reflect.NewAt(as, variable.Addr().UnsafePointer()).Elem(), true
}

func alike(a, b reflect.Type) bool {
	switch {
	case a == b || a.Kind() != b.Kind():
		return a == b
	case a.Kind() == reflect.Slice:
		return alike(a.Elem(), b.Elem())
	case a.Kind() == reflect.Struct && a.NumField() == b.NumField():
		for i := range a.NumField() {
			if a.Field(i).Name != b.Field(i).Name || !alike(a.Field(i).Type, b.Field(i).Type) {
				return false
			}
		}
		return true
	}
	return a.Kind() == reflect.Int
}

// Propose runs one tick. It allocates nothing.
func (b *Instance) Propose(p *perception.Percept) behaviors.Proposal {
	for _, link := range b.links {
		link[1].Set(link[0])
	}
	return b.machine.Propose(p)
}

// Explain tells how active each behavior was on the last tick, and which led.
func (b *Instance) Explain(e *behaviors.Explanation) { b.machine.Explain(e) }

// Needs names the parts of a percept that the behavior reads.
func (b *Instance) Needs() perception.Needs { return b.machine.Needs() }

// Overrule tells the plans in it that its last proposal had no say.
func (b *Instance) Overrule() { b.machine.Overrule() }

// Reset returns to the state before the first tick. It keeps parameters and inputs.
func (b *Instance) Reset() { b.machine.Reset() }

// MarshalBinary saves the state, to the same bytes as the generated type.
func (b *Instance) MarshalBinary() ([]byte, error) { return b.machine.MarshalBinary() }

// UnmarshalBinary loads a state that a behavior of the same name saved, in either back end, even before an edit.
// If it fails, nothing has changed.
func (b *Instance) UnmarshalBinary(data []byte) error { return b.machine.UnmarshalBinary(data) }
