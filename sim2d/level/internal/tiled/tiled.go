// Package tiled reads the maps of the Tiled editor, in XML or JSON, with their tilesets and templates.
//
// The layers are flattened (layer.go), a rule or the file's own marks choose among their cells and objects (rule.go),
// and those are painted (paint.go) on a canvas that merges them into outlines (canvas.go).
// Where that fails for want of a good rule, others are tried until one can be offered (advice.go).
package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	level "github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/sim2d/level/internal/source"
)

const (
	maxCoordinate   = 10_000_000 // pixels
	maxElements     = 2_000_000  // in a file; each can take a hundred times the room of its text
	maxBytes        = 128 << 20  // of a map, and again of all its tilesets and templates
	maxProjectBytes = 16 << 20
	saveAgain       = "restore the file, or save it again from Tiled"
	fullLoader      = "or call Load of sim2d/level, which reads it"
)

var errTooFar = fmt.Errorf("a position or size is out of range; keep within %d pixels of 0", maxCoordinate)

// Extras reads what is rare and costs much to link. Where one is nil, a file that needs it is refused.
type Extras struct {
	Zstd     func() (Decompressor, error)
	Encoding func(name string) (encoding.Encoding, error) // that XML declares, other than UTF-8 and UTF-16
}

// Decompressor reads one stream after another.
type Decompressor interface {
	io.Reader
	Reset(packed io.Reader) error
	Close()
}

// Format reads a map, in the editor's pixels with y down, and the files that it names.
func Format(extras Extras) source.Format {
	return source.Format{Name: "Tiled map", Recognize: isMap, Read: extras.read, HasRule: true}
}

// Part refuses the files that maps name.
var Part = source.Format{Recognize: isPart, Refusal: "a Tiled tileset or template is only part of a level; name the map that uses it"}

func (x Extras) read(s source.File, l *level.Level) error {
	if len(s.Data) > maxBytes {
		return fmt.Errorf("%s: larger than the limit of %d MiB for a Tiled map; save it with a compressed tile layer format", s.Name, maxBytes>>20)
	}
	var doc mapDoc
	if err := x.parse(s.Name, s.Data, mapFile, &doc); err != nil {
		return err
	}
	lib := &library{Extras: x, fsys: s.FS, tilesets: map[string]*tileset{}, templates: map[string]*template{}, survey: survey{}}
	if err := build(&flattener{library: lib, file: s.Name, doc: &doc}, s.Options, l); err != nil {
		return fmt.Errorf("%s: %w", s.Name, err)
	}
	for i, note := range l.Notes {
		l.Notes[i] = s.Name + ": " + note
	}
	return nil
}

func build(f *flattener, options source.Options, m *level.Level) error {
	f.doc.Infinite = f.doc.Infinite || f.doc.Width == 0 && f.doc.Height == 0
	layout, err := newLayout(f.doc)
	if err != nil {
		return err
	}
	if f.tiles, err = f.palette(f.file, f.doc.Tilesets...); err != nil {
		return err
	}
	if err := f.add(f.doc.Layers, layer{}); err != nil {
		return err
	}
	if err := f.unpack(); err != nil {
		return err
	}
	s := scene{f, layout, cmp.Or(options.Metre, layout.corridor())}
	p, outlines, err := s.paint(options.Solid)
	if cause, ok := errors.AsType[misfitError](err); ok {
		return s.advise(cause, options.Solid)
	}
	if err != nil {
		return err
	}
	m.SetPlan(outlines)
	m.YDown, m.Metre, m.Notes = true, p.metre, f.survey.unknown(p.rule)
	if options.Solid == "" {
		m.Notes = append(m.Notes, p.taken()+"; choose otherwise with "+s.overlooked(p))
	}
	if f.unread != nil {
		m.Notes = append(m.Notes, "did without what could not be read, and any heights and points in it: "+spell.List(f.unread))
	}
	entities, notes, err := s.entities(p.solid)
	m.Entities, m.Notes = entities, slices.Concat(m.Notes, p.warnings(), notes)
	return err
}

// scene is a map that is ready for any rule.
type scene struct {
	*flattener
	layout *layout
	metre  float64
}

// paint follows a rule, as it is written.
func (s scene) paint(written string) (p *painter, outlines *plan.Plan, err error) {
	p = &painter{tiles: s.tiles, metre: s.metre, step: plan.StepMetres * s.metre, lowest: math.Inf(1), used: map[*layer]bool{}, solid: map[*object]bool{}}
	if p.rule, err = parseRule(written, s.survey); err != nil {
		return nil, nil, err
	}
	if p.canvas, err = newCanvas(s.doc, s.layout, s.layers); err != nil {
		return nil, nil, err
	}
	for _, l := range s.layers {
		if err := p.paint(l); err != nil {
			return nil, nil, l.wrap(err)
		}
	}
	switch {
	case p.tallies != nil || p.rule.none:
	case written == "":
		return nil, nil, misfit("nothing is marked as solid")
	default:
		causes := append([]string{"the solid rule " + text.Quote(written) + " selects nothing"}, s.survey.unknown(p.rule)...)
		return nil, nil, misfit("%s", strings.Join(causes, "; "))
	}
	if outlines, err = p.merge(p.step); err == nil && len(outlines.Edges) == 0 {
		err = misfit("all of the map is solid")
	}
	return p, outlines, err
}

// taken says what the file's own marks made solid.
func (p *painter) taken() string {
	var parts []string
	for _, t := range p.tallies {
		counts := slices.DeleteFunc([]string{count(t.cells, "cell"), count(t.objects, "object")}, func(s string) bool { return s == "" })
		parts = append(parts, strings.Join(counts, " and ")+" by "+t.reason)
	}
	return "took as solid " + strings.Join(parts, ", ")
}

func (p *painter) warnings() (notes []string) {
	if p.offMap > 0 {
		notes = append(notes, "left out "+count(p.offMap, "solid object")+" beyond the edge of the map")
	}
	if p.lowest <= p.step {
		notes = append(notes, fmt.Sprintf("a height of %.6g pixels is no more than a step (%.6g), so agents walk over it; for metres, write a string such as 1.1m", p.lowest, p.step))
	}
	if p.unused {
		notes = append(notes, "some tiles or objects have a height but are not solid, so they give no cover; add them to --solid if they should")
	}
	return notes
}

func count(n int, noun string) string {
	switch n {
	case 0:
		return ""
	case 1:
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
