package scenario

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/settings"
	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/sim2d"
)

// library compiles each .grl file of a scenario, and each behavior in it, once.
type library struct {
	fsys     fs.FS
	programs map[string]*grl.Program
	networks map[[2]string]*grl.Network // by file and behavior
}

func newLibrary(fsys fs.FS) *library {
	return &library{fsys, map[string]*grl.Program{}, map[[2]string]*grl.Network{}}
}

func (l *library) load(entry *agent) (*grl.Program, error) {
	source, err := files.Read(l.fsys, entry.File, files.MaxSourceBytes)
	if err != nil {
		return nil, entry.Errorf("kind", "%w", err)
	}
	return grl.LoadWith(entry.File, func(path string) ([]byte, error) { // its errors have places of their own
		if path == entry.File {
			return source, nil
		}
		used, err := files.Read(l.fsys, filepath.ToSlash(path), files.MaxSourceBytes)
		return used, cmp.Or(errors.Unwrap(err), err) // the compiler names the file
	})
}

func (l *library) program(entry *agent) (_ *grl.Program, err error) {
	if l.programs[entry.File] == nil {
		l.programs[entry.File], err = l.load(entry)
	}
	return l.programs[entry.File], err
}

func (l *library) network(entry *agent) (*grl.Network, error) {
	program, err := l.program(entry)
	if err != nil {
		return nil, err
	}
	key := [2]string{entry.File, entry.Behavior}
	if l.networks[key] == nil {
		switch l.networks[key], err = program.Network(entry.Behavior); {
		case err == nil:
		case entry.has("behavior"):
			return nil, entry.Errorf("behavior", "%w", err)
		case len(program.Behaviors()) > 1:
			return nil, entry.Errorf("kind", `%w with "behavior:"`, err)
		default:
			return nil, entry.Errorf("kind", "%w", err)
		}
	}
	return l.networks[key], nil
}

// kind returns the kind whose agents run an entry's .grl file in the interpreter.
func (l *library) kind(entry *agent) (sim2d.Kind, error) {
	network, err := l.network(entry)
	if err != nil {
		return sim2d.Kind{}, err
	}
	given := map[string]map[string]any{settings.Params: entry.Params, settings.Inputs: entry.Inputs}
	keys := map[string]map[string]any{settings.Params: {}, settings.Inputs: {}}
	for _, own := range []struct {
		key   string
		value any
	}{{"route", entry.Route}, {"loop", entry.Loop}} {
		if !entry.has(own.key) {
			continue
		}
		switch group := groupOf(network, own.key); {
		case group == "":
			return sim2d.Kind{}, entry.Errorf(own.key, "%s has no parameter or input named %s; declare one, or remove the key", network.Name(), own.key)
		case given[group][own.key] != nil:
			return sim2d.Kind{}, entry.Errorf(own.key, "%s is also among the %s; give it once", own.key, group)
		default:
			keys[group][own.key] = own.value
		}
	}
	kind := sim2d.Thinking(func(spec sim2d.Spec) (behaviors.Behavior, error) {
		return instantiate(network, merged(spec.Params, keys[settings.Params]), merged(spec.Inputs, keys[settings.Inputs]))
	})
	kind.Params, kind.Inputs = network.Settings()
	return kind, nil
}

// groupOf tells whether a name is among a network's parameters, its inputs or neither.
func groupOf(network *grl.Network, name string) string {
	switch named := func(port grl.Port) bool { return port.Name == name }; {
	case slices.ContainsFunc(network.Params(), named):
		return settings.Params
	case slices.ContainsFunc(network.Inputs(), named):
		return settings.Inputs
	}
	return ""
}

func instantiate(network *grl.Network, params, inputs map[string]any) (*grl.Instance, error) {
	brain, err := network.New(params)
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		if err == nil {
			err = brain.SetInput(name, inputs[name])
		}
	}
	return brain, err
}
