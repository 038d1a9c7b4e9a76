// Package editor answers what a text editor asks about a .grl file: what is wrong with it, what a name means, and
// what can be written at a place. The file may be half typed. The command grlc lsp is built on it.
//
// Lines and columns count from 1, and columns count characters, as in the errors of package grl. A place beyond the end
// of its line or of the file is taken to be at that end.
package editor

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// File is a file as the editor has it.
type File struct {
	Path string
	Text string
	Read func(path string) ([]byte, error) // gives each file of the author's that it uses
}

// Span is a part of one line.
type Span struct {
	Path                 string
	Stock                bool // Path ends in the name of one of std.Files
	Line, Column, Length int
}

// Symbol is what a name stands for.
type Symbol struct {
	Name      string
	Kind      Kind
	Signature string // with its type, default and range, as in "memory float = 2s in 0s..60s"
	Doc       string // its unit and its comment, in Markdown
	Declared  Span   // zero if it is built in
}

// Kind is a sort of symbol.
type Kind int

// The kinds, with those first that are likeliest to be wanted.
const (
	Label    Kind = iota // the name of an argument or an output, which a colon follows
	Variable             // a parameter, a let, a state, a loop's element or an input
	Field                // or a part of the percept
	Constant             // or an action, or an enum's value
	Function             // or a behavior, a plan or an arbiter
	Type
	Module // a file
	Keyword
)

// Describe returns the meaning of the name at a place, and where that name stands.
func (f File) Describe(line, column int) (_ Symbol, _ Span, ok bool) {
	source := f.source()
	c := locate(source, offsetOf(source, line, column), f.Read)
	if c.name != nil {
		for _, s := range c.choices {
			if s.Name == c.name.Name && s.Kind != Keyword {
				return s, c.span(c.name), true
			}
		}
	}
	return Symbol{}, Span{}, false
}

// Complete lists what can be written at a place, by kind. It leaves it to the editor to match what has been typed.
func (f File) Complete(line, column int) []Symbol {
	source := f.source()
	offset := offsetOf(source, line, column)
	// With one more letter there is a name at the place, even if none was begun, and it is no keyword.
	f.Text = source.Text[:offset] + "_" + source.Text[offset:]
	c := locate(f.source(), offset, f.Read)
	if c.declares {
		return nil
	}
	choices := slices.DeleteFunc(c.choices, func(s Symbol) bool {
		return s.Name == "" || strings.HasPrefix(s.Name, "[]") || check.IsHelper(s.Name) && (s.Declared.Stock || s.Declared == Span{})
	})
	slices.SortStableFunc(choices, func(a, b Symbol) int { return cmp.Compare(a.Kind, b.Kind) })
	return choices
}

func (f File) source() *syntax.Source { return syntax.NewSource(f.Path, []byte(f.Text)) }

func offsetOf(source *syntax.Source, line, column int) (offset int) {
	for text := range strings.Lines(source.Text) {
		if line--; line > 0 {
			offset += len(text)
			continue
		}
		text = strings.TrimSuffix(text, "\n")
		for i := range text {
			if column--; column <= 0 {
				return offset + i
			}
		}
		return offset + len(text)
	}
	return offset
}

// tokenAt returns the token that an offset is in, or one with no text.
func tokenAt(source *syntax.Source, offset int) syntax.Token {
	for _, t := range syntax.Tokens(source) {
		if t.Offset <= offset && offset < t.Offset+len(t.Text) {
			return t
		}
	}
	return syntax.Token{Offset: offset}
}

func spanOf(pos syntax.Pos, text string) Span {
	text, _, _ = strings.Cut(text, "\n")
	return Span{Path: pos.Source.Name, Line: pos.Line(), Column: pos.Column(), Length: utf8.RuneCountInString(text)}
}

// spelling returns a name as it stands in its file, where the path of a use has quotes.
func spelling(name *syntax.Ident) string {
	if strings.HasPrefix(name.Source.Text[name.Offset:], `"`) {
		return `"` + name.Name + `"`
	}
	return name.Name
}
