package skulk

import (
	"flag"
	"go/ast"
	"go/parser"
	"go/printer"
	"go/token"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var updateAPI = flag.Bool("update-api", false, "rewrite api.txt")

func TestTheAPIIsAsListed(t *testing.T) {
	var lines []string
	for _, entry := range goList(t, "-f", "{{.Name}} {{.ImportPath}} {{join .GoFiles ` `}}", "./...") {
		fields := strings.Fields(entry)
		folder, inside := strings.CutPrefix(fields[1], module)
		if !inside || fields[0] == "main" || slices.Contains(strings.Split(folder, "/"), "internal") {
			continue
		}
		for _, name := range fields[2:] {
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(folder, name), nil, parser.SkipObjectResolution)
			require.NoError(t, err)
			ast.FileExports(file)
			for _, line := range declarations(file) {
				lines = append(lines, folder+": "+line)
			}
		}
	}
	slices.Sort(lines)
	if *updateAPI {
		require.NoError(t, os.WriteFile("api.txt", []byte(strings.Join(lines, "\n")+"\n"), 0o644))
	}
	listed, err := os.ReadFile("api.txt")
	require.NoError(t, err)
	assert.Equal(t, strings.Join(lines, "\n")+"\n", strings.ReplaceAll(string(listed), "\r", ""),
		"if the change is meant, and breaks no program, run: go test . -update-api")
}

// declarations returns a line for each function, method, type, field, constant and variable.
func declarations(file *ast.File) (lines []string) {
	for _, declaration := range file.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			if d.Body = nil; d.Recv == nil || ast.IsExported(strings.TrimPrefix(oneLine(d.Recv.List[0].Type), "*")) {
				lines = append(lines, oneLine(d))
			}
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				lines = append(lines, specLines(d.Tok.String(), spec)...)
			}
		}
	}
	return lines
}

func specLines(keyword string, spec ast.Spec) (lines []string) {
	switch s := spec.(type) {
	case *ast.ValueSpec:
		for _, name := range s.Names {
			lines = append(lines, keyword+" "+name.Name)
		}
	case *ast.TypeSpec:
		structure, ok := s.Type.(*ast.StructType)
		if !ok {
			return []string{"type " + oneLine(s)}
		}
		lines = append(lines, "type "+s.Name.Name+" struct")
		for _, field := range structure.Fields.List {
			if field.Names == nil {
				lines = append(lines, "type "+s.Name.Name+" struct, embedded "+oneLine(field.Type))
			}
			for _, name := range field.Names {
				lines = append(lines, "type "+s.Name.Name+" struct, "+name.Name+" "+oneLine(field.Type))
			}
		}
	}
	return lines
}

func oneLine(node ast.Node) string {
	var text strings.Builder
	_ = printer.Fprint(&text, token.NewFileSet(), node) // a strings.Builder cannot fail
	return strings.Join(strings.Fields(text.String()), " ")
}
