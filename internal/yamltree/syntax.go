package yamltree

import (
	"errors"
	"strings"
	"unicode"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"github.com/skulk-go/skulk/internal/text"
)

const syntaxRemedy = "check the indentation, colons, commas, brackets and quotes here and just above"

// parse returns the syntax tree of the document, or nil if it is empty.
func (b *builder) parse(data []byte) (body ast.Node, err error) {
	if len(data) > MaxBytes {
		return nil, b.place(nil).Errorf("larger than the limit of %d MiB; check that this is the right file", MaxBytes>>20)
	}
	source, err := b.plainSpaces(text.Decode(data))
	if err == nil {
		err = b.checkDensity(source)
	}
	if err != nil {
		return nil, err
	}
	defer func() {
		if recover() != nil { // the parser trips over some malformed input
			body, err = nil, b.place(nil).Errorf("not valid YAML; check the indentation, colons, commas, brackets and quotes")
		}
	}()
	tokens, err := b.oneDocument(lexer.Tokenize(source))
	if err != nil {
		return nil, err
	}
	if err := b.checkLimits(tokens); err != nil {
		return nil, err
	}
	file, err := parser.Parse(tokens, 0, parser.AllowDuplicateMapKey()) // fillMap words that error
	if err != nil {
		syntax, ok := errors.AsType[syntaxError](err) // whose own text quotes the line, at the square of its length
		if !ok {
			return nil, b.place(nil).Errorf("not valid YAML; %s", syntaxRemedy)
		}
		return nil, b.place(syntax.GetToken()).Errorf("not valid YAML: %.100s; %s", strings.Join(strings.Fields(syntax.GetMessage()), " "), syntaxRemedy)
	}
	for _, document := range file.Docs {
		if document.Body == nil {
			continue
		}
		if body != nil {
			return nil, b.place(document.Body.GetToken()).Errorf("not valid YAML: this belongs to nothing; %s", syntaxRemedy)
		}
		body = document.Body
	}
	return body, nil
}

// plainSpaces turns tabs and the spaces of word processors into plain ones, except for tabs that indent:
// how wide those were meant to be is anyone's guess.
func (b *builder) plainSpaces(source string) (string, error) {
	var plain strings.Builder
	at := Place{File: b.name}
	for line := range strings.Lines(source) {
		at.Line, at.Column = at.Line+1, 0
		content := strings.TrimSpace(line)
		indenting := content != "" && content[0] != '#'
		for _, c := range strings.TrimRightFunc(line, unicode.IsSpace) {
			at.Column++
			switch {
			case c == '\t' && indenting:
				return "", at.Errorf("a tab indents this line, which YAML forbids; indent with spaces")
			case unicode.IsSpace(c):
				c = ' '
			case c == 0:
				return "", at.Errorf(text.NotUTF8)
			case unicode.IsControl(c):
				return "", at.Errorf("the control character %U is not text; check that this is the right file", c)
			default:
				indenting = false
			}
			plain.WriteRune(c)
		}
		plain.WriteByte('\n')
	}
	return plain.String(), nil
}

// oneDocument drops comments, directives and document markers, and refuses content that is garbled or in a second document.
func (b *builder) oneDocument(tokens token.Tokens) (token.Tokens, error) {
	var content token.Tokens
	var end *token.Token
	directiveLine := 0
	for _, t := range tokens {
		switch {
		case t.Type == token.CommentType, t.Position.Line == directiveLine:
		case t.Type == token.DirectiveType && len(content) == 0:
			directiveLine = t.Position.Line
		case t.Type == token.DocumentHeaderType, t.Type == token.DocumentEndType:
			if len(content) > 0 {
				end = t
			}
		case text.Garbled(t.Value):
			return nil, b.place(t).Errorf(text.NotUTF8)
		case end != nil:
			return nil, b.place(end).Errorf("a second YAML document starts here; remove the %q, or move the rest to a file of its own", end.Value)
		default:
			content = append(content, t)
		}
	}
	return content, nil
}

// syntaxError is yaml.Error, whose package would be linked for nothing else.
type syntaxError interface {
	error
	GetToken() *token.Token
	GetMessage() string
}
