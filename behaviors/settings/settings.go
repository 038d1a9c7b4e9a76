// Package settings sets a network's parameters and inputs by name, in the same way for both back ends.
package settings

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/internal/spell"
)

// The two groups of settings, as a scenario writes them.
const (
	Params = "params"
	Inputs = "inputs"
)

// Error is about one setting.
type Error struct {
	Group, Name string
	Problem     string // with its remedy

	Names, Others []string // as in the Table
}

func (e *Error) Error() string { return e.Problem }

// Key is the setting's place in a scenario's agent, such as "params.urgency".
func (e *Error) Key() string { return e.Group + "." + e.Name }

// Table is the parameters or the inputs of one agent.
type Table struct {
	Owner  string // what to call the network
	Group  string
	Names  []string
	Field  func(i int) reflect.Value // of Names[i]; it can be set
	Others []string                  // the names in the other group
}

// Index finds a name.
func (t Table) Index(name string) (int, error) {
	if i := slices.Index(t.Names, name); i >= 0 {
		return i, nil
	}
	switch {
	case slices.Contains(t.Others, name):
		other := map[string]string{Params: Inputs, Inputs: Params}[t.Group]
		return 0, t.errorf(name, "%s has %q among its %s, not its %s; set it there", t.Owner, name, other, t.Group)
	case len(t.Names) == 0:
		return 0, t.errorf(name, "%s has no %s; remove %q", t.Owner, t.Group, name)
	}
	return 0, t.errorf(name, "%s has no %q among its %s; %s", t.Owner, name, t.Group, spell.Remedy(name, t.Names))
}

// Set sets one value.
func (t Table) Set(name string, value any) error {
	i, err := t.Index(name)
	if err != nil {
		return err
	}
	field := t.Field(i)
	converted, ok := convert(value, field.Type())
	if !ok {
		return t.errorf(name, "%s cannot be %v; %s", name, value, remedy(field.Type()))
	}
	field.Set(converted)
	return nil
}

// SetAll sets values in the order of their names, up to the first that is wrong.
func (t Table) SetAll(values map[string]any) error {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if err := t.Set(name, values[name]); err != nil {
			return err
		}
	}
	return nil
}

// Missing returns the error for a setting that has no default and was left out.
func (t Table) Missing(i int) error {
	return t.errorf(t.Names[i], "%s needs %q among its %s, because it has no default; %s", t.Owner, t.Names[i], t.Group, remedy(t.Field(i).Type()))
}

func (t Table) errorf(name, format string, args ...any) error {
	return &Error{t.Group, name, fmt.Sprintf(format, args...), t.Names, t.Others}
}

// convert is lenient where YAML cannot tell: two numbers may be a point or a list, and an empty list has no type.
func convert(value any, to reflect.Type) (_ reflect.Value, ok bool) {
	v := reflect.ValueOf(value)
	switch {
	case !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil():
		return reflect.Zero(to), to.Kind() == reflect.Slice && !v.IsValid()
	case v.Type().AssignableTo(to):
		return v, true
	case to.Kind() == reflect.Slice && v.Kind() == reflect.Slice && v.Len() == 0:
		return reflect.Zero(to), true
	case to.Kind() == reflect.Float64 && v.Type().PkgPath() == "" && v.CanConvert(to): // a time.Duration is not seconds
		return v.Convert(to), true
	}
	if point, ok := value.(mgl64.Vec2); ok && to == reflect.TypeFor[[]float64]() {
		return reflect.ValueOf(point[:]), true
	}
	return v, false
}

var forms = map[reflect.Type]string{
	reflect.TypeFor[float64]():      "a number",
	reflect.TypeFor[string]():       "a word",
	reflect.TypeFor[bool]():         "true or false",
	reflect.TypeFor[mgl64.Vec2]():   "a point such as [1, 2]",
	reflect.TypeFor[[]float64]():    "a list of numbers",
	reflect.TypeFor[[]mgl64.Vec2](): "a list of points",
}

func remedy(t reflect.Type) string {
	switch {
	case forms[t] != "":
		return "write " + forms[t]
	case t == reflect.TypeFor[behaviors.Behavior]():
		return "give it a behaviors.Behavior from Go, or run a behavior that calls this one"
	}
	return fmt.Sprintf("give it a %v from Go, or set it in the .grl file", t)
}
