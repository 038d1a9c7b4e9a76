package grl

import (
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/skulk-go/skulk/behaviors/settings"
)

// Files returns the paths of the instance's own file and of those that it uses, but for stock ones. Its own comes first.
func (b *Instance) Files() []string {
	p := b.network.program
	return append([]string{p.path}, slices.DeleteFunc(slices.Sorted(maps.Keys(p.files)), func(path string) bool { return path == p.path })...)
}

// Reload makes the instance run the behavior of the same name in another program, from the next tick on. It keeps its
// state by name, its inputs, the variables that [Input] gave out, and each parameter that was not at its default.
// After an error it is unchanged.
func (b *Instance) Reload(program *Program) error {
	n, err := program.sharedNetwork(b.network.Name())
	if err != nil {
		return err
	}
	next, old := &Instance{network: n, machine: n.compiled.New(), lent: b.lent}, b.network.compiled.New()
	for i, port := range n.params {
		if was, to, kept := match(b.network.params, port, b.machine.Param, next.machine.Param(i)); kept {
			if b.network.flat.Params[was].Default == nil || !reflect.DeepEqual(b.machine.Param(was).Interface(), old.Param(was).Interface()) {
				to.Set(b.machine.Param(was))
				continue
			}
		}
		if n.flat.Params[i].Default == nil {
			return next.ParamTable().Missing(i)
		}
	}
	for i, port := range n.inputs {
		was, to, kept := match(b.network.inputs, port, b.input, next.machine.Input(i))
		switch variable, lent := b.lent[port.Name]; {
		case lent:
			if to, kept = viewAs(next.machine.Input(i), variable.Type()); !kept {
				return fmt.Errorf("%s: the input %s has another type than the game's variable for it; start the game again", program.path, port.Name)
			}
			next.links = append(next.links, [2]reflect.Value{variable, to})
		case kept:
			to.Set(b.input(was))
		}
	}
	if state, err := b.MarshalBinary(); err == nil {
		_ = next.UnmarshalBinary(state) // at worst it starts afresh
	}
	*b = *next
	return nil
}

// match finds a port among those of before, and gives its new variable under the old one's type, if the values mean the same.
func match(before []settings.Port, port settings.Port, old func(int) reflect.Value, variable reflect.Value) (was int, _ reflect.Value, ok bool) {
	was = slices.IndexFunc(before, func(p settings.Port) bool { return p.Name == port.Name && slices.Equal(p.Values, port.Values) })
	if was >= 0 {
		variable, ok = viewAs(variable, old(was).Type())
	}
	return was, variable, ok
}
