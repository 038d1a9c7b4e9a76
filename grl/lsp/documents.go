package lsp

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/skulk-go/skulk/grl/internal/editor"
	"github.com/skulk-go/skulk/internal/files"
)

// document is a buffer of the editor's, which counts in place of the file.
type document struct {
	editor.File
	uri     uri.URI
	version int32
	uses    []string // the paths that its last check read, or tried to
}

// pathOf gives a buffer that is no file, such as an untitled one, its URI for a name.
func pathOf(u uri.URI) string {
	if u.Scheme() != "file" {
		return string(u)
	}
	return u.FsPath()
}

// isAt also sees through links, and letter case where the file system does.
func (d *document) isAt(path string) bool { return d.Path == path || files.Same(d.Path, path) }

func (s *server) opened(u uri.URI) (*document, error) {
	if i := slices.IndexFunc(s.documents, func(d *document) bool { return d.Path == pathOf(u) }); i >= 0 {
		return s.documents[i], nil
	}
	return nil, fmt.Errorf("%s is not open; send didOpen first", u)
}

// openAt returns the document that stands for a file, or nil.
func (s *server) openAt(path string) *document {
	if i := slices.IndexFunc(s.documents, func(d *document) bool { return d.isAt(path) }); i >= 0 {
		return s.documents[i]
	}
	return nil
}

func (s *server) read(path string) ([]byte, error) {
	if d := s.openAt(path); d != nil {
		return []byte(d.Text), nil
	}
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() { // a pipe could keep the server waiting
		return nil, errors.New("it is not a plain file")
	}
	return files.ReadSource(path)
}

func (s *server) DidOpen(ctx context.Context, p *protocol.DidOpenTextDocumentParams) error {
	item := p.TextDocument
	d, err := s.opened(item.URI)
	if err != nil {
		d = &document{File: editor.File{Path: pathOf(item.URI), Read: s.read}, uri: item.URI}
		s.documents = append(s.documents, d)
	}
	d.Text, d.version = item.Text, item.Version
	return s.changed(ctx, d)
}

func (s *server) DidChange(ctx context.Context, p *protocol.DidChangeTextDocumentParams) error {
	d, err := s.opened(p.TextDocument.URI)
	if err != nil {
		return err
	}
	for _, change := range p.ContentChanges {
		whole, ok := change.(*protocol.TextDocumentContentChangeWholeDocument)
		if !ok {
			return errors.New("a change has a range; send the whole text")
		}
		d.Text, d.version = whole.Text, p.TextDocument.Version
	}
	return s.changed(ctx, d)
}

func (s *server) DidClose(ctx context.Context, p *protocol.DidCloseTextDocumentParams) error {
	d, err := s.opened(p.TextDocument.URI)
	if err != nil {
		return err
	}
	s.documents = slices.DeleteFunc(s.documents, func(other *document) bool { return other == d })
	cleared := &protocol.PublishDiagnosticsParams{URI: d.uri, Diagnostics: []protocol.Diagnostic{}}
	return errors.Join(s.client.PublishDiagnostics(ctx, cleared), s.changed(ctx, d))
}

// DidSave is the only chance to notice changes on disk, with an editor that does not watch files.
func (s *server) DidSave(ctx context.Context, _ *protocol.DidSaveTextDocumentParams) error {
	return s.diagnoseWhere(ctx, func(d *document) bool { return d.uses != nil })
}

func (s *server) DidChangeWatchedFiles(ctx context.Context, _ *protocol.DidChangeWatchedFilesParams) error {
	return s.DidSave(ctx, nil)
}

func (s *server) changed(ctx context.Context, edited *document) error {
	return s.diagnoseWhere(ctx, func(d *document) bool { return d == edited || slices.ContainsFunc(d.uses, edited.isAt) })
}
