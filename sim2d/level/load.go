package level

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d/level/internal/dungeontext"
	"github.com/skulk-go/skulk/sim2d/level/internal/ldtk"
	"github.com/skulk-go/skulk/sim2d/level/internal/movingai"
	"github.com/skulk-go/skulk/sim2d/level/internal/ros"
	"github.com/skulk-go/skulk/sim2d/level/internal/textgrid"
	"github.com/skulk-go/skulk/sim2d/level/internal/tiled"
	"github.com/skulk-go/skulk/sim2d/level/wad"
)

const (
	sniffBytes = 4 << 20 // more than any scenario has
	debianWADs = "/usr/share/games/doom"
)

// Options says how to read a level. The zero Options takes the format's defaults.
type Options struct {
	Map   string  // which level of a file that holds several; the first if empty
	Solid string  // what counts as a wall, such as "chars=@OT" in a Moving AI map
	Metre float64 // units in a metre
}

// source is a file to read. A format that refers to other files finds them in fsys.
type source struct {
	Options
	fsys fs.FS
	name string
	data []byte
}

// A format's reader sets the level's plan, and its Metre and Step only if the format fixes them.
type format struct {
	name             string
	recognize        func(data []byte) bool
	read             func(source, *Level) error
	hasMaps, hasRule bool   // whether Options.Map and Options.Solid apply
	refusal          string // for a file that is not the level itself: what to do instead
}

var formats = []format{
	{recognize: isLFSPointer, refusal: "only a Git LFS pointer to the file; fetch it with git lfs pull"},
	{name: "Doom WAD", recognize: wad.Recognize, read: readWAD, hasMaps: true},
	{name: "Moving AI map", recognize: movingai.Recognize, read: readMovingAI, hasRule: true},
	{name: "LDtk project", recognize: ldtk.Recognize, read: readLDtk, hasMaps: true, hasRule: true},
	{name: "Tiled map", recognize: tiled.Recognize, read: readTiled, hasRule: true},
	{recognize: tiled.IsPart, refusal: "a Tiled tileset or template is only part of a level; name the map that uses it"},
	{name: "ROS map", recognize: ros.Recognize, read: readROS, hasRule: true},
	{recognize: ros.IsImage, refusal: "an image alone has no scale or origin; name the ROS map's .yaml file instead"},
	{name: "dungeon", recognize: dungeontext.Recognize, read: readDungeon},
	{name: "text grid", recognize: textgrid.Recognize, read: readTextGrid, hasRule: true}, // last, as it has no signature
}

func isLFSPointer(data []byte) bool { return bytes.HasPrefix(data, []byte("version https://git-lfs.")) }

// Recognize reports whether the content of a file is a level, sound or damaged, rather than a scenario or anything else.
func Recognize(data []byte) bool { return formatOf(data) != nil }

func formatOf(data []byte) *format {
	if len(data) > sniffBytes {
		data = data[:cmp.Or(bytes.LastIndexByte(data[:sniffBytes], '\n')+1, sniffBytes)] // not inside a character
	}
	if i := slices.IndexFunc(formats, func(f format) bool { return f.recognize(data) }); i >= 0 {
		return &formats[i]
	}
	return nil
}

// Load reads a level, whose format it tells by the content. An error is one line that starts with the name.
func Load(fsys fs.FS, name string, options Options) (*Level, error) {
	data, err := files.Read(fsys, name, maxBytes(name))
	if err != nil {
		return nil, err
	}
	if len(data) == 0 {
		return nil, fmt.Errorf("%s: the file is empty; copy or save it again", name)
	}
	f := formatOf(data)
	if f == nil && text.Garbled(text.Decode(data[:min(len(data), sniffBytes)])) {
		return nil, fmt.Errorf("%s: not a level in a known format, or else %s", name, text.NotUTF8)
	}
	if err := cmp.Or(plan.CheckMetre(options.Metre), f.check(options)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	l := &Level{Name: filepath.Base(name)}
	if err := f.read(source{options, fsys, name, data}, l); err != nil {
		return nil, err
	}
	scale(l, options.Metre)
	return l, nil
}

// maxBytes goes by the name, so that a file that is too large need not be read.
func maxBytes(name string) int64 {
	if strings.EqualFold(filepath.Ext(name), ".wad") {
		return files.MaxLevelBytes
	}
	return files.MaxTextBytes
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

func (f *format) check(options Options) error {
	switch {
	case f == nil:
		var names []string
		for _, f := range formats {
			if f.refusal == "" {
				names = append(names, f.name)
			}
		}
		return fmt.Errorf("not a level in a known format; use one of: %s", strings.Join(names, ", "))
	case f.refusal != "":
		return errors.New(f.refusal)
	case options.Map != "" && !f.hasMaps:
		return fmt.Errorf("a %s holds only one level; leave out the map option", f.name)
	case options.Solid != "" && !f.hasRule:
		return fmt.Errorf("a %s says itself what is solid; leave out the solid option", f.name)
	}
	return nil
}

// scale settles Metre and Step: the user's choice, or else the format's, or else the default.
func scale(l *Level, metre float64) {
	l.Metre = cmp.Or(metre, l.Metre, 1)
	l.Step = cmp.Or(l.Step, plan.StepMetres*l.Metre)
}

func readMovingAI(s source, l *Level) error {
	cells, notes, err := movingai.Read(s.name, s.data, s.Solid)
	if err != nil {
		return err
	}
	p, err := cells.Plan()
	if err != nil {
		return fmt.Errorf("%s: %w", s.name, err)
	}
	l.YDown, l.CellSize, l.Notes = true, 1, notes
	l.SetPlan(p)
	return nil
}
