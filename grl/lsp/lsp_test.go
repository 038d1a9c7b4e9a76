package lsp

import (
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/skulk-go/skulk/behaviors/std"
)

// client is an editor that is connected to a server.
type client struct {
	protocol.UnimplementedClient
	t      *testing.T
	conn   jsonrpc2.Conn
	server protocol.Server
	ended  chan error
	folder string
	shown  sync.Map // the diagnostics of each URI
}

func connect(t *testing.T) *client {
	c := &client{t: t, ended: make(chan error, 1), folder: filepath.Join(t.TempDir(), "my gäme 100%")}
	require.NoError(t, os.Mkdir(c.folder, 0o700))
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, c.folder)
	}
	near, far := net.Pipe()
	go func() { c.ended <- Serve(far, far, io.Discard) }()
	c.conn = jsonrpc2.NewConn(jsonrpc2.NewHeaderStream(near), jsonrpc2.WithCodec(codec{}))
	c.conn.Go(context.Background(), protocol.ClientHandler(c, jsonrpc2.MethodNotFoundHandler))
	t.Cleanup(func() { c.conn.Close() })
	c.server = protocol.ServerDispatcher(c.conn)
	_, err := c.server.Initialize(t.Context(), &protocol.InitializeParams{})
	require.NoError(t, err)
	return c
}

func (c *client) PublishDiagnostics(_ context.Context, p *protocol.PublishDiagnosticsParams) error {
	c.shown.Store(p.URI, p.Diagnostics)
	return nil
}

func (c *client) file(name string) uri.URI { return uri.File(filepath.Join(c.folder, name)) }

func (c *client) save(name, text string) uri.URI {
	require.NoError(c.t, os.WriteFile(filepath.Join(c.folder, name), []byte(text), 0o600))
	return c.file(name)
}

func (c *client) open(u uri.URI, text string) uri.URI {
	require.NoError(c.t, c.server.DidOpen(c.t.Context(), &protocol.DidOpenTextDocumentParams{TextDocument: protocol.TextDocumentItem{URI: u, Text: text}}))
	return u
}

func (c *client) change(u uri.URI, text string) {
	p := &protocol.DidChangeTextDocumentParams{ContentChanges: []protocol.TextDocumentContentChangeEvent{&protocol.TextDocumentContentChangeWholeDocument{Text: text}}}
	p.TextDocument.URI = u
	require.NoError(c.t, c.server.DidChange(c.t.Context(), p))
}

func (c *client) close(u uri.URI) {
	require.NoError(c.t, c.server.DidClose(c.t.Context(), &protocol.DidCloseTextDocumentParams{TextDocument: protocol.TextDocumentIdentifier{URI: u}}))
}

func (c *client) diagnostics(u uri.URI) []protocol.Diagnostic {
	_, err := c.conn.Call(c.t.Context(), "wait", nil, nil) // its answer follows all that was sent before
	require.Error(c.t, err)
	shown, ok := c.shown.Load(u)
	require.True(c.t, ok, "nothing was published for %s", u)
	return shown.([]protocol.Diagnostic)
}

func (c *client) problems(u uri.URI) string {
	var lines []string
	for _, d := range c.diagnostics(u) {
		lines = append(lines, fmt.Sprintf("%s %d %s", show(d.Range), d.Severity, d.Message))
	}
	return strings.Join(lines, "\n")
}

func show(r protocol.Range) string {
	return fmt.Sprintf("%d:%d-%d:%d", r.Start.Line, r.Start.Character, r.End.Line, r.End.Character)
}

func at(u uri.URI, line, character uint32) protocol.TextDocumentPositionParams {
	return protocol.TextDocumentPositionParams{TextDocument: protocol.TextDocumentIdentifier{URI: u}, Position: protocol.Position{Line: line, Character: character}}
}

func (c *client) definition(u uri.URI, line, character uint32) *protocol.Location {
	result, err := c.server.Definition(c.t.Context(), &protocol.DefinitionParams{TextDocumentPositionParams: at(u, line, character)})
	require.NoError(c.t, err)
	location, _ := result.(*protocol.Location)
	return location
}

func TestDiagnostics(t *testing.T) {
	c := connect(t)
	for _, u := range []uri.URI{c.file("a.grl"), "untitled:Untitled-1", "file:///c%3A/my%20game/a.grl"} {
		c.open(u, "")
		for text, want := range map[string]string{
			"const a = 1":         `^$`,
			"const a = bad":       `^0:10-0:13 1 unknown name "bad"`,
			"\uFEFFconst a = bad": `^0:11-0:14 1`,
			"// é\r\n\rconst a = /* é😀 */\u00a0bad\r\n": `^2:20-2:23 1`,
			"const a =":                        `^0:9-0:9 1 expected a value`,
			"const a = 1 /* no\nend":           `^0:12-0:17 1 this comment`,
			"func f() { let x = 1; return 2 }": `^0:15-0:16 2 signal x is never used`,
			`use "./gone.grl"`:                 `^0:4-0:16 1 cannot read`,
			`use "../"`:                        `^0:4-0:9 1 cannot read`,
			"\x00":                             `^0:0-0:1 1`,
		} {
			c.change(u, text)
			assert.Regexp(t, want, c.problems(u), "%q", text)
		}
		c.change(u, "?")
		c.close(u)
		assert.Empty(t, c.problems(u))
	}
}

