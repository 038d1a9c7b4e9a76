// Package settings sets a network's parameters and inputs by name, in the same way for both back ends.
package settings

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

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

	Names, Others []string // of the Table's Ports and Others
}

func (e *Error) Error() string { return e.Problem }

// Key is the setting's place in a scenario's agent, such as "params.urgency".
func (e *Error) Key() string { return e.Group + "." + e.Name }

// Table is the parameters or the inputs of one agent.
type Table struct {
	Owner  string // what to call the network
	Group  string
	Ports  []Port
	Field  func(i int) reflect.Value // of Ports[i]; it can be set
	Others []Port                    // those of the other group
}

// Index finds a name.
func (t Table) Index(name string) (int, error) {
	named := func(p Port) bool { return p.Name == name }
	if i := slices.IndexFunc(t.Ports, named); i >= 0 {
		return i, nil
	}
	switch {
	case slices.ContainsFunc(t.Others, named):
		other := map[string]string{Params: Inputs, Inputs: Params}[t.Group]
		return 0, t.errorf(name, "%s has %q among its %s, not its %s; set it there", t.Owner, name, other, t.Group)
	case len(t.Ports) == 0:
		return 0, t.errorf(name, "%s has no %s; remove %q", t.Owner, t.Group, name)
	}
	return 0, t.errorf(name, "%s has no %q among its %s; %s", t.Owner, name, t.Group, spell.Remedy(name, names(t.Ports)))
}

// Set sets one value, if [Port.Convert] takes it.
func (t Table) Set(name string, value any) error {
	i, err := t.Index(name)
	if err != nil {
		return err
	}
	converted, err := t.Ports[i].Convert(value)
	if err != nil {
		return t.errorf(name, "%v", err)
	}
	t.Field(i).Set(converted)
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
	return t.errorf(t.Ports[i].Name, "%s needs %q among its %s, because it has no default; %s", t.Owner, t.Ports[i].Name, t.Group, t.Ports[i].remedy())
}

func (t Table) errorf(name, format string, args ...any) error {
	return &Error{t.Group, name, fmt.Sprintf(format, args...), names(t.Ports), names(t.Others)}
}

func names(ports []Port) (all []string) {
	for _, p := range ports {
		all = append(all, p.Name)
	}
	return all
}
