// Package grl compiles, interprets and explains the behavior language, which docs/language.md describes.
//
// [Load] checks a file and gives a [Program]. [Program.Go] compiles that, as the command grlc does, and most games
// need no more. To run a file with no Go toolchain, take a [Network] of the program, and an [Instance] of that for
// each agent. A [Witness] tells why a brain of either kind decided as it did.
package grl

import (
	"errors"
	"fmt"
	"go/token"
	"io/fs"
	"path/filepath"
	"sync"

	"github.com/skulk-go/skulk/grl/internal/check"
	"github.com/skulk-go/skulk/grl/internal/flatten"
	"github.com/skulk-go/skulk/grl/internal/gogen"
	"github.com/skulk-go/skulk/grl/internal/syntax"
	"github.com/skulk-go/skulk/internal/files"
)

// Program is a checked .grl file, with all that it uses. Any number of goroutines may share it.
type Program struct {
	path     string
	files    map[string][]byte // the author's, as they were read
	checked  *check.Program
	networks sync.Map // those that witnesses share, by name
}

// Load reads and checks a file. Mistakes in the program come back as [Errors].
func Load(path string) (*Program, error) { return LoadWith(path, files.ReadSource) }

// LoadWith is like [Load], but calls read for the file and for each file of the author's that it uses.
// The ReadFile method of an embed.FS will do.
func LoadWith(path string, read func(path string) ([]byte, error)) (*Program, error) {
	return loadAmong(check.Shipped(), path, read)
}

func loadAmong(stock check.Stock, path string, read func(path string) ([]byte, error)) (*Program, error) {
	data, err := read(path)
	if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		return nil, fmt.Errorf("%s: cannot read: %w; name a .grl file", path, err)
	}
	sources := map[string][]byte{path: data}
	checked, problems := stock.File(syntax.NewSource(path, data), func(used string) (_ []byte, err error) {
		sources[used], err = read(used)
		return sources[used], err
	})
	if problems != nil {
		return nil, newErrors(problems)
	}
	return &Program{path: path, files: sources, checked: checked}, nil
}

// Behaviors names the behaviors that the file itself declares, in order, without the helpers, whose names start
// with an underscore.
func (p *Program) Behaviors() []string {
	var names []string
	for _, fn := range p.checked.Behaviors {
		if name := fn.Decl.Name.Name; !check.IsHelper(name) {
			names = append(names, name)
		}
	}
	return names
}

// Go returns a Go file for the named package, with a type for each of [Program.Behaviors].
func (p *Program) Go(pkg string) ([]byte, error) {
	if !token.IsIdentifier(pkg) || pkg == "_" {
		return nil, fmt.Errorf("%q cannot name a Go package; use letters and digits, as in \"monsters\"", pkg)
	}
	if p.Behaviors() == nil {
		return nil, fmt.Errorf("%s: there is no behavior to compile; declare one whose name does not start with _", p.path)
	}
	return gogen.File(flatten.Outlined(p.checked), gogen.Options{Package: pkg, Source: filepath.Base(p.path), Types: p.checked.Types})
}
