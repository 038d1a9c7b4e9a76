package scenario

import (
	_ "embed"
	"fmt"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/sim2d/level"
)

//go:embed demo.yaml
var demo []byte

// Demo returns the built-in scenario.
func Demo() (*Scenario, error) { return Parse(nil, "demo", demo) }

// Open reads a scenario file, or a level file as a Duel. It tells which by the content. The options are for a level.
func Open(path string, options level.Options) (*Scenario, error) {
	data, err := files.Read(files.OS, level.Find(path), level.MaxBytes)
	if err != nil {
		return nil, err
	}
	if level.Recognize(data) {
		l, err := level.LoadFile(path, options)
		if err != nil {
			return nil, err
		}
		return Duel(l), nil
	}
	s, err := Parse(files.OS, path, data)
	if err == nil && options != (level.Options{}) {
		return nil, fmt.Errorf(`%s: --map, --solid and --metre are for a level file; in a scenario, write them under "level:"`, path)
	}
	return s, err
}
