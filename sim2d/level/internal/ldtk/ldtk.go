// Package ldtk reads one level of an LDtk project, in pixels from its top-left corner with y down.
package ldtk

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/internal/spell"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/layout"
	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
	"github.com/skulk-go/skulk/sim2d/level/internal/loose"
	"github.com/skulk-go/skulk/sim2d/level/internal/source"
)

const (
	maxPixels   = 10_000_000
	maxLayers   = 1000
	usualCell   = 16 // pixels
	saveItAgain = "save the project again in LDtk"
)

// Level is what a rule makes of a level.
type Level struct {
	Plan   *plan.Plan // of the solid cells
	Blocks []Block
	Cell   float64 // pixels: the finest grid of the solid layers
	Notes  []string
}

// Block is a solid entity.
type Block struct {
	Min, Max mgl64.Vec2
	Height   float64 // pixels; 0 for a full wall
}

type reader struct {
	Level
	file          *file
	defined       map[string][]value // by layer
	grids         []*layer           // the IntGrid layers
	entities      []entity           // with their layers' offsets added
	width, height int                // pixels
	solid         selection
}

// Format reads the level that the options name, or the first. The rule says what is solid, as in "intgrid Walls=1";
// without one that is the only IntGrid layer.
var Format = source.Format{Name: "LDtk project", Recognize: recognize, Read: read, HasMaps: true, HasRule: true}

func read(s source.File, into *layout.Level) error {
	f, err := parse(s.Name, s.Data)
	if err != nil {
		return err
	}
	levels := f.levels()
	i, err := choose(levels, s.Map)
	if err != nil {
		return fmt.Errorf("%s: %w", s.Name, err)
	}
	all := names(levels)
	r := reader{file: f}
	if s.Map == "" && len(all) > 1 {
		r.Notes = append(r.Notes, "took the first level; the map option chooses among "+spell.List(all))
	}
	l, err := f.complete(levels[i], s.FS, s.Name)
	if err == nil {
		err = r.read(l, s.Solid)
	}
	if err != nil {
		return fmt.Errorf("%s: level %s: %w", s.Name, text.Quote(all[i]), err)
	}
	into.Name += " " + all[i]
	into.Entities = r.listEntities(s.Solid)
	into.YDown, into.Notes, into.Metre = true, r.Notes, r.Cell
	s.Scale(into) // the step decides which blocks are cover
	into.SetPlan(r.Plan)
	shapes := make([]layout.Shape, len(r.Blocks))
	for i, block := range r.Blocks {
		shapes[i] = layout.Box(block.Min, block.Max)
		shapes[i].Height = block.Height
	}
	merged, err := into.With(shapes...)
	if err != nil {
		return fmt.Errorf("%s: solid entities: %w", s.Name, err)
	}
	*into = *merged
	return nil
}

func (r *reader) read(l level, rule string) error {
	if err := r.gather(l); err != nil {
		return err
	}
	fresh := *r
	err := r.follow(rule)
	if _, ok := errors.AsType[misfitError](err); ok {
		return fmt.Errorf("%w; %s", err, fresh.advice())
	}
	return err
}

// follow makes the level by a rule.
func (r *reader) follow(rule string) (err error) {
	r.solid = selection{map[*layer]map[int32]bool{}, map[string]bool{}}
	switch {
	case rule == "":
		err = r.selectMarked()
	case !strings.EqualFold(strings.TrimSpace(rule), "none") || r.grid("none") != nil:
		err = r.selectBy(rule)
	}
	if err != nil {
		return err
	}
	for _, e := range r.entities {
		if err := r.place(e, rule == ""); err != nil {
			return fmt.Errorf("the entity %s at (%.10g, %.10g) %w", text.Quote(e.Kind), e.Px[0], e.Px[1], err)
		}
	}
	return r.outline()
}

