package lsp

import (
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/grl/internal/editor"
	"github.com/skulk-go/skulk/internal/text"
)

func (s *server) Hover(_ context.Context, p *protocol.HoverParams) (*protocol.Hover, error) {
	d, err := s.opened(p.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	text := linesOf(d.Text)
	symbol, span, ok := d.Describe(text.place(p.Position))
	if !ok {
		return nil, nil
	}
	return &protocol.Hover{Contents: markdown("```grl\n" + symbol.Signature + "\n```\n" + symbol.Doc), Range: new(text.rangeOf(span))}, nil
}

func markdown(text string) *protocol.MarkupContent {
	return &protocol.MarkupContent{Kind: protocol.MarkupKindMarkdown, Value: strings.TrimSpace(text)}
}

var itemKinds = map[editor.Kind]protocol.CompletionItemKind{
	editor.Label:    protocol.CompletionItemKindProperty,
	editor.Variable: protocol.CompletionItemKindVariable,
	editor.Field:    protocol.CompletionItemKindField,
	editor.Constant: protocol.CompletionItemKindConstant,
	editor.Function: protocol.CompletionItemKindFunction,
	editor.Type:     protocol.CompletionItemKindStruct,
	editor.Module:   protocol.CompletionItemKindModule,
	editor.Keyword:  protocol.CompletionItemKindKeyword,
}

func (s *server) Completion(_ context.Context, p *protocol.CompletionParams) (protocol.CompletionResult, error) {
	d, err := s.opened(p.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	items := protocol.CompletionItemSlice{}
	for i, symbol := range d.Complete(linesOf(d.Text).place(p.Position)) {
		item := protocol.CompletionItem{Label: symbol.Name, Kind: itemKinds[symbol.Kind], SortText: protocol.NewOptional(fmt.Sprintf("%06d", i))}
		if symbol.Kind == editor.Label {
			item.Label += ":"
		}
		if symbol.Signature != "" {
			item.Detail = protocol.NewOptional(strings.ReplaceAll(symbol.Signature, "\n", "; "))
		}
		if symbol.Doc != "" {
			item.Documentation = markdown(symbol.Doc)
		}
		items = append(items, item)
	}
	return items, nil
}

func (s *server) Definition(_ context.Context, p *protocol.DefinitionParams) (protocol.DefinitionResult, error) {
	d, err := s.opened(p.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	symbol, _, _ := d.Describe(linesOf(d.Text).place(p.Position))
	if symbol.Declared == (editor.Span{}) {
		return nil, nil
	}
	return s.locate(symbol.Declared)
}

func (s *server) locate(span editor.Span) (_ *protocol.Location, err error) {
	if span.Stock {
		if span.Path, err = stockFile(span.Path); err != nil {
			return nil, err
		}
	}
	if d := s.openAt(span.Path); d != nil {
		return &protocol.Location{URI: d.uri, Range: linesOf(d.Text).rangeOf(span)}, nil
	}
	data, err := s.read(span.Path)
	if err != nil {
		return nil, err
	}
	return &protocol.Location{URI: uri.File(span.Path), Range: linesOf(text.Decode(data)).rangeOf(span)}, nil
}

// Formatting leaves line ends to the editor. A mistake of syntax is already on show, so it only makes no edit.
func (s *server) Formatting(_ context.Context, p *protocol.DocumentFormattingParams) ([]protocol.TextEdit, error) {
	d, err := s.opened(p.TextDocument.URI)
	if err != nil {
		return nil, err
	}
	if formatted, err := grl.Format(d.Path, []byte(d.Text)); err == nil && string(formatted) != text.Decode([]byte(d.Text)) {
		return []protocol.TextEdit{{Range: protocol.Range{End: linesOf(d.Text).end()}, NewText: string(formatted)}}, nil
	}
	return nil, nil
}
