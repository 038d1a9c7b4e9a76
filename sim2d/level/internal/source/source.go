// Package source takes a file to the reader of its format. Each public loader names only the formats that it links.
package source

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/files"
	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/layout"
)

const sniffBytes = 4 << 20 // more than any scenario has

// Options is level.Options.
type Options struct {
	Map, Solid string
	Metre      float64
}

// File is a file to read. A format that refers to other files finds them in FS.
type File struct {
	Options
	FS   fs.FS
	Name string
	Data []byte
}

// Format is a kind of file. Its reader sets the level's plan, and its Metre and Step only if the format fixes them.
type Format struct {
	Name             string
	Recognize        func(data []byte) bool
	Read             func(File, *layout.Level) error
	HasMaps, HasRule bool   // whether Options.Map and Options.Solid apply
	Refusal          string // for a file that is not to be read: what to do instead
}

// Rest refuses every file, for a loader that links only one format.
func Rest(wanted string) Format {
	return Format{Recognize: func([]byte) bool { return true }, Refusal: "not " + wanted + "; for other formats, call Load of sim2d/level"}
}

// FormatOf returns the first of the formats that recognises a file, or nil.
func FormatOf(data []byte, formats []Format) *Format {
	if bytes.HasPrefix(data, []byte("version https://git-lfs.")) {
		return &Format{Refusal: "only a Git LFS pointer to the file; fetch it with git lfs pull"}
	}
	if len(data) > sniffBytes {
		data = data[:cmp.Or(bytes.LastIndexByte(data[:sniffBytes], '\n')+1, sniffBytes)] // not inside a character
	}
	if i := slices.IndexFunc(formats, func(f Format) bool { return f.Recognize(data) }); i >= 0 {
		return &formats[i]
	}
	return nil
}

// Load reads a level in one of the formats. An error is one line that starts with the name.
func Load(fsys fs.FS, name string, options Options, formats []Format) (*layout.Level, error) {
	data, err := files.Read(fsys, name, maxBytes(name))
	if err != nil {
		return nil, err
	}
	if len(data) == 0 {
		return nil, fmt.Errorf("%s: the file is empty; copy or save it again", name)
	}
	f := FormatOf(data, formats)
	if f == nil && text.Garbled(text.Decode(data[:min(len(data), sniffBytes)])) {
		return nil, fmt.Errorf("%s: not a level in a known format, or else %s", name, text.NotUTF8)
	}
	if err := cmp.Or(plan.CheckMetre(options.Metre), f.check(options, formats)); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	l := &layout.Level{Name: filepath.Base(name)}
	if err := f.Read(File{options, fsys, name, data}, l); err != nil {
		return nil, err
	}
	options.Scale(l)
	l.Points = map[string]mgl64.Vec2{}
	for name, mark := range l.Marks() {
		l.Points[name] = mark.At
	}
	return l, nil
}

// maxBytes goes by the name, so that a file that is too large need not be read.
func maxBytes(name string) int64 {
	if strings.EqualFold(filepath.Ext(name), ".wad") {
		return files.MaxLevelBytes
	}
	return files.MaxTextBytes
}

func (f *Format) check(options Options, formats []Format) error {
	switch {
	case f == nil:
		var names []string
		for _, f := range formats {
			if f.Refusal == "" {
				names = append(names, f.Name)
			}
		}
		return fmt.Errorf("not a level in a known format; use one of: %s", strings.Join(names, ", "))
	case f.Refusal != "":
		return errors.New(f.Refusal)
	case options.Map != "" && !f.HasMaps:
		return fmt.Errorf("a %s holds only one level; leave out the map option", f.Name)
	case options.Solid != "" && !f.HasRule:
		return fmt.Errorf("a %s says itself what is solid; leave out the solid option", f.Name)
	}
	return nil
}

// Scale settles a level's Metre and Step: the user's choice, or else the format's, or else the default.
func (o Options) Scale(l *layout.Level) {
	l.Metre = cmp.Or(o.Metre, l.Metre, 1)
	l.Step = cmp.Or(l.Step, plan.StepMetres*l.Metre)
}
