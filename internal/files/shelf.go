package files

import (
	"io/fs"
	"path"
	"strings"
)

// Shelf keeps each file that Read gets through it, so that the same reads can be served where the files are not.
type Shelf struct {
	Behind fs.FS             // has the files that are not kept yet; if nil, there are no others
	Kept   map[string][]byte // by Key
}

// NewShelf returns an empty shelf in front of a file system.
func NewShelf(behind fs.FS) *Shelf { return &Shelf{behind, map[string][]byte{}} }

// Key spells a path in the same way on every system.
func Key(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// Open looks behind the shelf. Only Read finds the kept files.
func (s *Shelf) Open(name string) (fs.File, error) {
	if s.Behind == nil {
		return nil, fs.ErrNotExist
	}
	return s.Behind.Open(name)
}

func (s *Shelf) read(name string, limit int64) (data []byte, err error) {
	data, kept := s.Kept[Key(name)]
	switch {
	case kept:
		return data, nil
	case s.Behind == nil:
		return nil, missing(name + ": not among the recorded files")
	}
	if data, err = Read(s.Behind, name, limit); err == nil {
		s.Kept[Key(name)] = data
	}
	return data, err
}

func (s *Shelf) beside(from, name string) string {
	switch name := Key(name); {
	case s.Behind != nil:
	case path.IsAbs(name) || strings.Index(name, ":/") == 1: // on whichever system it was kept
		return name
	default:
		return path.Join(path.Dir(Key(from)), name)
	}
	return Beside(s.Behind, from, name)
}

// Unbounded reports whether a file system takes absolute paths and "..".
func Unbounded(fsys fs.FS) bool {
	if s, ok := fsys.(*Shelf); ok {
		return s.Behind == nil || Unbounded(s.Behind)
	}
	return fsys == OS
}
