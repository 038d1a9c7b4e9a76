package main

import (
	"fmt"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/skulk-go/skulk/grl"
	"github.com/skulk-go/skulk/internal/atomicfile"
)

type buildCommand struct {
	File    string `arg:"" help:"The .grl file."`
	Output  string `short:"o" placeholder:"F_grl.go" help:"Where to write, or - for standard output. Default: beside the source."`
	Package string `placeholder:"NAME" help:"The Go package. Default: that of the folder written to."`
}

func (buildCommand) Help() string {
	return `Each behavior of the file becomes a Go type, unless its name starts with _.

Example, in a Go file beside guard.grl:

    //go:generate go tool grlc build guard.grl`
}

func (c buildCommand) Validate() error {
	if c.Package != "" && !token.IsIdentifier(c.Package) {
		return fmt.Errorf("--package: %q cannot name a Go package", c.Package)
	}
	if strings.EqualFold(filepath.Ext(c.Output), ".grl") {
		return fmt.Errorf("--output: %s would replace a program with Go", c.Output)
	}
	return nil
}

func (c buildCommand) Run() error {
	program, err := grl.Load(c.File)
	if err != nil {
		return err
	}
	if c.Output == "" {
		c.Output = strings.TrimSuffix(c.File, ".grl") + "_grl.go"
	}
	if c.Package == "" {
		c.Package = packageFor(c.Output)
	}
	code, err := program.Go(c.Package)
	if err != nil {
		return err
	}
	printWarnings(program)
	if c.Output == "-" {
		_, err = os.Stdout.Write(code)
		return err
	}
	return atomicfile.Write(c.Output, code)
}

// packageFor asks go generate, then the other Go files of the output's folder, then the folder's name.
func packageFor(output string) string {
	folder := filepath.Dir(output)
	if name := os.Getenv("GOPACKAGE"); name != "" && folder == "." && !strings.HasSuffix(name, "_test") {
		return name
	}
	entries, _ := os.ReadDir(folder) // writing will report a missing folder
	for _, entry := range entries {
		name := entry.Name()
		if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || name == filepath.Base(output) {
			continue
		}
		if file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(folder, name), nil, parser.PackageClauseOnly); err == nil {
			return file.Name.Name
		}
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
