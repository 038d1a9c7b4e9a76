package scenario

import (
	_ "embed"
	"fmt"
	"io/fs"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/sim2d/level"
)

//go:embed demo.yaml
var demo []byte

// Demo returns the built-in scenario.
func Demo() (*Scenario, error) { return Parse(nil, "demo", demo) }

// Open reads a scenario file, or a level file as a Duel. It tells which by the content. The options are for a level.
func Open(path string, options level.Options) (*Scenario, error) {
	return open(files.OS, level.Find(path), options)
}

func open(fsys fs.FS, path string, options level.Options) (*Scenario, error) {
	shelf := files.NewShelf(fsys)
	data, err := files.Read(shelf, path, level.MaxBytes)
	if err != nil {
		return nil, err
	}
	if level.Recognize(data) {
		l, err := loadLevel(shelf, path, path, options)
		if err != nil {
			return nil, err
		}
		s := Duel(l)
		s.source = Source{File: files.Key(path), Options: options, Files: shelf.Kept}
		return s, nil
	}
	s, err := Parse(fsys, path, data)
	if err == nil && options != (level.Options{}) {
		return nil, fmt.Errorf(`%s: --map, --solid and --metre are for a level file; in a scenario, write them under "level:"`, path)
	}
	return s, err
}
