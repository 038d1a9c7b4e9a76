package yamltree

import (
	"strings"

	"github.com/goccy/go-yaml/token"

	"github.com/skulk-go/skulk/internal/text"
)

// The limits on a document.
const (
	MaxBytes     = 2 << 20
	maxNodes     = 2_000_000 // with aliases expanded
	maxTiny      = 1_000_000 // tokens of one character
	maxDepth     = 16
	maxKeyLength = 64
	maxKeys      = 1000 // of one mapping
	maxEmpty     = 1000 // keys and items without a value
)

// checkDensity runs before the lexer, which with the parser takes 400 bytes for a token, however short.
func (b *builder) checkDensity(source string) error {
	const marks, ends = "[]{},:", "[]{},: \n"
	tiny, at := 0, Place{File: b.name}
	for line := range strings.Lines(source) {
		at.Line, at.Column = at.Line+1, 0
		last := ' '
		for i, c := range line {
			if at.Column++; c == '#' && last == ' ' {
				break
			}
			alone := c > ' ' && strings.ContainsRune(ends, last) && strings.IndexByte(ends, line[i+1]) >= 0 // each line has its end
			if last = c; alone || strings.ContainsRune(marks, c) {
				tiny++
			}
			if tiny > maxTiny {
				return at.Errorf("more than %d brackets, commas and other single characters; check that this is the right file, or move walls to a level file", maxTiny)
			}
		}
	}
	return nil
}

// checkLimits runs before the parser, whose time or memory grows with the square of each thing counted here.
func (b *builder) checkLimits(tokens token.Tokens) error {
	var s shape
	for i, t := range tokens {
		before, after := tokens[max(i-1, 0)], tokens[min(i+1, len(tokens)-1)]
		s.read(before, t, after)
		switch isKey := t.Type == token.MappingValueType; {
		case t.Type == token.TagType:
			return b.place(t).Errorf("tags such as %s are not supported; remove it, or put the text in quotes", text.Quote(t.Value))
		case t.Type == token.MappingKeyType:
			return b.place(t).Errorf(`keys that start with "?" are not supported; write "key: value", or put the text in quotes`)
		case len(s.blocks)+len(s.brackets)+s.prefixes > maxDepth:
			return tooDeep(b.place(t))
		case s.empty > maxEmpty:
			return b.place(t).Errorf("more than %d keys and items have no value; fill them in or remove them", maxEmpty)
		case isKey && len(before.Value) > maxKeyLength:
			return b.place(before).Errorf("the key %s is longer than %d bytes; shorten it", text.Quote(before.Value), maxKeyLength)
		case s.keys > maxKeys:
			return b.place(before).Errorf("more than %d keys side by side; check the indentation", maxKeys)
		}
	}
	return nil
}

// shape follows the structure of a document from its tokens alone.
type shape struct {
	blocks   []block
	brackets []bracket
	prefixes int // anchors in a row
	keys     int // of the mapping that had the last one
	empty    int
}

// block is an indented list or mapping.
type block struct{ column, keys int }

type bracket struct {
	curly, hasColon bool // the second is about the current entry
	keys            int
}

func (s *shape) read(before, t, after *token.Token) {
	switch t.Type {
	case token.AnchorType:
		s.prefixes++
	case token.SequenceStartType, token.MappingStartType:
		s.brackets, s.prefixes = append(s.brackets, bracket{curly: t.Type == token.MappingStartType}), 0
	case token.CollectEntryType, token.SequenceEndType, token.MappingEndType:
		s.endEntry(before, t)
	case token.MappingValueType:
		s.startEntry(before.Position.Column, true, t, after)
	case token.SequenceEntryType:
		s.startEntry(t.Position.Column, false, t, after)
	}
}

func (s *shape) startEntry(column int, isKey bool, t, after *token.Token) {
	s.prefixes = 0
	if len(s.brackets) > 0 {
		open := &s.brackets[len(s.brackets)-1]
		open.keys++
		open.hasColon, s.keys = true, open.keys
		return
	}
	here := block{column: column}
	for len(s.blocks) > 0 && s.blocks[len(s.blocks)-1].column >= column {
		if last := s.blocks[len(s.blocks)-1]; last.column == column {
			here = last
		}
		s.blocks = s.blocks[:len(s.blocks)-1]
	}
	if isKey {
		here.keys++
	}
	s.blocks, s.keys = append(s.blocks, here), here.keys

	listFollows := isKey && after.Type == token.SequenceEntryType && after.Position.Column == column
	if after.Position.Line > t.Position.Line && after.Position.Column <= column && !listFollows {
		s.empty++
	}
}

func (s *shape) endEntry(before, t *token.Token) {
	if len(s.brackets) == 0 {
		return
	}
	open := &s.brackets[len(s.brackets)-1]
	noEntry := before.Type == token.MappingStartType || before.Type == token.CollectEntryType
	if before.Type == token.MappingValueType || open.curly && !open.hasColon && !noEntry {
		s.empty++
	}
	open.hasColon, s.prefixes = false, 0
	if t.Type != token.CollectEntryType {
		s.brackets = s.brackets[:len(s.brackets)-1]
	}
}

func tooDeep(at Place) error {
	return at.Errorf("nested more than %d deep; check the brackets and the indentation", maxDepth)
}
