// Package tiled loads the maps of the Tiled editor as package level does, and links no other format.
//
// It leaves out Zstandard compression, and XML in encodings other than UTF-8 and UTF-16.
package tiled

import (
	"io/fs"

	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/sim2d/level/internal/source"
	reader "github.com/skulk-go/skulk/sim2d/level/internal/tiled"
)

// Options says how to read a level. The zero Options takes the defaults.
type Options struct {
	Solid string  // what counts as a wall, such as "layer=Walls"; if empty, what the map marks
	Metre float64 // pixels in a metre; if 0, the width of a corridor of single cells
}

// Load reads a level, and the files that it names. An error is one line that starts with the name.
func Load(fsys fs.FS, name string, options Options) (*layout.Level, error) {
	return source.Load(fsys, name, source.Options{Solid: options.Solid, Metre: options.Metre}, []source.Format{reader.Format(reader.Extras{}), reader.Part, source.Rest("a Tiled map")})
}
