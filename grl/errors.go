package grl

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/skulk-go/skulk/grl/internal/syntax"
)

// Error is one mistake in a program, or one of its [Program.Warnings].
type Error struct {
	File         string
	Line, Column int // from 1; columns count characters
	Message      string
	Text         string // the line of source
	Warning      bool   // the program compiles all the same
}

// Error returns "file:line:column: message", then the line, then a caret under the place.
func (e *Error) Error() string {
	const reach = 100 // characters shown on each side of the place
	line := []rune(e.Text)
	at := min(max(e.Column-1, 0), len(line))
	var text, margin strings.Builder
	for i := max(at-reach, 0); i < min(at+reach, len(line)); i++ {
		shown, blank := line[i], ' '
		if shown == '\t' {
			blank = '\t'
		} else if !unicode.IsGraphic(shown) {
			shown = unicode.ReplacementChar
		}
		text.WriteRune(shown)
		if i < at {
			margin.WriteRune(blank)
		}
	}
	message := e.Message
	if e.Warning {
		message = "warning: " + message
	}
	return fmt.Sprintf("%s:%d:%d: %s\n    %s\n    %s^", e.File, e.Line, e.Column, message, &text, &margin)
}

// Errors holds a program's mistakes in reading order, up to 20 of them.
type Errors []*Error

func newErrors(problems syntax.Problems) Errors {
	errs := make(Errors, len(problems))
	for i, p := range problems {
		errs[i] = &Error{File: p.Pos.Source.Name, Line: p.Pos.Line(), Column: p.Pos.Column(), Message: p.Message, Text: p.Pos.LineText()}
	}
	return errs
}

func (errs Errors) Error() string {
	texts := make([]string, len(errs))
	for i, e := range errs {
		texts[i] = e.Error()
	}
	return strings.Join(texts, "\n")
}
