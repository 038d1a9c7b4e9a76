package check

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
	"github.com/skulk-go/skulk/internal/spell"
)

// symbol is a declared name.
type symbol struct {
	name     *syntax.Ident
	decl     *syntax.Decl
	file     *file
	value    *Expr         // of an input, an action or an enum's value
	typ      *network.Type // of a type
	fn       *Func         // of anything else, once its checking has begun
	checking bool
}

var constants = map[string]Expr{
	"true":   {Type: network.Bool, Value: network.Truth(true)},
	"false":  {Type: network.Bool},
	"none":   {Type: network.Action},
	"shoot":  {Type: network.Action, Value: network.Value{Bits: 1}},
	"crouch": {Type: network.Action, Value: network.Value{Bits: 2}},
	"idle":   {Type: network.Proposal},
}

func (c *checker) declare(f *file) {
	f.values, f.funcs, f.types = map[string]*symbol{}, map[string]*symbol{}, map[string]*symbol{}
	c.declareTypes(f)
	for _, d := range f.Decls {
		s := &symbol{decl: d, file: f}
		switch d.Keyword {
		case "use", "enum", "record":
			continue
		case "input":
			s.value = c.input(f, d)
		case "action":
			s.value = c.action(d.Name)
		}
		if c.claim(f.names(d.IsCalled()), d.Name, s) {
			c.symbols = append(c.symbols, s)
		}
	}
}

// claim gives a name to a symbol, and reports whether it was free.
func (c *checker) claim(names map[string]*symbol, name *syntax.Ident, s *symbol) bool {
	if old := names[name.Name]; old != nil {
		c.problems.Add(name.Pos, "%s is already declared on line %d; rename one", name.Name, old.name.Line())
		return false
	}
	names[name.Name], s.name = s, name
	return true
}

func (f *file) names(called bool) map[string]*symbol {
	if called {
		return f.funcs
	}
	return f.values
}

// input declares an input. Files that declare the same name share it.
func (c *checker) input(f *file, d *syntax.Decl) *Expr {
	t := c.typeIn(f, d.Type)
	if t == network.Proposal {
		c.problems.Add(d.Type.Pos, "an input cannot be a proposal; make it a parameter of the behavior")
	}
	port := c.inputs[d.Name.Name]
	if port == nil {
		port = &network.Port{Name: d.Name.Name, Doc: d.Doc, Type: t}
		c.inputs[port.Name] = port
		c.program.Inputs = append(c.program.Inputs, port)
	} else if port.Type != t && t != nil && port.Type != nil {
		c.problems.Add(d.Type.Pos, "input %s is already declared as %s; use the same type or another name", port.Name, port.Type.Name)
	}
	return &Expr{Op: network.Input, Type: t, Port: port}
}

func (c *checker) action(name *syntax.Ident) *Expr {
	bit := slices.Index(c.program.Actions, name.Name)
	switch {
	case name.Name == "none":
		c.problems.Add(name.Pos, "none is the empty set of actions; choose another name")
	case bit < 0 && len(c.program.Actions) == MaxActions:
		c.problems.Add(name.Pos, "this is more than the limit of %d actions, shoot and crouch included; merge some", MaxActions)
	case bit < 0:
		bit = len(c.program.Actions)
		c.program.Actions = append(c.program.Actions, name.Name)
	}
	return &Expr{Type: network.Action, Value: network.Value{Bits: 1 << max(bit, 0)}}
}

func (b *body) lookup(name *syntax.Ident, called bool) *symbol {
	return b.find(b.file, name, func(f *file) map[string]*symbol { return f.names(called) })
}

// find looks for a declaration in a file itself, then in the author's files that it uses, then in stock ones.
func (c *checker) find(in *file, name *syntax.Ident, names func(*file) map[string]*symbol) (found *symbol) {
	if s := names(in)[name.Name]; s != nil {
		return s
	}
	for _, used := range in.uses {
		switch s := names(used)[name.Name]; {
		case s == nil || s == found:
		case found == nil || found.file.stock && !used.stock:
			found = s
		case !used.stock && (s.value == nil || s.decl.IsType() || s.decl.Keyword != found.decl.Keyword):
			c.problems.Add(name.Pos, "%s is declared in both %s and %s; rename one", name.Name, found.file.Source.Name, used.Source.Name)
		}
	}
	return found
}

