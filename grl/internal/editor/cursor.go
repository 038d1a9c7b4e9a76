package editor

// A cursor walks the syntax tree to a name, and leads the checker's scope along. Where the name stands decides what
// could be written there. All of that is a completion, and the first that is spelled like the name is its meaning.

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

type cursor struct {
	scope  *check.Scope
	offset int
	locals map[*check.Var]local
	units  units

	name     *syntax.Ident // nil if there is none at the offset
	choices  []Symbol
	declares bool // the name is the author's to choose
}

// local is how a variable was declared.
type local struct {
	name    *syntax.Ident
	keyword string
	param   *syntax.Param
}

func locate(source *syntax.Source, offset int, read func(string) ([]byte, error)) *cursor {
	c := &cursor{scope: check.NewScope(source, read), offset: offset, locals: map[*check.Var]local{}, units: newUnits()}
	if c.scope == nil {
		return c
	}
	for _, d := range slices.Backward(c.scope.File.Decls) {
		if d.Pos.Offset <= offset {
			c.inDecl(d)
			break
		}
	}
	if c.name == nil {
		c.atLooseWord(tokenAt(source, offset))
	}
	return c
}

// atLooseWord handles what even a mending parser made nothing of.
func (c *cursor) atLooseWord(t syntax.Token) {
	switch first, _ := utf8.DecodeRuneInString(t.Text); {
	case first != '_' && !unicode.IsLetter(first):
	case syntax.Pos{Source: c.scope.File.Source, Offset: t.Offset}.Column() == 1:
		c.choices = keywords(syntax.DeclKeywords...)
	default:
		c.choices = keywords(joiningWords...)
	}
}

// at reports whether the cursor is on a name or at its end. If so, it notes what could stand there.
func (c *cursor) at(name *syntax.Ident, choices func() []Symbol) bool {
	if name == nil || name.Name == "" || c.offset < name.Offset || c.offset > name.Offset+len(spelling(name)) {
		return false
	}
	c.name, c.choices = name, choices()
	return true
}

// atNew is at for a name that is being declared.
func (c *cursor) atNew(name *syntax.Ident, choices func() []Symbol) bool {
	c.declares = c.at(name, choices)
	return c.declares
}

func (c *cursor) inDecl(d *syntax.Decl) bool {
	c.scope.Enter(&syntax.Decl{Keyword: d.Keyword, Name: d.Name}) // defaults and ranges do not see the parameters
	if slices.ContainsFunc(d.Params, func(p *syntax.Param) bool { return c.at(p.Type, c.types) || c.inAny(p.Default, p.Low, p.High) }) {
		return true
	}
	switch {
	case d.Keyword == "use":
		return c.at(d.Name, func() []Symbol { return c.files(d.Name.Name) })
	case d.IsType():
		return c.atNew(d.Name, c.types) ||
			slices.ContainsFunc(d.Params, func(p *syntax.Param) bool { return c.atNew(p.Name, func() []Symbol { return c.members(d) }) })
	case d.IsCalled() && c.atNew(d.Name, c.functions), c.atNew(d.Name, c.values), c.at(d.Type, c.types):
		return true
	}
	for i, v := range c.scope.Enter(d) {
		c.locals[v] = local{name: d.Params[i].Name, param: d.Params[i]}
	}
	return slices.ContainsFunc(d.Params, func(p *syntax.Param) bool { return c.atNew(p.Name, c.values) }) ||
		c.in(d.Value) || slices.ContainsFunc(d.Body, func(s *syntax.Stmt) bool { return c.inStmt(d, s) })
}

func (c *cursor) inStmt(d *syntax.Decl, s *syntax.Stmt) bool {
	if word, ok := s.Value.(*syntax.Ident); ok && s.Kind == syntax.Output && s.Name.Name == "" {
		return c.at(word, func() []Symbol { return c.openings(d, word) })
	}
	if s.Kind == syntax.Output && c.at(s.Name, c.outputs) || s.Kind == syntax.Assign && c.at(s.Name, c.values) ||
		c.at(s.Type, c.types) || c.inAny(s.Value, s.Until, s.For) {
		return true
	}
	checked := c.scope.Pass(s)
	if checked == nil {
		return false
	}
	c.units.note(checked)
	if s.Kind != syntax.Assign {
		c.locals[checked.Var] = local{name: s.Name, keyword: map[syntax.StmtKind]string{syntax.Let: "let ", syntax.State: "state "}[s.Kind]}
	}
	return c.atNew(s.Name, c.values)
}

func (c *cursor) inAny(xs ...syntax.Expr) bool { return slices.ContainsFunc(xs, c.in) }

func (c *cursor) in(x syntax.Expr) bool {
	switch x := x.(type) {
	case *syntax.Ident:
		return c.at(x, func() []Symbol { return slices.Concat(c.values(), c.functions(), keywords(joiningWords...)) })
	case *syntax.Paren:
		return c.in(x.X)
	case *syntax.Unary:
		return c.in(x.X)
	case *syntax.Binary:
		return c.inAny(x.X, x.Y)
	case *syntax.If:
		return c.inAny(x.Cond, x.Then, x.Else)
	case *syntax.Index:
		return c.inAny(x.X, x.At)
	case *syntax.Select:
		return c.in(x.X) || c.at(x.Field, func() []Symbol { return c.fields(c.scope.Value(x.X).Type) })
	case *syntax.Call:
		return c.at(x.Func, c.functions) || c.inArgs(x.Args, func() []Symbol { return c.labels(x.Func.Name) })
	case *syntax.Loop:
		return c.inLoop(x)
	}
	return false
}

func (c *cursor) inArgs(args []syntax.Arg, labels func() []Symbol) bool {
	for i, arg := range args {
		if c.at(arg.Name, labels) {
			c.choices = unused(c.choices, args, i)
			return true
		}
		if c.in(arg.Value) {
			if arg.Name == nil && arg.Value == syntax.Expr(c.name) { // it may yet become a label
				c.choices = append(c.choices, unused(labels(), args, i)...)
			}
			return true
		}
	}
	return false
}

// unused leaves out the labels that arguments other than one have taken, by name or by position.
func unused(labels []Symbol, args []syntax.Arg, but int) (free []Symbol) {
	for place, label := range labels {
		byPosition := place < but && args[place].Name == nil && !strings.HasPrefix(label.Signature, optionPrefix)
		byName := slices.ContainsFunc(args, func(arg syntax.Arg) bool {
			return arg.Name != nil && arg.Name != args[but].Name && arg.Name.Name == label.Name
		})
		if !byPosition && !byName {
			free = append(free, label)
		}
	}
	return free
}

func (c *cursor) inLoop(x *syntax.Loop) bool {
	if c.at(x.Func, loops) || c.inAny(x.List, x.Else) || c.inArgs(x.Options, func() []Symbol { return options(x.Func.Name) }) {
		return true
	}
	element, leave := c.scope.EnterLoop(x)
	defer leave()
	c.locals[element] = local{name: x.Var}
	return c.atNew(x.Var, c.values) || c.inAny(x.Value, x.Filter, x.Score)
}
