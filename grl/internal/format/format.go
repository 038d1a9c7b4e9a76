// Package format gives a program its one layout.
//
// It prints the author's tokens and comments in order and keeps the author's line breaks, so it cannot change what a
// program means. It decides only the spaces, the indentation and the columns, and drops needless semicolons and
// repeated blank lines. The syntax tree serves only to tell the role of a token (roles.go).
package format

import (
	"strings"
	"unicode/utf8"

	"github.com/skulk-go/skulk/grl/internal/syntax"
	"github.com/skulk-go/skulk/internal/text"
)

const indentation = "    "

// piece is a token with what the layout needs to know of it.
type piece struct {
	syntax.Token
	role
	breaks int // line ends before it
}

// line is one line of output, in three columns. Any of them may be empty.
type line struct {
	indent               int
	label, code, comment string // the label is that of an output, as in "vector:", or a field's name
	afterBlank           bool
}

// bracket is an open bracket, or the file itself.
type bracket struct {
	outer, inner int // the indents of its closing bracket and of its items
	item         int // the indent of the line on which the current item began
}

// Source lays out a file. If the file has mistakes of syntax, or a comment that did not decode and would be lost,
// it returns those instead.
func Source(source *syntax.Source) ([]byte, syntax.Problems) {
	var problems syntax.Problems
	file := syntax.Parse(source, &problems)
	for _, comment := range file.Comments {
		if problems == nil && text.Garbled(comment.Text) {
			problems.Add(comment.Pos, text.NotUTF8)
		}
	}
	if problems != nil {
		problems.Sort()
		return nil, problems
	}
	lines := arrange(pieces(file))
	align(lines, func(l *line) (*string, bool) { return &l.label, l.label != "" && l.code != "" })
	for _, l := range lines {
		l.code = l.label + l.code
	}
	align(lines, func(l *line) (*string, bool) { return &l.code, l.code != "" && l.comment != "" })

	out := []byte{}
	for i, l := range lines {
		if l.afterBlank && i > 0 {
			out = append(out, '\n')
		}
		out = append(out, strings.Repeat(indentation, l.indent)+l.code+l.comment+"\n"...)
	}
	return out, nil
}

// pieces lists a file's tokens with their roles, leaving out needless semicolons.
func pieces(file *syntax.File) (all []piece) {
	text, tokens := file.Source.Text, syntax.Tokens(file.Source)
	roles, needed := findRoles(file, tokens), separators(text, tokens)
	end := 0
	for _, t := range tokens {
		if t.Text == ";" && !needed[t.Offset] {
			continue
		}
		p := piece{t, roles[t.Offset], strings.Count(text[end:t.Offset], "\n")}
		end = t.Offset + len(t.Text)
		if strings.HasPrefix(t.Text, "//") {
			p.Text = strings.TrimRight(t.Text, " \t")
		}
		all = append(all, p)
	}
	return all
}

// separators finds the offsets of the semicolons that part two items on one line.
func separators(text string, tokens []syntax.Token) map[int]bool {
	needed := map[int]bool{}
	last, semicolon := syntax.Token{Text: "{"}, -1
	for _, t := range tokens {
		switch {
		case t.IsComment():
		case t.Text == ";":
			semicolon = t.Offset
		default:
			if semicolon >= 0 && last.Text != "{" && t.Text != "}" {
				needed[semicolon] = !strings.Contains(text[last.Offset:t.Offset], "\n")
			}
			last, semicolon = t, -1
		}
	}
	return needed
}

// arrange spaces and indents. An item (a declaration, a statement, an argument or a loop's clause) goes one step in
// from the line that opened its bracket, and the rest of an item goes one step in from the line on which it began.
func arrange(pieces []piece) (lines []*line) {
	open := []bracket{{}}
	startsItem := true
	for len(pieces) > 0 {
		n := 1
		for n < len(pieces) && pieces[n].breaks == 0 {
			n++
		}
		l := &line{indent: indent(pieces[0], open[len(open)-1], startsItem), afterBlank: pieces[0].breaks > 1}
		for _, p := range pieces[:n] {
			if p.IsComment() {
				continue
			}
			if startsItem || p.role&item != 0 {
				open[len(open)-1].item = l.indent
			}
			startsItem = p.Text == "," || p.Text == "(" || p.Text == "["
			switch p.Text {
			case "{":
				open = append(open, bracket{inner: 1})
			case "(", "[":
				open = append(open, bracket{outer: l.indent, inner: l.indent + 1})
			case ")", "]", "}":
				open = open[:len(open)-1]
			}
		}
		l.fill(pieces[:n])
		lines, pieces = append(lines, l), pieces[n:]
	}
	return lines
}

// indent places the line that begins with p.
func indent(p piece, in bracket, startsItem bool) int {
	switch {
	case p.Text == ")" || p.Text == "]" || p.Text == "}" || p.Text == "{":
		return in.outer
	case startsItem || p.role&item != 0:
		return in.inner
	}
	return in.item + 1
}

func (l *line) fill(pieces []piece) {
	if last := pieces[len(pieces)-1]; last.IsComment() {
		l.comment, pieces = last.Text, pieces[:len(pieces)-1]
	}
	if len(pieces) > 2 && pieces[0].role&output != 0 && pieces[1].Text == ":" {
		l.label, pieces = pieces[0].Text+":", pieces[2:]
	} else if len(pieces) > 1 && pieces[0].role&field != 0 {
		l.label, pieces = pieces[0].Text, pieces[1:]
	}
	var code strings.Builder
	for i, p := range pieces {
		if i > 0 && spaced(pieces[i-1], p) {
			code.WriteByte(' ')
		}
		code.WriteString(p.Text)
	}
	l.code = code.String()
}

func spaced(a, b piece) bool {
	switch {
	case a.IsComment() && b.Text != "," && b.Text != ")", b.IsComment():
		return true
	case a.Text == ".." || b.Text == "..":
		return strings.HasSuffix(a.Text, ".") && strings.HasPrefix(b.Text, ".")
	case b.Text == ".":
		return a.role&literal != 0 // "1." would be one token
	case b.Text == "[":
		return b.role&typeName != 0
	case b.Text == "(" && a.role&callee != 0, a.Text == "{" && b.Text == "}", a.role&typeName != 0 && a.Text == "]":
		return false
	}
	return a.role&(sign|tight) == 0 && b.role&tight == 0 && !isOneOf(a, "([.") && !isOneOf(b, ")],:;")
}

func isOneOf(p piece, symbols string) bool {
	return len(p.Text) == 1 && strings.Contains(symbols, p.Text)
}

// align pads a column to one width in each run of lines that have it and share an indent.
func align(lines []*line, column func(*line) (cell *string, ok bool)) {
	var run []*string
	width := 0
	flush := func() {
		for _, cell := range run {
			*cell += strings.Repeat(" ", width+1-utf8.RuneCountInString(*cell))
		}
		run, width = nil, 0
	}
	for i, l := range lines {
		cell, ok := column(l)
		if i > 0 && (l.afterBlank || l.indent != lines[i-1].indent) || !ok && l.code != "" {
			flush()
		}
		if ok {
			run, width = append(run, cell), max(width, utf8.RuneCountInString(*cell))
		}
	}
	flush()
}
