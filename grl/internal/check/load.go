package check

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/skulk-go/skulk/behaviors/std"
	"github.com/skulk-go/skulk/grl/internal/syntax"
	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/spell"
)

// prelude is the stock file that every other one uses without saying so.
const prelude = "signals"

// file is a parsed file and what it declares.
type file struct {
	*syntax.File
	stock   bool
	loading bool
	uses    []*file
	values  map[string]*symbol
	funcs   map[string]*symbol
	types   map[string]*symbol
}

type loader struct {
	stock    Stock
	read     func(path string) ([]byte, error)
	parse    func(*syntax.Source, *syntax.Problems) *syntax.File
	problems *syntax.Problems
	byName   map[string]*file
	files    []*file  // each after those that it uses
	open     []string // the chain of files that are being loaded
	size     int      // bytes of the author's files so far
}

// Stock is the text of each stock file of some release, by the name that a program uses.
type Stock map[string]string

// Shipped returns this release's. It must not be changed.
var Shipped = sync.OnceValue(func() Stock {
	stock := Stock{}
	names, _ := fs.Glob(std.Files, "*.grl") // the pattern is valid
	for _, name := range names {
		data, _ := std.Files.ReadFile(name)
		stock[strings.TrimSuffix(name, ".grl")] = string(data)
	}
	return stock
})

// StockNames lists what a program can use by name.
func StockNames() []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(Shipped())), func(name string) bool { return name == prelude })
}

// StockSource returns a stock file, or nil if there is none of that name.
func StockSource(name string) *syntax.Source { return Shipped().source(name) }

func (s Stock) source(name string) *syntax.Source {
	text, ok := s[name]
	if !ok {
		return nil
	}
	return syntax.NewSource("std/"+name+".grl", []byte(text))
}

func (l *loader) load(key string, source *syntax.Source, stock bool) *file {
	f := &file{File: l.parse(source, l.problems), stock: stock, loading: true}
	l.byName[key] = f
	l.open = append(l.open, source.Name)
	for _, d := range f.Decls {
		if d.Keyword == "use" {
			if used := l.use(f, d.Name); used != nil {
				f.uses = append(f.uses, used)
			}
		}
	}
	if key != stockKey(prelude) {
		f.uses = append(f.uses, l.use(f, &syntax.Ident{Name: prelude}))
	}
	l.open = l.open[:len(l.open)-1]
	f.loading = false
	l.files = append(l.files, f)
	return f
}

// stockKey cannot be mistaken for a path.
func stockKey(name string) string { return "\x00" + name }

func (l *loader) use(from *file, name *syntax.Ident) *file {
	stock := !strings.HasPrefix(name.Name, "./") && !strings.HasPrefix(name.Name, "../")
	key := filepath.Join(filepath.Dir(from.Source.Name), filepath.FromSlash(name.Name))
	if stock {
		key = stockKey(name.Name)
	}
	if f := l.byName[key]; f != nil {
		if f.loading {
			cycle := strings.Join(l.open[slices.Index(l.open, f.Source.Name):], " → ")
			l.problems.Add(name.Pos, "files use each other in a cycle: %s → %s; move what they share to another file", cycle, f.Source.Name)
			return nil
		}
		return f
	}
	if stock {
		if source := l.stock.source(name.Name); source != nil {
			return l.load(key, source, true)
		}
		remedy := spell.Remedy(name.Name, StockNames())
		switch bare, isFile := strings.CutSuffix(name.Name, ".grl"); {
		case isFile && StockSource(bare) != nil:
			remedy = fmt.Sprintf("write %q for the stock file, or %q for your own", bare, "./"+name.Name)
		case strings.Contains(bare, `\`):
			remedy = "write a path with /, starting with ./ or ../"
		case isFile:
			remedy = "the path of your own file starts with ./ or ../"
		}
		l.problems.Add(name.Pos, "there is no stock file %q; %s", name.Name, remedy)
		return nil
	}
	if len(l.byName) >= MaxFiles {
		l.problems.Add(name.Pos, "the program uses more than the limit of %d files; merge some", MaxFiles)
		return nil
	}
	if l.size > files.MaxSourceBytes {
		return nil // it has been reported
	}
	data, err := l.read(key)
	if err != nil {
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			err = pathErr.Err
		}
		remedy := "the path starts from this file's folder"
		if filepath.Ext(key) == "" {
			remedy = "write the file's whole name, with .grl"
		}
		l.problems.Add(name.Pos, "cannot read %s: %v; %s", key, err, remedy)
		return nil
	}
	return l.loadOwn(key, syntax.NewSource(key, data), name.Pos)
}

// loadOwn loads a file of the author's that is asked for at pos, or returns nil if the program has no room for it.
func (l *loader) loadOwn(key string, source *syntax.Source, pos syntax.Pos) *file {
	if l.size += len(source.Text); l.size > files.MaxSourceBytes {
		l.problems.Add(pos, "the program's files are larger than the limit of %d MiB in all; use fewer or shorter ones", files.MaxSourceBytes>>20)
		return nil
	}
	return l.load(key, source, false)
}
