// Package files reads input files, from an fs.FS or from the operating system, with errors that a user can act on.
package files

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"

	"github.com/skulk-go/skulk/internal/spell"
)

// OS opens any path that the operating system accepts, unlike os.DirFS, which refuses absolute ones and "..".
var OS fs.FS = system{}

type system struct{}

func (system) Open(name string) (fs.File, error) { return os.Open(name) }

// Beside resolves a path that is written inside the file named from.
func Beside(fsys fs.FS, from, name string) string {
	if s, ok := fsys.(*Shelf); ok {
		return s.beside(from, name)
	}
	if fsys != OS {
		return path.Join(path.Dir(from), name)
	}
	if filepath.IsAbs(name) {
		return name
	}
	folder, _ := filepath.Split(from)
	return folder + name // not cleaned: ".." must follow a linked folder
}

// Open opens a file that is not a folder.
func Open(fsys fs.FS, name string) (fs.File, error) {
	file, err := fsys.Open(name)
	if err != nil {
		return nil, explain(fsys, name, err)
	}
	if info, err := file.Stat(); err == nil && info.IsDir() {
		_ = file.Close()
		return nil, fmt.Errorf("%s: is a folder; name a file in it", name)
	}
	return file, nil
}

// Read returns the content of a file of at most limit bytes.
func Read(fsys fs.FS, name string, limit int64) ([]byte, error) {
	if s, ok := fsys.(*Shelf); ok {
		return s.read(name, limit)
	}
	file, err := Open(fsys, name)
	if err != nil {
		return nil, err
	}
	defer file.Close()

	content, err := readFile(file, limit)
	if errors.Is(err, tooLarge(limit)) {
		return nil, CheckSize(name, limit+1, limit)
	}
	if err != nil {
		return nil, explain(fsys, name, err)
	}
	return content, nil
}

// missing is fs.ErrNotExist in the user's words.
type missing string

func (m missing) Error() string { return string(m) }
func (missing) Unwrap() error   { return fs.ErrNotExist }

func explain(fsys fs.FS, name string, err error) error {
	if !errors.Is(err, fs.ErrNotExist) {
		if cause := errors.Unwrap(err); cause != nil {
			err = cause
		}
		return fmt.Errorf("%s: cannot read: %w; check the path and its permissions", name, err)
	}
	name = filepath.ToSlash(name)
	entries, _ := fs.ReadDir(fsys, path.Dir(name)) // without the folder there is just no suggestion
	var neighbors []string
	for _, entry := range entries {
		if entry.Name() != path.Base(name) {
			neighbors = append(neighbors, entry.Name())
		}
	}
	if near := spell.Nearest(path.Base(name), neighbors); near != "" {
		return missing(fmt.Sprintf("%s: no such file; did you mean %q?", name, near))
	}
	return missing(name + ": no such file; check the path")
}
