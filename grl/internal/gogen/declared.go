package gogen

import (
	"strings"

	"github.com/skulk-go/skulk/grl/internal/network"
)

// declared holds the Go names of enums and records. Those of a file that this one uses start with this one's name,
// since the other may be compiled into the same package.
type declared struct {
	named     map[*network.Type]*goNames
	unwritten []*network.Type
}

type goNames struct {
	name   string
	values []string // of an enum
	table  string   // the variable that lists their names in the language
}

func (f *goFile) declareTypes(own []*network.Type) {
	f.types.named = map[*network.Type]*goNames{}
	for _, t := range own {
		f.nameType(t, "")
	}
	f.writeTypes()
}

func (f *goFile) nameType(t *network.Type, prefix string) {
	names := &goNames{name: f.exports.claim(exported(prefix + t.Name))}
	for _, value := range t.Values {
		names.values = append(names.values, f.exports.claim(exported(prefix+value), names.name+exported(value)))
	}
	if t.Values != nil {
		names.table = f.globals.claim(f.prefix + unexported(t.Name+"_names"))
	}
	f.types.named[t], f.types.unwritten = names, append(f.types.unwritten, t)
}

func (f *goFile) namesOf(t *network.Type) *goNames {
	if f.types.named[t] == nil {
		f.nameType(t, f.prefix)
	}
	return f.types.named[t]
}

// typeName spells the type in which Propose holds a value.
func (f *goFile) typeName(t *network.Type) string {
	switch {
	case t.Decl != nil:
		return f.namesOf(t).name
	case t.Kind == network.List && t.Of.Decl != nil:
		return "[]" + f.typeName(t.Of)
	}
	return t.Go.String()
}

// writeTypes writes those that have been named since it last ran.
func (f *goFile) writeTypes() {
	for len(f.types.unwritten) > 0 {
		t := f.types.unwritten[0]
		f.types.unwritten = f.types.unwritten[1:]
		names := f.namesOf(t)
		f.heading(names.name, t.Decl.Keyword, t.Name, t.Decl.Doc)
		if t.Values != nil {
			f.enum(t, names)
			continue
		}
		f.printf("type %s struct {", names.name)
		for _, field := range t.Fields {
			f.field(field.Go, tagged(f.apiType(field.Type), field.Tag()), field.Doc)
		}
		f.printf("}")
	}
}

func (f *goFile) enum(t *network.Type, names *goNames) {
	f.printf("type %s int\n\n// The values of %[1]s.\nconst (", names.name)
	for i, name := range names.values {
		first := ""
		if i == 0 {
			first = names.name + " = iota"
		}
		f.field(name, first, t.Decl.Params[i].Doc)
	}
	f.printf(")\n\nvar %s = []string{\"%s\"}", names.table, strings.Join(t.Values, `", "`))
	f.printf("\n// String returns the value's name in the behavior language.")
	f.printf("func (v %s) String() string { return wiring.EnumName(int(v), %s) }", names.name, names.table)
}
