package level

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/sim2d/level/internal/dungeontext"
	"github.com/skulk-go/skulk/sim2d/level/internal/ldtk"
	"github.com/skulk-go/skulk/sim2d/level/internal/movingai"
	"github.com/skulk-go/skulk/sim2d/level/internal/ros"
	"github.com/skulk-go/skulk/sim2d/level/internal/source"
	"github.com/skulk-go/skulk/sim2d/level/internal/textgrid"
	"github.com/skulk-go/skulk/sim2d/level/internal/tiled"
	"github.com/skulk-go/skulk/sim2d/level/wad"
)

const debianWADs = "/usr/share/games/doom"

// Options says how to read a level. The zero Options takes the format's defaults.
type Options struct {
	Map   string  // which level of a file that holds several; the first if empty
	Solid string  // what counts as a wall, such as "chars=@OT" in a Moving AI map
	Metre float64 // units in a metre
}

var formats = []source.Format{
	{Name: "Doom WAD", Recognize: wad.Recognize, Read: readWAD, HasMaps: true},
	{Name: "Moving AI map", Recognize: movingai.Recognize, Read: readMovingAI, HasRule: true},
	ldtk.Format,
	tiled.Format(tiled.Extras{Zstd: openZstd, Encoding: htmlindex.Get}),
	tiled.Part,
	{Name: "ROS map", Recognize: ros.Recognize, Read: readROS, HasRule: true},
	{Recognize: ros.IsImage, Refusal: "an image alone has no scale or origin; name the ROS map's .yaml file instead"},
	{Name: "dungeon", Recognize: dungeontext.Recognize, Read: readDungeon},
	{Name: "text grid", Recognize: textgrid.Recognize, Read: readTextGrid, HasRule: true}, // last, as it has no signature
}

func openZstd() (tiled.Decompressor, error) {
	const maxWindow = 128 << 20 // what its highest level uses
	return zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
}

// Recognize reports whether the content of a file is a level, sound or damaged, rather than a scenario or anything else.
func Recognize(data []byte) bool { return source.FormatOf(data, formats) != nil }

// Load reads a level, whose format it tells by the content. An error is one line that starts with the name.
func Load(fsys fs.FS, name string, options Options) (*Level, error) {
	return source.Load(fsys, name, source.Options(options), formats)
}

// LoadFile is Load for a path of the operating system. It looks for a WAD as Find does.
func LoadFile(path string, options Options) (*Level, error) {
	l, err := Load(files.OS, Find(path), options)
	if errors.Is(err, fs.ErrNotExist) && isBareWAD(path) {
		return nil, fmt.Errorf("%w (also looked in $DOOMWADDIR, $DOOMWADPATH and %s)", err, debianWADs)
	}
	return l, err
}

// Find returns where a level file is. That is path itself, unless it is the bare name of a WAD that is
// not in the working folder but is in $DOOMWADDIR, $DOOMWADPATH or /usr/share/games/doom.
func Find(path string) string {
	if !isBareWAD(path) {
		return path
	}
	for _, folder := range slices.Concat([]string{"", os.Getenv("DOOMWADDIR")}, filepath.SplitList(os.Getenv("DOOMWADPATH")), []string{debianWADs}) {
		for _, name := range []string{path, strings.ToLower(path), strings.ToUpper(path)} {
			if _, err := os.Stat(filepath.Join(folder, name)); err == nil {
				return filepath.Join(folder, name)
			}
		}
	}
	return path
}

func isBareWAD(path string) bool {
	return filepath.Base(path) == path && strings.EqualFold(filepath.Ext(path), ".wad")
}
