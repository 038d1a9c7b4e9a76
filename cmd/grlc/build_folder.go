package main

// What build learns from the folder that it writes to.

import (
	"fmt"
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
)

// neighbors parses the Go files that will be compiled along with the output.
func neighbors(output string, mode parser.Mode) iter.Seq2[string, *ast.File] {
	return func(yield func(string, *ast.File) bool) {
		folder := filepath.Dir(output)
		entries, _ := os.ReadDir(folder) // writing will report a missing folder
		for _, entry := range entries {
			name := entry.Name()
			if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || name == filepath.Base(output) {
				continue
			}
			if compiled, _ := build.Default.MatchFile(folder, name); !compiled {
				continue
			}
			path := filepath.Join(folder, name)
			if file, err := parser.ParseFile(token.NewFileSet(), path, nil, mode); err == nil && !yield(path, file) {
				return
			}
		}
	}
}

// packageFor asks go generate, then the other Go files of the output's folder, then the folder's name.
func packageFor(output string) string {
	folder := filepath.Dir(output)
	if name := os.Getenv("GOPACKAGE"); name != "" && folder == "." && !strings.HasSuffix(name, "_test") {
		return name
	}
	for _, file := range neighbors(output, parser.PackageClauseOnly) {
		return file.Name.Name
	}
	folder, _ = filepath.Abs(folder)
	name := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, filepath.Base(folder))
	if !token.IsIdentifier(name) {
		return "grl" + name
	}
	return name
}

// misfits says why Go will not take code as a part of the output's package. These are only warnings, because the
// other file may be one that go generate is about to rewrite.
func misfits(output string, code []byte) (warnings []string) {
	if name := filepath.Base(output); name[0] == '_' || name[0] == '.' {
		return []string{fmt.Sprintf("%s: warning: Go skips a file whose name starts with %c; name the output with -o", output, name[0])}
	}
	var own *ast.File
	declared := map[string]bool{}
	for path, file := range neighbors(output, parser.SkipObjectResolution) {
		if own == nil {
			own, _ = parser.ParseFile(token.NewFileSet(), output, code, parser.SkipObjectResolution) // gofmt has taken it
			for _, name := range topNames(own) {
				declared[name] = true
			}
		}
		names := topNames(file)
		i := slices.IndexFunc(names, func(name string) bool { return declared[name] })
		if i < 0 || file.Name.Name != own.Name.Name {
			continue
		}
		remedy := "rename the behavior, or start its name with _ so that it gets no Go type"
		if !token.IsExported(names[i]) {
			remedy = "rename the .grl file, after which it is named"
		}
		warnings = append(warnings, fmt.Sprintf("%s: warning: %s is also declared in %s; %s", output, names[i], path, remedy))
	}
	return warnings
}

// topNames lists what a file declares in its package's scope.
func topNames(file *ast.File) (names []string) {
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Recv == nil {
				names = append(names, decl.Name.Name)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					names = append(names, spec.Name.Name)
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						names = append(names, name.Name)
					}
				}
			}
		}
	}
	return names
}
