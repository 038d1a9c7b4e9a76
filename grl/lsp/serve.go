// Package lsp is the language server that grlc lsp runs. It is apart from package grl, which needs none of its imports.
package lsp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
)

// server handles one message at a time, so it needs no lock.
type server struct {
	protocol.UnimplementedServer
	client    protocol.Client
	documents []*document // those that are open
	shutDown  bool
	exit      chan error
}

// Serve answers one editor until that says exit or its input ends. What goes wrong with a message is written to log.
func Serve(in io.ReadCloser, out, log io.Writer) error {
	// protocol.NewServer would handle messages at the same time, and so could apply edits out of order.
	conn := jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(duplex{in, out}), jsonrpc2.WithCodec(codec{}))
	s := &server{client: protocol.ClientDispatcher(conn), exit: make(chan error, 1)}
	conn.Go(context.Background(), s.guard(protocol.ServerHandler(s, jsonrpc2.MethodNotFoundHandler), log))
	select {
	case err := <-s.exit:
		return err
	case <-conn.Done():
	}
	if len(s.exit) > 0 {
		return <-s.exit
	}
	if err := conn.Err(); err != nil {
		return fmt.Errorf("grlc lsp: %w; have an editor start this command", err)
	}
	return nil
}

type duplex struct {
	io.ReadCloser
	io.Writer
}

type codec struct{}

func (codec) Marshal(v any) ([]byte, error)      { return protocol.Marshal(v) }
func (codec) Unmarshal(data []byte, v any) error { return protocol.Unmarshal(data, v) }

// guard keeps the connection up, which a panic or a failed notification would end.
func (s *server) guard(handle jsonrpc2.Handler, log io.Writer) jsonrpc2.Handler {
	return func(ctx context.Context, request *jsonrpc2.Request) (_ any, err error) {
		defer func() {
			if r := recover(); r != nil {
				fmt.Fprintf(log, "%v\n%s", r, debug.Stack())
				err = jsonrpc2.Errorf(jsonrpc2.InternalError, "this is a bug in grlc, so please report it: %v", r)
			}
			if err != nil && !request.IsCall() {
				fmt.Fprintf(log, "%s: %v\n", request.Method(), err)
				err = nil
			}
		}()
		if s.shutDown && request.Method() != protocol.MethodExit {
			return nil, jsonrpc2.NewError(jsonrpc2.InvalidRequest, "the server has shut down; send exit")
		}
		return handle(ctx, request)
	}
}

func (*server) Initialize(context.Context, *protocol.InitializeParams) (*protocol.InitializeResult, error) {
	return &protocol.InitializeResult{
		ServerInfo: protocol.ServerInfo{Name: "grlc"},
		Capabilities: protocol.ServerCapabilities{
			TextDocumentSync: &protocol.TextDocumentSyncOptions{
				OpenClose: new(true), Change: new(protocol.TextDocumentSyncKindFull), Save: protocol.Boolean(true),
			},
			HoverProvider:              protocol.Boolean(true),
			CompletionProvider:         &protocol.CompletionOptions{TriggerCharacters: []string{"."}},
			DefinitionProvider:         protocol.Boolean(true),
			DocumentFormattingProvider: protocol.Boolean(true),
		},
	}, nil
}

func (s *server) Shutdown(context.Context) error {
	s.shutDown = true
	return nil
}

func (s *server) Exit(context.Context) error {
	var err error
	if !s.shutDown {
		err = errors.New("grlc lsp: the editor sent exit with no shutdown before it")
	}
	select {
	case s.exit <- err:
	default: // it was sent twice
	}
	return nil
}