// hidesAnother reports whether a declaration's name would mean something without it.
func (s *symbol) hidesAnother() bool {
	name, called := s.decl.Name.Name, s.decl.Keyword != "const"
	_, isBuiltin := builtin(name, false)
	return called && isBuiltin || slices.ContainsFunc(s.file.uses, func(f *file) bool { return f.names(called)[name] != nil })
}

// fieldNames leaves out the parts of parts, such as enemy.age.
func fieldNames(fields []*network.Field) (names []string) {
	for _, f := range fields {
		if !strings.Contains(f.Name, ".") {
			names = append(names, f.Name)
		}
	}
	return names
}

// visible lists, in sorted order, the names that can be called, or else those that can be read.
func (b *body) visible(called bool) []string {
	var names []string
	for _, f := range append([]*file{b.file}, b.file.uses...) {
		names = slices.AppendSeq(names, maps.Keys(f.names(called)))
	}
	if called {
		names = append(names, builtinNames()...)
	} else {
		names = slices.AppendSeq(slices.AppendSeq(names, maps.Keys(constants)), maps.Keys(b.locals))
		names = append(names, fieldNames(network.Senses)...)
	}
	slices.Sort(names)
	return names
}

// unknown reports a name that was not found, with the likeliest remedy.
func (b *body) unknown(id *syntax.Ident, called bool) *Expr {
	if b.problems.Full() {
		return &Expr{}
	}
	name := id.Name
	later := slices.IndexFunc(b.decl.Body, func(s *syntax.Stmt) bool { return s.Kind <= syntax.State && s.Name.Name == name })
	switch {
	case !called && later >= 0:
		return b.fail(id.Pos, "%s is used before line %d gives it a value; a block runs top to bottom, and only state remembers the last tick",
			name, b.decl.Body[later].Pos.Line())
	case !called && slices.ContainsFunc(b.decl.Params, func(p *syntax.Param) bool { return p.Name.Name == name }):
		return b.fail(id.Pos, "a default must be constant, so it cannot read the parameter %s; work it out with let", name)
	case !called && b.decl.Keyword == "behavior" && network.FieldNamed(network.Proposal.Fields, name) != nil:
		return b.fail(id.Pos, "the output %s cannot be read; name its value with let, and use that twice", name)
	case b.findType(b.file, id) != nil && b.findType(b.file, id).Decl != nil:
		return b.fail(id.Pos, "%s is a type; %s", name, valuesOf(b.findType(b.file, id)))
	case !called && slices.Contains(b.visible(true), name):
		return b.fail(id.Pos, "%s has to be called; write %s(…)", name, name)
	}
	remedy := stockRemedy(name, called)
	if remedy == "" && called && slices.Contains(b.visible(false), name) {
		return b.fail(id.Pos, "%s is a value, not a function; leave out the parentheses", name)
	}
	if remedy == "" {
		remedy = b.guess(name, called)
	}
	if called {
		return b.fail(id.Pos, "unknown function or behavior %q; %s", name, remedy)
	}
	return b.fail(id.Pos, "unknown name %q; %s", name, remedy)
}

func (b *body) guess(name string, called bool) string {
	if habit := map[bool]map[string]string{false: valueHabits, true: callHabits}[called][name]; habit != "" {
		return habit
	}
	if nearest := spell.Nearest(name, b.visible(called)); nearest != "" {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	var paths []string
	for _, f := range network.Senses {
		if strings.HasSuffix(f.Name, "."+name) && !called {
			paths = append(paths, f.Name)
		}
	}
	switch {
	case paths != nil:
		return "did you mean " + strings.Join(paths, " or ") + "?"
	case !called && stockRemedy(name, true) != "":
		return stockRemedy(name, true) + ", and call it: " + name + "(…)"
	case called:
		return "declare it with func or behavior"
	}
	return "declare it with let, const, input or action"
}

// stockRemedy names the stock file that declares a name, if one does.
func stockRemedy(name string, called bool) string {
	for _, stock := range StockNames() {
		for _, d := range syntax.Parse(StockSource(stock), new(syntax.Problems)).Decls {
			if d.Keyword != "use" && d.Name.Name == name && called == d.IsCalled() {
				return fmt.Sprintf("add use %q at the top of the file", stock)
			}
		}
	}
	return ""
}