func TestAUsedFileCountsAsTheEditorHasIt(t *testing.T) {
	c := connect(t)
	c.save("middle.grl", `use "./lib.grl"`+"\nconst b = a")
	lib := c.save("lib.grl", "\uFEFFconst a = bad")
	main := c.open(c.file("main.grl"), "use \"steering\"\nuse \"./middle.grl\"\nconst c = b + 1")
	require.Regexp(t, `^1:4-1:18 1 lib.grl:1:11: unknown name "bad"`, c.problems(main))
	cause := c.diagnostics(main)[0].RelatedInformation[0].Location
	assert.Equal(t, lib, cause.URI)
	assert.Equal(t, "0:10-0:13", show(cause.Range))

	c.open(lib, "const a = 1")
	assert.Empty(t, c.problems(main))
	c.change(lib, "const a = true")
	assert.Contains(t, c.problems(main), "+ does not apply to a bool")
	c.close(lib)
	assert.Contains(t, c.problems(main), `unknown name "bad"`)

	c.save("lib.grl", "const a = 1")
	require.NoError(t, c.server.DidChangeWatchedFiles(t.Context(), &protocol.DidChangeWatchedFilesParams{}))
	assert.Empty(t, c.problems(main))
}

func TestHover(t *testing.T) {
	c := connect(t)
	u := c.open(c.file("a.grl"), "// Long.\r\nconst a = 2s\r\nconst b = /* 😀😀 */ a")
	for _, place := range [][2]uint32{{2, 21}, {2, 22}, {2, 1 << 30}, {1 << 30, 0}} {
		hover, err := c.server.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: at(u, place[0], place[1])})
		require.NoError(t, err)
		assert.Equal(t, markdown("```grl\nconst a float = 2s\n```\nA time, in seconds.\n\nLong."), hover.Contents)
		assert.Equal(t, "2:21-2:22", show(*hover.Range))
	}
	hover, err := c.server.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: at(u, 2, 14)})
	require.NoError(t, err)
	assert.Nil(t, hover)

	_, err = c.server.Hover(t.Context(), &protocol.HoverParams{TextDocumentPositionParams: at(c.file("b.grl"), 0, 0)})
	assert.ErrorContains(t, err, "is not open")
}

func TestCompletion(t *testing.T) {
	c := connect(t)
	u := c.open("untitled:1", "behavior b {\r\n/* 😀 */ vector: rotate(noise.\r\n}\r\nconst c = clamp(")
	for place, want := range map[[2]uint32][]string{{1, 30}: {"heard", "position", "age"}, {3, 16}: {"x:", "low:", "high:"}} {
		result, err := c.server.Completion(t.Context(), &protocol.CompletionParams{TextDocumentPositionParams: at(u, place[0], place[1])})
		require.NoError(t, err)
		for i, label := range want {
			assert.Equal(t, label, result.(protocol.CompletionItemSlice)[i].Label)
		}
	}
}

func TestDefinition(t *testing.T) {
	c := connect(t)
	lib := c.save("lib.grl", "\r\n/* 😀 */ const a = 1")
	u := c.open(c.file("main.grl"), "use \"./lib.grl\"\nconst b = a\nconst c = b + abs(1)")
	for place, want := range map[[2]uint32]string{{0, 8}: string(lib) + " 0:0-0:0", {1, 10}: string(lib) + " 1:15-1:16", {2, 10}: string(u) + " 1:6-1:7"} {
		location := c.definition(u, place[0], place[1])
		assert.Equal(t, want, string(location.URI)+" "+show(location.Range))
	}
	assert.Nil(t, c.definition(u, 2, 15))
}

func TestAStockFileOpensWithNoProblems(t *testing.T) {
	c := connect(t)
	u := c.open("untitled:1", "use \"steering\"\nuse \"combat\"\nfunc f() = rose(true)")
	for line, name := range []string{"steering.grl", "combat.grl", "signals.grl"} {
		location := c.definition(u, uint32(line), 11)
		copied, err := os.ReadFile(location.URI.FsPath())
		require.NoError(t, err)
		embedded, err := std.Files.ReadFile(name)
		require.NoError(t, err)
		assert.Equal(t, embedded, copied)
		assert.Empty(t, c.problems(c.open(location.URI, string(copied))))
	}
}

func TestFormatting(t *testing.T) {
	c := connect(t)
	for text, want := range map[string]string{
		"const a=1\r\nconst b=2 // 😀": "0:0-1:15 const a = 1\nconst b = 2 // 😀\n",
		"const a = 1\r\n":             "",
		"const a=":                    "",
	} {
		edits, err := c.server.Formatting(t.Context(), &protocol.DocumentFormattingParams{TextDocument: protocol.TextDocumentIdentifier{URI: c.open("untitled:1", text)}})
		require.NoError(t, err)
		got := ""
		for _, edit := range edits {
			got += show(edit.Range) + " " + edit.NewText
		}
		assert.Equal(t, want, got)
	}
}

func TestABadMessageLeavesTheServerUp(t *testing.T) {
	c := connect(t)
	require.NoError(t, c.conn.Notify(t.Context(), protocol.MethodTextDocumentDidOpen, []int{1}))
	require.NoError(t, c.conn.Notify(t.Context(), "$/unheardOf", nil))
	c.change("untitled:unopened", "")
	assert.NotEmpty(t, c.problems(c.open("untitled:1", "?")))
}

func TestEnding(t *testing.T) {
	c := connect(t)
	require.NoError(t, c.server.Shutdown(t.Context()))
	assert.ErrorContains(t, c.server.Shutdown(t.Context()), "has shut down")
	require.NoError(t, c.server.Exit(t.Context()))
	assert.NoError(t, <-c.ended)

	c = connect(t)
	require.NoError(t, c.server.Exit(t.Context()))
	assert.ErrorContains(t, <-c.ended, "no shutdown")

	c = connect(t)
	require.NoError(t, c.conn.Close())
	assert.NoError(t, <-c.ended)
}
