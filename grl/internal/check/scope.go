package check

import (
	"path/filepath"
	"slices"

	"github.com/skulk-go/skulk/grl/internal/network"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// Scope is the checker in the hands of an editor, which leads it to one place in a file and asks what names mean
// there. It goes on past every mistake and reports none.
type Scope struct {
	File   *syntax.File
	loader *loader
	at     body
}

// Declaration is what a name outside any block stands for.
type Declaration struct {
	*syntax.Decl
	Name *syntax.Ident // that of the Decl, or of one of an enum's values
	Func *Func         // of a const, a func, a behavior or a plan
}

// NewScope returns the scope at the top of a file, or nil if the file is too large.
func NewScope(source *syntax.Source, read func(path string) ([]byte, error)) *Scope {
	c := newChecker()
	c.problems = make(syntax.Problems, syntax.MaxProblems) // with no room for more, a call keeps its type despite a bad argument
	l := &loader{stock: Shipped(), read: read, parse: syntax.Mend, problems: &c.problems, byName: map[string]*file{}}
	root := l.loadOwn(filepath.Clean(source.Name), source, syntax.Pos{Source: source})
	if root == nil {
		return nil
	}
	for _, f := range l.files {
		c.declare(f)
	}
	top := &symbol{file: root, fn: &Func{}}
	return &Scope{File: root.File, loader: l, at: body{checker: c, symbol: top, locals: map[string]*Var{}}}
}

// Enter brings in the parameters of a declaration, and returns them.
func (s *Scope) Enter(d *syntax.Decl) []*Var {
	s.at.decl = d
	s.at.params()
	return s.at.fn.Params
}

// Pass goes past a let, a state or an assignment. It returns nil for any other statement.
func (s *Scope) Pass(stmt *syntax.Stmt) *Stmt {
	before := len(s.at.fn.Body)
	if stmt.Kind <= syntax.Assign {
		s.at.statement(stmt)
	}
	if len(s.at.fn.Body) == before {
		return nil
	}
	return s.at.fn.Body[before]
}

// EnterLoop brings in the element of a loop, until leave is called.
func (s *Scope) EnterLoop(x *syntax.Loop) (element *Var, leave func()) {
	return s.at.element(x.Var, s.at.list(x.List))
}

// Value checks an expression, or a part of the percept such as self.
func (s *Scope) Value(x syntax.Expr) *Expr { return s.at.owner(x) }

// Names lists, in sorted order, the names that can be called, or else those that can be read.
func (s *Scope) Names(called bool) []string { return slices.Compact(s.at.visible(called)) }

// Declared returns the declaration of a name that is called, or else read. It is nil for a built-in one.
func (s *Scope) Declared(name string, called bool) *Declaration {
	found := s.at.lookup(&syntax.Ident{Name: name}, called)
	if found == nil {
		return nil
	}
	d := &Declaration{Decl: found.decl, Name: found.name}
	if found.value == nil {
		d.Func = s.at.function(found, found.name.Pos)
	}
	return d
}

// Types lists those that can be named.
func (s *Scope) Types() (types []*network.Type) {
	for _, name := range s.at.file.typeNames() {
		if t := s.at.findType(s.at.file, &syntax.Ident{Name: name}); t != nil && !slices.Contains(types, t) {
			types = append(types, t)
		}
	}
	return types
}

// Used returns the file that a use names, followed by all that it uses in turn. It is nil if there is no such file.
func (s *Scope) Used(name string) (used []*syntax.File) {
	var add func(f *file)
	add = func(f *file) {
		if f != nil && !slices.Contains(used, f.File) {
			used = append(used, f.File)
			for _, next := range f.uses {
				add(next)
			}
		}
	}
	add(s.loader.use(s.at.file, &syntax.Ident{Name: name}))
	return used
}

// IsStock reports whether a source is that of a stock file.
func (s *Scope) IsStock(source *syntax.Source) bool {
	return slices.ContainsFunc(s.loader.files, func(f *file) bool { return f.Source == source && f.stock })
}
