package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
	"github.com/skulk-go/skulk/internal/spell"
)

// declareTypes takes a file's enums first, since its records may hold them.
func (c *checker) declareTypes(f *file) {
	for _, keyword := range []string{"enum", "record"} {
		for _, d := range f.Decls {
			if d.Keyword == keyword {
				c.declareType(f, d)
			}
		}
	}
}

func (c *checker) declareType(f *file, d *syntax.Decl) {
	s := &symbol{decl: d, file: f}
	switch builtin := network.TypeNamed(d.Name.Name); {
	case builtin != nil && builtin.Kind != network.Record:
		c.problems.Add(d.Name.Pos, "%s is a built-in type; choose another name", d.Name.Name)
	case len(d.Params) == 0:
		c.problems.Add(d.Name.Pos, "%s is empty; write as in enum mood { calm, wary } or record pickup { at vec }", d.Name.Name)
	case len(d.Params) > MaxMembers:
		c.problems.Add(d.Name.Pos, "%s has more than the limit of %d members; split it", d.Name.Name, MaxMembers)
	case d.Keyword == "record":
		s.typ = c.record(f, d)
	default:
		s.typ = network.NewEnum(d)
		for i, p := range d.Params {
			c.claim(f.values, p.Name, &symbol{decl: d, file: f, value: &Expr{Type: s.typ, Value: network.Number(float64(i))}})
		}
	}
	c.claim(f.types, d.Name, s)
}

// record returns nil if a field is wrong.
func (c *checker) record(f *file, d *syntax.Decl) *network.Type {
	before, fields := len(c.problems), map[string]*symbol{}
	for _, p := range d.Params {
		c.claim(fields, p.Name, &symbol{})
	}
	types := make([]*network.Type, len(d.Params))
	var shared *syntax.Ident // in "x, y float", x takes the type of y
	for i, p := range slices.Backward(d.Params) {
		if p.Type != nil || shared != nil && shared.Line() != p.Name.Line() {
			shared = p.Type
		}
		const plain = "a record holds only bools, floats, vecs, texts, actions and enums"
		if shared == nil {
			c.problems.Add(p.Name.Pos, "field %s needs a type, as in %[1]s float", p.Name.Name)
		} else if slices.ContainsFunc(f.Decls, func(d *syntax.Decl) bool { return d.Keyword == "record" && d.Name.Name == shared.Name }) {
			c.problems.Add(shared.Pos, "%s; list the fields of %s here", plain, shared.Name)
		} else if types[i] = c.typeIn(f, shared); types[i] != nil && types[i].Kind != network.Plain {
			c.problems.Add(shared.Pos, "%s; make %s an input of its own", plain, p.Name.Name)
		}
	}
	if len(c.problems) > before || slices.Contains(types, nil) {
		return nil
	}
	return network.NewRecord(d, types)
}

// findType returns the type that a name stands for in a file, or nil.
func (c *checker) findType(in *file, name *syntax.Ident) *network.Type {
	t, _ := c.resolveType(in, name)
	return t
}

// resolveType gives nil for a declared type that has a mistake in it.
func (c *checker) resolveType(in *file, name *syntax.Ident) (_ *network.Type, known bool) {
	element, isList := strings.CutPrefix(name.Name, "[]")
	switch s := c.find(in, &syntax.Ident{Pos: name.Pos, Name: element}, func(f *file) map[string]*symbol { return f.types }); {
	case s == nil:
		return network.TypeNamed(name.Name), network.TypeNamed(name.Name) != nil
	case !isList || s.typ == nil:
		return s.typ, true
	default:
		if c.lists[s.typ] == nil {
			c.lists[s.typ] = network.NewList(s.typ)
		}
		return c.lists[s.typ], true
	}
}

func (b *body) typeNamed(name *syntax.Ident) *network.Type { return b.typeIn(b.file, name) }

func (c *checker) typeIn(f *file, name *syntax.Ident) *network.Type {
	t, known := c.resolveType(f, name)
	if known {
		return t
	}
	remedy := typeHabits[name.Name]
	if remedy == "" {
		remedy = spell.Remedy(name.Name, f.typeNames())
	}
	c.problems.Add(name.Pos, "unknown type %q; %s", name.Name, remedy)
	return nil
}

// typeNames lists the types that a file can name.
func (f *file) typeNames() (names []string) {
	for _, t := range network.Types {
		names = append(names, t.Name)
	}
	for _, f := range append([]*file{f}, f.uses...) {
		for _, own := range slices.Sorted(maps.Keys(f.types)) {
			names = append(names, own, "[]"+own)
		}
	}
	return names
}

// valuesOf tells where the values of a declared type come from.
func valuesOf(t *network.Type) string {
	if t.Values == nil {
		return "its values come from the game, as an input or a parameter"
	}
	return "its values go by their bare names: " + strings.Join(t.Values, ", ")
}
