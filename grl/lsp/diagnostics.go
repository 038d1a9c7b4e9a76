package lsp

import (
	"context"
	"errors"

	"go.lsp.dev/protocol"

	"github.com/skulk-go/skulk/grl/internal/editor"
)

func (s *server) diagnoseWhere(ctx context.Context, stale func(*document) bool) (err error) {
	for _, d := range s.documents {
		if stale(d) {
			err = errors.Join(err, s.diagnose(ctx, d))
		}
	}
	return err
}

func (s *server) diagnose(ctx context.Context, d *document) error {
	file := d.File
	d.uses, file.Read = nil, func(path string) ([]byte, error) {
		d.uses = append(d.uses, path)
		return s.read(path)
	}
	diagnostics, text := []protocol.Diagnostic{}, linesOf(d.Text)
	for _, p := range file.Problems() {
		diagnostic := protocol.Diagnostic{
			Range: text.rangeOf(p.Span), Severity: protocol.DiagnosticSeverityError,
			Source: protocol.NewOptional("grlc"), Message: protocol.String(p.Message),
		}
		if p.Warning {
			diagnostic.Severity = protocol.DiagnosticSeverityWarning
		}
		if p.Cause != (editor.Span{}) {
			if cause, err := s.locate(p.Cause); err == nil { // the message names the place, too
				diagnostic.RelatedInformation = []protocol.DiagnosticRelatedInformation{{Location: *cause, Message: "the mistake is here"}}
			}
		}
		diagnostics = append(diagnostics, diagnostic)
	}
	return s.client.PublishDiagnostics(ctx, &protocol.PublishDiagnosticsParams{URI: d.uri, Version: protocol.NewOptional(d.version), Diagnostics: diagnostics})
}
