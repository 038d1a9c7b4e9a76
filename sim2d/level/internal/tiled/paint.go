package tiled

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/internal/plan"
	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/perception/geom"
)

const (
	heightProperty = "height"
	maxStamps      = 1 << 16 // remembered at a time
)

// painter puts the solid cells and objects on a canvas.
type painter struct {
	*canvas
	tiles       palette
	rule        rule
	metre, step float64

	tallies []*tally
	used    map[*layer]bool // some of it is solid
	solid   map[*object]bool
	offMap  int     // solid objects
	lowest  float64 // of the heights
	unused  bool    // something has a height but is not solid
}

// tally counts what is solid for one reason.
type tally struct {
	reason         string
	cells, objects int
}

// stamp is what one gid makes of a cell in one layer.
type stamp struct {
	tally  *tally       // nil if the cell is free
	shapes []plan.Shape // from the top left of the cell's box; nil for the whole cell
	height float64
}

func (p *painter) tally(reason string) *tally {
	if i := slices.IndexFunc(p.tallies, func(t *tally) bool { return t.reason == reason }); i >= 0 {
		return p.tallies[i]
	}
	p.tallies = append(p.tallies, &tally{reason: reason})
	return p.tallies[len(p.tallies)-1]
}

func (p *painter) paint(l *layer) error {
	for _, o := range l.objects {
		if err := p.paintObject(thing{l, o.tile, o.gid, o}); err != nil {
			return fmt.Errorf("object %d: %w", o.id, err)
		}
	}
	var s stamp
	var last uint32
	stamps := map[uint32]stamp{}
	for _, chunk := range l.chunks {
		for at, gid := range chunk.filled {
			var err error
			if gid != last {
				s, err = p.recall(stamps, l, gid)
			}
			if last = gid; err == nil && s.tally != nil {
				err = p.press(s, at, l.offset)
			}
			if err != nil {
				return fmt.Errorf("cell (%d, %d): %w", at.x, at.y, err)
			}
		}
	}
	return nil
}

func (p *painter) recall(stamps map[uint32]stamp, l *layer, gid uint32) (s stamp, err error) {
	if s, ok := stamps[gid]; ok {
		return s, nil
	}
	if len(stamps) == maxStamps {
		clear(stamps)
	}
	t := thing{layer: l, gid: gid}
	if t.tile, err = p.tiles.tile(gid); err == nil {
		stamps[gid], err = p.stamp(t)
	}
	return stamps[gid], err
}

func (p *painter) stamp(t thing) (s stamp, err error) {
	v, err := p.weigh(t)
	if v.reason == "" {
		return s, err
	}
	if s.tally = p.tally(v.reason); !v.shapes {
		s.height, err = p.height(t, nil)
		return s, err
	}
	size := t.tile.size
	if t.tile.set.TileRenderSize == "grid" {
		size = p.tile
	}
	s.shapes, err = p.collisionShapes(t, size, vec(0, p.tile.Y).Add)
	if len(s.shapes) == 1 && p.coversCell(s.shapes[0]) {
		s.shapes, s.height = nil, s.shapes[0].Height
	}
	return s, err
}

// coversCell reports whether a shape is just the cell's outline.
func (p *painter) coversCell(s plan.Shape) bool {
	n, start := len(p.outline), slices.Index(p.outline, s.Points[0])
	forward := s.Form == plan.Polygon && len(s.Points) == n && start >= 0
	backward := forward
	for i := 0; i < n && (forward || backward); i++ {
		forward = forward && s.Points[i] == p.outline[(start+i)%n]
		backward = backward && s.Points[i] == p.outline[(start+n-i)%n]
	}
	return forward || backward
}

func (p *painter) press(s stamp, at cell, offset geom.Vec) error {
	if s.tally.cells++; s.shapes == nil {
		return p.fill(at, offset, s.height)
	}
	for _, shape := range s.shapes {
		shape.Points = moved(shape.Points, p.origin(at).Add(offset).Add)
		if _, err := p.draw(shape); err != nil {
			return err
		}
	}
	return nil
}

func (p *painter) paintObject(t thing) (err error) {
	o, v := t.object, verdict{}
	if o.hasExtent() || t.unread() != nil {
		if v, err = p.weigh(t); err != nil {
			return err
		}
	}
	if v.reason == "" {
		return nil
	}
	p.solid[o] = true
	p.tally(v.reason).objects++
	var shapes []plan.Shape
	if v.shapes {
		place := o.placement(p.layout)
		shapes, err = p.collisionShapes(t, o.size, func(at geom.Vec) geom.Vec { return place(at.Add(vec(0, o.size.Y))).Add(t.layer.offset) })
	} else {
		shapes = []plan.Shape{{Form: o.form(), Points: moved(o.outline(p.layout, 1), t.layer.offset.Add)}}
		shapes[0].Height, err = p.height(t, nil)
	}
	seen := false
	for i := 0; i < len(shapes) && err == nil; i++ {
		var onMap bool
		onMap, err = p.draw(shapes[i])
		seen = seen || onMap
	}
	if !seen {
		p.offMap++
	}
	return err
}

// weigh judges a thing, and keeps track for the notes.
func (p *painter) weigh(t thing) (verdict, error) {
	if err := t.unread(); err != nil && p.rule.needsFiles(t) {
		if t.object != nil {
			err = t.layer.wrap(fmt.Errorf("object %d: %w", t.object.id, err))
		}
		return verdict{}, misfit("%w", err)
	}
	v := p.rule.judge(t)
	switch {
	case v.shapes && t.tile.shapes == nil:
		return verdict{}, nil
	case v.reason != "":
		p.used[t.layer] = true
	case !p.unused:
		p.unused = t.hasHeight()
	}
	return v, nil
}

// collisionShapes returns those of a thing's tile, drawn at a size. Place gets points from the tile's bottom left.
func (p *painter) collisionShapes(t thing, size geom.Vec, place func(geom.Vec) geom.Vec) (shapes []plan.Shape, err error) {
	corners := 0
	for _, o := range t.tile.shapes {
		s := plan.Shape{Form: o.form(), Points: moved(t.tile.outline(o, size, t.gid, p.hexagonal), place)}
		if corners += len(s.Points); corners > maxCorners {
			return nil, errTooManyCorners
		}
		if s.Height, err = p.height(t, o.properties); err != nil {
			return nil, err
		}
		shapes = append(shapes, s)
	}
	return shapes, nil
}

// height returns the nearest height property in pixels, or infinity for a full wall.
func (p *painter) height(t thing, shape heritage) (float64, error) {
	written, _ := slices.Concat(shape, t.own(), t.layer.properties).get(heightProperty)
	height, ok := parseHeight(written, p.metre)
	switch {
	case written == "", ok && height == 0:
		return math.Inf(1), nil
	case !ok:
		return 0, fmt.Errorf("the height is %s; write pixels such as 20, or metres such as 1.1m", text.Quote(written))
	}
	p.lowest = min(p.lowest, height)
	return height, nil
}

// parseHeight reads pixels, or metres with an m after them.
func parseHeight(written string, metre float64) (pixels float64, ok bool) {
	number, inMetres := strings.CutSuffix(written, "m")
	pixels, ok = text.Number(strings.TrimSpace(number))
	if ok = ok && pixels >= 0 && pixels <= maxCoordinate; inMetres {
		pixels *= metre
	}
	return pixels, ok
}
