package lsp

import (
	"regexp"
	"unicode/utf16"

	"go.lsp.dev/protocol"

	"github.com/skulk-go/skulk/grl/internal/editor"
)

// lines converts between the protocol's positions, which count UTF-16 code units from 0, and the compiler's, which
// count characters from 1 and leave out a byte-order mark.
type lines []string

const byteOrderMark = '\uFEFF'

var lineEnd = regexp.MustCompile(`\r\n?|\n`)

func linesOf(text string) lines { return lineEnd.Split(text, -1) }

// starts returns the code unit at which each of the compiler's columns starts, and last that of the line's end.
func (l lines) starts(line int) []uint32 {
	starts := []uint32{0}
	for i, r := range l[line] {
		if line == 0 && i == 0 && r == byteOrderMark {
			starts[0]++
		} else {
			starts = append(starts, starts[len(starts)-1]+uint32(utf16.RuneLen(r)))
		}
	}
	return starts
}

func (l lines) place(p protocol.Position) (line, column int) {
	if p.Line >= uint32(len(l)) {
		p = l.end()
	}
	for _, start := range l.starts(int(p.Line)) {
		if start <= p.Character {
			column++
		}
	}
	return int(p.Line) + 1, max(column, 1)
}

func (l lines) rangeOf(span editor.Span) protocol.Range {
	line := min(span.Line, len(l)) - 1
	starts := l.starts(line)
	at := func(column int) protocol.Position {
		return protocol.Position{Line: uint32(line), Character: starts[min(column, len(starts))-1]}
	}
	return protocol.Range{Start: at(span.Column), End: at(span.Column + span.Length)}
}

func (l lines) end() protocol.Position {
	return l.rangeOf(editor.Span{Line: len(l), Column: len(l[len(l)-1]) + 1}).End
}
