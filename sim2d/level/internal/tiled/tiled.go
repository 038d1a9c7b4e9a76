// Package tiled reads the maps of the Tiled editor, in XML or JSON, with their tilesets and templates.
//
// The layers are flattened (layer.go), a rule or the file's own marks choose among their cells and objects (rule.go),
// and those are painted (paint.go) on a canvas that merges them into outlines (canvas.go).
package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/sim2d/level/internal/plan"
	"github.com/skulk-go/skulk/sim2d/level/internal/points"
)

const (
	maxCoordinate = 10_000_000 // pixels
	maxElements   = 2_000_000  // in a file; each can take a hundred times the room of its text
	maxPointName  = 256        // bytes
	maxBytes      = 128 << 20  // of a map, and again of all its tilesets and templates
	saveAgain     = "restore the file, or save it again from Tiled"
)

var errTooFar = fmt.Errorf("a position or size is out of range; keep within %d pixels of 0", maxCoordinate)

// Options says how to read a map.
type Options struct {
	Solid      string  // the rule; if empty, what the file marks
	Metre      float64 // pixels in a metre; if 0, the width of a corridor of single cells
	StepMetres float64 // the height that a walker climbs
}

// Map is a map in the editor's pixels, with y down.
type Map struct {
	Plan   *plan.Plan
	Metre  float64
	Points map[string]mgl64.Vec2
	Notes  []string
}

// Read reads the map in data, and the files that it names from fsys. Errors and notes start with the name.
func Read(fsys fs.FS, name string, data []byte, options Options) (*Map, error) {
	if len(data) > maxBytes {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB for a Tiled map; save it with a compressed tile layer format", name, maxBytes>>20)
	}
	var doc mapDoc
	if err := parse(name, data, mapFile, &doc); err != nil {
		return nil, err
	}
	lib := &library{fsys: fsys, tilesets: map[string]*tileset{}, templates: map[string]*template{}, survey: survey{}}
	m, err := build(&flattener{library: lib, file: name, doc: &doc}, options)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	for i, note := range m.Notes {
		m.Notes[i] = name + ": " + note
	}
	return m, nil
}

func build(f *flattener, options Options) (*Map, error) {
	defer f.close()
	layout, err := newLayout(f.doc)
	if err != nil {
		return nil, err
	}
	if f.tiles, err = f.palette(f.file, f.doc.Tilesets...); err != nil {
		return nil, err
	}
	if err := f.add(f.doc.Layers, layer{}); err != nil {
		return nil, err
	}
	p := &painter{tiles: f.tiles, judge: marked, metre: cmp.Or(options.Metre, layout.corridor()), lowest: math.Inf(1)}
	p.step = options.StepMetres * p.metre
	var r rule
	if options.Solid != "" {
		if r, err = parseRule(options.Solid, f.survey); err != nil {
			return nil, err
		}
		p.judge = r.judge
	}
	if p.canvas, err = newCanvas(f.doc, layout, f.layers); err != nil {
		return nil, err
	}
	for _, l := range f.layers {
		if err := p.paint(l); err != nil {
			return nil, l.wrap(err)
		}
	}

	m := &Map{Metre: p.metre, Points: p.points(), Notes: f.survey.unknown(r)}
	switch {
	case options.Solid == "" && p.tallies == nil:
		return nil, errors.New("nothing is marked as solid; " + f.survey.advice())
	case options.Solid == "":
		m.Notes = append(m.Notes, p.taken(f.layers))
	case p.tallies == nil && !r.none:
		causes := append([]string{"the solid rule " + text.Quote(options.Solid) + " selects nothing"}, m.Notes...)
		return nil, fmt.Errorf("%s; %s", strings.Join(causes, "; "), f.survey.advice())
	}
	m.Notes = append(m.Notes, p.warnings()...)
	if m.Plan, err = p.merge(p.step); err != nil {
		return nil, err
	}
	if len(m.Plan.Edges) == 0 {
		return nil, errors.New("all of the map is solid; " + f.survey.advice())
	}
	return m, nil
}

// taken says what the file's own marks made solid, and names a layer that looks left out.
func (p *painter) taken(layers []*layer) string {
	var parts []string
	for _, t := range p.tallies {
		counts := slices.DeleteFunc([]string{count(t.cells, "cell"), count(t.objects, "object")}, func(s string) bool { return s == "" })
		parts = append(parts, strings.Join(counts, " and ")+" by "+t.reason)
	}
	note := "took as solid " + strings.Join(parts, ", ") + "; choose otherwise with --solid"
	for _, l := range layers {
		if !l.used && wallLike.MatchString(l.name) {
			return note + ", which could add " + text.Quote(byLayer+"="+l.name)
		}
	}
	return note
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

// points returns the objects that are not solid, by name or else by class.
func (p *painter) points() map[string]mgl64.Vec2 {
	var marked []points.Point
	for _, t := range p.free {
		name, at := strings.TrimSpace(cmp.Or(t.object.name, t.object.class)), t.object.spot(p.layout).Add(t.layer.offset)
		if name != "" && len(name) <= maxPointName && at.Finite() {
			marked = append(marked, points.Point{Name: name, At: at.Vec2()})
		}
	}
	return points.Index(marked)
}
