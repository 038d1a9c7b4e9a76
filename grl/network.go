package grl

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/skulk-go/skulk/behaviors"
	"github.com/skulk-go/skulk/behaviors/settings"
	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/flatten"
	"github.com/skulk-go/skulk/grl/internal/interp"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/witness"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/perception"
)

// Network is one behavior of a program, ready for the interpreter. It never changes, so any number of agents and
// goroutines may share it.
type Network struct {
	program        *Program
	flat           *network.Network
	compiled       *interp.Program
	params, inputs []settings.Port
	subject        func() (*witness.Subject, error) // made when first asked for
}

// Port describes a parameter or an input.
type Port struct {
	Name    string
	Type    reflect.Type      // that of its field in generated Go
	Tag     reflect.StructTag // that of the field: its range, its unit and the names of its enum's values
	Default any               // zero for an input, and nil for a parameter that must be given
}

// Network prepares a behavior of the file to be run with no Go toolchain. An empty name stands for the only one of
// [Program.Behaviors] that no other calls.
func (p *Program) Network(behavior string) (*Network, error) {
	fn, err := p.find(behavior)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.path, err)
	}
	flat := flatten.Behavior(p.checked, fn)
	compiled, err := interp.Compile(flat)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.path, err)
	}
	subject := sync.OnceValues(func() (*witness.Subject, error) { return witness.NewSubject(p.checked, fn) })
	n := &Network{program: p, flat: flat, compiled: compiled, subject: subject}
	n.params, n.inputs = n.settable(n.Params()), n.settable(n.Inputs())
	return n, nil
}

func (p *Program) find(name string) (*check.Func, error) {
	public := p.Behaviors()
	if name == "" && public != nil {
		roots := p.uncalled()
		if len(roots) > 1 {
			return nil, fmt.Errorf("there is more than one behavior to run; name one of %s", strings.Join(roots, ", "))
		}
		name = roots[0]
	}
	for _, fn := range p.checked.Behaviors {
		if fn.Decl.Name.Name == name {
			return fn, nil
		}
	}
	if public == nil {
		return nil, errors.New("there is no behavior to run; declare one whose name does not start with _")
	}
	return nil, fmt.Errorf("there is no behavior %q; %s", name, spell.Remedy(name, public))
}

// uncalled names the public behaviors that no other one calls, however indirectly.
func (p *Program) uncalled() (names []string) {
	called := map[*check.Func]bool{}
	var visitFunc func(*check.Func)
	var visit func(*check.Expr)
	visitFunc = func(fn *check.Func) {
		for _, s := range fn.Body {
			visit(s.Value)
		}
		visit(fn.Result)
	}
	visit = func(e *check.Expr) {
		if e.Func != nil && !called[e.Func] {
			called[e.Func] = true
			visitFunc(e.Func)
		}
		for _, arg := range e.Args {
			visit(arg)
		}
	}
	public := slices.DeleteFunc(slices.Clone(p.checked.Behaviors), func(fn *check.Func) bool { return check.IsHelper(fn.Decl.Name.Name) })
	for _, fn := range public {
		visitFunc(fn)
	}
	for _, fn := range public {
		if !called[fn] {
			names = append(names, fn.Decl.Name.Name)
		}
	}
	return names
}

// Name is the name of the behavior.
func (n *Network) Name() string { return n.flat.Name }

// Params lists the behavior's parameters, in order.
func (n *Network) Params() []Port {
	ports := describePorts(n.flat.Params, n.compiled.New().Param)
	for i, port := range n.flat.Params {
		if port.Default == nil {
			ports[i].Default = nil
		} else if port.Type == network.Proposal {
			ports[i].Default = idle{}
		}
	}
	return ports
}

// idle describes the default of a proposal, because nil would say that there is none.
type idle struct{}

func (idle) Propose(*perception.Percept) behaviors.Proposal { return behaviors.Proposal{} }

// Inputs lists the program's inputs.
func (n *Network) Inputs() []Port { return describePorts(n.flat.Inputs, n.compiled.New().Input) }

// ParseActions reads names of the program's actions that are joined with + or |. The empty set is "none" or nothing.
func (n *Network) ParseActions(text string) (set behaviors.Action, _ error) {
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '+' || r == '|' || r == ' ' }) {
		if name == "none" {
			continue
		}
		if !slices.Contains(n.flat.Actions, name) {
			return 0, fmt.Errorf("there is no action %q; %s", name, spell.Remedy(name, n.flat.Actions))
		}
		action, err := behaviors.NewAction(name)
		if err != nil {
			return 0, err
		}
		set |= action
	}
	return set, nil
}

func describePorts(of []*network.Port, field func(int) reflect.Value) (ports []Port) {
	for i, port := range of {
		ports = append(ports, Port{port.Name, field(i).Type(), port.Tag(), field(i).Interface()})
	}
	return ports
}

// Settings tells what each parameter and each input takes when it is set by name.
func (n *Network) Settings() (params, inputs []settings.Port) {
	return slices.Clone(n.params), slices.Clone(n.inputs)
}

func (n *Network) settable(of []Port) []settings.Port {
	ports := make([]settings.Port, len(of))
	for i, port := range of {
		ports[i] = settings.NewPort(port.Name, port.Type, port.Tag)
		ports[i].ParseActions = n.ParseActions
	}
	return ports
}
