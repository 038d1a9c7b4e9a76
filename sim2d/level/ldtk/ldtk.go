// Package ldtk loads the levels of the LDtk editor as package level does, and links no other format.
package ldtk

import (
	"io/fs"

	"github.com/skulk-go/skulk/layout"
	reader "github.com/skulk-go/skulk/sim2d/level/internal/ldtk"
	"github.com/skulk-go/skulk/sim2d/level/internal/source"
)

// Options says how to read a level. The zero Options takes the defaults.
type Options struct {
	Map   string  // which level of the project; the first if empty
	Solid string  // what counts as a wall, such as "intgrid Walls=1"; if empty, the only IntGrid layer
	Metre float64 // pixels in a metre; if 0, one cell
}

// Load reads a level, and the files that it names. An error is one line that starts with the name.
func Load(fsys fs.FS, name string, options Options) (*layout.Level, error) {
	return source.Load(fsys, name, source.Options(options), []source.Format{reader.Format, source.Rest("an LDtk project")})
}
