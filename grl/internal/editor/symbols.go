package editor

// These describe each sort of thing that has a name.

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

func (c *cursor) span(name *syntax.Ident) Span {
	span := spanOf(name.Pos, spelling(name))
	span.Stock = c.scope.IsStock(name.Source)
	return span
}

func (c *cursor) value(name string) Symbol {
	e := c.scope.Value(&syntax.Ident{Name: name})
	if e.Var != nil {
		return c.variable(e.Var, c.locals[e.Var])
	}
	d := c.scope.Declared(name, false)
	switch {
	case d == nil && e.Field != nil:
		return sense(e.Field)
	case d == nil:
		return Symbol{Name: name, Kind: Constant, Signature: typed(name, e.Type), Doc: meanings[name]}
	}
	s := Symbol{Name: name, Kind: Constant, Signature: d.Keyword + " " + typed(name, e.Type), Doc: d.Doc, Declared: c.span(d.Name)}
	switch d.Keyword {
	case "input":
		s.Kind = Variable
	case "action":
		s.Signature = "action " + name
	case "enum":
		s.Signature, s.Doc = typed(name, e.Type), member(d.Decl, name).Doc
	case "const":
		s.Signature, s.Doc = s.Signature+" = "+d.Written, paragraphs(unitNames[c.units.of(e)], d.Doc)
	}
	return s
}

func (c *cursor) variable(v *check.Var, how local) Symbol {
	s := Symbol{Name: v.Name, Kind: Variable, Signature: how.keyword + typed(v.Name, v.Type), Declared: c.span(how.name)}
	s.Doc = paragraphs(unitNames[c.units.ofVar(v)], v.Doc)
	if how.param != nil {
		s.Signature = parameter(v, how.param)
	}
	return s
}

func parameter(v *check.Var, p *syntax.Param) string {
	text := typed(v.Name, v.Type)
	if p.Default != nil {
		text += " = " + p.Written
	}
	if p.Range != "" {
		text += " in " + p.Range
	}
	return text
}

func (c *cursor) function(name string) Symbol {
	d := c.scope.Declared(name, true)
	if d == nil {
		return builtin(name)
	}
	params := make([]string, len(d.Params))
	for i, p := range d.Params {
		params[i] = parameter(d.Func.Params[i], p)
	}
	s := Symbol{Name: name, Kind: Function, Signature: d.Keyword + " " + name + "(" + strings.Join(params, ", ") + ")", Doc: d.Doc, Declared: c.span(d.Name)}
	if d.Resumes {
		s.Signature += " resumes"
	} else if !d.Proposes() {
		s.Signature = typed(s.Signature, d.Func.Result.Type)
	}
	return s
}

// builtin shows each form of one. The row of an arbiter lists only its options, and that of a loop only its value.
func builtin(name string) Symbol {
	var forms []string
	for _, op := range network.Named(name) {
		form := op.Row().Signature
		if op.IsArbiter() {
			form = strings.Replace(strings.Replace(form, "(", "(…proposal, ", 1), ", )", ")", 1)
		} else if op.HasFor() {
			form = strings.Replace(form, ")", " for x in list …)", 1)
		}
		forms = append(forms, form)
	}
	return Symbol{Name: name, Kind: Function, Signature: strings.Join(forms, "\n"), Doc: meanings[name+"()"]}
}

func sense(f *network.Field) Symbol {
	s := Symbol{Name: f.Name, Kind: Field, Signature: typed(f.Name, f.Type), Doc: paragraphs(quantity(f), meanings[f.Name])}
	if f.Type.Kind == network.Record {
		s.Signature = f.Name + " " + braced(f.Type)
	}
	return s
}

func (c *cursor) field(of *network.Type, f *network.Field) Symbol {
	path := of.Name + "." + f.Name
	s := Symbol{Name: f.Name, Kind: Field, Signature: typed(path, f.Type), Doc: paragraphs(quantity(f), meanings[path])}
	if of.Decl != nil {
		s.Doc, s.Declared = f.Doc, c.span(member(of.Decl, f.Name).Name)
	}
	return s
}

// quantity tells the unit and the range of a built-in field.
func quantity(f *network.Field) string {
	switch unit := unitNames[f.Unit]; {
	case f.Type != network.Float || math.IsInf(f.Range.Low, 0):
		return unit
	case math.IsInf(f.Range.High, 0):
		return strings.TrimSpace(fmt.Sprintf("%s At least %v.", unit, f.Range.Low))
	default:
		return strings.TrimSpace(fmt.Sprintf("%s From %v to %v.", unit, f.Range.Low, f.Range.High))
	}
}

func (c *cursor) typeName(t *network.Type) Symbol {
	s := Symbol{Name: t.Name, Kind: Type, Signature: t.Name}
	if t.Kind == network.List {
		t = t.Of
	}
	if t.Decl != nil {
		s.Signature, s.Doc, s.Declared = t.Decl.Keyword+" "+t.Name, t.Decl.Doc, c.span(t.Decl.Name)
	}
	if t.Fields != nil || t.Values != nil {
		s.Signature += " " + braced(t)
	}
	return s
}

// braced lists the values or the fields of a type.
func braced(t *network.Type) string {
	members := slices.Clone(t.Values)
	for _, f := range t.Fields {
		members = append(members, typed(f.Name, f.Type))
	}
	return "{ " + strings.Join(members, ", ") + " }"
}

// file has as its comment the one that heads it.
func (c *cursor) file(name string, f *syntax.File) Symbol {
	s := Symbol{Name: name, Kind: Module, Signature: `use "` + name + `"`, Declared: c.span(&syntax.Ident{Pos: syntax.Pos{Source: f.Source}})}
	for i, comment := range f.Comments {
		if text, ok := strings.CutPrefix(comment.Text, "//"); ok && comment.Pos.Line() == i+1 && comment.Pos.Column() == 1 {
			s.Doc = syntax.JoinDocs(s.Doc, strings.TrimSpace(text))
		}
	}
	return s
}

func member(d *syntax.Decl, name string) *syntax.Param {
	return d.Params[slices.IndexFunc(d.Params, func(p *syntax.Param) bool { return p.Name.Name == name })]
}

// typed leaves out a type that a mistake has made unknown.
func typed(name string, t *network.Type) string {
	if t == nil {
		return name
	}
	return name + " " + t.Name
}

func paragraphs(first, second string) string { return strings.TrimSpace(first + "\n\n" + second) }