// gather checks the level, and finds its IntGrid layers and entities.
func (r *reader) gather(l level) error {
	switch {
	case min(l.PxWid, l.PxHei) < 1 || max(l.PxWid, l.PxHei) > maxPixels:
		return fmt.Errorf("it is %d by %d pixels; make each side from 1 to %d", l.PxWid, l.PxHei, maxPixels)
	case len(l.LayerInstances) > maxLayers:
		return fmt.Errorf("it has %d layers, over the limit of %d; remove some", len(l.LayerInstances), maxLayers)
	}
	r.width, r.height, r.defined = int(l.PxWid), int(l.PxHei), map[string][]value{}
	pivots, cells := map[string][]loose.Float{}, 0
	for _, def := range r.file.Defs.Entities {
		pivots[def.Identifier] = []loose.Float{def.PivotX, def.PivotY}
	}
	for _, def := range r.file.Defs.Layers {
		r.defined[def.Identifier] = def.IntGridValues
	}
	for i := range l.LayerInstances {
		layer := &l.LayerInstances[i]
		if err := layer.check(); err != nil {
			return fmt.Errorf("the layer %s %w", text.Quote(layer.Name), err)
		}
		if layer.isIntGrid() {
			if int(layer.Columns) > (grid.MaxCells-cells)/int(layer.Rows) {
				return fmt.Errorf("its IntGrid layers have more than the limit of %d cells; use a smaller level", grid.MaxCells)
			}
			if cells += int(layer.Columns * layer.Rows); layer.IntGridCsv == nil {
				layer.spread()
			}
			r.grids = append(r.grids, layer)
		}
		for _, e := range layer.EntityInstances {
			if e.Pivot == nil {
				e.Pivot = pivots[e.Kind]
			}
			if e.Pivot == nil && e.Width == 0 && e.Height == 0 { // before LDtk 0.8 an entity has no size
				e.Pivot = make([]loose.Float, 2)
			}
			if len(e.Px) != 2 || len(e.Pivot) != 2 {
				return fmt.Errorf("the entity %s lacks a position or a pivot; %s", text.Quote(e.Kind), saveItAgain)
			}
			e.Px[0], e.Px[1] = e.Px[0]+loose.Float(layer.X), e.Px[1]+loose.Float(layer.Y)
			e.layer = layer
			r.entities = append(r.entities, e)
		}
	}
	return nil
}

// isIntGrid goes by the cells where the type is none of LDtk's, so that no walls are lost to a slip in it.
func (l *layer) isIntGrid() bool {
	return l.Type == "IntGrid" || len(l.IntGridCsv) > 0 && !slices.Contains([]string{"Tiles", "AutoLayer", "Entities"}, l.Type)
}

func (l *layer) check() error {
	switch {
	case max(l.X, l.Y) > maxPixels || min(l.X, l.Y) < -maxPixels:
		return fmt.Errorf("is offset by (%d, %d) pixels; keep within %d of 0", l.X, l.Y, maxPixels)
	case !l.isIntGrid():
		return nil
	case l.IntGridCsv == nil && l.IntGrid == nil:
		return errors.New("has no intGridCsv; " + saveItAgain)
	case min(l.Cell, l.Columns, l.Rows) < 1 || l.Cell > maxPixels || max(l.Columns, l.Rows) > grid.MaxCells:
		return fmt.Errorf("is %d by %d cells of %d pixels; %s", l.Columns, l.Rows, l.Cell, saveItAgain)
	case l.IntGridCsv != nil && int64(l.Columns)*int64(l.Rows) != int64(len(l.IntGridCsv)):
		return fmt.Errorf("has %d values for %d by %d cells; %s", len(l.IntGridCsv), l.Columns, l.Rows, saveItAgain)
	}
	return nil
}

// isSolid reports whether an entity is a block. Where no rule chose its kind, only a height makes it one.
func (r *reader) isSolid(e entity, needsHeight bool) bool {
	return r.solid.entities[e.Kind] && (!needsHeight || e.hasHeight())
}

// place checks an entity, and makes it a block if it is solid.
func (r *reader) place(e entity, needsHeight bool) error {
	corner, far := e.box()
	height := e.height()
	switch {
	case !(min(corner[0], corner[1]) >= -maxPixels && max(far[0], far[1]) <= maxPixels && min(e.Width, e.Height) >= 0):
		return fmt.Errorf("is out of range; keep it within %d pixels of 0, with a size of 0 or more", maxPixels)
	case !r.isSolid(e, needsHeight):
		if text.Garbled(e.name() + e.Kind) {
			return errors.New("has a name that cannot be read: " + text.NotUTF8)
		}
	case height < 0:
		return fmt.Errorf("has a height of %v; make it positive, or 0 for a full wall", height)
	case far[0] == corner[0] || far[1] == corner[1]:
		return errors.New("has no area; give it a size")
	default:
		r.Blocks = append(r.Blocks, Block{corner, far, height})
	}
	return nil
}

func (e entity) box() (low, high mgl64.Vec2) {
	low = mgl64.Vec2{float64(e.Px[0]) - float64(e.Pivot[0]*e.Width), float64(e.Px[1]) - float64(e.Pivot[1]*e.Height)}
	return low, low.Add(mgl64.Vec2{float64(e.Width), float64(e.Height)})
}

// name returns the custom field, as LDtk has no names of its own.
func (e entity) name() string {
	name, _ := e.field("name").(string)
	return strings.TrimSpace(name)
}

// field returns the value of a custom field, or nil.
func (e entity) field(name string) any {
	for _, f := range e.FieldInstances {
		if strings.EqualFold(f.Name, name) {
			return f.Value
		}
	}
	return nil
}

// height returns the custom field, which may be a number or text, or 0.
func (e entity) height() float64 {
	height, _ := text.Number(strings.TrimSpace(fmt.Sprint(e.field("height"))))
	return height
}

func (e entity) hasHeight() bool { return e.height() > 0 }
