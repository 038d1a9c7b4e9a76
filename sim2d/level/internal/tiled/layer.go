package tiled

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/skulk-go/skulk/internal/text"
	"github.com/skulk-go/skulk/perception/geom"
)

const maxGroupDepth = 64

// layer is a layer of tiles or objects, with what its groups add.
type layer struct {
	name       string
	groups     []string
	offset     geom.Vec
	properties heritage
	chunks     []chunk
	objects    []*object
	used       bool // some of it is solid
}

func (l *layer) wrap(err error) error { return fmt.Errorf("layer %s: %w", text.Quote(l.name), err) }

// flattener turns the tree of layers into a list.
type flattener struct {
	*library
	unpacker
	file   string
	doc    *mapDoc
	tiles  palette
	layers []*layer
}

// add appends the layers of a group, hidden or not.
func (f *flattener) add(docs []layerDoc, group layer) error {
	for i := range docs {
		doc := &docs[i]
		l := layer{
			name: doc.Name, groups: group.groups, offset: group.offset.Add(vec(doc.OffsetX, doc.OffsetY)),
			properties: append(heritage{doc.Properties}, group.properties...),
		}
		var err error
		switch kind := cmp.Or(doc.XMLName.Local, doc.Type); {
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
		case !(math.Abs(l.offset.X)+math.Abs(l.offset.Y)+math.Abs(doc.X)+math.Abs(doc.Y) <= maxCoordinate):
			err = errTooFar
		case kind == "layer", kind == "tilelayer":
			l.chunks, err = f.cells(doc)
		case kind == "objectgroup":
			l.objects, err = f.objects(doc.Objects)
		case kind == "imagelayer", doc.XMLName.Local != "" && doc.Name == "": // or an element such as editorsettings
			continue
		default:
			err = fmt.Errorf("layers of the type %s are not supported; remove it", text.Quote(kind))
		}
		if err != nil {
			return l.wrap(err)
		}
		f.survey.addProperties(byLayerProperty, doc.Properties)
		f.survey.add(byLayer, l.name)
		f.layers = append(f.layers, &l)
	}
	return nil
}

func (f *flattener) cells(doc *layerDoc) (chunks []chunk, err error) {
	cells := cmp.Or(doc.XMLCells, &doc.cellsDoc)
	docs := cells.Chunks
	if docs == nil && (!f.doc.Infinite || cells.Tiles != nil || strings.Trim(string(cells.Data), "[] \t\n") != "") {
		width, height := cmp.Or(doc.Width, f.doc.Width), cmp.Or(doc.Height, f.doc.Height)
		if !f.doc.Infinite && (width != f.doc.Width || height != f.doc.Height) {
			return nil, fmt.Errorf("it has %d by %d cells and the map %d by %d; resize the map in Tiled", width, height, f.doc.Width, f.doc.Height)
		}
		docs = []chunkDoc{{int(doc.X), int(doc.Y), width, height, cells.payload}}
	}
	chunks = make([]chunk, len(docs))
	for i, d := range docs {
		if chunks[i], err = f.chunk(cells, d); err != nil && cells.Chunks != nil {
			return nil, fmt.Errorf("chunk at (%d, %d): %w", d.X, d.Y, err)
		} else if err != nil {
			return nil, err
		}
	}
	return chunks, nil
}

func (f *flattener) objects(docs []objectDoc) (objects []*object, err error) {
	objects = make([]*object, len(docs))
	for i := range docs {
		o, err := f.mapObject(f.file, &docs[i], f.tiles)
		if err != nil {
			return nil, fmt.Errorf("object %d: %w", docs[i].ID, err)
		}
		if objects[i] = o; o.hasExtent() {
			f.survey.add(byName, o.name)
			f.survey.add(byClass, o.class)
			f.survey.addProperties(byObjectProperty, docs[i].Properties)
		}
	}
	return objects, nil
}
