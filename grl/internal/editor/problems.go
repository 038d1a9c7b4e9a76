package editor

import (
	"fmt"
	"path/filepath"
	"slices"

	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/flatten"
	"github.com/skulk-go/skulk/grl/internal/syntax"
	"github.com/skulk-go/skulk/grl/internal/warn"
)

// Problem is a mistake or a warning.
type Problem struct {
	Span    Span // in the file itself; for a mistake in another, the use that leads there
	Cause   Span // the place in that other file, or zero
	Message string
	Warning bool
}

// Problems lists what grlc check reports.
func (f File) Problems() (all []Problem) {
	source := f.source()
	program, problems := check.File(source, f.Read)
	if problems == nil {
		problems = warn.Program(program, flatten.Public(program))
	}
	var scope *check.Scope
	for _, p := range problems {
		at := spanOf(p.Pos, tokenAt(p.Pos.Source, p.Pos.Offset).Text)
		if p.Pos.Source == source {
			all = append(all, Problem{Span: at, Message: p.Message, Warning: program != nil})
			continue
		}
		if scope == nil {
			scope = check.NewScope(source, f.Read)
		}
		use, stock := useOf(scope, at.Path)
		at.Stock = stock
		all = append(all, Problem{Span: use, Cause: at, Message: fmt.Sprintf("%s:%d:%d: %s", filepath.Base(at.Path), at.Line, at.Column, p.Message)})
	}
	return all
}

// useOf finds the use that leads to a file. That of the stock signals is not written, so the file's start stands for it.
func useOf(scope *check.Scope, path string) (_ Span, stock bool) {
	for _, d := range scope.File.Decls {
		if d.Keyword != "use" {
			continue
		}
		used := scope.Used(d.Name.Name)
		if i := slices.IndexFunc(used, func(f *syntax.File) bool { return f.Source.Name == path }); i >= 0 {
			return spanOf(d.Name.Pos, spelling(d.Name)), scope.IsStock(used[i].Source)
		}
	}
	return spanOf(syntax.Pos{Source: scope.File.Source}, ""), true
}
