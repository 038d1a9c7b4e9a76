package tiled

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/perception/geom"
	"github.com/skulk-go/skulk/sim2d/level/internal/grid"
	"github.com/skulk-go/skulk/sim2d/level/internal/loose"
)

const maxGroupDepth = 64

// layer is a layer of tiles or objects, with what its groups add.
type layer struct {
	name       string
	groups     []string
	classes    []string // its own and its groups'
	offset     geom.Vec
	properties heritage
	format     *cellsDoc
	packed     []chunkDoc
	chunks     []chunk
	objects    []*object
}

func (l *layer) wrap(err error) error { return fmt.Errorf("layer %s: %w", text.Quote(l.name), err) }

// flattener turns the tree of layers into a list.
type flattener struct {
	*library
	file   string
	doc    *mapDoc
	tiles  palette
	layers []*layer
	cells  int // of all the layers
}

// add appends the layers of a group, hidden or not.
func (f *flattener) add(docs []layerDoc, group layer) error {
	for i := range docs {
		doc := &docs[i]
		l := layer{
			name: string(doc.Name), groups: group.groups, offset: group.offset.Add(vec(doc.OffsetX, doc.OffsetY)),
			properties: append(heritage{doc.Properties}, group.properties...),
			classes:    append(slices.Clip(group.classes), string(doc.Class)),
		}
		err := legible(l.name, string(doc.Class))
		switch kind := cmp.Or(doc.XMLName.Local, doc.Type); {
		case kind == "imagelayer", doc.XMLName.Local != "" && !slices.Contains([]string{"group", "layer", "objectgroup"}, kind):
			continue
		case err != nil:
		case kind == "group" && len(l.groups) == maxGroupDepth:
			err = fmt.Errorf("groups nest more than %d deep; ungroup some", maxGroupDepth)
		case kind == "group":
			f.survey.addProperties(byLayerProperty, doc.Properties)
			f.survey.add(byGroup, l.name)
			l.groups = append(slices.Clip(l.groups), l.name)
			if err := f.add(doc.Layers, l); err != nil {
				return err
			}
			continue
		case !(math.Abs(l.offset.X)+math.Abs(l.offset.Y)+math.Abs(float64(doc.X))+math.Abs(float64(doc.Y)) <= maxCoordinate):
			err = errTooFar
		case kind == "layer", kind == "tilelayer":
			l.format = cmp.Or(doc.XMLCells, &doc.cellsDoc)
			l.packed, err = f.rectangles(doc, l.format)
		case kind == "objectgroup":
			l.objects, err = f.objects(doc.Objects)
		default:
			err = fmt.Errorf("layers of the type %s are not supported; remove it", text.Quote(kind))
		}
		if err != nil {
			return l.wrap(err)
		}
		f.survey.addProperties(byLayerProperty, doc.Properties)
		f.survey.add(byLayer, l.name)
		for _, class := range l.classes {
			f.survey.add(byClass, class)
		}
		f.layers = append(f.layers, &l)
	}
	return nil
}

// rectangles returns the parts of a tile layer, and counts them against the limit.
func (f *flattener) rectangles(doc *layerDoc, cells *cellsDoc) ([]chunkDoc, error) {
	docs := cells.Chunks
	if docs == nil && (!bool(f.doc.Infinite) || cells.Tiles != nil || strings.Trim(string(cells.Data), "[] \t\n") != "") {
		docs = []chunkDoc{{loose.Int(doc.X), loose.Int(doc.Y), cmp.Or(doc.Width, f.doc.Width), cmp.Or(doc.Height, f.doc.Height), cells.payload}}
	}
	for _, d := range docs {
		var err error
		switch {
		case d.Width < 1 || d.Height < 1:
			err = fmt.Errorf("the size is %d by %d cells; %s", d.Width, d.Height, saveAgain)
		case int(d.Width) > (grid.MaxCells-f.cells)/int(d.Height):
			err = fmt.Errorf("the layers together have more than the limit of %d cells; crop the map or remove layers", grid.MaxCells)
		case min(d.X, d.Y) < -maxCoordinate || max(d.X, d.Y) > maxCoordinate:
			err = errTooFar
		}
		if err != nil {
			return nil, cells.wrap(d, err)
		}
		f.cells += int(d.Width * d.Height)
	}
	return docs, nil
}

func (c *cellsDoc) wrap(d chunkDoc, err error) error {
	if c.Chunks == nil {
		return err
	}
	return fmt.Errorf("chunk at (%d, %d): %w", d.X, d.Y, err)
}

// unpack decodes the cells of every layer. It comes last, so that a map over a limit is spared it.
func (f *flattener) unpack() error {
	u := unpacker{Extras: f.Extras}
	defer u.close()
	for _, l := range f.layers {
		for _, d := range l.packed {
			c, err := u.chunk(l.format, d)
			if err != nil {
				return l.wrap(l.format.wrap(d, err))
			}
			l.chunks = append(l.chunks, c)
		}
	}
	return nil
}

func (f *flattener) objects(docs []objectDoc) (objects []*object, err error) {
	objects = make([]*object, len(docs))
	for i := range docs {
		o, err := f.mapObject(f.file, &docs[i], f.tiles)
		if err == nil {
			err = legible(o.name, o.class)
		}
		if err != nil {
			return nil, fmt.Errorf("object %d: %w", docs[i].ID, err)
		}
		if objects[i] = o; o.hasExtent() {
			f.survey.add(byName, o.name)
			f.survey.add(byClass, o.class)
			f.survey.addProperties(byObjectProperty, docs[i].Properties)
		} else {
			f.survey.add(ofPoints+byName, o.name)
			f.survey.add(ofPoints+byClass, o.class)
		}
	}
	return objects, nil
}
