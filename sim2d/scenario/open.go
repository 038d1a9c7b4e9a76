package scenario

import (
	"bytes"
	"cmp"
	_ "embed"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/internal/yamltree"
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
	limit := int64(files.MaxTextBytes)
	switch strings.ToLower(filepath.Ext(path)) {
	case ".yaml", ".yml":
		limit = yamltree.MaxBytes
	case ".wad":
		limit = files.MaxLevelBytes
	}
	data, err := files.Read(shelf, path, limit)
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
	s, err := parse(fsys, path, data)
	if err != nil {
		return nil, cmp.Or(mistaken(path, data), err)
	}
	if options != (level.Options{}) {
		return nil, fmt.Errorf(`%s: --map, --solid and --metre are for a level file; in a scenario, write them under "level:"`, path)
	}
	return s, nil
}

// levelFormats names the formats that have an extension to themselves.
var levelFormats = map[string]string{
	".tmx": "a Tiled map", ".tmj": "a Tiled map", ".ldtk": "an LDtk project", ".ldtkl": "an LDtk level", ".wad": "a Doom WAD", ".map": "a Moving AI map",
}

// mistaken words the refusal of a file that was never meant for a scenario, and is nil for any other.
func mistaken(path string, data []byte) error {
	extension := strings.ToLower(filepath.Ext(path))
	format := levelFormats[extension]
	switch {
	case extension == ".grl":
		return fmt.Errorf(`%s: a network is no scenario; name it in one, as an agent's "kind:"`, path)
	case extension == ".json" && bytes.Contains(data, []byte(`"tilewidth"`)):
		format = levelFormats[".tmj"]
	case extension == ".json" && bytes.Contains(data, []byte(`"jsonVersion"`)):
		format = levelFormats[".ldtk"]
	case format == "" && len(data) > yamltree.MaxBytes:
		return fmt.Errorf("%s: not a level in a known format, and too large for a scenario; see docs/levels.md for the formats", path)
	case format == "" && extension != ".yaml" && extension != ".yml" && len(data) > 0 && !bytes.Contains(data, []byte(":")):
		if text.Garbled(text.Decode(data)) {
			return fmt.Errorf("%s: not a level in a known format, or else %s", path, text.NotUTF8)
		}
		return fmt.Errorf(`%s: not a level in a known format, nor a scenario; draw a text grid in two or more rows, mostly of "#" and "."`, path)
	case format == "":
		return nil
	}
	if len(data) == 0 {
		return fmt.Errorf("%s: the file is empty; copy or save it again", path)
	}
	start := text.Decode(data[:min(len(data), 40)])
	return fmt.Errorf("%s:1: damaged, cut off or not %s, as it starts with %s; copy or save it again", path, format, text.Quote(start))
}
